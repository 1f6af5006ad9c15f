; dialect: 16
; Equal bounds are an error only since LLVM 17, and must not end the check before that.
define void @f(ptr %p) {
  load i8, ptr %p, !range !{i8 3, i8 3}
  load i8, ptr %p, !range !{i16 3, i16 3}
;                           ^^^^^ error[invalid-range-list]: each bound of `!range` must be an `i8` like the value, but it is `i16 3`
;| at `!range !{i16 3, i16 3}`: attached here
  ret void
}
