; dialect: 22
!llvm.ident = !{!0, !1}
!llvm.commandline = !{!0, !2}
!llvm.errno.tbaa = !{}
!anything = !{!1, !2, !3}
!0 = !{!"toy 1.0"}
!1 = !{!"toy", !"1.0"}
!2 = !{i32 1}
!3 = !{!3, !{!3}}
