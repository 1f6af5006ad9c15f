; dialect: 22
!keep = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12}
!0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !92)
;                                                       ^^^ error[debug-wrong-kind]: the `baseType` of a `DIDerivedType` must be a type, but it is `!92`, a `DIFile`
;| at `!92 = !DIFile(filename: "a.c", directory: "")`: defined here
; What has been blamed once is not blamed again for the same.
!1 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !92)
!2 = !DICompositeType(tag: DW_TAG_class_type, scope: !"_ZTS1A")
;                                                    ^^^^^^^^^ error[debug-wrong-kind]: the `scope` of a `DICompositeType` must be a scope, such as a file, a type or a subprogram, but it is the string `"_ZTS1A"`
!3 = !DICompositeType(tag: DW_TAG_class_type, identifier: "_ZTS1A", elements: !95)
;                                                                             ^^^ error[debug-wrong-kind]: the `elements` of a `DICompositeType` must be a tuple, but it is `!95`, a `DIBasicType`
;| at `!95 = !DIBasicType(name: "int", size: 32)`: defined here
!4 = !DICompositeType(tag: DW_TAG_class_type, templateParams: !{!95})
;                                                               ^^^ error[debug-wrong-kind]: each entry in the `templateParams` of a `DICompositeType` must be a template parameter, but this one is `!95`, a `DIBasicType`
;| at `!{!95}`: the list is used here
;| at `!95 = !DIBasicType(name: "int", size: 32)`: defined here
!5 = !DISubroutineType(types: !{null, !95, i32 1})
;                                          ^^^^^ error[debug-wrong-kind]: each entry in the `types` of a `DISubroutineType` must be a type, but this one is `i32 1`
;| at `!{null, !95, i32 1}`: the list is used here
!6 = !DILocation(scope: !DISubprogram(name: "declared", spFlags: 0))
;                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-kind]: the `scope` of a `DILocation` must be a lexical block, or a subprogram that is a definition, but it is a `DISubprogram` that is a declaration
!7 = !DILocalVariable(scope: !91)
;                            ^^^ error[debug-wrong-kind]: the `scope` of a `DILocalVariable` must be a subprogram or a lexical block, but it is `!91`, a `DICompileUnit`
;| at `!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92`: defined here
!8 = !DISubrange(count: !95)
;                       ^^^ error[debug-wrong-kind]: the `count` of a `DISubrange` must be a number, a variable or a `DIExpression`, but it is `!95`, a `DIBasicType`
;| at `!95 = !DIBasicType(name: "int", size: 32)`: defined here
!9 = !DIDerivedType(tag: DW_TAG_member, baseType: !95, extraData: !{})
;                                                                 ^^^ error[debug-wrong-kind]: the `extraData` of a `DIDerivedType` must be a constant, a string, a `DIObjCProperty` or a tuple of one constant, but it is a tuple
!10 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: null, entity: !{})
;                                                                         ^^^ error[debug-wrong-kind]: the `entity` of a `DIImportedEntity` must be a node that has a DWARF tag, but it is a tuple
!11 = !DIMacroFile(file: !92, nodes: !{null})
;                                      ^^^^ error[debug-wrong-kind]: each entry in the `nodes` of a `DIMacroFile` must be a `DIMacro` or a `DIMacroFile`, but this one is `null`
;| at `!{null}`: the list is used here
!12 = !DIGlobalVariableExpression(var: !95, expr: !DIExpression())
;                                      ^^^ error[debug-wrong-kind]: the `var` of a `DIGlobalVariableExpression` must be a `DIGlobalVariable`, but it is `!95`, a `DIBasicType`
;| at `!95 = !DIBasicType(name: "int", size: 32)`: defined here
; Nothing leads to this one, so LLVM never sees it.
!13 = !DINamespace(scope: !{})

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!95 = !DIBasicType(name: "int", size: 32)
