; dialect: 22
!keep = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12}
!0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !92)
;                                                       ^^^ error[debug-wrong-kind]
; What has been blamed once is not blamed again for the same.
!1 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !92)
!2 = !DICompositeType(tag: DW_TAG_class_type, scope: !"_ZTS1A")
;                                                    ^^^^^^^^^ error[debug-wrong-kind]
!3 = !DICompositeType(tag: DW_TAG_class_type, identifier: "_ZTS1A", elements: !95)
;                                                                             ^^^ error[debug-wrong-kind]
!4 = !DICompositeType(tag: DW_TAG_class_type, templateParams: !{!95})
;                                                               ^^^ error[debug-wrong-kind]
!5 = !DISubroutineType(types: !{null, !95, i32 1})
;                                          ^^^^^ error[debug-wrong-kind]
!6 = !DILocation(scope: !DISubprogram(name: "declared", spFlags: 0))
;                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-kind]
!7 = !DILocalVariable(scope: !91)
;                            ^^^ error[debug-wrong-kind]
!8 = !DISubrange(count: !95)
;                       ^^^ error[debug-wrong-kind]
!9 = !DIDerivedType(tag: DW_TAG_member, baseType: !95, extraData: !{})
;                                                                 ^^^ error[debug-wrong-kind]
!10 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: null, entity: !{})
;                                                                         ^^^ error[debug-wrong-kind]
!11 = !DIMacroFile(file: !92, nodes: !{null})
;                                      ^^^^ error[debug-wrong-kind]
!12 = !DIGlobalVariableExpression(var: !95, expr: !DIExpression())
;                                      ^^^ error[debug-wrong-kind]
; Nothing leads to this one, so LLVM never sees it.
!13 = !DINamespace(scope: !{})

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!95 = !DIBasicType(name: "int", size: 32)
