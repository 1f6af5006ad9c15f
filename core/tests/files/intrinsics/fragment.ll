; fragment
; The declaration may be outside the excerpt.
define void @f(ptr %p) {
  call void @llvm.frontend.marker(ptr %p)
;           ^^^^^^^^^^^^^^^^^^^^^ warning[unknown-intrinsic]
  ret void
}
