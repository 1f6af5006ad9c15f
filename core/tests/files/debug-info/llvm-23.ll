; dialect: 23
define void @f() !dbg !93 {
entry:
  br label %next
next:
  #dbg_value(i8 0, !5, !DIExpression(), !DILocation(scope: !93))
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-record]: a debug record cannot stand before a `phi`: move it below the last one
;| at `%n = phi i8 [ 0, %entry ]`: this follows it
  %n = phi i8 [ 0, %entry ]
  ret void
}

!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92, enums: !{!0}, globals: !{!1}, imports: !{!3})
;                                                                      ^^ error[debug-wrong-scope]: `!0` (`colour`) is local to a function, so since LLVM 23 the unit's `enums` cannot list it
;| at `!93`: its scope
;                                                                                      ^^ error[debug-wrong-scope]: `!2` (`calls`) is local to a function, so since LLVM 23 the unit's `globals` cannot list it
;| at `!93`: its scope
;                                                                                                      ^^ error[debug-wrong-scope]: `!3` is local to a function, so since LLVM 23 the unit's `imports` cannot list it
;| at `!93`: its scope
!0 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "colour", scope: !93)
!1 = !DIGlobalVariableExpression(var: !2, expr: !DIExpression())
!2 = distinct !DIGlobalVariable(name: "calls", scope: !93, type: !4)
!3 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !93, entity: !4)
!4 = !DIBasicType(name: "char")
!5 = !DILocalVariable(name: "a", arg: 1, scope: !93)
!93 = distinct !DISubprogram(name: "f", type: !95, unit: !91, retainedNodes: !{!0, !1, !3, !4, !5, !5})

!keep = !{!10, !11, !13, !14, !15}
!10 = distinct !DISubprogram(name: "stranger", type: !95, unit: !91, retainedNodes: !{!0, !1})
;                                                                                         ^^ error[debug-wrong-scope]: `!2` (`calls`) belongs to the subprogram `!93` (`f`), so `!10` (`stranger`) cannot retain it
;| at `!{!0, !1}`: retained here
!11 = distinct !DISubprogram(name: "twice", type: !95, unit: !91, retainedNodes: !{!12, !DILocalVariable(arg: 2, scope: !11)})
;                                                                                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-node]: since LLVM 23, a subprogram cannot retain two variables for argument 2
;| at `2`: the first
;| at `2`: the second
!12 = !DILocalVariable(name: "b", arg: 2, scope: !11)
!13 = !DIDerivedType(tag: DW_TAG_typedef, name: "byte", line: 4, baseType: !4)
;                                                             ^ error[debug-invalid-node]: since LLVM 23, a type with a `line` needs a `file`
!14 = !DISubrangeType(name: "digit", scope: !{})
;                                           ^^^ error[debug-wrong-kind]: the `scope` of a `DISubrangeType` must be a scope, such as a file, a type or a subprogram, but it is a tuple
!15 = !DISubrange(count: double 2.0)
;                        ^^^^^^^^^^ error[debug-invalid-node]: the `count` of a `DISubrange` must be an integer

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!92 = !DIFile(filename: "a.c", directory: "")
!95 = !DISubroutineType(types: null)
