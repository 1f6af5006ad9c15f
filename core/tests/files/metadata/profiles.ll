; dialect: 22
declare void @g()

define void @f(i1 %c, ptr %p) {
entry:
  call void @g(), !prof !{!"VP", i32 0, i64 9, i64 123, i64 9}
  call void @g(), !prof !{!"VP", i32 7, i64 9, i64 123, i64 9}
;                                ^^^^^ error[invalid-profile]: the kind of `!prof` must be 0 (call target), 1 (size) or 2 (virtual table), but it is `i32 7`
;| at `!prof !{!"VP", i32 7, i64 9, i64 123, i64 9}`: attached here
  call void @g(), !prof !{!"hot", i32 1}
;                         ^^^^^^ error[invalid-profile]: the name of `!prof` must be `"branch_weights"` or `"VP"`, but it is the string `"hot"`
;| at `!prof !{!"hot", i32 1}`: attached here
  call void @g(), !memprof !{!{!{i64 1}, !"cold", !{i64 1, i64 64}}}, !callsite !{i64 1}
  call void @g(), !memprof !{!{!{}, !"cold"}}
;                              ^^^ error[invalid-profile]: a call stack must hold the id of at least one stack frame, but this one is empty
;| at `!memprof !{!{!{}, !"cold"}}`: attached here
  call void @g(), !callsite !{!"main"}
;                             ^^^^^^^ error[invalid-profile]: each frame id of `!callsite` must be an integer, but it is the string `"main"`
;| at `!callsite !{!"main"}`: attached here
  store i8 0, ptr %p, !prof !{!"branch_weights", i32 1}
;                             ^^^^^^^^^^^^^^^^^ error[invalid-profile]: `store` cannot have branch weights, since it does not choose between ways
;| at `!prof !{!"branch_weights", i32 1}`: attached here
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", !"expected", i32 2000, i32 1}
a:
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", i32 1}
;                                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-profile]: this `br` takes 2 branch weights, one for each way that it can go, but its `!prof` has 1
;| at `!prof !{!"branch_weights", i32 1}`: attached here
b:
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", i32 1, float 0.5}
;                                                                 ^^^^^^^^^ error[invalid-profile]: each weight of `!prof` must be an integer, but it is a constant `float`
;| at `!prof !{!"branch_weights", i32 1, float 0.5}`: attached here
}
