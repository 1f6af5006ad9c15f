; dialect: 22
declare float @llvm.ctpop.f32(float)
;             ^^^^^^^^^^^^^^^ error[intrinsic-signature]
declare i32 @llvm.smax.i32(i32, i64)
;                               ^^^ error[intrinsic-signature]
declare { i32, i8 } @llvm.sadd.with.overflow.i32(i32, i32)
;                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-signature]
declare i32 @llvm.uadd.with.overflow.i32(i32, i32)
;           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-signature]
declare void @llvm.trap(i32)
;            ^^^^^^^^^^ error[intrinsic-signature]
declare void @llvm.debugtrap(...)
;            ^^^^^^^^^^^^^^^ error[intrinsic-signature]
declare void @llvm.experimental.stackmap(i64, i32)
;            ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-signature]
declare <4 x i32> @llvm.aarch64.neon.smull.v4i32(<4 x i16>, <4 x i8>)
;                                                           ^^^^^^^^ error[intrinsic-signature]
declare void @llvm.clear_cache(ptr, ptr addrspace(1))
;                                   ^^^^^^^^^^^^^^^^ error[intrinsic-signature]

; Nothing calls this one.
declare i8 @llvm.bitreverse.i8(i16)
;                              ^^^ warning[uncallable-intrinsic]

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
