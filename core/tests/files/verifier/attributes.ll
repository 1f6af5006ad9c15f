; dialect: 22
%opaque = type opaque
declare void @variadic(ptr, ...)
declare void @plain(ptr)

declare void @function_attribute_on_parameter(i32 nounwind)
;                                                 ^^^^^^^^ error[misplaced-attribute]: `nounwind` is not an attribute of a parameter

declare nocapture ptr @parameter_attribute_on_result()
;       ^^^^^^^^^ error[misplaced-attribute]: `nocapture` is not an attribute of a result

declare void @parameter_attribute_on_function() nonnull
;                                               ^^^^^^^ error[misplaced-attribute]: `nonnull` is not an attribute of a function

declare alignstack(8) i32 @stack_alignment_on_result()

declare void @pointer_only(i32 nonnull, <2 x ptr> noalias)
;                              ^^^^^^^ error[attribute-type]: `nonnull` is for pointers, but the parameter is `i32`
;                                                 ^^^^^^^ error[attribute-type]: `noalias` is for pointers, but the parameter is `<2 x ptr>`

declare void @integer_only(ptr zeroext)
;                              ^^^^^^^ error[attribute-type]: `zeroext` is for integers, but the parameter is `ptr`

declare void @extended_lanes(<2 x i8> signext)
;                                     ^^^^^^^ error[attribute-type]: `signext` is for integers, but the parameter is `<2 x i8>`

declare void @unextended_float(float noext)

declare void @write_only_integer(i32 writeonly)

declare void @never_freed_integer(i32 nofree)

declare void @swift_integer(i32 swiftself, i32 swiftasync)

declare void @aligned_lanes(<2 x ptr> align 4)

declare void @nested_integer(i32 nest)
;                                ^^^^ error[attribute-type]: `nest` is for pointers, but the parameter is `i32`

declare void @aligning_pointer(ptr allocalign)
;                                  ^^^^^^^^^^ error[attribute-type]: `allocalign` is for integers, but the parameter is `ptr`

declare noundef void @defined_nothing()
;       ^^^^^^^ error[attribute-type]: `noundef` is for values, but the result is `void`

declare void @classes_of_integer(i32 nofpclass(nan))
;                                    ^^^^^^^^^^^^^^ error[attribute-type]: `nofpclass` is for floats, but the parameter is `i32`

declare void @classes_of_floats([2 x <2 x float>] nofpclass(nan))

declare void @classes_of_pair({ float, float } nofpclass(nan))

declare void @classes_of_pairs([2 x { float, float }] nofpclass(nan))
;                                                     ^^^^^^^^^^^^^^ error[attribute-type]: `nofpclass` is for floats, but the parameter is `[2 x { float, float }]`

declare void @range_of_other_width(i32 range(i8 0, 4))
;                                      ^^^^^^^^^^^^^^ error[attribute-type]: `range` is for `i8`, but the parameter is `i32`

declare void @range_of_lanes(<2 x i8> range(i8 0, 4))

declare void @both_extensions(i8 zeroext signext)
;                                        ^^^^^^^ error[conflicting-attributes]: `zeroext` and `signext` contradict each other
;| at `zeroext`

declare void @two_ways(ptr byval(i32) inreg)
;                          ^^^^^^^^^^ error[conflicting-attributes]: `inreg` and `byval` contradict each other
;| at `inreg`

declare void @result_in_register(ptr sret(i32) inreg)

declare void @reads_and_not(ptr readnone readonly)
;                                        ^^^^^^^^ error[conflicting-attributes]: `readnone` and `readonly` contradict each other
;| at `readnone`

declare void @writable_but_not(ptr writable readonly)
;                                           ^^^^^^^^ error[conflicting-attributes]: `writable` and `readonly` contradict each other
;| at `writable`

declare void @writable_in_reader(ptr writable) memory(read)
;                                    ^^^^^^^^ error[conflicting-attributes]: a `writable` parameter needs a function that may write to `argmem`
;| at `memory(read)`: this does not allow it

