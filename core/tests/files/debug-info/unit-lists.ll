; dialect: 22
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!llvm.dbg.mine = !{}
;<^^^^^^^^^^^^ error[debug-unit-list]
!keep = !{!2}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !3, enums: !4, retainedTypes: !5, globals: !6, imports: !7, macros: !8)
!2 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "", directory: ""))
;< error[debug-unit-list]
;                                                                         ^^ error[debug-invalid-node]
!3 = !DIFile(filename: "a.c", directory: "")
!4 = !{!DICompositeType(tag: DW_TAG_class_type)}
;      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-kind]
!5 = !{!DIBasicType(), !DISubprogram(spFlags: 0), !3}
;                                                 ^^ error[debug-wrong-kind]
!6 = !{!DIGlobalVariable(name: "g", isDefinition: false)}
;      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-kind]
!7 = !{null}
;      ^^^^ error[debug-wrong-kind]
!8 = !{!"X"}
;      ^^^^ error[debug-wrong-kind]

