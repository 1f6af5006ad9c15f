; dialect: 22
@local = thread_local global i8 0
@shared = global i8 0

define void @f(ptr %p) {
  %slot = alloca ptr
  %same = getelementptr i8, ptr %slot, i32 0
  call void @llvm.lifetime.start(ptr %slot)
  call void @llvm.lifetime.start(ptr poison)
  call void @llvm.lifetime.end(ptr %same)
;                                  ^^^^^ error[lifetime-without-alloca]: since LLVM 22, `llvm.lifetime.end` can only mark an `alloca`, but `%same` comes from `getelementptr`
  call void @llvm.memcpy.element.unordered.atomic(ptr align 4 %p, ptr align 8 %p, i32 8, i32 4)
  call void @llvm.memcpy.element.unordered.atomic(ptr align 4 %p, ptr align 4 %p, i32 9, i32 3)
;                                                                                            ^ error[intrinsic-alignment]: the element size of `llvm.memcpy.element.unordered.atomic` must be a power of two, but it is 3
  call void @llvm.memcpy.element.unordered.atomic(ptr align 4 %p, ptr %p, i32 8, i32 4)
;                                                                     ^^ error[intrinsic-alignment]: the source of `llvm.memcpy.element.unordered.atomic` needs at least `align 4`, the size of an element, but has no `align`
  call void @llvm.experimental.memset.pattern(ptr %p, target("sizeless") poison, i32 1, i1 false)
;                                                                        ^^^^^^ error[memory-intrinsic-argument]: the pattern of `llvm.experimental.memset.pattern` must have a size, but `target("sizeless")` has none
  call void @llvm.prefetch(ptr %p, i32 1, i32 3, i32 1)
  call void @llvm.prefetch(ptr %p, i32 1, i32 3, i32 2)
;                                                    ^ error[memory-intrinsic-argument]: the cache type of `llvm.prefetch` must be 0 or 1, but it is `2`
  call ptr @llvm.invariant.start(i64 -1, ptr %p)
  call ptr @llvm.invariant.start(i64 -2, ptr %p)
;                                    ^^ error[memory-intrinsic-argument]: the size of `llvm.invariant.start` is -2, but only -1, for an unknown size, may be negative
  call void @llvm.stackprotector(ptr %p, ptr %same)
  call void @llvm.stackprotector(ptr %p, ptr %p)
;                                            ^^ error[memory-intrinsic-argument]: `llvm.stackprotector` stores its guard in an `alloca`, but `%p` is a parameter of the function
  call ptr @llvm.threadlocal.address(ptr @local)
  call ptr @llvm.threadlocal.address(ptr @shared)
;                                        ^^^^^^^ error[memory-intrinsic-argument]: `llvm.threadlocal.address` needs a thread-local global, but `@shared` is not `thread_local`
  call ptr @llvm.ptrmask(ptr %p, i64 -8)
  call ptr @llvm.ptrmask(ptr %p, i32 -8)
;                                    ^^ error[address-intrinsic-type]: the mask of `llvm.ptrmask` must have 64 bits, like an index of `ptr` in the data layout, but it has 32
  call ptr @llvm.ptrmask(ptr %p, <2 x i64> poison)
;                                          ^^^^^^ error[address-intrinsic-type]: `llvm.ptrmask` needs one mask for each pointer, but it is given `<2 x i64>` for `ptr`
  call i64 @llvm.ptrmask(i64 0, i64 -8)
;                            ^ error[address-intrinsic-type]: `llvm.ptrmask` needs a pointer or a vector of pointers, but this is `i64`
  call ptr addrspace(1) @llvm.thread.pointer()
;                       ^^^^^^^^^^^^^^^^^^^^ error[address-intrinsic-type]: `llvm.thread.pointer` must return a pointer into address space 0, that of globals, not into 1
  call i32 @llvm.get.dynamic.area.offset()
;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[address-intrinsic-type]: `llvm.get.dynamic.area.offset` must return `i64`, as wide as a pointer to the stack, not `i32`
  call i32 @llvm.aarch64.stxr(i64 0, ptr elementtype(i64) %p)
  call i32 @llvm.aarch64.stxr(i64 0, ptr %p)
;                                        ^^ error[elementtype-missing]: argument 2 of `llvm.aarch64.stxr` needs `elementtype(…)`, to say what it points to
  ret void
}