declare void @writable_in_old_reader(ptr writable) readonly
;                                        ^^^^^^^^ error[conflicting-attributes]: a `writable` parameter needs a function that may write to `argmem`
;| at `declare void @writable_in_old_reader(ptr writable) readonly`: this does not allow it

declare void @two_nests(ptr nest, ptr nest)
;                                     ^^^^ error[conflicting-attributes]: only one parameter can be `nest`
;| at `nest`: this one already is

declare void @two_results(ptr sret(i32), ptr sret(i32))
;                                            ^^^^^^^^^ error[conflicting-attributes]: only one parameter can be `sret`
;| at `sret(i32)`: this one already is

declare void @late_result(i32, i32, ptr sret(i32))
;                                       ^^^^^^^^^ error[misplaced-attribute]: `sret` must be on the first or the second parameter

declare i32 @result_twice(ptr sret(i32))
;                             ^^^^^^^^^ error[attribute-type]: `sret` points to the result, so the function must return `void`, not `i32`

declare i32 @second_result_twice(i32, ptr sret(i32))
;                                         ^^^^^^^^^ error[attribute-type]: `sret` points to the result, so the function must return `void`, not `i32`

declare i64 @returns_other(i32 returned)
;                              ^^^^^^^^ error[attribute-type]: this `returned` value is `i32`, but the function returns `i64`

declare <2 x i32> @returns_lanes(<4 x i16> returned)

declare ptr @returns_other_space(ptr addrspace(1) returned)
;                                                 ^^^^^^^^ error[attribute-type]: this `returned` value is `ptr addrspace(1)`, but the function returns `ptr`

declare <2 x ptr> @returns_pointers(<4 x ptr> returned)

declare void @early_inalloca(ptr inalloca(i32), i32)
;                                ^^^^^^^^^^^^^ error[misplaced-attribute]: `inalloca` must be on the last parameter

declare void @copies_opaque(ptr byval(%opaque))
;                               ^^^^^^^^^^^^^^ error[unsized-type]: `byval` needs a type that has a size, but `%opaque` has none

declare void @opaque_result(ptr sret(%opaque))

declare void @copies_too_much(ptr byval([4294967296 x i8]))
;                                 ^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `byval` needs a type of under 4 GiB, and `[4294967296 x i8]` is larger

declare void @copies_barrier(ptr byval(target("amdgcn.named.barrier", 0)))
;                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[target-type-storage]: a `target("amdgcn.named.barrier", 0)` cannot be kept on the stack

declare void @copies_aligned(ptr byval(i8) align 32768)

declare void @very_aligned(ptr align 32768)

declare void @unordered(ptr initializes((4, 8), (0, 2)))
;                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-argument]: `initializes` lists ranges in rising order, none empty and none touching another

declare void @immediate(i32 immarg)
;                           ^^^^^^ error[misplaced-immarg]: only the parameters of intrinsics can be `immarg`

declare void @llvm.mine.signed(i32 immarg signext)
;                                  ^^^^^^ error[misplaced-immarg]: `immarg` cannot share a parameter with `signext`

declare void @llvm.mine.ranged(i32 immarg range(i32 0, 4))

declare i32 @llvm.ctpop.i32(i32 nonnull) noinline alwaysinline

declare void @typed_element(ptr elementtype(i32))
;                               ^^^^^^^^^^^^^^^^ error[misplaced-attribute]: `elementtype` belongs on the argument of a call

declare void @inlined_and_not() noinline alwaysinline
;                                        ^^^^^^^^^^^^ error[conflicting-attributes]: `noinline` and `alwaysinline` contradict each other
;| at `noinline`

declare void @unoptimized() optnone
;                           ^^^^^^^ error[missing-attribute]: `optnone` needs `noinline`, or inlining would optimize the body after all

declare void @unoptimized_small() noinline optnone optsize
;                                                  ^^^^^^^ error[conflicting-attributes]: `optnone` and `optsize` contradict each other
;| at `optnone`

