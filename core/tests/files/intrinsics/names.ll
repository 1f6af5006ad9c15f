; dialect: 22
declare i64 @llvm.ctpop.i32(i64)
;           ^^^^^^^^^^^^^^^ warning[misnamed-intrinsic]: with these types, `@llvm.ctpop.i32` should be named `@llvm.ctpop.i64`
declare float @llvm.sqrt(float)
;             ^^^^^^^^^^ warning[misnamed-intrinsic]: with these types, `@llvm.sqrt` should be named `@llvm.sqrt.f32`
declare float @llvm.sqtr.f32(float)
;             ^^^^^^^^^^^^^^ warning[unknown-intrinsic]: LLVM has no intrinsic named `@llvm.sqtr.f32`
;| at `@llvm.sqtr.f32`: called here
declare void @llvm.never.called()
declare i8 @llvm.umin.i8(i8, i8)

define void @declared() {
  call float @llvm.sqtr.f32(float 1.0)
  call i16 @llvm.umin.i8(i16 0, i16 0)
;          ^^^^^^^^^^^^^ error[intrinsic-call-type]: the intrinsic `@llvm.umin.i8` is declared as `i8 (i8, i8)`, but called as `i16 (i16, i16)`
;| at `@llvm.umin.i8`: declared here
  call i16 @llvm.umin.i8(i16 1, i16 1) ; One error stands for both calls.
  ret void
}

; Without a declaration, each call picks its own overload.
define void @undeclared() {
  call i8 @llvm.umax(i8 0, i8 0)
  call i16 @llvm.umax(i16 0, i16 0)
  call i32 @llvm.umax(i32 0, i16 0)
;                                ^ error[intrinsic-signature]: parameter 2 of `llvm.umax` must be `i32`, like the type that it is overloaded on, but it is `i16`
  call i32 @llvm.cttz.i32(i32 1)
  call void @llvm.no.such.thing()
;           ^^^^^^^^^^^^^^^^^^^ error[undeclared-intrinsic]: `@llvm.no.such.thing` is not declared, and LLVM has no intrinsic of that name
  ret void
}
