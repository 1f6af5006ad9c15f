; dialect: 22
; LLVM 22 turns the alignment into an attribute, whatever its width.
declare <4 x float> @llvm.masked.load.v4f32.p0(ptr, i32, <4 x i1>, <4 x float>)
declare void @llvm.masked.store.v4f32.p0(<4 x float>, ptr, i64, <4 x i1>)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i32, i1)

define void @row(ptr %p, <4 x i1> %lanes, i32 %align) {
  %row = call <4 x float> @llvm.masked.load.v4f32.p0(ptr %p, i64 16, <4 x i1> %lanes, <4 x float> poison)
  call void @llvm.masked.store.v4f32.p0(<4 x float> %row, ptr %p, i64 16, <4 x i1> %lanes)
  call void @llvm.memmove.p0.p0.i32(ptr %p, ptr %p, i32 8, i16 4, i1 false)
  ; It must still be an alignment.
  call <4 x float> @llvm.masked.load.v4f32.p0(ptr %p, i64 12, <4 x i1> %lanes, <4 x float> poison)
;                                                         ^^ error[intrinsic-alignment]: the alignment of `llvm.masked.load` must be a power of two, but it is 12
  call void @llvm.memmove.p0.p0.i32(ptr %p, ptr %p, i32 8, i32 %align, i1 false)
;                                                              ^^^^^^ error[intrinsic-alignment]: the alignment of `llvm.memmove` must be a constant integer, which `%align` is not
  ret void
}
