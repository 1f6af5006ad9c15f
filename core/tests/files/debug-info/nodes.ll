; dialect: 22
!keep = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !13, !14, !15, !16, !17}
!0 = !DISubrange(count: 4, upperBound: 3)
;                                      ^ error[debug-invalid-node]: a `DISubrange` has a `count` or an `upperBound`, not both
!1 = !DIGenericSubrange(count: 1, lowerBound: 0)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]: a `DIGenericSubrange` needs a `stride`
!2 = !DIFixedPointType(encoding: DW_ATE_signed_fixed, kind: Rational, factor: 2)
;                                                                             ^ error[debug-invalid-node]: a rational fixed-point type has no `factor`
!3 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !95, dwarfAddressSpace: 1)
;                                                                          ^ error[debug-invalid-node]: `dwarfAddressSpace` is for pointers and references, not for `DW_TAG_typedef`
!4 = !DIDerivedType(tag: DW_TAG_variable, baseType: !95)
;                        ^^^^^^^^^^^^^^^ error[debug-invalid-node]: a `DIDerivedType` with the tag `DW_TAG_variable` needs the flag `DIFlagStaticMember`
!5 = !DIDerivedType(tag: DW_TAG_set_type, baseType: !DIBasicType(encoding: DW_ATE_float))
;                                                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]: the `baseType` of a set must be an enumeration, a subrange, an integer, a character or a boolean
;| at `!DIBasicType(encoding: DW_ATE_float)`: defined here
!6 = !DICompositeType(tag: DW_TAG_class_type, rank: 2)
;                                                   ^ error[debug-invalid-node]: `rank` is only for the tag `DW_TAG_array_type`, not for `DW_TAG_class_type`
!7 = !DICompositeType(tag: DW_TAG_array_type)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]: an array type needs a `baseType` for its elements
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !95, flags: DIFlagVector, elements: !{})
;                                                                                           ^^^ error[debug-invalid-node]: the `elements` of a type with `DIFlagVector` must be exactly one `DISubrange`
!9 = !DISubroutineType(types: null, flags: DIFlagLValueReference | DIFlagRValueReference)
;                                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]: `DIFlagLValueReference` and `DIFlagRValueReference` exclude each other
!10 = !DIFile(filename: "b.c", directory: "", checksumkind: CSK_MD5, checksum: "abc")
;                                                                              ^^^^^ error[debug-invalid-node]: an MD5 checksum is 32 hexadecimal digits, but this one has 3
!11 = distinct !DISubprogram(name: "no unit")
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]: a `DISubprogram` that is a definition needs a `unit`: its `DICompileUnit`
!12 = !DISubprogram(name: "declared", spFlags: 0, unit: !91)
;                                                       ^^^ error[debug-invalid-node]: only a `DISubprogram` that is a definition has a `unit`, and this one is a declaration
!13 = distinct !DISubprogram(line: 3, unit: !91)
;                                  ^ error[debug-invalid-node]: a `DISubprogram` with a `line` needs a `file`
!14 = distinct !DILexicalBlock(scope: !13, column: 2)
;                                                  ^ error[debug-invalid-node]: a `DILexicalBlock` with a `column` needs a `line`
!15 = !DIGlobalVariable(name: "untyped")
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]: a `DIGlobalVariable` that is a definition needs a `type`
!16 = !DIMacro(type: DW_MACINFO_end_file, name: "X")
;                    ^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]: the `type` of a `DIMacro` is `DW_MACINFO_define` or `DW_MACINFO_undef`
!17 = !DIModule(scope: null, name: "")
;                                  ^^ error[debug-invalid-node]: a `DIModule` needs a `name`

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!95 = !DIBasicType(name: "int", size: 32)
