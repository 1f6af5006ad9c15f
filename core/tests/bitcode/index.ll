source_filename = "<stdin>"

^0 = module: (path: "a.o", hash: (6, 7, 8, 9, 10))
^1 = module: (path: "b.o", hash: (1, 2, 3, 4, 5))
^2 = gv: (guid: 10, summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 0, constant: 0))))
^3 = gv: (guid: 20, summaries: (alias: (module: ^1, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 0, importType: definition), aliasee: ^4)))
^4 = gv: (guid: 30, summaries: (function: (module: ^1, flags: (linkage: weak_odr, visibility: default, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 0, importType: definition), insts: 4, calls: ((callee: ^5, hotness: cold)), typeIdInfo: (typeTests: (^6)), refs: (readonly ^2))))
^5 = gv: (guid: 9000000000000000000, summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 0, importType: definition), insts: 2, allocs: ((versions: (cold, notcold), memProf: ((type: cold, stackIds: ())))), callsites: ((callee: ^4, clones: (0, 1), stackIds: (22))))))
^6 = typeid: (name: "Shape", summary: (typeTestRes: (kind: inline, sizeM1BitWidth: 5, alignLog2: 3, inlineBits: 9), wpdResolutions: ((offset: 0, wpdRes: (kind: singleImpl, singleImplName: "area")), (offset: 8, wpdRes: (kind: indir, resByArg: (args: (1), byArg: (kind: uniformRetVal, info: 7), args: (2, 3), byArg: (kind: virtualConstProp, byte: 1, bit: 2))))))) ; guid = 14927037695331011720
^7 = flags: 8
^8 = blockcount: 3
