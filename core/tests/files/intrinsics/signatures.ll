; dialect: 22
declare float @llvm.ctpop.f32(float)
;             ^^^^^^^^^^^^^^^ error[intrinsic-signature]: `llvm.ctpop` must return an integer or a vector of integers, but it is declared as returning `float`
;| at `@llvm.ctpop.f32`: called here
declare i32 @llvm.smax.i32(i32, i64)
;                               ^^^ error[intrinsic-signature]: parameter 2 of `llvm.smax` must be `i32`, like the type that it is overloaded on, but it is `i64`
;| at `@llvm.smax.i32`: called here
declare { i32, i8 } @llvm.sadd.with.overflow.i32(i32, i32)
;                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-signature]: `llvm.sadd.with.overflow` must return a struct whose field 1 is `i1`, to go with `i32`, but it is declared as returning `{ i32, i8 }`
;| at `@llvm.sadd.with.overflow.i32`: called here
declare i32 @llvm.uadd.with.overflow.i32(i32, i32)
;           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-signature]: `llvm.uadd.with.overflow` must return a struct of 2 fields, but it is declared as returning `i32`
;| at `@llvm.uadd.with.overflow.i32`: called here
declare void @llvm.trap(i32)
;            ^^^^^^^^^^ error[intrinsic-signature]: `llvm.trap` takes 0 parameters, but it is declared with 1
;| at `@llvm.trap`: called here
declare void @llvm.debugtrap(...)
;            ^^^^^^^^^^^^^^^ error[intrinsic-signature]: `llvm.debugtrap` takes no `...`
;| at `@llvm.debugtrap`: called here
declare void @llvm.experimental.stackmap(i64, i32)
;            ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-signature]: the parameters of `llvm.experimental.stackmap` must end in `...`
;| at `@llvm.experimental.stackmap`: called here
declare <4 x i32> @llvm.aarch64.neon.smull.v4i32(<4 x i16>, <4 x i8>)
;                                                           ^^^^^^^^ error[intrinsic-signature]: parameter 2 of `llvm.aarch64.neon.smull` must be `<4 x i16>`, to go with `<4 x i32>`, but it is `<4 x i8>`
;| at `@llvm.aarch64.neon.smull.v4i32`: called here
declare void @llvm.clear_cache(ptr, ptr addrspace(1))
;                                   ^^^^^^^^^^^^^^^^ error[intrinsic-signature]: parameter 2 of `llvm.clear_cache` must be `ptr`, but it is `ptr addrspace(1)`
;| at `@llvm.clear_cache`: called here

; Nothing calls this one.
declare i8 @llvm.bitreverse.i8(i16)
;                              ^^^ warning[uncallable-intrinsic]: parameter 1 of `llvm.bitreverse` must be `i8`, like the type that it is overloaded on, but it is `i16`

; Any struct with the right fields will do.
%checked = type { i32, i1 }
declare %checked @llvm.smul.with.overflow.i32(i32, i32)

define void @calls() {
  call float @llvm.ctpop.f32(float 0.0)
  call i32 @llvm.smax.i32(i32 0, i64 0)
  call i32 @llvm.smax.i32(i32 1, i64 1)
  call { i32, i8 } @llvm.sadd.with.overflow.i32(i32 0, i32 0)
  call i32 @llvm.uadd.with.overflow.i32(i32 0, i32 0)
  call void @llvm.trap(i32 0)
  call void (...) @llvm.debugtrap()
  call void @llvm.experimental.stackmap(i64 0, i32 0)
  call <4 x i32> @llvm.aarch64.neon.smull.v4i32(<4 x i16> poison, <4 x i8> poison)
  call void @llvm.clear_cache(ptr null, ptr addrspace(1) null)
  call %checked @llvm.smul.with.overflow.i32(i32 0, i32 0)
  ret void
}
