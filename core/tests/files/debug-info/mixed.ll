; dialect: 22
define void @f() !dbg !93 {
  #dbg_value(i8 0, !0, !DIExpression(), !1)
  call void @llvm.dbg.value(metadata i8 1, metadata !0, metadata !DIExpression()), !dbg !1
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-record]: a module cannot mix calls to `llvm.dbg.*` with debug records
;| a call
;| at `#dbg_value(i8 0, !0, !DIExpression(), !1)`: a record
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!0 = !DILocalVariable(name: "n", scope: !93)
!1 = !DILocation(scope: !93)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = distinct !DISubprogram(name: "g", unit: !91)
