; dialect: 22
define void @arguments(ptr %p, ptr addrspace(3) %local, <8 x i32> %wide, <4 x i32> %narrow) {
  call void @llvm.aarch64.prefetch(ptr %p, i32 1, i32 3, i32 1, i32 1)
  call void @llvm.aarch64.prefetch(ptr %p, i32 1, i32 4, i32 1, i32 1)
;                                                     ^ error[target-intrinsic-argument]: the cache level of `llvm.aarch64.prefetch` must be from 0 to 3, but it is `4`
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 100)
;                                                          ^^^ error[target-intrinsic-argument]: the register count of `llvm.nvvm.setmaxnreg.dec.sync.aligned.u32` must be a multiple of 8, but it is `100`
  call void @llvm.amdgcn.s.prefetch.data(ptr addrspace(3) %local, i32 0)
;                                                         ^^^^^^ error[target-intrinsic-argument]: `llvm.amdgcn.s.prefetch.data` reads only flat, global or constant memory, not address space 3
  call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B(ptr %p, i32 0, metadata !{!"agent"})
  call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B(ptr %p, i32 0, metadata !{})
;                                                                             ^^^ error[target-intrinsic-argument]: the scope of `llvm.amdgcn.cooperative.atomic.load.32x4B` must be a node that holds one string
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> %wide, <4 x i32> %narrow, <4 x float> poison, i32 0, i32 4, i32 0, i32 0, i32 0, i32 0)
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> %wide, <4 x i32> %narrow, <4 x float> poison, i32 0, i32 2, i32 0, i32 0, i32 0, i32 0)
;                                                                                          ^^^^^^^ error[target-intrinsic-argument]: in format 2, a matrix of `llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4` is `<6 x i32>` or `<8 x i32>`, not `<4 x i32>`
  ret void
}

declare amdgpu_gfx_whole_wave void @whole(i1, i32)

define amdgpu_cs_chain void @chains(i32 inreg %scalar, i32 %vector) {
  call i32 @llvm.amdgcn.set.inactive.chain.arg(i32 0, i32 %vector)
  call i32 @llvm.amdgcn.set.inactive.chain.arg(i32 0, i32 %scalar)
;                                                         ^^^^^^^ error[amdgpu-call-intrinsic]: the value for inactive lanes of `llvm.amdgcn.set.inactive.chain.arg` must be a parameter of the function, without `inreg`
  call void @llvm.amdgcn.init.exec.from.input(i32 %scalar, i32 0)
  call void @llvm.amdgcn.init.exec.from.input(i32 %vector, i32 0)
;                                                 ^^^^^^^ error[amdgpu-call-intrinsic]: `llvm.amdgcn.init.exec.from.input` needs an `inreg` parameter of the function, which `%vector` is not
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @whole, i32 0)
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @whole, i8 0)
;                                                                  ^ error[amdgpu-call-intrinsic]: the callee of `llvm.amdgcn.call.whole.wave` must take this argument as it is given: as `i8`, and `inreg` only if that is
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @arguments)
;                                                       ^^^^^^^^^^ error[amdgpu-call-intrinsic]: the callee of `llvm.amdgcn.call.whole.wave` must have the convention `amdgpu_gfx_whole_wave`, not `ccc`
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 0, i32 0, i32 0, i32 0)
;                                                                                     ^ error[amdgpu-call-intrinsic]: the scalar arguments of `llvm.amdgcn.cs.chain` must be `inreg`
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 0, i32 inreg 0, i32 0, i32 0)
;                                          ^^^^^^^^^^^^^^^^^^^^^ error[amdgpu-call-intrinsic]: `llvm.amdgcn.cs.chain` never returns, so `unreachable` must follow it
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 0, i32 inreg 0, i32 0, i32 0)
  unreachable
}

define amdgpu_ps void @pixels(i1 %alive) {
  callbr void @llvm.amdgcn.kill(i1 %alive) to label %next [label %dead]
next:
  callbr void @llvm.amdgcn.kill(i1 %alive) to label %dead [label %chain]
;             ^^^^^^^^^^^^^^^^^ error[amdgpu-call-intrinsic]: a `callbr` of `llvm.amdgcn.kill` needs exactly one indirect destination, which starts with `unreachable`
chain:
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 0, i32 inreg 0, i32 0, i32 0)
;                                          ^^^^^^^^^^^^^^^^^^^^^ error[amdgpu-call-intrinsic]: `llvm.amdgcn.cs.chain` needs a function with one of the conventions `amdgpu_cs_chain`, `amdgpu_cs_chain_preserve`, `amdgpu_cs`, `amdgpu_vs`, `amdgpu_gs`, `amdgpu_hs`, `amdgpu_ls`, `amdgpu_es`, but this one has `amdgpu_ps`
  unreachable
dead:
  unreachable
}
