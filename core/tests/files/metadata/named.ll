; dialect: 22
!llvm.ident = !{!0, !1}
!llvm.commandline = !{!0, !2}
!llvm.errno.tbaa = !{}
;<^^^^^^^^^^^^^^^^^^^^ error[malformed-named-metadata]
!anything = !{!1, !2, !3}
!0 = !{!"toy 1.0"}
!1 = !{!"toy", !"1.0"}
;<^^^^^^^^^^^^^^^^^^^^ error[malformed-named-metadata]
!2 = !{i32 1}
;      ^^^^^ error[malformed-named-metadata]
!3 = !{!3, !{!3}}
