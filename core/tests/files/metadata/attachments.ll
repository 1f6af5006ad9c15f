; dialect: 22
declare ptr @make()
declare void @pure() memory(none)

define void @misplaced(ptr %p, i64 %n) {
  %a = call ptr @make(), !nonnull !{}
  %b = load i8, ptr %p, !align !{i64 4}
  %c = add i64 %n, 1, !fpmath !{float 1.0}
  %d = load float, ptr %p, !range !{i32 0, i32 1}
  %e = add i64 %n, 1, !invariant.group !{}
  %f = load ptr, ptr %p, !nofree !{}
  %g = load i8, ptr %p, !callsite !{i64 1}
  ret void
}

define void @malformed(ptr %p, float %x) {
  %a = load ptr, ptr %p, !nonnull !{i1 true}
  %b = load ptr, ptr %p, !align !{i64 3}
  %c = load ptr, ptr %p, !dereferenceable !{i32 8}
  %d = load ptr, ptr %p, !dereferenceable_or_null !{}
  %e = fneg float %x, !fpmath !{float -1.0}
  %f = fneg float %x, !fpmath !{double 1.0}
  store ptr %p, ptr %p, !captures !{!"everything"}
  store float %x, ptr %p, !captures !{!"address"}
  store i8 0, ptr %p, !llvm.access.group !{!{}}
  store i8 0, ptr %p, !mmra !{!{!"half a tag"}}
  call void @pure(), !mmra !{!"scope", !"local"}
  store i8 0, ptr %p, !annotation !{!"fine", !{i8 1}}
  %g = call ptr @make(), !callee_type !{!{i64 0, !"_ZTSFvE"}}
  %h = call ptr @make(), !alloc_token !{i1 true, !"int"}
  ret void, !llvm.loop !{!{!"llvm.loop.estimated_trip_count", i64 1}}
}

define void @sound(ptr %p, i64 %n) {
  %a = load ptr, ptr %p, !nonnull !{}, !align !{i64 8}, !dereferenceable !{i64 8}, !unheard.of !{null}
  %b = inttoptr i64 %n to ptr, !dereferenceable_or_null !{i64 8}, !nofree !{}
  store ptr %p, ptr %p, !captures !{!"address"}, !llvm.access.group !0, !annotation !{!{!"a", !"b"}}
  ; The later of two counts.
  %c = load ptr, ptr %p, !align !{i64 5}, !align !{i64 8}
  ret void
}

!0 = distinct !{}
