; dialect: 22
declare i32 @printf(ptr, ...)
declare double @root(double)
declare fastcc void @quick()
declare i32 @unprototyped(...)
declare void @llvm.trap()
declare void @llvm.donothing()

define void @too_few() {
  call i32 (ptr, ...) @printf()
;                     ^^^^^^^ error[call-arguments]
  ret void
}

define void @too_many() {
  call double (double) @root(double 1.0, double 2.0)
;                                               ^^^ error[call-arguments]
  ret void
}

define void @other_type() {
  call i32 (ptr, ...) @printf(i32 1)
;                                 ^ error[call-arguments]
  ret void
}

define void @passes_integer() {
  call double @root(i32 2)
;                       ^ warning[callee-type-mismatch]
  ret void
}

define void @expects_float() {
  call float @root(double 2.0)
;            ^^^^^ warning[callee-type-mismatch]
  ret void
}

define void @forgets_ellipsis() {
  call i32 @printf(ptr null, i32 1)
;          ^^^^^^^ warning[callee-type-mismatch]
  ret void
}

define void @without_prototype() {
  call i32 (i32, ...) @unprototyped(i32 1)
  ret void
}

define void @forgets_convention() {
  call void @quick()
;           ^^^^^^ warning[callee-convention-mismatch]
  ret void
}

define void @passes_token(ptr %f) {
  call void %f(token none)
;                    ^^^^ error[intrinsic-only-type]
  ret void
}

define void @passes_metadata(ptr %f) {
  call void %f(metadata !{})
;                       ^^^ error[intrinsic-only-type]
  ret void
}

define void @gets_token(ptr %f) {
  %t = call token %f()
;                 ^^ error[intrinsic-only-type]
  ret void
}

define void @passes_wide(ptr %f) {
  call void %f(<8192 x i32> zeroinitializer)
  ret void
}

define void @passes_wider(ptr %f) {
  call void %f(<2147483648 x i32> zeroinitializer)
;                                 ^^^^^^^^^^^^^^^ error[overaligned-argument]
  ret void
}

define void @invokes_trap() personality ptr null {
  invoke void @llvm.trap() to label %done unwind label %failed
;             ^^^^^^^^^^ error[invalid-callee]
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
;             ^^ error[invalid-callee]
done:
  ret void
}

define void @twice_deopt(ptr %f) {
  call void %f() [ "deopt"(i32 1), "deopt"(i32 2) ]
;                                              ^ error[duplicate-bundle]
  ret void
}

define void @twice_unknown(ptr %f) {
  call void %f() [ "mine"(), "mine"() ]
  ret void
}

define void @funclet_of_none(ptr %f) {
  call void %f() [ "funclet"(token none) ]
;                                  ^^^^ error[invalid-bundle]
  ret void
}

define void @two_guards(ptr %f) {
  call void %f() [ "cfguardtarget"(ptr %f, ptr %f) ]
;                                      ^^ error[invalid-bundle]
  ret void
}

define void @variable_key(ptr %f, i32 %key) {
  call void %f() [ "ptrauth"(i32 %key, i64 0) ]
;                                ^^^^ error[invalid-bundle]
  ret void
}

define void @signed_directly() {
  call double @root(double 1.0) [ "ptrauth"(i32 0, i64 0) ]
;                                               ^ error[invalid-bundle]
  ret void
}

define void @wide_hash(ptr %f) {
  call void %f() [ "kcfi"(i64 1) ]
;                             ^ error[invalid-bundle]
  ret void
}

define void @foreign_setup(ptr %f) {
  call void %f() [ "preallocated"(token none) ]
;                                       ^^^^ error[invalid-bundle]
  ret void
}

define void @attached_to_other(ptr %f) {
  %o = call ptr %f() [ "clang.arc.attachedcall"(ptr @root) ]
;                                                   ^^^^^ error[invalid-bundle]
  ret void
}

define void @attached_to_nothing(ptr %f) {
  %o = call ptr %f() [ "clang.arc.attachedcall"() ]
;               ^^ error[invalid-bundle]
  ret void
}

declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
define void @attached(ptr %f) {
  %o = call ptr %f() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  %n = call i32 %f() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
;                                                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-bundle]
  ret void
}
