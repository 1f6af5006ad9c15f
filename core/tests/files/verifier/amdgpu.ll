; dialect: 22
target triple = "amdgcn-amd-amdhsa"
target datalayout = "A5"

define void @generic_stack() {
  %a = alloca i32, addrspace(0)
;      ^^^^^^ error[alloca-address-space]: on this target an `alloca` must be in `addrspace(5)`, not in 0
  ret void
}

define void @private_stack() {
  %a = alloca i32, addrspace(5)
  ret void
}

declare amdgpu_kernel i32 @kernel_with_result()
;                         ^^^^^^^^^^^^^^^^^^^ error[convention-violated]: under `amdgpu_kernel`, a function must return `void`

declare amdgpu_kernel void @kernel_with_copy(ptr byval(i32))
;                                                ^^^^^^^^^^ error[convention-violated]: under `amdgpu_kernel`, a function cannot have `byval` on a parameter

declare amdgpu_kernel void @kernel_with_stack(ptr addrspace(5) byref(i32))
;                                                              ^^^^^^^^^^ error[convention-violated]: under `amdgpu_kernel`, a function cannot have `byref` on a parameter that points to the stack

declare amdgpu_kernel void @kernel_with_constant(ptr addrspace(4) byref(i32))

declare spir_kernel void @spir_with_copy(ptr byval(i32))

declare amdgpu_ps void @shader_with_sret(ptr sret(i32))
;                                            ^^^^^^^^^ error[convention-violated]: under `amdgpu_ps`, a function cannot have `sret` on a parameter

declare amdgpu_ls void @local_shader(ptr sret(i32), ...)

declare amdgpu_cs_chain i32 @chain_with_result()
;                           ^^^^^^^^^^^^^^^^^^ error[convention-violated]: under `amdgpu_cs_chain`, a function must return `void`

declare amdgpu_gfx_whole_wave void @wave_without_mask(i32)
;                                                     ^^^ error[convention-violated]: under `amdgpu_gfx_whole_wave`, a function must take the mask of active lanes first, as an `i1` that is not `inreg`

declare amdgpu_gfx_whole_wave void @wave(i1, i32)

define void @calls_kernel(ptr %f) {
  call amdgpu_kernel void %f()
;      ^^^^^^^^^^^^^ error[convention-violated]: no call can use `amdgpu_kernel`: such a function is started by the hardware or an intrinsic
  ret void
}

define void @calls_ptx_kernel(ptr %f) {
  call ptx_kernel void %f()
  ret void
}

define void @calls_spir_kernel(ptr %f) {
  call spir_kernel void %f()
;      ^^^^^^^^^^^ error[convention-violated]: no call can use `spir_kernel`: such a function is started by the hardware or an intrinsic
  ret void
}

define void @calls_chain(ptr %f) {
  call amdgpu_cs_chain void %f()
;      ^^^^^^^^^^^^^^^ error[convention-violated]: no call can use `amdgpu_cs_chain`: such a function is started by the hardware or an intrinsic
  ret void
}

define void @calls_wave(ptr %f) {
  call amdgpu_gfx_whole_wave void %f(i1 true)
;      ^^^^^^^^^^^^^^^^^^^^^ error[convention-violated]: no call can use `amdgpu_gfx_whole_wave`: such a function is started by the hardware or an intrinsic
  ret void
}
