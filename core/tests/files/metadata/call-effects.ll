; dialect: 22
; What an intrinsic does to memory is in LLVM's table, whatever the declaration says.
declare float @llvm.fabs.f32(float)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1) memory(none)

define void @f(ptr %p) {
  call float @llvm.fabs.f32(float 1.0), !mmra !{!"scope", !"local"}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[malformed-attachment]: `!mmra` is for accesses to memory, and this call makes none
;| at `!mmra !{!"scope", !"local"}`: attached here
  call float @llvm.fabs.f32(float 1.0) ["deopt"()], !mmra !{!"scope", !"local"}
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 4, i1 false), !mmra !{!"scope", !"local"}
  ret void
}