declare void @old_memory() readnone readonly

declare void @tabled() jumptable
;                      ^^^^^^^^^ error[missing-attribute]: `jumptable` changes the function's address, so it needs `unnamed_addr`

declare void @built_in() builtin
;                        ^^^^^^^ error[misplaced-attribute]: `builtin` belongs on a call, not on a function

declare ptr @sized_by_pointer(ptr) allocsize(0)
;                                  ^^^^^^^^^^^^ error[attribute-value]: `allocsize` names parameter 0, which is `ptr` and not an integer

declare ptr @sized_by_nothing(i32) allocsize(0, 1)
;                                  ^^^^^^^^^^^^^^^ error[attribute-value]: `allocsize` names parameter 1, but the function has 1 parameter, counted from 0

declare ptr @no_kind() allockind("zeroed")
;                      ^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `allockind` needs exactly one of `alloc`, `realloc` and `free`

declare void @frees_zeroed() allockind("free,zeroed")
;                            ^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `allockind` takes no other word beside `free`

declare void @no_lanes() vscale_range(0, 4)
;                        ^^^^^^^^^^^^^^^^^^ error[attribute-value]: `vscale_range` needs a minimum of at least 1

declare void @zero_range() vscale_range(0, 0)

declare void @backward_lanes() vscale_range(8, 4)
;                              ^^^^^^^^^^^^^^^^^^ error[attribute-value]: `vscale_range` has a minimum above its maximum

declare void @odd_lanes() vscale_range(3, 4)
;                         ^^^^^^^^^^^^^^^^^^ error[attribute-value]: `vscale_range` needs bounds that are powers of two

declare void @first_user() #0
declare void @second_user() #0
attributes #0 = { optnone }

define void @immediate_argument() {
  call void @plain(ptr immarg null)
;                      ^^^^^^ error[misplaced-immarg]: an argument can be `immarg` only if the intrinsic's parameter is
;| at `ptr`: the parameter
  ret void
}

define void @typed_argument() {
  call void @plain(ptr elementtype(i8) null)
;                      ^^^^^^^^^^^^^^^ error[misplaced-attribute]: `elementtype` is for the arguments of intrinsics and inline assembly
  ret void
}

define void @speculated() {
  call void @plain(ptr null) speculatable
;                            ^^^^^^^^^^^^ error[misplaced-attribute]: a call can be `speculatable` only if the function that it calls is
  ret void
}

define void @preallocated_call() {
  call void @plain(ptr null) preallocated(i8)
;                            ^^^^^^^^^^^^^^^^ error[misplaced-attribute]: only a call of `@llvm.call.preallocated.arg` can itself be `preallocated`
  ret void
}

define void @aligned_call() {
  call void @plain(ptr null) align 8
;                            ^^^^^^^ error[misplaced-attribute]: a call has no alignment of its own
  ret void
}

define void @variadic_result() {
  call void (ptr, ...) @variadic(ptr null, ptr sret(i8) null)
;                                              ^^^^^^^^ error[misplaced-attribute]: an argument that is passed for `...` cannot be `sret`
  ret void
}

define void @variadic_nest() {
  call void (ptr, ...) @variadic(ptr nest null, ptr nest null)
;                                                   ^^^^ error[conflicting-attributes]: only one parameter can be `nest`
;| at `nest`: this one already is
  ret void
}

define void @variadic_non_null() {
  call void (ptr, ...) @variadic(ptr null, i32 nonnull 0)
;                                              ^^^^^^^ error[attribute-type]: `nonnull` is for pointers, but the argument is `i32`
  ret void
}

define void @variadic_inalloca() {
  call void (ptr, ...) @variadic(ptr null, ptr inalloca(i8) null, i32 0)
;                                              ^^^^^^^^^^^^ error[misplaced-attribute]: `inalloca` must be on the last argument
  ret void
}

define void @variadic_immediate() {
  call void (ptr, ...) @variadic(ptr null, i32 immarg 0)
  ret void
}
