; dialect: 22
; LLVM's parser refuses these although nothing leads to them.
!0 = !DICompileUnit(language: DW_LANG_C, file: !1)
;< error[debug-not-distinct]
!1 = !DIFile(filename: "a.c", directory: "", checksumkind: CSK_MD5)
;                                                          ^^^^^^^ error[debug-invalid-node]
!2 = !DISubprogram(name: "f", spFlags: DISPFlagDefinition)
;< error[debug-not-distinct]
!3 = !DIAssignID()
;< error[debug-not-distinct]
!4 = !DIEnumerator(name: "less", value: -1, isUnsigned: true)
;                                       ^^ error[debug-invalid-node]
!5 = distinct !DICompileUnit(file: !1)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]
!6 = distinct !DICompileUnit(language: DW_LANG_C, sourceLanguageName: DW_LNAME_C, file: !1)
;                                                                     ^^^^^^^^^^ error[debug-invalid-node]

