; Each older release refuses this module for its own reasons.
; Choose one in the strip to see all of them.

define i64 @low_bits(ptr captures(none) %p) memory(argmem: read) !dbg !3 {
entry:
    #dbg_value(ptr %p, !5, !DIExpression(), !6)
  %second = getelementptr inbounds nuw i8, ptr %p, i64 4
  %word = load i32, ptr %second, align 4
  %low = and i32 %word, 255
  %tagged = or disjoint i32 %low, 256
  %wide = zext nneg i32 %tagged to i64
  ret i64 %wide, !dbg !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "bits.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "low_bits", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "p", arg: 1, scope: !3, file: !1, line: 1)
!6 = !DILocation(line: 2, column: 3, scope: !3)
