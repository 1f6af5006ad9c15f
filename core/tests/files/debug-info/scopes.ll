; dialect: 22
define void @f(ptr %p) !dbg !93 {
entry:
  store i8 0, ptr %p, !dbg !DILocation(scope: !0, inlinedAt: !DILocation(scope: !93))
  store i8 0, ptr %p, !dbg !DILocation(line: 1, scope: !0)
;                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-scope]
  ; The same mistake again.
  store i8 0, ptr %p, !dbg !DILocation(line: 2, scope: !94)
  store i8 0, ptr %p, !dbg !DILocation(scope: !1)
;                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-scope]
  store i8 0, ptr %p, !dbg !DILocation(scope: !93, atomGroup: 1, atomRank: 1)
;                                                             ^ error[debug-invalid-node]
  br label %loop
loop:
  br label %loop, !llvm.loop !2
}

!0 = distinct !DILexicalBlock(scope: !94)
!1 = distinct !DILexicalBlock(scope: !1)
!2 = distinct !{!2, !DILocation(scope: !93), !DILocation(scope: !3)}
;                                            ^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-scope]
!3 = distinct !DISubprogram(name: "h", unit: !91, retainedNodes: !4)
!4 = !{!DILocalVariable(name: "own", scope: !3), !DILocalVariable(name: "stray", scope: !0)}
;                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-scope]

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = distinct !DISubprogram(name: "g", unit: !91)
