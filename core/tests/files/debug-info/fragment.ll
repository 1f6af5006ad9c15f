; fragment
define void @f(ptr %p) !dbg !3 {
  #dbg_value(ptr %p, !4, !DIExpression(), !5)
  %v = load i8, ptr %p, !dbg !6, !tbaa !7, !range !8, !noalias !{!9}
  ret void, !dbg !DILocation(scope: !10)
}

