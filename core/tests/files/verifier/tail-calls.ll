; dialect: 22
declare void @nothing()

define void @more_work(ptr %f) {
  musttail call void %f(ptr %f)
; ^^^^^^^^ error[musttail-position]: a `musttail` call must be followed by `ret`
;| at `call void @nothing()`: this follows it
  call void @nothing()
  ret void
}

define i32 @other_result(ptr %f) {
  %n = musttail call i32 %f(ptr %f)
;      ^^^^^^^^ error[musttail-position]: a `musttail` call must be followed by a `ret` of its result
;| at `ret i32 0`: this follows it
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
; ^^^^^^^^ error[musttail-signature]: this cannot be a `musttail` call: it has 0 parameters, and the caller has 1
;| at `@fewer_parameters`: the caller
  ret void
}

define void @other_parameter(ptr %f) {
  musttail call void %f(i64 0)
; ^^^^^^^^ error[musttail-signature]: this cannot be a `musttail` call: its parameter 1 is `i64`, and the caller's is `ptr`
;| at `@other_parameter`: the caller
  ret void
}

define void @other_type(ptr %f) {
  musttail call i32 %f(ptr %f)
; ^^^^^^^^ error[musttail-signature]: this cannot be a `musttail` call: it returns `i32`, and the caller `void`
;| at `@other_type`: the caller
  ret void
}

define void @other_convention(ptr %f) {
  musttail call fastcc void %f(ptr %f)
; ^^^^^^^^ error[musttail-signature]: this cannot be a `musttail` call: it uses `fastcc`, and the caller `ccc`
;| at `@other_convention`: the caller
  ret void
}

define void @other_passing(ptr %f) {
  musttail call void %f(ptr inreg %f)
; ^^^^^^^^ error[musttail-signature]: this cannot be a `musttail` call: it differs from the caller in the `inreg` of parameter 1
;| at `@other_passing`: the caller
  ret void
}

define void @other_alignment(ptr byval(i8) align 2 %f) {
  musttail call void %f(ptr byval(i8) align 4 %f)
; ^^^^^^^^ error[musttail-signature]: this cannot be a `musttail` call: it differs from the caller in the `align` of parameter 1
;| at `@other_alignment`: the caller
  ret void
}

define void @to_variadic(ptr %f) {
  musttail call void (ptr, ...) %f(ptr %f)
; ^^^^^^^^ error[musttail-signature]: this cannot be a `musttail` call: only one of the caller and the callee takes `...`
;| at `@to_variadic`: the caller
  ret void
}

define void @to_assembly() {
  musttail call void asm "", ""()
; ^^^^^^^^ error[musttail-signature]: this cannot be a `musttail` call: inline assembly has no frame
;| at `@to_assembly`: the caller
  ret void
}

define tailcc void @free_parameters(ptr %f) {
  musttail call tailcc void %f(i64 0, i64 0)
  ret void
}

define swifttailcc void @pinned(ptr %f) {
  musttail call swifttailcc void %f(i64 inreg 0)
; ^^^^^^^^ error[musttail-signature]: this cannot be a `musttail` call: `swifttailcc` does not allow the call's `inreg` parameter
;| at `@pinned`: the caller
  ret void
}
