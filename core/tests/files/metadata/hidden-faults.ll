; dialect: 22
; Each node also has something that only other releases refuse, which must not end its check.
define i8 @f(i1 %c, ptr %p) {
  %good = select i1 %c, i8 1, i8 2, !prof !{!"branch_weights", !"expected", i32 2000, i32 1}
  %short = select i1 %c, i8 1, i8 2, !prof !{!"branch_weights", !"expected", i32 2000}
;                                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-profile]
  %sum = mul i8 %good, %short, !prof !{!"branch_weights", !"expected", i32 7}
;                                      ^^^^^^^^^^^^^^^^^ error[invalid-profile]
  call void %p(), !callsite !{i64 1}, !memprof !{!{!{i64 1}, !"cold", !{i64 2, i64 64}}, !{!{}, !"cold"}}
;                                                                                          ^^^ error[invalid-profile]
  call void %p(), !callee_type !{!{i64 0, !"a.generalized"}, !{i64 0, !"b"}}
;                                                                     ^^^^ error[malformed-attachment]
  ret i8 %sum
}
