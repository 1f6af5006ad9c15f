; dialect: 22
@local = thread_local global i8 0
@shared = global i8 0

define void @f(ptr %p) {
  %slot = alloca ptr
  %same = getelementptr i8, ptr %slot, i32 0
  call void @llvm.lifetime.start(ptr %slot)
  call void @llvm.lifetime.start(ptr poison)
  call void @llvm.lifetime.end(ptr %same)
;                                  ^^^^^ error[lifetime-without-alloca]
  call void @llvm.memcpy.element.unordered.atomic(ptr align 4 %p, ptr align 8 %p, i32 8, i32 4)
  call void @llvm.memcpy.element.unordered.atomic(ptr align 4 %p, ptr align 4 %p, i32 9, i32 3)
;                                                                                            ^ error[intrinsic-alignment]
  call void @llvm.memcpy.element.unordered.atomic(ptr align 4 %p, ptr %p, i32 8, i32 4)
;                                                                     ^^ error[intrinsic-alignment]
  call void @llvm.experimental.memset.pattern(ptr %p, target("sizeless") poison, i32 1, i1 false)
;                                                                        ^^^^^^ error[memory-intrinsic-argument]
  call void @llvm.prefetch(ptr %p, i32 1, i32 3, i32 1)
  call void @llvm.prefetch(ptr %p, i32 1, i32 3, i32 2)
;                                                    ^ error[memory-intrinsic-argument]
  call ptr @llvm.invariant.start(i64 -1, ptr %p)
  call ptr @llvm.invariant.start(i64 -2, ptr %p)
;                                    ^^ error[memory-intrinsic-argument]
  call void @llvm.stackprotector(ptr %p, ptr %same)
  call void @llvm.stackprotector(ptr %p, ptr %p)
;                                            ^^ error[memory-intrinsic-argument]
  call ptr @llvm.threadlocal.address(ptr @local)
  call ptr @llvm.threadlocal.address(ptr @shared)
;                                        ^^^^^^^ error[memory-intrinsic-argument]
  call ptr @llvm.ptrmask(ptr %p, i64 -8)
  call ptr @llvm.ptrmask(ptr %p, i32 -8)
;                                    ^^ error[address-intrinsic-type]
  call ptr @llvm.ptrmask(ptr %p, <2 x i64> poison)
;                                          ^^^^^^ error[address-intrinsic-type]
  call i64 @llvm.ptrmask(i64 0, i64 -8)
;                            ^ error[address-intrinsic-type]
  call ptr addrspace(1) @llvm.thread.pointer()
;                       ^^^^^^^^^^^^^^^^^^^^ error[address-intrinsic-type]
  call i32 @llvm.get.dynamic.area.offset()
;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[address-intrinsic-type]
  call i32 @llvm.aarch64.stxr(i64 0, ptr elementtype(i64) %p)
  call i32 @llvm.aarch64.stxr(i64 0, ptr %p)
;                                        ^^ error[elementtype-missing]
  ret void
}
