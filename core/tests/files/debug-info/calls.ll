; dialect: 15
define void @f(ptr %p) !dbg !93 {
  call void @llvm.dbg.value(metadata !{null}, metadata !0, metadata !DIExpression()), !dbg !1
  call void @llvm.dbg.value(metadata ptr %p, metadata !0, metadata !DIExpression())
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-missing-location]: a call to `llvm.dbg.value` needs a `!dbg` location
  call void @llvm.dbg.value(metadata ptr %p, metadata !"p", metadata !DIExpression()), !dbg !1
;                                                     ^^^^ error[debug-invalid-record]: the variable of `llvm.dbg.value` must be a `DILocalVariable`, but it is the string `"p"`
  call void @llvm.dbg.label(metadata !DILabel(scope: !94, name: "out", file: !92, line: 1)), !dbg !1
;                                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-scope]: the label `!DILabel(…)` (`out`) belongs to `!94` (`g`), but its location to `!93` (`f`)
;| at `!dbg !1`: its location
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)

!0 = !DILocalVariable(name: "p", scope: !93)
!1 = !DILocation(scope: !93)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = distinct !DISubprogram(name: "g", unit: !91)
