; dialect: 22
define void @f(ptr %p) {
  %odd = load i8, ptr %p, !range !{i8 0}
;                                ^^^^^^^ error[invalid-range-list]
  %type = load i8, ptr %p, !range !{i16 0, i16 1}
;                                   ^^^^^ error[invalid-range-list]
  %mixed = load i8, ptr %p, !range !{i8 0, i16 1}
;                                          ^^^^^ error[invalid-range-list]
  %empty = load i8, ptr %p, !range !{i8 3, i8 3}
;                                          ^^^^ error[invalid-range-list]
  %overlap = load i8, ptr %p, !range !{i8 0, i8 4, i8 3, i8 9}
;                                                  ^^^^ error[invalid-range-list]
  %touch = load i8, ptr %p, !range !{i8 0, i8 4, i8 4, i8 9}
;                                                ^^^^ error[invalid-range-list]
  %order = load i8, ptr %p, !range !{i8 1, i8 2, i8 -5, i8 -4}
;                                                ^^^^^ error[invalid-range-list]
  %around = load i8, ptr %p, !range !{i8 1, i8 2, i8 4, i8 5, i8 7, i8 1}
;                                                             ^^^^ error[invalid-range-list]
  store i8 0, ptr %p, !noalias.addrspace !{i64 5, i64 6}
;                                          ^^^^^ error[invalid-range-list]

  %wraps = load i8, ptr %p, !range !{i8 -3, i8 0, i8 100, i8 -100}
  %lanes = load <2 x i8>, ptr %p, !range !{i8 0, i8 2}
  %huge = load i128, ptr %p, !range !{i128 0, i128 18446744073709551616}
  ret void
}
