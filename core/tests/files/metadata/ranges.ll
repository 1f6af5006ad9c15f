; dialect: 22
define void @f(ptr %p) {
  %odd = load i8, ptr %p, !range !{i8 0}
;                                ^^^^^^^ error[invalid-range-list]: `!range` must hold one or more pairs of a lower and an upper bound, but this one has 1 element
;| at `!range !{i8 0}`: attached here
  %type = load i8, ptr %p, !range !{i16 0, i16 1}
;                                   ^^^^^ error[invalid-range-list]: each bound of `!range` must be an `i8` like the value, but it is `i16 0`
;| at `!range !{i16 0, i16 1}`: attached here
  %mixed = load i8, ptr %p, !range !{i8 0, i16 1}
;                                          ^^^^^ error[invalid-range-list]: each bound of `!range` must be an `i8` like the first, but it is `i16 1`
;| at `!range !{i8 0, i16 1}`: attached here
  %empty = load i8, ptr %p, !range !{i8 3, i8 3}
;                                          ^^^^ error[invalid-range-list]: the range [3, 3) has equal bounds: the upper one is the first value left out
;| at `!range !{i8 3, i8 3}`: attached here
  %overlap = load i8, ptr %p, !range !{i8 0, i8 4, i8 3, i8 9}
;                                                  ^^^^ error[invalid-range-list]: the ranges [0, 4) and [3, 9) overlap: write them as one
;| at `i8 0`: the other range
;| at `!range !{i8 0, i8 4, i8 3, i8 9}`: attached here
  %touch = load i8, ptr %p, !range !{i8 0, i8 4, i8 4, i8 9}
;                                                ^^^^ error[invalid-range-list]: the ranges [0, 4) and [4, 9) touch: write them as one
;| at `i8 0`: the other range
;| at `!range !{i8 0, i8 4, i8 4, i8 9}`: attached here
  %order = load i8, ptr %p, !range !{i8 1, i8 2, i8 -5, i8 -4}
;                                                ^^^^^ error[invalid-range-list]: the range [-5, -4) must come before [1, 2), which starts higher
;| at `i8 1`: bounds compare as signed
;| at `!range !{i8 1, i8 2, i8 -5, i8 -4}`: attached here
  %around = load i8, ptr %p, !range !{i8 1, i8 2, i8 4, i8 5, i8 7, i8 1}
;                                                             ^^^^ error[invalid-range-list]: the ranges [1, 2) and [7, 1) touch: write them as one
;| at `i8 1`: the other range
;| at `!range !{i8 1, i8 2, i8 4, i8 5, i8 7, i8 1}`: attached here
  store i8 0, ptr %p, !noalias.addrspace !{i64 5, i64 6}
;                                          ^^^^^ error[invalid-range-list]: each bound of `!noalias.addrspace` must be an `i32`, but it is `i64 5`
;| at `!noalias.addrspace !{i64 5, i64 6}`: attached here

  %wraps = load i8, ptr %p, !range !{i8 -3, i8 0, i8 100, i8 -100}
  %lanes = load <2 x i8>, ptr %p, !range !{i8 0, i8 2}
  %huge = load i128, ptr %p, !range !{i128 0, i128 18446744073709551616}
  ret void
}
