; dialect: 23
declare i32 @llvm.ctpop.i32(i64)
;                           ^^^ error[intrinsic-signature]: parameter 1 of `llvm.ctpop` must be `i32`, like the type that it is overloaded on, but it is `i64`
declare i32 @llvm.masked.udiv.i32(i32, i32, i1)
;           ^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-signature]: `llvm.masked.udiv` must return a vector of integers, but it is declared as returning `i32`
declare i32 @llvm.vector.reduce.fmax.v2i32(<2 x i32>)
;                                          ^^^^^^^^^ error[intrinsic-signature]: parameter 1 of `llvm.vector.reduce.fmax` must be a vector of floating-point numbers, but it is `<2 x i32>`
declare ptr addrspace(10) @llvm.wasm.ref.null.extern()
;                         ^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-signature]: `llvm.wasm.ref.null.extern` must return `target("wasm.externref")`, but it is declared as returning `ptr addrspace(10)`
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
;                                                           ^^ error[assume-bundle]: on `llvm.assume`, the bundle `"nofree"` is none of `align`, `cold`, `dereferenceable`, `dereferenceable_or_null`, `ignore`, `nonnull`, `noundef` and `separate_storage`
  call void @llvm.assume(i1 true) ["nonnull"(i64 %size)]
;                                                ^^^^^ error[assume-bundle]: on `llvm.assume`, the bundle `"nonnull"` needs one pointer
  call void @llvm.assume(i1 true) ["align"(ptr %p, i128 16)]
;                                              ^^ error[assume-bundle]: on `llvm.assume`, the bundle `"align"` needs a pointer, an alignment and perhaps an offset, of up to 64 bits
  ret void
}

@parts = constant [1 x ptr] [ptr @coroutine]

define void @coroutine(ptr %outside, i32 %align) {
  %promise = alloca i32
  %id = call token @llvm.coro.id(i32 16, ptr %promise, ptr @coroutine, ptr @parts)
  call ptr @llvm.coro.begin(token %id, ptr null)
  call token @llvm.coro.id(i32 %align, ptr null, ptr null, ptr null)
;                              ^^^^^^ error[intrinsic-argument-origin]: since LLVM 23, `llvm.coro.id` needs a number as its alignment, which `%align` is not
  call token @llvm.coro.id(i32 0, ptr %outside, ptr null, ptr null)
;                                     ^^^^^^^^ error[intrinsic-argument-origin]: since LLVM 23, `llvm.coro.id` needs `null` or an `alloca` as its promise, which `%outside` is not
  call token @llvm.coro.id(i32 0, ptr null, ptr @parts, ptr null)
;                                               ^^^^^^ error[intrinsic-argument-origin]: since LLVM 23, `llvm.coro.id` needs `null` or a function as its coroutine, which `@parts` is not
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @parts)
;                                               ^^^^ error[intrinsic-argument-origin]: since LLVM 23, `llvm.coro.id` needs the coroutine's function once it has a table of parts, which `null` is not
  %saved = call token @llvm.coro.save(ptr null)
  call ptr @llvm.coro.begin(token %saved, ptr null)
;                                 ^^^^^^ error[intrinsic-argument-origin]: `llvm.coro.begin` needs the token of `llvm.coro.id` or a variant of it, which `%saved` is not
  ret void
}

define void @small_floats(half %x, <2 x half> %pair) {
  call i6 @llvm.convert.to.arbitrary.fp(half %x, metadata !"Float6E2M3FN", metadata !"round.upward", i1 true)
  call i8 @llvm.convert.to.arbitrary.fp(half %x, metadata !"Float6E2M3FN", metadata !"round.upward", i1 true)
;         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]: `llvm.convert.to.arbitrary.fp` keeps a `Float6E2M3FN` in an `i6`, not in `i8`
  call i8 @llvm.convert.to.arbitrary.fp(half %x, metadata !"Float8E4M3", metadata !"round.dynamic", i1 true)
;                                                                                 ^^^^^^^^^^^^^^^^ error[intrinsic-mode]: `round.dynamic` is not a valid rounding mode for `llvm.convert.to.arbitrary.fp`
  call half @llvm.convert.from.arbitrary.fp(i8 1, metadata !"Float8E4M4")
