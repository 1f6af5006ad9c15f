; dialect: 15
; Pointees count, and are part of the name.
declare void @llvm.stackrestore(i32*)
;                               ^^^^ error[intrinsic-signature]: parameter 1 of `llvm.stackrestore` must be `i8*`, but it is `i32*`
;| at `@llvm.stackrestore`: called here
declare void @llvm.memset.p0i32.i64(i32*, i8, i64, i1)
declare void @llvm.memset.p0.i32(i8*, i8, i32, i1)
;            ^^^^^^^^^^^^^^^^^^^ warning[misnamed-intrinsic]: with these types, `@llvm.memset.p0.i32` should be named `@llvm.memset.p0i8.i32`
declare void @llvm.masked.store.v2i8.p0i8(<2 x i8>, i8*, i32, <2 x i1>)
declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare <2 x i64> @llvm.lrint.v2i64.v2f32(<2 x float>)
declare void @llvm.va_start(i8*)

; These came later.
declare i8 @llvm.ucmp.i8.i32(i32, i32)
;          ^^^^^^^^^^^^^^^^^ warning[unknown-intrinsic]: this release has no intrinsic named `@llvm.ucmp.i8.i32`
;| at `@llvm.ucmp.i8.i32`: called here
declare void @llvm.lifetime.end.p0i8(i8*)
;            ^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-signature]: `llvm.lifetime.end` takes 2 parameters, but it is declared with 1

define void @f(i8* %bytes, i32* %words, i64 %size) {
  call void @llvm.stackrestore(i32* %words)
  call void @llvm.memset.p0i32.i64(i32* %words, i8 0, i64 4, i1 false)
  call void @llvm.masked.store.v2i8.p0i8(<2 x i8> undef, i8* %bytes, i32 1, <2 x i1> undef)
;                                                            ^^^^^^ error[memory-intrinsic-argument]: `llvm.masked.store` accesses `<2 x i8>`, but its pointer points to `i8`
  call void @llvm.lifetime.start.p0i8(i64 1, i8* %bytes)
  call void @llvm.lifetime.start.p0i8(i64 %size, i8* %bytes)
;                                         ^^^^^ error[immarg-not-constant]: argument 1 of `llvm.lifetime.start` (the size) must be a constant, but `%size` is known only at run time
;| this parameter is `immarg`
  call <2 x i64> @llvm.lrint.v2i64.v2f32(<2 x float> undef)
;                ^^^^^^^^^^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]: `llvm.lrint` works only on scalars, but `<2 x float>` is a vector
  call void @llvm.va_start(i8* %bytes)
  call i8 @llvm.ucmp.i8.i32(i32 0, i32 1)
  ret void
}
