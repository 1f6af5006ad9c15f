; dialect: 23
declare i32 @llvm.ctpop.i32(i64)
;                           ^^^ error[intrinsic-signature]
declare i32 @llvm.masked.udiv.i32(i32, i32, i1)
;           ^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-signature]
declare i32 @llvm.vector.reduce.fmax.v2i32(<2 x i32>)
;                                          ^^^^^^^^^ error[intrinsic-signature]
declare ptr addrspace(10) @llvm.wasm.ref.null.extern()
;                         ^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-signature]
declare target("wasm.funcref") @llvm.wasm.ref.null.func()

; The forms of LLVM 22 that are upgraded.
declare void @llvm.lifetime.end.i64(i64)
declare ptr @llvm.returnaddress(i32)
declare i16 @llvm.convert.to.fp16.f64(double)
declare i64 @llvm.x86.bmi.pext.64(i64, i64)
declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x4.f32.v8f32.v2f32(i1, <2 x float>, i1, <2 x float>, i16, <8 x float>, i1, i1)

define void @upgraded(double %x, i64 %bits) {
  call ptr @llvm.returnaddress(i32 0)
  call i16 @llvm.convert.to.fp16.f64(double %x)
  call i64 @llvm.x86.bmi.pext.64(i64 %bits, i64 15)
  ret void
}

define void @assumptions(ptr %p, i64 %size) {
  call void @llvm.assume(i1 true) ["dereferenceable_or_null"(ptr %p, i64 %size), "ignore"(i8 0, i8 1, i8 2), "cold"()]
  call void @llvm.assume(i1 true) ["ignore"(), "nofree"(ptr %p)]
;                                                           ^^ error[assume-bundle]
  call void @llvm.assume(i1 true) ["nonnull"(i64 %size)]
;                                                ^^^^^ error[assume-bundle]
  call void @llvm.assume(i1 true) ["align"(ptr %p, i128 16)]
;                                              ^^ error[assume-bundle]
  ret void
}

@parts = constant [1 x ptr] [ptr @coroutine]

define void @coroutine(ptr %outside, i32 %align) {
  %promise = alloca i32
  %id = call token @llvm.coro.id(i32 16, ptr %promise, ptr @coroutine, ptr @parts)
  call ptr @llvm.coro.begin(token %id, ptr null)
  call token @llvm.coro.id(i32 %align, ptr null, ptr null, ptr null)
;                              ^^^^^^ error[intrinsic-argument-origin]
  call token @llvm.coro.id(i32 0, ptr %outside, ptr null, ptr null)
;                                     ^^^^^^^^ error[intrinsic-argument-origin]
  call token @llvm.coro.id(i32 0, ptr null, ptr @parts, ptr null)
;                                               ^^^^^^ error[intrinsic-argument-origin]
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @parts)
;                                               ^^^^ error[intrinsic-argument-origin]
  %saved = call token @llvm.coro.save(ptr null)
  call ptr @llvm.coro.begin(token %saved, ptr null)
;                                 ^^^^^^ error[intrinsic-argument-origin]
  ret void
}

define void @small_floats(half %x, <2 x half> %pair) {
  call i6 @llvm.convert.to.arbitrary.fp(half %x, metadata !"Float6E2M3FN", metadata !"round.upward", i1 true)
  call i8 @llvm.convert.to.arbitrary.fp(half %x, metadata !"Float6E2M3FN", metadata !"round.upward", i1 true)
;         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]
  call i8 @llvm.convert.to.arbitrary.fp(half %x, metadata !"Float8E4M3", metadata !"round.dynamic", i1 true)
;                                                                                 ^^^^^^^^^^^^^^^^ error[intrinsic-mode]
  call half @llvm.convert.from.arbitrary.fp(i8 1, metadata !"Float8E4M4")
;                                                          ^^^^^^^^^^^^^ error[intrinsic-mode]
  call <2 x half> @llvm.convert.from.arbitrary.fp(i8 1, metadata !"Float8E4M3")
;                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]
  ret void
}

%row = type { i64, [8 x i16] }

define void @structured(ptr %p, i32 %n) {
  call ptr (ptr, ...) @llvm.structured.gep(ptr elementtype(%row) %p, i64 1, i32 %n)
  call ptr (ptr, ...) @llvm.structured.gep(ptr %p, i32 0)
;                                              ^^ error[elementtype-missing]
  call ptr (ptr, ...) @llvm.structured.gep(ptr elementtype(%row) %p, i32 %n)
;                                                                        ^^ error[memory-intrinsic-argument]
  call ptr (ptr, ...) @llvm.structured.gep(ptr elementtype(%row) %p, i32 1, ptr %p)
;                                                                               ^^ error[memory-intrinsic-argument]
  call ptr (ptr, ...) @llvm.structured.gep(ptr elementtype(%row) %p, i32 0, i32 %n)
;                                                                               ^^ error[memory-intrinsic-argument]
  call ptr @llvm.structured.alloca()
;          ^^^^^^^^^^^^^^^^^^^^^^^ error[elementtype-missing]
  ret void
}

define void @others(ptr %p, <2 x i8> %v, i32 %n) {
  call <2 x i8> @llvm.vector.splice.right(<2 x i8> %v, <2 x i8> %v, i32 %n)
  call <2 x i8> @llvm.vector.splice.left(<2 x i8> %v, <2 x i8> %v, i32 7)
  call void @llvm.prefetch(ptr %p, i32 0, i32 5, i32 1)
;                                             ^ error[immarg-out-of-range]
  call ptr addrspace(2) @llvm.sponentry()
;                       ^^^^^^^^^^^^^^^ error[address-intrinsic-type]
  call void @llvm.write_volatile_register(metadata !"r9", i32 %n)
;                                                  ^^^^^ error[intrinsic-argument-origin]
  call i64 @llvm.ptrauth.auth.with.pc.and.resign(i64 1, i32 3, i64 0, i64 0, i32 3, i64 0)
;                                                           ^ error[target-intrinsic-argument]
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) null, ptr addrspace(3) null, i32 12, i32 0, i32 0)
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) null, ptr addrspace(3) null, i32 6, i32 0, i32 0)
;                                                                                          ^ error[target-intrinsic-argument]
  call void @llvm.amdgcn.av.store.b128(ptr %p, <4 x i32> poison, metadata !{})
;                                                                         ^^^ error[target-intrinsic-argument]
  ret void
}

define amdgpu_cs_chain void @chain(ptr %next) {
  call void (ptr, i64, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr %next, i64 1, i32 inreg 0, i32 0, i32 4)
;                                                                                                          ^ error[target-intrinsic-argument]
  unreachable
}
