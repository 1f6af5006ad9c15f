; dialect: 22
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !13}
!0 = !{i32 1, !"colour", i32 1}
!1 = !{i32 2, !"colour", i32 2}
!2 = !{!"shape", i32 1}
!3 = !{i32 9, !"size", i32 1}
!4 = !{i32 1, i32 1, i32 1}
!5 = !{i32 7, !"level", !"high"}
!6 = !{i32 8, !"depth", i32 -1}
!7 = !{i32 5, !"libraries", !"m"}
!8 = !{i32 3, !"needs", !{!"colour"}}
!9 = !{i32 1, !"wchar_size", null}
!10 = !{i32 1, !"Linker Options", !{}}
!11 = !{i32 5, !"CG Profile", !{!{ptr @g, null, i64 1}}}
; LLVM gives this one the behaviour min.
!12 = !{i32 1, !"PIC Level", i32 -2}
!13 = !{i32 6, !"sound", !{}}
@g = global i8 0
