; LLVM puts a declaration in the place of an old or misnamed intrinsic, even of one with a body.
define i32 @llvm.ctlz.i32(i32 %x) {
;          ^^^^^^^^^^^^^^ warning[intrinsic-body-dropped]
  ret i32 %x
}
define i16 @llvm.ctpop.i64(i16 %x) {
;          ^^^^^^^^^^^^^^^ warning[intrinsic-body-dropped]
  ret i16 %x
}
define i8 @llvm.ctpop.i8(i8 %x) {
;         ^^^^^^^^^^^^^^ error[intrinsic-defined]
  ret i8 %x
}
