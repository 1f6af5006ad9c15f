; dialect: 22
declare i32 @printf(ptr, ...)
declare double @root(double)
declare fastcc void @quick()
declare i32 @unprototyped(...)
declare void @llvm.trap()
declare void @llvm.donothing()

define void @too_few() {
  call i32 (ptr, ...) @printf()
;                     ^^^^^^^ error[call-arguments]: the call's type takes at least 1 argument, but it passes 0
  ret void
}

define void @too_many() {
  call double (double) @root(double 1.0, double 2.0)
;                                               ^^^ error[call-arguments]: the call's type takes 1 argument, but it passes 2
  ret void
}

define void @other_type() {
  call i32 (ptr, ...) @printf(i32 1)
;                                 ^ error[call-arguments]: argument 1 must be `ptr`, but this constant is `i32`
  ret void
}

define void @passes_integer() {
  call double @root(i32 2)
;                       ^ warning[callee-type-mismatch]: `@root` takes `double` as argument 1, but this call passes `i32`: undefined behaviour
;| called as `double (i32)`
;| at `@root`: declared as `double (double)`
  ret void
}

define void @expects_float() {
  call float @root(double 2.0)
;            ^^^^^ warning[callee-type-mismatch]: `@root` returns `double`, but this call expects `float`: undefined behaviour
;| called as `float (double)`
;| at `@root`: declared as `double (double)`
  ret void
}

define void @forgets_ellipsis() {
  call i32 @printf(ptr null, i32 1)
;          ^^^^^^^ warning[callee-type-mismatch]: `@printf` takes `...`, but this call's type does not: undefined behaviour
;| called as `i32 (ptr, i32)`
;| at `@printf`: declared as `i32 (ptr, ...)`
  ret void
}

define void @without_prototype() {
  call i32 (i32, ...) @unprototyped(i32 1)
  ret void
}

define void @forgets_convention() {
  call void @quick()
;           ^^^^^^ warning[callee-convention-mismatch]: this call uses `ccc`, but `@quick` is `fastcc`: undefined behaviour
;| write `call fastcc`
;| at `@quick`: declared `fastcc`
  ret void
}

define void @passes_token(ptr %f) {
  call void %f(token none)
;                    ^^^^ error[intrinsic-only-type]: only an intrinsic can take `token`, and this callee is not one
  ret void
}

define void @passes_metadata(ptr %f) {
  call void %f(metadata !{})
;                       ^^^ error[intrinsic-only-type]: only an intrinsic can take `metadata`, and this callee is not one
  ret void
}

define void @gets_token(ptr %f) {
  %t = call token %f()
;                 ^^ error[intrinsic-only-type]: only an intrinsic can return `token`, and this callee is not one
  ret void
}

define void @passes_wide(ptr %f) {
  call void %f(<8192 x i32> zeroinitializer)
  ret void
}

define void @passes_wider(ptr %f) {
  call void %f(<2147483648 x i32> zeroinitializer)
;                                 ^^^^^^^^^^^^^^^ error[overaligned-argument]: `<2147483648 x i32>` is aligned to 8589934592 bytes, which is too much for a call
  ret void
}

define void @invokes_trap() personality ptr null {
  invoke void @llvm.trap() to label %done unwind label %failed
;             ^^^^^^^^^^ error[invalid-callee]: the intrinsic `@llvm.trap` cannot be the callee of `invoke`; use `call`
failed:
  %e = landingpad i32 cleanup
  br label %done
done:
  ret void
}

define void @invokes_nothing() personality ptr null {
  invoke void @llvm.donothing() to label %done unwind label %failed
failed:
  %e = landingpad i32 cleanup
  br label %done
done:
  ret void
}

define void @jumps_from_function(ptr %f) {
  callbr void %f() to label %done []
;             ^^ error[invalid-callee]: `callbr` can call only inline assembly
done:
  ret void
}

define void @twice_deopt(ptr %f) {
  call void %f() [ "deopt"(i32 1), "deopt"(i32 2) ]
;                                              ^ error[duplicate-bundle]: this call has a second `"deopt"` bundle
  ret void
}

define void @twice_unknown(ptr %f) {
  call void %f() [ "mine"(), "mine"() ]
  ret void
}

define void @funclet_of_none(ptr %f) {
  call void %f() [ "funclet"(token none) ]
;                                  ^^^^ error[invalid-bundle]: a `"funclet"` bundle needs a `catchpad` or `cleanuppad` here
  ret void
}

define void @two_guards(ptr %f) {
  call void %f() [ "cfguardtarget"(ptr %f, ptr %f) ]
;                                      ^^ error[invalid-bundle]: a `"cfguardtarget"` bundle takes 1 operand, not 2
  ret void
}

define void @variable_key(ptr %f, i32 %key) {
  call void %f() [ "ptrauth"(i32 %key, i64 0) ]
;                                ^^^^ error[invalid-bundle]: a `"ptrauth"` bundle needs a constant `i32` here
  ret void
}

define void @signed_directly() {
  call double @root(double 1.0) [ "ptrauth"(i32 0, i64 0) ]
;                                               ^ error[invalid-bundle]: a `"ptrauth"` bundle authenticates a pointer, so it cannot be on a direct call
  ret void
}

define void @wide_hash(ptr %f) {
  call void %f() [ "kcfi"(i64 1) ]
;                             ^ error[invalid-bundle]: a `"kcfi"` bundle needs a constant `i32` here
  ret void
}

define void @foreign_setup(ptr %f) {
  call void %f() [ "preallocated"(token none) ]
;                                       ^^^^ error[invalid-bundle]: a `"preallocated"` bundle needs the token of a call of `@llvm.call.preallocated.setup` here
  ret void
}

define void @attached_to_other(ptr %f) {
  %o = call ptr %f() [ "clang.arc.attachedcall"(ptr @root) ]
;                                                   ^^^^^ error[invalid-bundle]: a `"clang.arc.attachedcall"` bundle needs `objc_retainAutoreleasedReturnValue`, or its `claim` or `unsafeClaim` variant, here
  ret void
}

define void @attached_to_nothing(ptr %f) {
  %o = call ptr %f() [ "clang.arc.attachedcall"() ]
;               ^^ error[invalid-bundle]: a `"clang.arc.attachedcall"` bundle takes 1 operand, not 0
  ret void
}

declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
define void @attached(ptr %f) {
  %o = call ptr %f() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  %n = call i32 %f() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
;                                                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-bundle]: a `"clang.arc.attachedcall"` bundle needs a call that returns a pointer, or that never returns
  ret void
}
