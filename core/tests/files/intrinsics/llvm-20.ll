; dialect: 20
; An old form is upgraded only if it is declared.
define void @f() {
  call i32 @llvm.cttz.i32(i32 1)
;          ^^^^^^^^^^^^^^ error[undeclared-intrinsic]: `@llvm.cttz.i32` is called in an old form, which needs a declaration to be upgraded
  call i32 @llvm.cttz.i32(i32 1, i1 true)
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 16)
;                                                          ^^ error[target-intrinsic-argument]: the register count of `llvm.nvvm.setmaxnreg.inc.sync.aligned.u32` must be from 24 to 256, but it is `16`
  ret void
}

; The table's attributes replace these, although the signature is wrong.
declare i32 @llvm.ctpop.i32(ptr zeroext, i32)
;           ^^^^^^^^^^^^^^^ warning[uncallable-intrinsic]: `llvm.ctpop` takes 1 parameter, but it is declared with 2
declare i64 @llvm.ctpop.i64(ptr nounwind, i32)
;           ^^^^^^^^^^^^^^^ warning[uncallable-intrinsic]: `llvm.ctpop` takes 1 parameter, but it is declared with 2
;                               ^^^^^^^^ error[misplaced-attribute]: `nounwind` is not an attribute of a parameter
