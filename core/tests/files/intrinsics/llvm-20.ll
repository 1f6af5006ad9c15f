; dialect: 20
; An old form is upgraded only if it is declared.
define void @f() {
  call i32 @llvm.cttz.i32(i32 1)
;          ^^^^^^^^^^^^^^ error[undeclared-intrinsic]
  call i32 @llvm.cttz.i32(i32 1, i1 true)
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 16)
;                                                          ^^ error[target-intrinsic-argument]
  ret void
}

; The table's attributes replace these, although the signature is wrong.
declare i32 @llvm.ctpop.i32(ptr zeroext, i32)
;           ^^^^^^^^^^^^^^^ warning[uncallable-intrinsic]
declare i64 @llvm.ctpop.i64(ptr nounwind, i32)
;           ^^^^^^^^^^^^^^^ warning[uncallable-intrinsic]
;                               ^^^^^^^^ error[misplaced-attribute]
