; dialect: 22
!keep = !{!0, !1, !2, !3, !4}
!0 = !DIBasicType(tag: DW_TAG_pointer_type)
;                      ^^^^^^^^^^^^^^^^^^^ error[debug-wrong-tag]: a `DIBasicType` cannot have the tag `DW_TAG_pointer_type`
!1 = !DIDerivedType(tag: DW_TAG_structure_type, baseType: null)
;                        ^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-tag]: a `DIDerivedType` cannot have the tag `DW_TAG_structure_type`
!2 = !DICompositeType(tag: DW_TAG_member)
;                          ^^^^^^^^^^^^^ error[debug-wrong-tag]: a `DICompositeType` cannot have the tag `DW_TAG_member`
!3 = !DITemplateValueParameter(tag: DW_TAG_label, value: null)
;                                   ^^^^^^^^^^^^ error[debug-wrong-tag]: a `DITemplateValueParameter` cannot have the tag `DW_TAG_label`
!4 = !DIImportedEntity(tag: DW_TAG_module, scope: null)
;                           ^^^^^^^^^^^^^ error[debug-wrong-tag]: a `DIImportedEntity` cannot have the tag `DW_TAG_module`

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
