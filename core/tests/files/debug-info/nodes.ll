; dialect: 22
!keep = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !13, !14, !15, !16, !17}
!0 = !DISubrange(count: 4, upperBound: 3)
!1 = !DIGenericSubrange(count: 1, lowerBound: 0)
!2 = !DIFixedPointType(encoding: DW_ATE_signed_fixed, kind: Rational, factor: 2)
!3 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !95, dwarfAddressSpace: 1)
!4 = !DIDerivedType(tag: DW_TAG_variable, baseType: !95)
!5 = !DIDerivedType(tag: DW_TAG_set_type, baseType: !DIBasicType(encoding: DW_ATE_float))
!6 = !DICompositeType(tag: DW_TAG_class_type, rank: 2)
!7 = !DICompositeType(tag: DW_TAG_array_type)
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !95, flags: DIFlagVector, elements: !{})
!9 = !DISubroutineType(types: null, flags: DIFlagLValueReference | DIFlagRValueReference)
!10 = !DIFile(filename: "b.c", directory: "", checksumkind: CSK_MD5, checksum: "abc")
!11 = distinct !DISubprogram(name: "no unit")
!12 = !DISubprogram(name: "declared", spFlags: 0, unit: !91)
!13 = distinct !DISubprogram(line: 3, unit: !91)
!14 = distinct !DILexicalBlock(scope: !13, column: 2)
!15 = !DIGlobalVariable(name: "untyped")
!16 = !DIMacro(type: DW_MACINFO_end_file, name: "X")
!17 = !DIModule(scope: null, name: "")

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!95 = !DIBasicType(name: "int", size: 32)
