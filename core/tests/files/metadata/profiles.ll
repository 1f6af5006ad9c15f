; dialect: 22
declare void @g()

define void @f(i1 %c, ptr %p) {
entry:
  call void @g(), !prof !{!"VP", i32 0, i64 9, i64 123, i64 9}
  call void @g(), !prof !{!"VP", i32 7, i64 9, i64 123, i64 9}
;                                ^^^^^ error[invalid-profile]
  call void @g(), !prof !{!"hot", i32 1}
;                         ^^^^^^ error[invalid-profile]
  call void @g(), !memprof !{!{!{i64 1}, !"cold", !{i64 1, i64 64}}}, !callsite !{i64 1}
  call void @g(), !memprof !{!{!{}, !"cold"}}
;                              ^^^ error[invalid-profile]
  call void @g(), !callsite !{!"main"}
;                             ^^^^^^^ error[invalid-profile]
  store i8 0, ptr %p, !prof !{!"branch_weights", i32 1}
;                             ^^^^^^^^^^^^^^^^^ error[invalid-profile]
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", !"expected", i32 2000, i32 1}
a:
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", i32 1}
;                                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-profile]
b:
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", i32 1, float 0.5}
;                                                                 ^^^^^^^^^ error[invalid-profile]
}
