; dialect: 22
!keep = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9}
!0 = !DIExpression(DW_OP_plus_uconst, 8, DW_OP_deref, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 8)
!1 = !DIExpression(DW_OP_deref, DW_OP_constu)
;                               ^^^^^^^^^^^^ error[debug-invalid-expression]: `DW_OP_constu` must be followed by 1 number
!2 = !DIExpression(DW_OP_nop)
;                  ^^^^^^^^^ error[debug-invalid-expression]: `DW_OP_nop` is not an operation that a `DIExpression` may hold
!3 = !DIExpression(DW_OP_LLVM_fragment, 0, 8, DW_OP_deref)
;                  ^^^^^^^^^^^^^^^^^^^ error[debug-invalid-expression]: `DW_OP_LLVM_fragment` must be the last operation
!4 = !DIExpression(DW_OP_stack_value, DW_OP_deref)
;                  ^^^^^^^^^^^^^^^^^ error[debug-invalid-expression]: only `DW_OP_LLVM_fragment` may follow `DW_OP_stack_value`
!5 = !DIExpression(DW_OP_swap)
;                  ^^^^^^^^^^ error[debug-invalid-expression]: `DW_OP_swap` needs two values, but alone it has only one
!6 = !DIExpression(DW_OP_deref, DW_OP_LLVM_entry_value, 1)
;                               ^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-expression]: `DW_OP_LLVM_entry_value` must be the first operation
!7 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression(DW_OP_LLVM_fragment, 16, 16))
!8 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression(DW_OP_LLVM_fragment, 24, 16))
;                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-fragment]: the fragment covers bits 24 to 40, but the variable `!10` (`g`) has only 32
;| at `32`: the size of its type
!9 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression(DW_OP_LLVM_fragment, 0, 32))
;                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-fragment]: the fragment covers all 32 bits of the variable `!10` (`g`): leave it out
;| at `32`: the size of its type
!10 = !DIGlobalVariable(name: "g", type: !DIDerivedType(tag: DW_TAG_typedef, baseType: !95))

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!95 = !DIBasicType(name: "int", size: 32)
