; dialect: 22
!keep = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9}
!0 = !DIExpression(DW_OP_plus_uconst, 8, DW_OP_deref, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 8)
!1 = !DIExpression(DW_OP_deref, DW_OP_constu)
;                               ^^^^^^^^^^^^ error[debug-invalid-expression]
!2 = !DIExpression(DW_OP_nop)
;                  ^^^^^^^^^ error[debug-invalid-expression]
!3 = !DIExpression(DW_OP_LLVM_fragment, 0, 8, DW_OP_deref)
;                  ^^^^^^^^^^^^^^^^^^^ error[debug-invalid-expression]
!4 = !DIExpression(DW_OP_stack_value, DW_OP_deref)
;                  ^^^^^^^^^^^^^^^^^ error[debug-invalid-expression]
!5 = !DIExpression(DW_OP_swap)
;                  ^^^^^^^^^^ error[debug-invalid-expression]
!6 = !DIExpression(DW_OP_deref, DW_OP_LLVM_entry_value, 1)
;                               ^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-expression]
!7 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression(DW_OP_LLVM_fragment, 16, 16))
!8 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression(DW_OP_LLVM_fragment, 24, 16))
;                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-fragment]
!9 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression(DW_OP_LLVM_fragment, 0, 32))
;                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-fragment]
!10 = !DIGlobalVariable(name: "g", type: !DIDerivedType(tag: DW_TAG_typedef, baseType: !95))

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!95 = !DIBasicType(name: "int", size: 32)
