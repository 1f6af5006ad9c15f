; dialect: 22
declare ptr @make()
declare void @pure() memory(none)

define void @misplaced(ptr %p, i64 %n) {
  %a = call ptr @make(), !nonnull !{}
;                        ^^^^^^^^^^^^ error[misplaced-attachment]
  %b = load i8, ptr %p, !align !{i64 4}
;                       ^^^^^^^^^^^^^^^ error[misplaced-attachment]
  %c = add i64 %n, 1, !fpmath !{float 1.0}
;                     ^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]
  %d = load float, ptr %p, !range !{i32 0, i32 1}
;                          ^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]
  %e = add i64 %n, 1, !invariant.group !{}
;                     ^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]
  %f = load ptr, ptr %p, !nofree !{}
;                        ^^^^^^^^^^^ error[misplaced-attachment]
  %g = load i8, ptr %p, !callsite !{i64 1}
;                       ^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]
  ret void
}

define void @malformed(ptr %p, float %x) {
  %a = load ptr, ptr %p, !nonnull !{i1 true}
;                                 ^^^^^^^^^^ error[malformed-attachment]
  %b = load ptr, ptr %p, !align !{i64 3}
;                                 ^^^^^ error[malformed-attachment]
  %c = load ptr, ptr %p, !dereferenceable !{i32 8}
;                                           ^^^^^ error[malformed-attachment]
  %d = load ptr, ptr %p, !dereferenceable_or_null !{}
;                                                 ^^^ error[malformed-attachment]
  %e = fneg float %x, !fpmath !{float -1.0}
;                               ^^^^^^^^^^ error[malformed-attachment]
  %f = fneg float %x, !fpmath !{double 1.0}
;                               ^^^^^^^^^^ error[malformed-attachment]
  store ptr %p, ptr %p, !captures !{!"everything"}
;                                   ^^^^^^^^^^^^^ error[malformed-attachment]
  store float %x, ptr %p, !captures !{!"address"}
;             ^^ error[malformed-attachment]
  store i8 0, ptr %p, !llvm.access.group !{!{}}
;                                          ^^^ error[malformed-attachment]
  store i8 0, ptr %p, !mmra !{!{!"half a tag"}}
;                             ^^^^^^^^^^^^^^^^ error[malformed-attachment]
  call void @pure(), !mmra !{!"scope", !"local"}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[malformed-attachment]
  store i8 0, ptr %p, !annotation !{!"fine", !{i8 1}}
;                                              ^^^^ error[malformed-attachment]
  %g = call ptr @make(), !callee_type !{!{i64 0, !"_ZTSFvE"}}
;                                                ^^^^^^^^^^ error[malformed-attachment]
  %h = call ptr @make(), !alloc_token !{i1 true, !"int"}
;                                       ^^^^^^^ error[malformed-attachment]
  ret void, !llvm.loop !{!{!"llvm.loop.estimated_trip_count", i64 1}}
;                                                             ^^^^^ error[malformed-attachment]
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
