; dialect: 23
declare zeroext b16 @widened(b8 signext noundef)
declare void @lanes(<4 x b8> signext)
;                            ^^^^^^^ error[attribute-type]: `signext` is for integers, but the parameter is `<4 x b8>`
declare void @aligned(b64 allocalign)
;                         ^^^^^^^^^^ error[attribute-type]: `allocalign` is for integers, but the parameter is `b64`
declare elementtype(i8) ptr @typed()
;       ^^^^^^^^^^^^^^^ error[misplaced-attribute]: `elementtype` belongs on a call, not on a function

define void @f() denormal_fpenv(preservesign) {
  %slot = call elementtype(i16) ptr @llvm.structured.alloca()
  call void @llvm.lifetime.start(ptr %slot)
  call void @f() denormal_fpenv(preservesign)
;                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attribute]: `denormal_fpenv` belongs on a function, not on a call
  ret void
}
