; dialect: 22
%opaque = type opaque
declare void @variadic(ptr, ...)
declare void @plain(ptr)

declare void @function_attribute_on_parameter(i32 nounwind)
;                                                 ^^^^^^^^ error[misplaced-attribute]

declare nocapture ptr @parameter_attribute_on_result()
;       ^^^^^^^^^ error[misplaced-attribute]

declare void @parameter_attribute_on_function() nonnull
;                                               ^^^^^^^ error[misplaced-attribute]

declare alignstack(8) i32 @stack_alignment_on_result()

declare void @pointer_only(i32 nonnull, <2 x ptr> noalias)
;                              ^^^^^^^ error[attribute-type]
;                                                 ^^^^^^^ error[attribute-type]

declare void @integer_only(ptr zeroext)
;                              ^^^^^^^ error[attribute-type]

declare void @extended_lanes(<2 x i8> signext)
;                                     ^^^^^^^ error[attribute-type]

declare void @unextended_float(float noext)

declare void @write_only_integer(i32 writeonly)

declare void @never_freed_integer(i32 nofree)

declare void @swift_integer(i32 swiftself, i32 swiftasync)

declare void @aligned_lanes(<2 x ptr> align 4)

declare void @nested_integer(i32 nest)
;                                ^^^^ error[attribute-type]

declare void @aligning_pointer(ptr allocalign)
;                                  ^^^^^^^^^^ error[attribute-type]

declare noundef void @defined_nothing()
;       ^^^^^^^ error[attribute-type]

declare void @classes_of_integer(i32 nofpclass(nan))
;                                    ^^^^^^^^^^^^^^ error[attribute-type]

declare void @classes_of_floats([2 x <2 x float>] nofpclass(nan))

declare void @classes_of_pair({ float, float } nofpclass(nan))

declare void @classes_of_pairs([2 x { float, float }] nofpclass(nan))
;                                                     ^^^^^^^^^^^^^^ error[attribute-type]

declare void @range_of_other_width(i32 range(i8 0, 4))
;                                      ^^^^^^^^^^^^^^ error[attribute-type]

declare void @range_of_lanes(<2 x i8> range(i8 0, 4))

declare void @both_extensions(i8 zeroext signext)
;                                        ^^^^^^^ error[conflicting-attributes]

declare void @two_ways(ptr byval(i32) inreg)
;                          ^^^^^^^^^^ error[conflicting-attributes]

declare void @result_in_register(ptr sret(i32) inreg)

declare void @reads_and_not(ptr readnone readonly)
;                                        ^^^^^^^^ error[conflicting-attributes]

declare void @writable_but_not(ptr writable readonly)
;                                           ^^^^^^^^ error[conflicting-attributes]

declare void @writable_in_reader(ptr writable) memory(read)
;                                    ^^^^^^^^ error[conflicting-attributes]

declare void @writable_in_old_reader(ptr writable) readonly
;                                        ^^^^^^^^ error[conflicting-attributes]

declare void @two_nests(ptr nest, ptr nest)
;                                     ^^^^ error[conflicting-attributes]

declare void @two_results(ptr sret(i32), ptr sret(i32))
;                                            ^^^^^^^^^ error[conflicting-attributes]

declare void @late_result(i32, i32, ptr sret(i32))
;                                       ^^^^^^^^^ error[misplaced-attribute]

declare i32 @result_twice(ptr sret(i32))
;                             ^^^^^^^^^ error[attribute-type]

declare i32 @second_result_twice(i32, ptr sret(i32))
;                                         ^^^^^^^^^ error[attribute-type]

declare i64 @returns_other(i32 returned)
;                              ^^^^^^^^ error[attribute-type]

declare <2 x i32> @returns_lanes(<4 x i16> returned)

declare ptr @returns_other_space(ptr addrspace(1) returned)
;                                                 ^^^^^^^^ error[attribute-type]

declare <2 x ptr> @returns_pointers(<4 x ptr> returned)

declare void @early_inalloca(ptr inalloca(i32), i32)
;                                ^^^^^^^^^^^^^ error[misplaced-attribute]

