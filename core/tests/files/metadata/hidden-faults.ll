; dialect: 22
; Each node also has something that only other releases refuse, which must not end its check.
define i8 @f(i1 %c, ptr %p) {
  %good = select i1 %c, i8 1, i8 2, !prof !{!"branch_weights", !"expected", i32 2000, i32 1}
  %short = select i1 %c, i8 1, i8 2, !prof !{!"branch_weights", !"expected", i32 2000}
;                                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-profile]: this `select` takes 2 branch weights, one for each way that it can go, but its `!prof` has 1
;| at `!prof !{!"branch_weights", !"expected", i32 2000}`: attached here
  %sum = mul i8 %good, %short, !prof !{!"branch_weights", !"expected", i32 7}
;                                      ^^^^^^^^^^^^^^^^^ error[invalid-profile]: `mul` cannot have branch weights, since it does not choose between ways
;| at `!prof !{!"branch_weights", !"expected", i32 7}`: attached here
  call void %p(), !callsite !{i64 1}, !memprof !{!{!{i64 1}, !"cold", !{i64 2, i64 64}}, !{!{}, !"cold"}}
;                                                                                          ^^^ error[invalid-profile]: a call stack must hold the id of at least one stack frame, but this one is empty
;| at `!memprof !{!{!{i64 1}, !"cold", !{i64 2, i64 64}}, !{!{}, !"`: attached here
  call void %p(), !callee_type !{!{i64 0, !"a.generalized"}, !{i64 0, !"b"}}
;                                                                     ^^^^ error[malformed-attachment]: the name of a callee type must be one that ends in `.generalized`, but it is the string `"b"`
;| at `!callee_type !{!{i64 0, !"a.generalized"}, !{i64 0, !"b"}}`: attached here
  ret i8 %sum
}
