; dialect: 22
define void @f(ptr %p, float %x) !dbg !93 {
  #dbg_declare(ptr %p, !0, !DIExpression(), !1)
  #dbg_value(!DIArgList(ptr %p, i8 1), !0, !DIExpression(DW_OP_LLVM_arg, 1), !1)
  ; A copy of a variable is the same variable.
  #dbg_value(!{}, !DILocalVariable(name: "p", arg: 1, scope: !93, type: !95), !DIExpression(), !1)

  #dbg_value(!"p", !0, !DIExpression(), !1)
;            ^^^^ error[debug-invalid-record]
  #dbg_value(ptr %p, !95, !DIExpression(), !1)
;                    ^^^ error[debug-invalid-record]
  #dbg_value(ptr %p, !0, !{}, !1)
;                        ^^^ error[debug-invalid-record]
  #dbg_value(ptr %p, !0, !DIExpression(), !92)
;                                         ^^^ error[debug-invalid-record]
  #dbg_declare(float %x, !0, !DIExpression(), !1)
;              ^^^^^^^^ error[debug-invalid-record]
  #dbg_value(ptr %p, !0, !DIExpression(DW_OP_LLVM_entry_value, 1), !1)
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-record]
  #dbg_value(ptr %p, !0, !DIExpression(DW_OP_LLVM_fragment, 32, 8), !1)
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-fragment]
  #dbg_value(ptr %p, !DILocalVariable(name: "other", arg: 1, scope: !93), !DIExpression(), !1)
;                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-invalid-record]
  #dbg_value(ptr %p, !DILocalVariable(name: "stray", scope: !94), !DIExpression(), !1)
;                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-scope]
  #dbg_label(!0, !1)
;            ^^ error[debug-invalid-record]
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
