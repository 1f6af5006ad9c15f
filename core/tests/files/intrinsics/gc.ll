; dialect: 22
define void @roots(ptr %p) gc "shadow-stack" {
  %pointer = alloca ptr
  %number = alloca i32
  call void @llvm.gcroot(ptr %pointer, ptr null)
  call void @llvm.gcroot(ptr %number, ptr @roots)
  call void @llvm.gcroot(ptr %number, ptr null)
;                                         ^^^^ error[gc-intrinsic-argument]
  call void @llvm.gcroot(ptr %pointer, ptr %p)
;                                          ^^ error[gc-intrinsic-argument]
  call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base(ptr %p)
;                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[gc-intrinsic-argument]
  call anyregcc { i8 } (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint(i64 0, i32 0, ptr null, i32 0)
;                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[gc-intrinsic-argument]
  ret void
}

define void @uncollected(ptr %p) {
  call void @llvm.gcwrite(ptr %p, ptr %p, ptr %p)
;           ^^^^^^^^^^^^^ error[gc-strategy-missing]
  ret void
}

define void @statepoints(ptr %f) gc "statepoint-example" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr %f, i32 0, i32 0, i32 0, i32 0)
;                                                                                              ^^ error[statepoint-call]
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void (i8)) %f, i32 0, i32 0, i32 0, i32 0)
;                                                                                                                             ^ error[statepoint-call]
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void (i8)) %f, i32 1, i32 0, i16 1, i32 0, i32 0)
;                                                                                                                                           ^ error[statepoint-call]
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) %f, i32 0, i32 0, i32 0, i32 1, i32 7)
;                                                                                                                                                ^ error[statepoint-call]
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) %f, i32 0, i32 0, i32 0, i32 0) memory(read)
;                                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[statepoint-call]
  ret void
}

define void @projections(ptr %f, ptr addrspace(1) %object) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i8 ()) %f, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %object, ptr %f)]
  call i8 @llvm.experimental.gc.result(token %token)
  call i8 @llvm.experimental.gc.result(token poison)
  call i16 @llvm.experimental.gc.result(token %token)
;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[statepoint-projection]
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token %token, i32 0, i32 0)
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token %token, i32 0, i32 2)
;                                                                               ^ error[statepoint-projection]
  call ptr addrspace(2) @llvm.experimental.gc.relocate(token %token, i32 0, i32 0)
;                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[statepoint-projection]
  call ptr @llvm.experimental.gc.relocate(token %token, i32 1, i32 1)
;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[statepoint-projection]
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token none, i32 0, i32 0)
;                                                            ^^^^ error[statepoint-projection]
  ret void
}
