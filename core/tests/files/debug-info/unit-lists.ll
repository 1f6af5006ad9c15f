; dialect: 22
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!llvm.dbg.mine = !{}
;<^^^^^^^^^^^^ error[debug-unit-list]: `!llvm.dbg.mine` has a reserved name: of `llvm.dbg.*`, only `!llvm.dbg.cu` may be used
!keep = !{!2}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !3, enums: !4, retainedTypes: !5, globals: !6, imports: !7, macros: !8)
!2 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "", directory: ""))
;< error[debug-unit-list]: the compile unit `!2` is not listed in `!llvm.dbg.cu`
;                                                                         ^^ error[debug-invalid-node]: the file of a compile unit needs a `filename`
;| at `!DIFile(filename: "", directory: "")`: the unit names it here
!3 = !DIFile(filename: "a.c", directory: "")
!4 = !{!DICompositeType(tag: DW_TAG_class_type)}
;      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-kind]: each entry in the `enums` of a `DICompileUnit` must be a `DICompositeType` with the tag `DW_TAG_enumeration_type`, but this one is a `DICompositeType` with the tag `DW_TAG_class_type`
;| at `!4`: the list is used here
!5 = !{!DIBasicType(), !DISubprogram(spFlags: 0), !3}
;                                                 ^^ error[debug-wrong-kind]: each entry in the `retainedTypes` of a `DICompileUnit` must be a type, or a subprogram that is not a definition, but this one is `!3`, a `DIFile`
;| at `!5`: the list is used here
;| at `!3 = !DIFile(filename: "a.c", directory: "")`: defined here
!6 = !{!DIGlobalVariable(name: "g", isDefinition: false)}
;      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-kind]: each entry in the `globals` of a `DICompileUnit` must be a `DIGlobalVariableExpression`, but this one is a `DIGlobalVariable`
;| at `!6`: the list is used here
!7 = !{null}
;      ^^^^ error[debug-wrong-kind]: each entry in the `imports` of a `DICompileUnit` must be a `DIImportedEntity`, but this one is `null`
;| at `!7`: the list is used here
!8 = !{!"X"}
;      ^^^^ error[debug-wrong-kind]: each entry in the `macros` of a `DICompileUnit` must be a `DIMacro` or a `DIMacroFile`, but this one is the string `"X"`
;| at `!8`: the list is used here

