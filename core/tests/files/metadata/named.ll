; dialect: 22
!llvm.ident = !{!0, !1}
!llvm.commandline = !{!0, !2}
!llvm.errno.tbaa = !{}
;<^^^^^^^^^^^^^^^^^^^^ error[malformed-named-metadata]: `!llvm.errno.tbaa` must list at least one access tag
!anything = !{!1, !2, !3}
!0 = !{!"toy 1.0"}
!1 = !{!"toy", !"1.0"}
;<^^^^^^^^^^^^^^^^^^^^ error[malformed-named-metadata]: an entry of `!llvm.ident` must hold one string, but this one has 2 elements
;| at `!1`: listed here
!2 = !{i32 1}
;      ^^^^^ error[malformed-named-metadata]: the element of an entry of `!llvm.commandline` must be a string, but it is `i32 1`
;| at `!2`: listed here
!3 = !{!3, !{!3}}
