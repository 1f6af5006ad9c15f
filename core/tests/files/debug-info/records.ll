; dialect: 22
define void @f(ptr %p, float %x) !dbg !93 {
  #dbg_declare(ptr %p, !0, !DIExpression(), !1)
  #dbg_value(!DIArgList(ptr %p, i8 1), !0, !DIExpression(DW_OP_LLVM_arg, 1), !1)
  ; A copy of a variable is the same variable.
  #dbg_value(!{}, !DILocalVariable(name: "p", arg: 1, scope: !93, type: !95), !DIExpression(), !1)

  #dbg_value(!"p", !0, !DIExpression(), !1)
;            ^^^^ error[debug-invalid-record]: the value of `#dbg_value` must be a typed value such as `ptr %x`, or `!{}`, but it is the string `"p"`
  #dbg_value(ptr %p, !95, !DIExpression(), !1)
;                    ^^^ error[debug-invalid-record]: the variable of `#dbg_value` must be a `DILocalVariable`, but it is `!95`, a `DIBasicType`
;| at `!95 = !DIBasicType(name: "int", size: 32)`: defined here
  #dbg_value(ptr %p, !0, !{}, !1)
;                        ^^^ error[debug-invalid-record]: the expression of `#dbg_value` must be a `DIExpression`, but it is a tuple
  #dbg_value(ptr %p, !0, !DIExpression(), !92)
;                                         ^^^ error[debug-invalid-record]: the last argument of a debug record must be a `DILocation`, but it is `!92`, a `DIFile`
;| at `!92 = !DIFile(filename: "a.c", directory: "")`: defined here
  #dbg_declare(float %x, !0, !DIExpression(), !1)
;              ^^^^^^^^ error[debug-invalid-record]: `#dbg_declare` takes the address of the variable, not a `float`
  #dbg_value(ptr %p, !0, !DIExpression(DW_OP_LLVM_entry_value, 1), !1)
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-record]: outside machine code, `DW_OP_LLVM_entry_value` is only for a `swiftasync` argument
  #dbg_value(ptr %p, !0, !DIExpression(DW_OP_LLVM_fragment, 32, 8), !1)
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-fragment]: the fragment covers bits 32 to 40, but the variable `!0` (`p`) has only 32
;| at `32`: the size of its type
  #dbg_value(ptr %p, !DILocalVariable(name: "other", arg: 1, scope: !93), !DIExpression(), !1)
;                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-record]: the variables `!0` (`p`) and `!DILocalVariable(…)` (`other`) both claim to be argument 1
;| at `1`: the first
;| at `1`: the second
  #dbg_value(ptr %p, !DILocalVariable(name: "stray", scope: !94), !DIExpression(), !1)
;                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-scope]: the variable `!DILocalVariable(…)` (`stray`) belongs to `!94` (`g`), but its location to `!93` (`f`)
;| at `!1`: its location
  #dbg_label(!0, !1)
;            ^^ error[debug-invalid-record]: the label of `#dbg_label` must be a `DILabel`, but it is `!0`, a `DILocalVariable`
;| at `!0 = !DILocalVariable(name: "p", arg: 1, scope: !93, type: !`: defined here
  ret void
}

!0 = !DILocalVariable(name: "p", arg: 1, scope: !93, type: !95)
!1 = !DILocation(scope: !93)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = distinct !DISubprogram(name: "g", unit: !91)
!95 = !DIBasicType(name: "int", size: 32)
