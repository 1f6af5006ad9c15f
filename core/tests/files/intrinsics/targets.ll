; dialect: 22
define void @arguments(ptr %p, ptr addrspace(3) %local, <8 x i32> %wide, <4 x i32> %narrow) {
  call void @llvm.aarch64.prefetch(ptr %p, i32 1, i32 3, i32 1, i32 1)
  call void @llvm.aarch64.prefetch(ptr %p, i32 1, i32 4, i32 1, i32 1)
;                                                     ^ error[target-intrinsic-argument]
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 100)
;                                                          ^^^ error[target-intrinsic-argument]
  call void @llvm.amdgcn.s.prefetch.data(ptr addrspace(3) %local, i32 0)
;                                                         ^^^^^^ error[target-intrinsic-argument]
  call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B(ptr %p, i32 0, metadata !{!"agent"})
  call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B(ptr %p, i32 0, metadata !{})
;                                                                             ^^^ error[target-intrinsic-argument]
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> %wide, <4 x i32> %narrow, <4 x float> poison, i32 0, i32 4, i32 0, i32 0, i32 0, i32 0)
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> %wide, <4 x i32> %narrow, <4 x float> poison, i32 0, i32 2, i32 0, i32 0, i32 0, i32 0)
;                                                                                          ^^^^^^^ error[target-intrinsic-argument]
  ret void
}

declare amdgpu_gfx_whole_wave void @whole(i1, i32)

define amdgpu_cs_chain void @chains(i32 inreg %scalar, i32 %vector) {
  call i32 @llvm.amdgcn.set.inactive.chain.arg(i32 0, i32 %vector)
  call i32 @llvm.amdgcn.set.inactive.chain.arg(i32 0, i32 %scalar)
;                                                         ^^^^^^^ error[amdgpu-call-intrinsic]
  call void @llvm.amdgcn.init.exec.from.input(i32 %scalar, i32 0)
  call void @llvm.amdgcn.init.exec.from.input(i32 %vector, i32 0)
;                                                 ^^^^^^^ error[amdgpu-call-intrinsic]
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @whole, i32 0)
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @whole, i8 0)
;                                                                  ^ error[amdgpu-call-intrinsic]
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @arguments)
;                                                       ^^^^^^^^^^ error[amdgpu-call-intrinsic]
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 0, i32 0, i32 0, i32 0)
;                                                                                     ^ error[amdgpu-call-intrinsic]
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 0, i32 inreg 0, i32 0, i32 0)
;                                          ^^^^^^^^^^^^^^^^^^^^^ error[amdgpu-call-intrinsic]
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 0, i32 inreg 0, i32 0, i32 0)
  unreachable
}

define amdgpu_ps void @pixels(i1 %alive) {
  callbr void @llvm.amdgcn.kill(i1 %alive) to label %next [label %dead]
next:
  callbr void @llvm.amdgcn.kill(i1 %alive) to label %dead [label %chain]
;             ^^^^^^^^^^^^^^^^^ error[amdgpu-call-intrinsic]
chain:
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 0, i32 inreg 0, i32 0, i32 0)
;                                          ^^^^^^^^^^^^^^^^^^^^^ error[amdgpu-call-intrinsic]
  unreachable
dead:
  unreachable
}
