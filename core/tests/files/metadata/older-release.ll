; dialect: 14
@g = global i8 0, !associated !{i32 1}

define void @f(i8** %p, <2 x i8>* %v) {
  %unchecked = load i8*, i8** %p, !nonnull !{i1 true}, !llvm.access.group !{i8 1}, !mmra !{i8 1}
  %lanes = load <2 x i8>, <2 x i8>* %v, !range !{i8 0, i8 2}
;                                              ^^^^^^^^^^^^^ error[invalid-range-list]: `!range` on a vector is new in LLVM 17
;| at `!range !{i8 0, i8 2}`: attached here
  ret void, !annotation !{!{!"nested"}}
;                         ^^^^^^^^^^^^ error[malformed-attachment]: each element of `!annotation` must be a string, but it is a tuple
;| at `!annotation !{!{!"nested"}}`: attached here
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"least", i32 0}
;      ^^^^^ error[malformed-module-flag]: behaviour 8 (min) is new in LLVM 15
;| at `!0`: listed as a flag here
