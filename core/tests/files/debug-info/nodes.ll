; dialect: 22
!keep = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !13, !14, !15, !16, !17}
!0 = !DISubrange(count: 4, upperBound: 3)
;                                      ^ error[debug-invalid-node]
!1 = !DIGenericSubrange(count: 1, lowerBound: 0)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]
!2 = !DIFixedPointType(encoding: DW_ATE_signed_fixed, kind: Rational, factor: 2)
;                                                                             ^ error[debug-invalid-node]
!3 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !95, dwarfAddressSpace: 1)
;                                                                          ^ error[debug-invalid-node]
!4 = !DIDerivedType(tag: DW_TAG_variable, baseType: !95)
;                        ^^^^^^^^^^^^^^^ error[debug-invalid-node]
!5 = !DIDerivedType(tag: DW_TAG_set_type, baseType: !DIBasicType(encoding: DW_ATE_float))
;                                                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]
!6 = !DICompositeType(tag: DW_TAG_class_type, rank: 2)
;                                                   ^ error[debug-invalid-node]
!7 = !DICompositeType(tag: DW_TAG_array_type)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !95, flags: DIFlagVector, elements: !{})
;                                                                                           ^^^ error[debug-invalid-node]
!9 = !DISubroutineType(types: null, flags: DIFlagLValueReference | DIFlagRValueReference)
;                                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]
!10 = !DIFile(filename: "b.c", directory: "", checksumkind: CSK_MD5, checksum: "abc")
;                                                                              ^^^^^ error[debug-invalid-node]
!11 = distinct !DISubprogram(name: "no unit")
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]
!12 = !DISubprogram(name: "declared", spFlags: 0, unit: !91)
;                                                       ^^^ error[debug-invalid-node]
!13 = distinct !DISubprogram(line: 3, unit: !91)
;                                  ^ error[debug-invalid-node]
!14 = distinct !DILexicalBlock(scope: !13, column: 2)
;                                                  ^ error[debug-invalid-node]
!15 = !DIGlobalVariable(name: "untyped")
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]
!16 = !DIMacro(type: DW_MACINFO_end_file, name: "X")
;                    ^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]
!17 = !DIModule(scope: null, name: "")
;                                  ^^ error[debug-invalid-node]

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!95 = !DIBasicType(name: "int", size: 32)