;                                                          ^^^^^^^^^^^^^ error[intrinsic-mode]: `Float8E4M4` is not a valid format for `llvm.convert.from.arbitrary.fp`
  call <2 x half> @llvm.convert.from.arbitrary.fp(i8 1, metadata !"Float8E4M3")
;                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]: `llvm.convert.from.arbitrary.fp` gives one result for each lane, so it cannot turn `i8` into `<2 x half>`
  ret void
}

%row = type { i64, [8 x i16] }

define void @structured(ptr %p, i32 %n) {
  call ptr (ptr, ...) @llvm.structured.gep(ptr elementtype(%row) %p, i64 1, i32 %n)
  call ptr (ptr, ...) @llvm.structured.gep(ptr %p, i32 0)
;                                              ^^ error[elementtype-missing]: argument 1 of `llvm.structured.gep` needs `elementtype(…)`, to say what it points to
  call ptr (ptr, ...) @llvm.structured.gep(ptr elementtype(%row) %p, i32 %n)
;                                                                        ^^ error[memory-intrinsic-argument]: this index of `llvm.structured.gep` must be a constant that picks from the 2 fields of `%row`
  call ptr (ptr, ...) @llvm.structured.gep(ptr elementtype(%row) %p, i32 1, ptr %p)
;                                                                               ^^ error[memory-intrinsic-argument]: this index of `llvm.structured.gep` must be an integer, not `ptr`
  call ptr (ptr, ...) @llvm.structured.gep(ptr elementtype(%row) %p, i32 0, i32 %n)
;                                                                               ^^ error[memory-intrinsic-argument]: this index of `llvm.structured.gep` is one too many: `i64` has no parts to choose from
  call ptr @llvm.structured.alloca()
;          ^^^^^^^^^^^^^^^^^^^^^^^ error[elementtype-missing]: the result of `llvm.structured.alloca` needs `elementtype(…)`, to say what is allocated
  ret void
}

define void @others(ptr %p, <2 x i8> %v, i32 %n) {
  call <2 x i8> @llvm.vector.splice.right(<2 x i8> %v, <2 x i8> %v, i32 %n)
  call <2 x i8> @llvm.vector.splice.left(<2 x i8> %v, <2 x i8> %v, i32 7)
  call void @llvm.prefetch(ptr %p, i32 0, i32 5, i32 1)
;                                             ^ error[immarg-out-of-range]: argument 3 of `llvm.prefetch` must be from 0 to 3, but it is 5
  call ptr addrspace(2) @llvm.sponentry()
;                       ^^^^^^^^^^^^^^^ error[address-intrinsic-type]: `llvm.sponentry` must return a pointer into address space 0, that of the stack, not into 2
  call void @llvm.write_volatile_register(metadata !"r9", i32 %n)
;                                                  ^^^^^ error[intrinsic-argument-origin]: the register of `llvm.write_volatile_register` must be a node that holds one string
  call i64 @llvm.ptrauth.auth.with.pc.and.resign(i64 1, i32 3, i64 0, i64 0, i32 3, i64 0)
;                                                           ^ error[target-intrinsic-argument]: the first key of `llvm.ptrauth.auth.with.pc.and.resign` must be 0 or 1, but it is `3`
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) null, ptr addrspace(3) null, i32 12, i32 0, i32 0)
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) null, ptr addrspace(3) null, i32 6, i32 0, i32 0)
;                                                                                          ^ error[target-intrinsic-argument]: `llvm.amdgcn.global.load.lds` moves 1, 2, 4, 12 or 16 bytes, not 6
  call void @llvm.amdgcn.av.store.b128(ptr %p, <4 x i32> poison, metadata !{})
;                                                                         ^^^ error[target-intrinsic-argument]: the scope of `llvm.amdgcn.av.store.b128` must be a node that holds one string
  ret void
}

define amdgpu_cs_chain void @chain(ptr %next) {
  call void (ptr, i64, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr %next, i64 1, i32 inreg 0, i32 0, i32 4)
;                                                                                                          ^ error[target-intrinsic-argument]: the flags of `llvm.amdgcn.cs.chain` must be 0 or 1, but it is `4`
  unreachable
}
