; fragment
; The declaration may be outside the excerpt.
define void @f(ptr %p) {
  call void @llvm.frontend.marker(ptr %p)
;           ^^^^^^^^^^^^^^^^^^^^^ warning[unknown-intrinsic]: LLVM has no intrinsic named `@llvm.frontend.marker`
  ret void
}
