; dialect: 22
define void @roots(ptr %p) gc "shadow-stack" {
  %pointer = alloca ptr
  %number = alloca i32
  call void @llvm.gcroot(ptr %pointer, ptr null)
  call void @llvm.gcroot(ptr %number, ptr @roots)
  call void @llvm.gcroot(ptr %number, ptr null)
;                                         ^^^^ error[gc-intrinsic-argument]: `%number` holds `i32` and not a pointer, so the metadata of `llvm.gcroot` cannot be `null`
  call void @llvm.gcroot(ptr %pointer, ptr %p)
;                                          ^^ error[gc-intrinsic-argument]: the metadata of `llvm.gcroot` must be a constant, but `%p` is a parameter of the function
  call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base(ptr %p)
;                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[gc-intrinsic-argument]: `llvm.experimental.gc.get.pointer.base` must return the type that it is given, `ptr`, not `ptr addrspace(1)`
  call anyregcc { i8 } (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint(i64 0, i32 0, ptr null, i32 0)
;                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[gc-intrinsic-argument]: with `anyregcc`, `llvm.experimental.patchpoint` returns one register, which cannot hold `{ i8 }`
  ret void
}

define void @uncollected(ptr %p) {
  call void @llvm.gcwrite(ptr %p, ptr %p, ptr %p)
;           ^^^^^^^^^^^^^ error[gc-strategy-missing]: `llvm.gcwrite` needs a garbage collector, but `@uncollected` has no `gc "…"`
  ret void
}

define void @statepoints(ptr %f) gc "statepoint-example" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr %f, i32 0, i32 0, i32 0, i32 0)
;                                                                                              ^^ error[statepoint-call]: the callee of a statepoint needs `elementtype(…)`, with its function type
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void (i8)) %f, i32 0, i32 0, i32 0, i32 0)
;                                                                                                                             ^ error[statepoint-call]: the callee of this statepoint takes 1 argument, but the count says 0
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void (i8)) %f, i32 1, i32 0, i16 1, i32 0, i32 0)
;                                                                                                                                           ^ error[statepoint-call]: the callee of this statepoint takes `i8` here, but it is given `i16`
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) %f, i32 0, i32 0, i32 0, i32 1, i32 7)
;                                                                                                                                                ^ error[statepoint-call]: a statepoint ends in `i32 0, i32 0` after the callee's arguments; further state goes in bundles
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) %f, i32 0, i32 0, i32 0, i32 0) memory(read)
;                                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[statepoint-call]: a statepoint may read and write any memory, so no attribute may limit that
  ret void
}

define void @projections(ptr %f, ptr addrspace(1) %object) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i8 ()) %f, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %object, ptr %f)]
  call i8 @llvm.experimental.gc.result(token %token)
  call i8 @llvm.experimental.gc.result(token poison)
  call i16 @llvm.experimental.gc.result(token %token)
;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[statepoint-projection]: the callee of the statepoint returns `i8`, but `llvm.experimental.gc.result` gives `i16`
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token %token, i32 0, i32 0)
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token %token, i32 0, i32 2)
;                                                                               ^ error[statepoint-projection]: `llvm.experimental.gc.relocate` asks for index 2, but the statepoint has 2 live values
  call ptr addrspace(2) @llvm.experimental.gc.relocate(token %token, i32 0, i32 0)
;                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[statepoint-projection]: `llvm.experimental.gc.relocate` keeps the kind of pointer, so it cannot turn `ptr addrspace(1)` into `ptr addrspace(2)`
  call ptr @llvm.experimental.gc.relocate(token %token, i32 1, i32 1)
;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[statepoint-projection]: the collector `statepoint-example` manages only `addrspace(1)`, so `llvm.experimental.gc.relocate` cannot work on `ptr`
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token none, i32 0, i32 0)
;                                                            ^^^^ error[statepoint-projection]: `llvm.experimental.gc.relocate` needs the token of a statepoint, which `none` is not
  ret void
}
