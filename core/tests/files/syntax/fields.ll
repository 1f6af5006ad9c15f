!0 = !DIFile(filename: "a.c")
;    ^^^^^^^^^^^^^^^^^^^^^^^^ error[node-field]
!1 = !DIFile(filename: "a.c", directory: "/", directory: "/")
;                                             ^^^^^^^^^^ error[node-field]
!2 = !DIBasicType(nmae: "int")
;                 ^^^^^ error[node-field]
!3 = !DIBasicType(encoding: DW_ATE_singed)
;                           ^^^^^^^^^^^^^ error[unknown-keyword]
!4 = !DILocation(scope: null)
;                       ^^^^ error[node-field]
!5 = !DILocation(column: 65536, scope: !0)
;                        ^^^^^ error[number-out-of-range]
!6 = !DIBasicTpye()
;    ^^^^^^^^^^^^ error[unknown-keyword]
!7 = !DIExpression(DW_OP_derf)
;                  ^^^^^^^^^^ error[unknown-keyword]
