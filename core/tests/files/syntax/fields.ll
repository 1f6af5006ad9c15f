!0 = !DIFile(filename: "a.c")
;    ^^^^^^^^^^^^^^^^^^^^^^^^ error[node-field]: `!DIFile` needs the field `directory:`
!1 = !DIFile(filename: "a.c", directory: "/", directory: "/")
;                                             ^^^^^^^^^^ error[node-field]: the field `directory:` is given twice
!2 = !DIBasicType(nmae: "int")
;                 ^^^^^ error[node-field]: `!DIBasicType` has no field `nmae:`; did you mean `name:`?
!3 = !DIBasicType(encoding: DW_ATE_singed)
;                           ^^^^^^^^^^^^^ error[unknown-keyword]: `DW_ATE_singed` is not an encoding; did you mean `DW_ATE_signed`?
!4 = !DILocation(scope: null)
;                       ^^^^ error[node-field]: the `scope:` of a `!DILocation` cannot be null
!5 = !DILocation(column: 65536, scope: !0)
;                        ^^^^^ error[number-out-of-range]: this field can be at most 65535
!6 = !DIBasicTpye()
;    ^^^^^^^^^^^^ error[unknown-keyword]: `!DIBasicTpye` is no kind of node; did you mean `!DIBasicType`?
!7 = !DIExpression(DW_OP_derf)
;                  ^^^^^^^^^^ error[unknown-keyword]: `DW_OP_derf` is not an operation; did you mean `DW_OP_deref`?
