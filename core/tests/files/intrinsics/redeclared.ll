; LLVM puts a declaration in the place of an old or misnamed intrinsic, even of one with a body.
define i32 @llvm.ctlz.i32(i32 %x) {
;          ^^^^^^^^^^^^^^ warning[intrinsic-body-dropped]: `@llvm.ctlz.i32` loses its body as LLVM reads it: names that start with `llvm.` are reserved
  ret i32 %x
}
define i16 @llvm.ctpop.i64(i16 %x) {
;          ^^^^^^^^^^^^^^^ warning[intrinsic-body-dropped]: `@llvm.ctpop.i64` loses its body as LLVM reads it: names that start with `llvm.` are reserved
  ret i16 %x
}
define i8 @llvm.ctpop.i8(i8 %x) {
;         ^^^^^^^^^^^^^^ error[intrinsic-defined]: `@llvm.ctpop.i8` cannot have a body: names that start with `llvm.` are reserved
  ret i8 %x
}
