; dialect: 22
; LLVM removes the debug info unchecked, the wrong attachment with it.
define void @f() {
  ret void, !dbg !1
}

!llvm.dbg.cu = !{!0}
;<^^^^^^^^^^^^^^^^^^ warning[debug-version]
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a.c", directory: "")

