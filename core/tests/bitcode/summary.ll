source_filename = "shapes.c"

@table = constant [1 x ptr] [ptr @area]
@count = internal global i32 0

@size = alias i32 (), ptr @area

define i32 @area() {
  ret i32 1
}

define internal void @draw(ptr %p) {
  ret void
}

declare void @outside()

^0 = module: (path: "<stdin>", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "draw", summaries: (function: (module: ^0, flags: (linkage: internal, visibility: default, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 0, importType: definition), insts: 1, calls: ((callee: ^4, hotness: hot, tail: 1), (callee: ^5)), allocs: ((versions: (none), memProf: ((type: cold, stackIds: (11, 12, 13)), (type: notcold, stackIds: (14, 12, 13))))), callsites: ((callee: ^5, clones: (0), stackIds: (12))), params: ((param: 0, offset: [-4, 11], calls: ((callee: ^4, param: 1, offset: [0, 3])))), refs: (^5, readonly ^2, writeonly ^6)))) ; guid = 457483745286892565
^2 = gv: (name: "table", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 0, importType: definition), varFlags: (readonly: 0, writeonly: 0, constant: 1, vcall_visibility: 1), vTableFuncs: ((virtFunc: ^5, offset: 0)), refs: (^5)))) ; guid = 8539373648025336234
^3 = gv: (name: "size", summaries: (alias: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 0, importType: definition), aliasee: ^5))) ; guid = 11229489669766954487
^4 = gv: (name: "outside") ; guid = 12882670254691647939
^5 = gv: (name: "area", summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 0, importType: definition), insts: 1, funcFlags: (readNone: 0, readOnly: 0, noRecurse: 0, returnDoesNotAlias: 0, noInline: 0, alwaysInline: 0, noUnwind: 1, mayThrow: 0, hasUnknownCall: 0, mustBeUnreachable: 0), typeIdInfo: (typeTests: (5), typeTestAssumeVCalls: (vFuncId: (guid: 6, offset: 8)), typeCheckedLoadConstVCalls: ((vFuncId: (guid: 6, offset: 0), args: (1, 2))))))) ; guid = 16071117726431019595
^6 = gv: (name: "count", summaries: (variable: (module: ^0, flags: (linkage: internal, visibility: default, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 0, constant: 0)))) ; guid = 17432086543818825160
^7 = typeidCompatibleVTable: (name: "Shape", summary: ((offset: 0, ^2))) ; guid = 14927037695331011720
^8 = blockcount: 0
