; dialect: 22
; LLVM removes the debug info unchecked, the wrong attachment with it.
define void @f() {
  ret void, !dbg !1
}

!llvm.dbg.cu = !{!0}
;<^^^^^^^^^^^^^^^^^^ warning[debug-version]: LLVM drops all of this debug info, because the module has no `"Debug Info Version"` flag
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a.c", directory: "")

