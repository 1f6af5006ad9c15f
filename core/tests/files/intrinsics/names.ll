; dialect: 22
declare i64 @llvm.ctpop.i32(i64)
;           ^^^^^^^^^^^^^^^ warning[misnamed-intrinsic]
declare float @llvm.sqrt(float)
;             ^^^^^^^^^^ warning[misnamed-intrinsic]
declare float @llvm.sqtr.f32(float)
;             ^^^^^^^^^^^^^^ warning[unknown-intrinsic]
declare void @llvm.never.called()
declare i8 @llvm.umin.i8(i8, i8)

define void @declared() {
  call float @llvm.sqtr.f32(float 1.0)
  call i16 @llvm.umin.i8(i16 0, i16 0)
;          ^^^^^^^^^^^^^ error[intrinsic-call-type]
  call i16 @llvm.umin.i8(i16 1, i16 1) ; One error stands for both calls.
  ret void
}

; Without a declaration, each call picks its own overload.
define void @undeclared() {
  call i8 @llvm.umax(i8 0, i8 0)
  call i16 @llvm.umax(i16 0, i16 0)
  call i32 @llvm.umax(i32 0, i16 0)
;                                ^ error[intrinsic-signature]
  call i32 @llvm.cttz.i32(i32 1)
  call void @llvm.no.such.thing()
;           ^^^^^^^^^^^^^^^^^^^ error[undeclared-intrinsic]
  ret void
}
