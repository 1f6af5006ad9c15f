; The multiplication was copied from @square and kept its location.
; LLVM's tools would drop all the debug info, and exit with 0.

define i32 @square(i32 %n) !dbg !4 {
  %product = mul i32 %n, %n, !dbg !7
  ret i32 %product, !dbg !7
}

define i32 @cube(i32 %n) !dbg !6 {
  %squared = mul i32 %n, %n, !dbg !7
  %cubed = mul i32 %squared, %n, !dbg !8
  ret i32 %cubed, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "powers.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "square", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DILexicalBlock(scope: !4, file: !1, line: 1, column: 19)
!6 = distinct !DISubprogram(name: "cube", file: !1, line: 5, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 2, column: 12, scope: !5)
!8 = !DILocation(line: 6, column: 20, scope: !6)
