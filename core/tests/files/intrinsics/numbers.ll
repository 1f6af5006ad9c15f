; dialect: 22
define void @plain() {
  call i48 @llvm.bswap(i48 0)
  call i24 @llvm.bswap(i24 0)
;          ^^^^^^^^^^^ error[arithmetic-intrinsic-type]: `llvm.bswap` needs an even number of bytes, a multiple of 16 bits, but `i24` has 24
  call i1 @llvm.scmp(i8 0, i8 0)
;         ^^^^^^^^^^ error[arithmetic-intrinsic-type]: `llvm.scmp` gives -1, 0 or 1, which do not fit in `i1`
  call i8 @llvm.scmp(<2 x i8> poison, <2 x i8> poison)
;         ^^^^^^^^^^ error[arithmetic-intrinsic-type]: `llvm.scmp` gives one result for each lane, so it cannot turn `<2 x i8>` into `i8`
  call <2 x i64> @llvm.lround(<2 x float> poison)
  call <3 x i64> @llvm.lround(<2 x float> poison)
;                ^^^^^^^^^^^^ error[arithmetic-intrinsic-type]: `llvm.lround` gives one result for each lane, so it cannot turn `<2 x float>` into `<3 x i64>`
  call i8 @llvm.umul.fix(i8 0, i8 0, i32 8)
  call i8 @llvm.smul.fix(i8 0, i8 0, i32 8)
;                                        ^ error[arithmetic-intrinsic-argument]: the scale of `llvm.smul.fix` must be from 0 to 7, but it is `8`
  call i1 @llvm.is.fpclass(float 0.0, i32 1023)
  call i1 @llvm.is.fpclass(float 0.0, i32 1024)
;                                         ^^^^ error[arithmetic-intrinsic-argument]: the mask of classes of `llvm.is.fpclass` must be from 0 to 1023, but it is `1024`
  call half @llvm.fptrunc.round(float 0.0, metadata !"round.upward")
  call half @llvm.fptrunc.round(float 0.0, metadata !"round.dynamic")
;                                                   ^^^^^^^^^^^^^^^^ error[intrinsic-mode]: `round.dynamic` is not a valid rounding mode for `llvm.fptrunc.round`
  ret void
}

define void @constrained(float %x) strictfp {
  call float @llvm.experimental.constrained.sqrt(float %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call float @llvm.experimental.constrained.sqrt(float %x, metadata !"round.up", metadata !"fpexcept.strict")
;                                                                   ^^^^^^^^^^^ error[intrinsic-mode]: `round.up` is not a valid rounding mode for `llvm.experimental.constrained.sqrt`
  call float @llvm.experimental.constrained.trunc(float %x, metadata !"fpexcept.ignore")
  call float @llvm.experimental.constrained.trunc(float %x, metadata !{})
;                                                                    ^^^ error[intrinsic-mode]: the exception behaviour of `llvm.experimental.constrained.trunc` must be a metadata string
  call half @llvm.experimental.constrained.fpext(float %x, metadata !"fpexcept.ignore")
;           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]: `llvm.experimental.constrained.fpext` must give a wider type, so it cannot turn `float` into `half`
  call <2 x i8> @llvm.experimental.constrained.lround(<2 x float> poison, metadata !"fpexcept.ignore")
;               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]: `llvm.experimental.constrained.lround` works only on scalars, but `<2 x float>` is a vector
  call i1 @llvm.experimental.constrained.fcmp(float %x, float %x, metadata !"eq", metadata !"fpexcept.ignore")
;                                                                          ^^^^^ error[intrinsic-mode]: `eq` is not a valid predicate for `llvm.experimental.constrained.fcmp`
  ret void
}

define void @predicated(<2 x i8> %v, <2 x i1> %mask) {
  call <2 x i16> @llvm.vp.zext(<2 x i8> %v, <2 x i1> %mask, i32 2)
  call <2 x i16> @llvm.vp.trunc(<2 x i8> %v, <2 x i1> %mask, i32 2)
;                ^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]: `llvm.vp.trunc` must give a narrower type, so it cannot turn `<2 x i8>` into `<2 x i16>`
  call <2 x i16> @llvm.vp.sitofp(<2 x i8> %v, <2 x i1> %mask, i32 2)
;                ^^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]: `llvm.vp.sitofp` converts integers to floating-point numbers, so it cannot turn `<2 x i8>` into `<2 x i16>`
  call <2 x i1> @llvm.vp.icmp(<2 x i8> %v, <2 x i8> %v, metadata !"slt", <2 x i1> %mask, i32 2)
  call <2 x i1> @llvm.vp.icmp(<2 x i8> %v, <2 x i8> %v, metadata !"olt", <2 x i1> %mask, i32 2)
;                                                                ^^^^^^ error[intrinsic-mode]: `olt` is not a valid predicate for `llvm.vp.icmp`
  ret void
}
