; dialect: 23
define void @f() !dbg !93 {
entry:
  br label %next
next:
  #dbg_value(i8 0, !5, !DIExpression(), !DILocation(scope: !93))
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-record]
  %n = phi i8 [ 0, %entry ]
  ret void
}

!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92, enums: !{!0}, globals: !{!1}, imports: !{!3})
;                                                                      ^^ error[debug-wrong-scope]
;                                                                                      ^^ error[debug-wrong-scope]
;                                                                                                      ^^ error[debug-wrong-scope]
!0 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "colour", scope: !93)
!1 = !DIGlobalVariableExpression(var: !2, expr: !DIExpression())
!2 = distinct !DIGlobalVariable(name: "calls", scope: !93, type: !4)
!3 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !93, entity: !4)
!4 = !DIBasicType(name: "char")
!5 = !DILocalVariable(name: "a", arg: 1, scope: !93)
!93 = distinct !DISubprogram(name: "f", type: !95, unit: !91, retainedNodes: !{!0, !1, !3, !4, !5, !5})

!keep = !{!10, !11, !13, !14, !15}
!10 = distinct !DISubprogram(name: "stranger", type: !95, unit: !91, retainedNodes: !{!0, !1})
;                                                                                         ^^ error[debug-wrong-scope]
!11 = distinct !DISubprogram(name: "twice", type: !95, unit: !91, retainedNodes: !{!12, !DILocalVariable(arg: 2, scope: !11)})
;                                                                                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]
!12 = !DILocalVariable(name: "b", arg: 2, scope: !11)
!13 = !DIDerivedType(tag: DW_TAG_typedef, name: "byte", line: 4, baseType: !4)
;                                                             ^ error[debug-invalid-node]
!14 = !DISubrangeType(name: "digit", scope: !{})
;                                           ^^^ error[debug-wrong-kind]
!15 = !DISubrange(count: double 2.0)
;                        ^^^^^^^^^^ error[debug-invalid-node]

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!92 = !DIFile(filename: "a.c", directory: "")
!95 = !DISubroutineType(types: null)
