; dialect: 22
declare void @nothing()

define void @more_work(ptr %f) {
  musttail call void %f(ptr %f)
; ^^^^^^^^ error[musttail-position]
  call void @nothing()
  ret void
}

define i32 @other_result(ptr %f) {
  %n = musttail call i32 %f(ptr %f)
;      ^^^^^^^^ error[musttail-position]
  ret i32 0
}

define i32 @blank_result(ptr %f) {
  %n = musttail call i32 %f(ptr %f)
  ret i32 undef
}

define ptr @cast_result(ptr %f) {
  %p = musttail call ptr %f(ptr %f)
  %q = bitcast ptr %p to ptr
  ret ptr %q
}

define void @fewer_parameters(ptr %f) {
  musttail call void %f()
; ^^^^^^^^ error[musttail-signature]
  ret void
}

define void @other_parameter(ptr %f) {
  musttail call void %f(i64 0)
; ^^^^^^^^ error[musttail-signature]
  ret void
}

define void @other_type(ptr %f) {
  musttail call i32 %f(ptr %f)
; ^^^^^^^^ error[musttail-signature]
  ret void
}

define void @other_convention(ptr %f) {
  musttail call fastcc void %f(ptr %f)
; ^^^^^^^^ error[musttail-signature]
  ret void
}

define void @other_passing(ptr %f) {
  musttail call void %f(ptr inreg %f)
; ^^^^^^^^ error[musttail-signature]
  ret void
}

define void @other_alignment(ptr byval(i8) align 2 %f) {
  musttail call void %f(ptr byval(i8) align 4 %f)
; ^^^^^^^^ error[musttail-signature]
  ret void
}

define void @to_variadic(ptr %f) {
  musttail call void (ptr, ...) %f(ptr %f)
; ^^^^^^^^ error[musttail-signature]
  ret void
}

define void @to_assembly() {
  musttail call void asm "", ""()
; ^^^^^^^^ error[musttail-signature]
  ret void
}

define tailcc void @free_parameters(ptr %f) {
  musttail call tailcc void %f(i64 0, i64 0)
  ret void
}

define swifttailcc void @pinned(ptr %f) {
  musttail call swifttailcc void %f(i64 inreg 0)
; ^^^^^^^^ error[musttail-signature]
  ret void
}
