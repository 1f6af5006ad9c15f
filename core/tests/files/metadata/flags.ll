; dialect: 22
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !13}
!0 = !{i32 1, !"colour", i32 1}
!1 = !{i32 2, !"colour", i32 2}
;             ^^^^^^^^^ error[duplicate-module-flag]
!2 = !{!"shape", i32 1}
;<^^^^^^^^^^^^^^^^^^^^^ error[malformed-module-flag]
!3 = !{i32 9, !"size", i32 1}
;      ^^^^^ error[malformed-module-flag]
!4 = !{i32 1, i32 1, i32 1}
;             ^^^^^ error[malformed-module-flag]
!5 = !{i32 7, !"level", !"high"}
;                       ^^^^^^^ error[malformed-module-flag]
!6 = !{i32 8, !"depth", i32 -1}
;                       ^^^^^^ error[malformed-module-flag]
!7 = !{i32 5, !"libraries", !"m"}
;                           ^^^^ error[malformed-module-flag]
!8 = !{i32 3, !"needs", !{!"colour"}}
;                       ^^^^^^^^^^^^ error[malformed-module-flag]
!9 = !{i32 1, !"wchar_size", null}
;                            ^^^^ error[malformed-module-flag]
!10 = !{i32 1, !"Linker Options", !{}}
;              ^^^^^^^^^^^^^^^^^ error[malformed-module-flag]
!11 = !{i32 5, !"CG Profile", !{!{ptr @g, null, i64 1}}}
;                                 ^^^^^^ error[malformed-module-flag]
; LLVM gives this one the behaviour min.
!12 = !{i32 1, !"PIC Level", i32 -2}
;                            ^^^^^^ error[malformed-module-flag]
!13 = !{i32 6, !"sound", !{}}
@g = global i8 0
