; dialect: 22
; LLVM's parser refuses these although nothing leads to them.
!0 = !DICompileUnit(language: DW_LANG_C, file: !1)
;< error[debug-not-distinct]: a `DICompileUnit` must be `distinct`
;| write `distinct !DICompileUnit(…)`
!1 = !DIFile(filename: "a.c", directory: "", checksumkind: CSK_MD5)
;                                                          ^^^^^^^ error[debug-invalid-node]: a `DIFile` with a `checksumkind` also needs a `checksum`
!2 = !DISubprogram(name: "f", spFlags: DISPFlagDefinition)
;< error[debug-not-distinct]: a `DISubprogram` that is a definition must be `distinct`
;| write `distinct !DISubprogram(…)`
!3 = !DIAssignID()
;< error[debug-not-distinct]: a `DIAssignID` must be `distinct`
;| write `distinct !DIAssignID(…)`
!4 = !DIEnumerator(name: "less", value: -1, isUnsigned: true)
;                                       ^^ error[debug-invalid-node]: the `value` of an enumerator with `isUnsigned: true` cannot be negative
!5 = distinct !DICompileUnit(file: !1)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]: a `DICompileUnit` needs a `language` or a `sourceLanguageName`
!6 = distinct !DICompileUnit(language: DW_LANG_C, sourceLanguageName: DW_LNAME_C, file: !1)
;                                                                     ^^^^^^^^^^ error[debug-invalid-node]: a `DICompileUnit` has a `language` or a `sourceLanguageName`, not both

