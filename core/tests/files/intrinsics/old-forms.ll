; dialect: 22
; LLVM upgrades all of these as it reads them.
declare i32 @llvm.ctlz.i32(i32)
declare void @llvm.memcpy.p0i8.p0i8.i64(ptr, ptr, i64, i32, i1)
declare i64 @llvm.objectsize.i64(ptr, i1)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, i32, <2 x i1>, <2 x i8>)
declare <2 x i8> @llvm.experimental.vector.extract.v2i8.v4i8(<4 x i8>, i64)
declare i32 @llvm.flt.rounds()
declare ptr @llvm.stacksave()
declare <4 x float> @llvm.x86.sse.sqrt.ps(<4 x float>)
declare <4 x float> @llvm.x86.sse41.insertps(<4 x float>, <4 x float>, i32)
declare <4 x i32> @llvm.x86.avx512.mask.compress.d.128(<4 x i32>, <4 x i32>, i8)
declare i32 @llvm.nvvm.abs.i(i32)
declare i32 @llvm.riscv.aes32esi(i32, i32, i8)

define void @accepted(ptr %p, i64 %size, <4 x float> %v) {
  call i32 @llvm.ctlz.i32(i32 1)
  call i32 @llvm.ctlz.i32(i32 1, i1 true) ; The new declaration suits this call too.
  call void @llvm.memcpy.p0i8.p0i8.i64(ptr %p, ptr %p, i64 %size, i32 4, i1 false)
  call i64 @llvm.objectsize.i64(ptr %p, i1 false)
  call void @llvm.lifetime.start.p0(i64 %size, ptr %p)
  call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 2, <2 x i1> poison, <2 x i8> poison)
  call <2 x i8> @llvm.experimental.vector.extract.v2i8.v4i8(<4 x i8> poison, i64 2)
  call i32 @llvm.flt.rounds()
  call ptr @llvm.stacksave()
  call <4 x float> @llvm.x86.sse.sqrt.ps(<4 x float> %v)
  call <4 x float> @llvm.x86.sse41.insertps(<4 x float> %v, <4 x float> %v, i32 1)
  call <4 x i32> @llvm.x86.avx512.mask.compress.d.128(<4 x i32> poison, <4 x i32> poison, i8 1)
  call i32 @llvm.nvvm.abs.i(i32 1)
  call i32 @llvm.riscv.aes32esi(i32 0, i32 0, i8 1)
  ret void
}

; An old form keeps its constraints.
define void @refused(ptr %p, i1 %volatile) {
  call void @llvm.memcpy.p0i8.p0i8.i64(ptr %p, ptr %p, i64 1, i32 4, i1 %volatile)
;                                                                       ^^^^^^^^^ error[immarg-not-constant]: argument 5 of `llvm.memcpy` must be a constant, but `%volatile` is known only at run time
;| this parameter is `immarg`
  call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 3, <2 x i1> poison, <2 x i8> poison)
;                                                     ^ error[intrinsic-alignment]: the alignment of `llvm.masked.load` must be a power of two, but it is 3
  call <2 x i8> @llvm.experimental.vector.extract.v2i8.v4i8(<4 x i8> poison, i64 1)
;                                                                                ^ error[vector-intrinsic-index]: the index of `llvm.experimental.vector.extract` must be a multiple of 2, the length of `<2 x i8>`, but it is 1
  ret void
}
