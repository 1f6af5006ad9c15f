; dialect: 3
define void @f() {
  call void @llvm.dbg.value(metadata i8 0, i64 0, metadata !6, metadata !7), !dbg !DILocation(scope: !4)
  ret void
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

!7 = !DIExpression(DW_OP_plus, 8, DW_OP_bit_piece, 0, 8)
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !DICompileUnit(language: DW_LANG_C_plus_plus, file: !2, emissionKind: 1, retainedTypes: !{!3}, subprograms: !{!4}, globals: !{!5})
!2 = !DIFile(filename: "a.cpp", directory: "")
!3 = !DICompositeType(tag: DW_TAG_structure_type, name: "A", identifier: "_ZTS1A")
!4 = !DISubprogram(name: "f", scope: !"_ZTS1A", isDefinition: true, function: void ()* @f, variables: !{!6})
!5 = !DIGlobalVariable(name: "g", scope: !1, type: !"_ZTS1A")
!6 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "a", scope: !4, type: !"_ZTS1A")
