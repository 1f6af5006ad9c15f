; dialect: 22
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !13}
!0 = !{i32 1, !"colour", i32 1}
!1 = !{i32 2, !"colour", i32 2}
;             ^^^^^^^^^ error[duplicate-module-flag]: the module flag `"colour"` is set twice, by `!0` and by `!1`
;| set again here
;| at `!"colour"`: first set here
;| at `!1`: remove one of the two from this list
!2 = !{!"shape", i32 1}
;<^^^^^^^^^^^^^^^^^^^^^ error[malformed-module-flag]: a module flag must hold a behaviour, a name and a value, but this one has 2 elements
;| at `!2`: listed as a flag here
!3 = !{i32 9, !"size", i32 1}
;      ^^^^^ error[malformed-module-flag]: the behaviour of a module flag must be an integer from 1 to 8, but it is `i32 9`
;| at `!3`: listed as a flag here
!4 = !{i32 1, i32 1, i32 1}
;             ^^^^^ error[malformed-module-flag]: the name of a module flag must be a string, but it is `i32 1`
;| at `!4`: listed as a flag here
!5 = !{i32 7, !"level", !"high"}
;                       ^^^^^^^ error[malformed-module-flag]: the value of a flag that is merged by size must be an integer, but it is the string `"high"`
;| at `!5`: listed as a flag here
!6 = !{i32 8, !"depth", i32 -1}
;                       ^^^^^^ error[malformed-module-flag]: the value of a flag that is merged by size must be zero or more, but it is `i32 -1`
;| at `!6`: listed as a flag here
!7 = !{i32 5, !"libraries", !"m"}
;                           ^^^^ error[malformed-module-flag]: the value of an `append` flag (behaviour 5 or 6) must be a tuple, but it is the string `"m"`
;| at `!7`: listed as a flag here
!8 = !{i32 3, !"needs", !{!"colour"}}
;                       ^^^^^^^^^^^^ error[malformed-module-flag]: a requirement must hold the name of another flag and the value which that one must have, but this one has 1 element
;| at `!8`: listed as a flag here
!9 = !{i32 1, !"wchar_size", null}
;                            ^^^^ error[malformed-module-flag]: the value of the flag `wchar_size` must be an integer, but it is `null`
;| at `!9`: listed as a flag here
!10 = !{i32 1, !"Linker Options", !{}}
;              ^^^^^^^^^^^^^^^^^ error[malformed-module-flag]: the flag `Linker Options` is obsolete: list the options in `!llvm.linker.options`
;| at `!10`: listed as a flag here
!11 = !{i32 5, !"CG Profile", !{!{ptr @g, null, i64 1}}}
;                                 ^^^^^^ error[malformed-module-flag]: the caller of an edge of `CG Profile` must be a function or `null`, but it is `ptr @g`
;| at `!11`: listed as a flag here
; LLVM gives this one the behaviour min.
!12 = !{i32 1, !"PIC Level", i32 -2}
;                            ^^^^^^ error[malformed-module-flag]: the value of a flag that is merged by size must be zero or more, but it is `i32 -2`
;| at `!12`: listed as a flag here
!13 = !{i32 6, !"sound", !{}}
@g = global i8 0
