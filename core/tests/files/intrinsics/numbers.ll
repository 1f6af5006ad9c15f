; dialect: 22
define void @plain() {
  call i48 @llvm.bswap(i48 0)
  call i24 @llvm.bswap(i24 0)
;          ^^^^^^^^^^^ error[arithmetic-intrinsic-type]
  call i1 @llvm.scmp(i8 0, i8 0)
;         ^^^^^^^^^^ error[arithmetic-intrinsic-type]
  call i8 @llvm.scmp(<2 x i8> poison, <2 x i8> poison)
;         ^^^^^^^^^^ error[arithmetic-intrinsic-type]
  call <2 x i64> @llvm.lround(<2 x float> poison)
  call <3 x i64> @llvm.lround(<2 x float> poison)
;                ^^^^^^^^^^^^ error[arithmetic-intrinsic-type]
  call i8 @llvm.umul.fix(i8 0, i8 0, i32 8)
  call i8 @llvm.smul.fix(i8 0, i8 0, i32 8)
;                                        ^ error[arithmetic-intrinsic-argument]
  call i1 @llvm.is.fpclass(float 0.0, i32 1023)
  call i1 @llvm.is.fpclass(float 0.0, i32 1024)
;                                         ^^^^ error[arithmetic-intrinsic-argument]
  call half @llvm.fptrunc.round(float 0.0, metadata !"round.upward")
  call half @llvm.fptrunc.round(float 0.0, metadata !"round.dynamic")
;                                                   ^^^^^^^^^^^^^^^^ error[intrinsic-mode]
  ret void
}

define void @constrained(float %x) strictfp {
  call float @llvm.experimental.constrained.sqrt(float %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call float @llvm.experimental.constrained.sqrt(float %x, metadata !"round.up", metadata !"fpexcept.strict")
;                                                                   ^^^^^^^^^^^ error[intrinsic-mode]
  call float @llvm.experimental.constrained.trunc(float %x, metadata !"fpexcept.ignore")
  call float @llvm.experimental.constrained.trunc(float %x, metadata !{})
;                                                                    ^^^ error[intrinsic-mode]
  call half @llvm.experimental.constrained.fpext(float %x, metadata !"fpexcept.ignore")
;           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]
  call <2 x i8> @llvm.experimental.constrained.lround(<2 x float> poison, metadata !"fpexcept.ignore")
;               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]
  call i1 @llvm.experimental.constrained.fcmp(float %x, float %x, metadata !"eq", metadata !"fpexcept.ignore")
;                                                                          ^^^^^ error[intrinsic-mode]
  ret void
}

define void @predicated(<2 x i8> %v, <2 x i1> %mask) {
  call <2 x i16> @llvm.vp.zext(<2 x i8> %v, <2 x i1> %mask, i32 2)
  call <2 x i16> @llvm.vp.trunc(<2 x i8> %v, <2 x i1> %mask, i32 2)
;                ^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]
  call <2 x i16> @llvm.vp.sitofp(<2 x i8> %v, <2 x i1> %mask, i32 2)
;                ^^^^^^^^^^^^^^^ error[arithmetic-intrinsic-type]
  call <2 x i1> @llvm.vp.icmp(<2 x i8> %v, <2 x i8> %v, metadata !"slt", <2 x i1> %mask, i32 2)
  call <2 x i1> @llvm.vp.icmp(<2 x i8> %v, <2 x i8> %v, metadata !"olt", <2 x i1> %mask, i32 2)
;                                                                ^^^^^^ error[intrinsic-mode]
  ret void
}
