!keep = !{!1, !2, !4}
!0 = !DICompositeType(tag: DW_TAG_structure_type, name: "Point", identifier: "point")
!1 = distinct !DISubprogram(name: "inside", scope: !0, type: !95, unit: !91)
;                                                  ^^ warning[debug-definition-in-merged-type]: `opt` drops all of the module's debug info, because this definition stands in a type with an `identifier`
;| at `"point"`: types with this identifier are merged
!2 = distinct !DISubprogram(name: "declared", scope: !0, type: !95, unit: !91, declaration: !3)
!3 = !DISubprogram(name: "declared", scope: !0, type: !95, spFlags: 0)
!4 = distinct !DISubprogram(name: "unmerged", scope: !DICompositeType(tag: DW_TAG_structure_type), type: !95, unit: !91)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!92 = !DIFile(filename: "a.c", directory: "")
!95 = !DISubroutineType(types: null)
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
