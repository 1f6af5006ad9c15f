; dialect: 23
declare zeroext b16 @widened(b8 signext noundef)
declare void @lanes(<4 x b8> signext)
;                            ^^^^^^^ error[attribute-type]
declare void @aligned(b64 allocalign)
;                         ^^^^^^^^^^ error[attribute-type]
declare elementtype(i8) ptr @typed()
;       ^^^^^^^^^^^^^^^ error[misplaced-attribute]

define void @f() denormal_fpenv(preservesign) {
  %slot = call elementtype(i16) ptr @llvm.structured.alloca()
  call void @llvm.lifetime.start(ptr %slot)
  call void @f() denormal_fpenv(preservesign)
;                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attribute]
  ret void
}