declare void @copies_opaque(ptr byval(%opaque))
;                               ^^^^^^^^^^^^^^ error[unsized-type]

declare void @opaque_result(ptr sret(%opaque))

declare void @copies_too_much(ptr byval([4294967296 x i8]))
;                                 ^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @copies_barrier(ptr byval(target("amdgcn.named.barrier", 0)))
;                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[target-type-storage]

declare void @copies_aligned(ptr byval(i8) align 32768)

declare void @very_aligned(ptr align 32768)

declare void @unordered(ptr initializes((4, 8), (0, 2)))
;                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-argument]

declare void @immediate(i32 immarg)
;                           ^^^^^^ error[misplaced-immarg]

declare void @llvm.mine.signed(i32 immarg signext)
;                                  ^^^^^^ error[misplaced-immarg]

declare void @llvm.mine.ranged(i32 immarg range(i32 0, 4))

declare i32 @llvm.ctpop.i32(i32 nonnull) noinline alwaysinline

declare void @typed_element(ptr elementtype(i32))
;                               ^^^^^^^^^^^^^^^^ error[misplaced-attribute]

declare void @inlined_and_not() noinline alwaysinline
;                                        ^^^^^^^^^^^^ error[conflicting-attributes]

declare void @unoptimized() optnone
;                           ^^^^^^^ error[missing-attribute]

declare void @unoptimized_small() noinline optnone optsize
;                                                  ^^^^^^^ error[conflicting-attributes]

declare void @old_memory() readnone readonly

declare void @tabled() jumptable
;                      ^^^^^^^^^ error[missing-attribute]

declare void @built_in() builtin
;                        ^^^^^^^ error[misplaced-attribute]

declare ptr @sized_by_pointer(ptr) allocsize(0)
;                                  ^^^^^^^^^^^^ error[attribute-value]

declare ptr @sized_by_nothing(i32) allocsize(0, 1)
;                                  ^^^^^^^^^^^^^^^ error[attribute-value]

declare ptr @no_kind() allockind("zeroed")
;                      ^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @frees_zeroed() allockind("free,zeroed")
;                            ^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @no_lanes() vscale_range(0, 4)
;                        ^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @zero_range() vscale_range(0, 0)

declare void @backward_lanes() vscale_range(8, 4)
;                              ^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @odd_lanes() vscale_range(3, 4)
;                         ^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @first_user() #0
declare void @second_user() #0
attributes #0 = { optnone }

define void @immediate_argument() {
  call void @plain(ptr immarg null)
;                      ^^^^^^ error[misplaced-immarg]
  ret void
}

define void @typed_argument() {
  call void @plain(ptr elementtype(i8) null)
;                      ^^^^^^^^^^^^^^^ error[misplaced-attribute]
  ret void
}

define void @speculated() {
  call void @plain(ptr null) speculatable
;                            ^^^^^^^^^^^^ error[misplaced-attribute]
  ret void
}

define void @preallocated_call() {
  call void @plain(ptr null) preallocated(i8)
;                            ^^^^^^^^^^^^^^^^ error[misplaced-attribute]
  ret void
}

define void @aligned_call() {
  call void @plain(ptr null) align 8
;                            ^^^^^^^ error[misplaced-attribute]
  ret void
}

define void @variadic_result() {
  call void (ptr, ...) @variadic(ptr null, ptr sret(i8) null)
;                                              ^^^^^^^^ error[misplaced-attribute]
  ret void
}

define void @variadic_nest() {
  call void (ptr, ...) @variadic(ptr nest null, ptr nest null)
;                                                   ^^^^ error[conflicting-attributes]
  ret void
}

define void @variadic_non_null() {
  call void (ptr, ...) @variadic(ptr null, i32 nonnull 0)
;                                              ^^^^^^^ error[attribute-type]
  ret void
}

define void @variadic_inalloca() {
  call void (ptr, ...) @variadic(ptr null, ptr inalloca(i8) null, i32 0)
;                                              ^^^^^^^^^^^^ error[misplaced-attribute]
  ret void
}

define void @variadic_immediate() {
  call void (ptr, ...) @variadic(ptr null, i32 immarg 0)
  ret void
}
