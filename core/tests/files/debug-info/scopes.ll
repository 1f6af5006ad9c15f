; dialect: 22
define void @f(ptr %p) !dbg !93 {
entry:
  store i8 0, ptr %p, !dbg !DILocation(scope: !0, inlinedAt: !DILocation(scope: !93))
  store i8 0, ptr %p, !dbg !DILocation(line: 1, scope: !0)
;                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-scope]: the location `!DILocation(…)` belongs to `!94` (`g`), but is used in `@f`
;| at `!94`: the location leads to this subprogram
;| at `!93`: `@f` has this one
  ; The same mistake again.
  store i8 0, ptr %p, !dbg !DILocation(line: 2, scope: !94)
  store i8 0, ptr %p, !dbg !DILocation(scope: !1)
;                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-scope]: the scopes of this location form a cycle, and reach no subprogram
  store i8 0, ptr %p, !dbg !DILocation(scope: !93, atomGroup: 1, atomRank: 1)
;                                                             ^ error[debug-invalid-node]: a location with an `atomGroup` needs `keyInstructions: true` on its subprogram
;| at `!93 = distinct !DISubprogram(name: "f", unit: !91)`: its subprogram
  br label %loop
loop:
  br label %loop, !llvm.loop !2
}

!0 = distinct !DILexicalBlock(scope: !94)
!1 = distinct !DILexicalBlock(scope: !1)
!2 = distinct !{!2, !DILocation(scope: !93), !DILocation(scope: !3)}
;                                            ^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-scope]: the location `!DILocation(…)` belongs to `!3` (`h`), but is used in `@f`
;| at `!3`: the location leads to this subprogram
;| at `!93`: `@f` has this one
!3 = distinct !DISubprogram(name: "h", unit: !91, retainedNodes: !4)
!4 = !{!DILocalVariable(name: "own", scope: !3), !DILocalVariable(name: "stray", scope: !0)}
;                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-scope]: `!DILocalVariable(…)` (`stray`) belongs to the subprogram `!94` (`g`), so `!3` (`h`) cannot retain it
;| at `!4`: retained here

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = distinct !DISubprogram(name: "g", unit: !91)
