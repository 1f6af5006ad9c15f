; dialect: 14
@g = global i8 0, !associated !{i32 1}

define void @f(i8** %p, <2 x i8>* %v) {
  %unchecked = load i8*, i8** %p, !nonnull !{i1 true}, !llvm.access.group !{i8 1}, !mmra !{i8 1}
  %lanes = load <2 x i8>, <2 x i8>* %v, !range !{i8 0, i8 2}
;                                              ^^^^^^^^^^^^^ error[invalid-range-list]
  ret void, !annotation !{!{!"nested"}}
;                         ^^^^^^^^^^^^ error[malformed-attachment]
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"least", i32 0}
;      ^^^^^ error[malformed-module-flag]
