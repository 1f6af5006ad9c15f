; dialect: 22
declare ptr @make()
declare void @pure() memory(none)

define void @misplaced(ptr %p, i64 %n) {
  %a = call ptr @make(), !nonnull !{}
;                        ^^^^^^^^^^^^ error[misplaced-attachment]: `!nonnull` is only for `load`, not for `call`: give the result the attribute `nonnull`
  %b = load i8, ptr %p, !align !{i64 4}
;                       ^^^^^^^^^^^^^^^ error[misplaced-attachment]: `!align` needs a result that is a pointer, but this `load` gives `i8`
  %c = add i64 %n, 1, !fpmath !{float 1.0}
;                     ^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]: `!fpmath` needs a result that is floating-point, but this `add` gives `i64`
  %d = load float, ptr %p, !range !{i32 0, i32 1}
;                          ^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]: `!range` needs a result that is an integer, but this `load` gives `float`
  %e = add i64 %n, 1, !invariant.group !{}
;                     ^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]: `!invariant.group` is only for `load` and `store`, not for `add`
  %f = load ptr, ptr %p, !nofree !{}
;                        ^^^^^^^^^^^ error[misplaced-attachment]: `!nofree` is only for `inttoptr`, not for `load`
  %g = load i8, ptr %p, !callsite !{i64 1}
;                       ^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]: `!callsite` is only for `call`, `invoke` and `callbr`, not for `load`
  ret void
}

define void @malformed(ptr %p, float %x) {
  %a = load ptr, ptr %p, !nonnull !{i1 true}
;                                 ^^^^^^^^^^ error[malformed-attachment]: `!nonnull` must hold nothing, but this one has 1 element
;| at `!nonnull !{i1 true}`: attached here
  %b = load ptr, ptr %p, !align !{i64 3}
;                                 ^^^^^ error[malformed-attachment]: the value of `!align` must be a power of two, up to 2^32, but it is `i64 3`
;| at `!align !{i64 3}`: attached here
  %c = load ptr, ptr %p, !dereferenceable !{i32 8}
;                                           ^^^^^ error[malformed-attachment]: the value of `!dereferenceable` must be an `i64`, but it is `i32 8`
;| at `!dereferenceable !{i32 8}`: attached here
  %d = load ptr, ptr %p, !dereferenceable_or_null !{}
;                                                 ^^^ error[malformed-attachment]: `!dereferenceable_or_null` must hold one `i64`, a number of bytes, but this one is empty
;| at `!dereferenceable_or_null !{}`: attached here
  %e = fneg float %x, !fpmath !{float -1.0}
;                               ^^^^^^^^^^ error[malformed-attachment]: the accuracy of `!fpmath` must be finite and greater than zero
;| at `!fpmath !{float -1.0}`: attached here
  %f = fneg float %x, !fpmath !{double 1.0}
;                               ^^^^^^^^^^ error[malformed-attachment]: the accuracy of `!fpmath` must be a `float`, but it is a constant `double`
;| at `!fpmath !{double 1.0}`: attached here
  store ptr %p, ptr %p, !captures !{!"everything"}
;                                   ^^^^^^^^^^^^^ error[malformed-attachment]: each element of `!captures` must be one of the strings `address`, `address_is_null`, `provenance` and `read_provenance`, but it is the string `"everything"`
;| at `!captures !{!"everything"}`: attached here
  store float %x, ptr %p, !captures !{!"address"}
;             ^^ error[malformed-attachment]: `!captures` needs the stored value to be a pointer, not `float`
;| at `!captures !{!"address"}`: attached here
  store i8 0, ptr %p, !llvm.access.group !{!{}}
;                                          ^^^ error[malformed-attachment]: each element of `!llvm.access.group` must be an access group, which is written `distinct !{}`, but it is a tuple
;| at `!llvm.access.group !{!{}}`: attached here
  store i8 0, ptr %p, !mmra !{!{!"half a tag"}}
;                             ^^^^^^^^^^^^^^^^ error[malformed-attachment]: an `!mmra` tag must hold two strings, a prefix and a suffix, but this one has 1 element
;| at `!mmra !{!{!"half a tag"}}`: attached here
  call void @pure(), !mmra !{!"scope", !"local"}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[malformed-attachment]: `!mmra` is for accesses to memory, and this call makes none
;| at `!mmra !{!"scope", !"local"}`: attached here
  store i8 0, ptr %p, !annotation !{!"fine", !{i8 1}}
;                                              ^^^^ error[malformed-attachment]: each element of a tuple in `!annotation` must be a string, but it is `i8 1`
;| at `!annotation !{!"fine", !{i8 1}}`: attached here
  %g = call ptr @make(), !callee_type !{!{i64 0, !"_ZTSFvE"}}
;                                                ^^^^^^^^^^ error[malformed-attachment]: the name of a callee type must be one that ends in `.generalized`, but it is the string `"_ZTSFvE"`
;| at `!callee_type !{!{i64 0, !"_ZTSFvE"}}`: attached here
  %h = call ptr @make(), !alloc_token !{i1 true, !"int"}
;                                       ^^^^^^^ error[malformed-attachment]: the type name of `!alloc_token` must be a string, but it is `i1 true`
;| at `!alloc_token !{i1 true, !"int"}`: attached here
  ret void, !llvm.loop !{!{!"llvm.loop.estimated_trip_count", i64 1}}
;                                                             ^^^^^ error[malformed-attachment]: the value of a loop's estimated trip count must be an integer of at most 32 bits, but it is `i64 1`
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
