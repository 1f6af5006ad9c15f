; dialect: 23
target datalayout = "p2:32:32:32:16"

@fits = addrspace(2) global [32767 x i16] zeroinitializer
@spills = external addrspace(2) global [32768 x i16]
;<^^^^^ error[global-too-large]
@table = global [0 x target("wasm.funcref")] poison

@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 1, ptr @loose, ptr null },
  { i32, ptr, ptr } { i32 2, ptr ptrauth (ptr @loose, i32 0, i64 55764), ptr null }]
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-special-global]

declare void @marks(target("amdgpu.stridemark", 2))
;                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-only-type]
declare ptx_kernel void @kernel()

declare void @loose() "denormal-fp-math"="often" "no-nans-fp-math"="1" "aarch64_zt0_undef"
declare void @vlog(ptr, ptr) "modular-format"="printf,1,0,vlog_impl,vlog"
declare void @no_format(ptr, ...) "modular-format"="printf,3,2,log_impl,log"
;                                 ^^^^^^^^^^^^^^^^ error[attribute-value]
declare void @no_name(ptr, ...) "modular-format"="printf,1,2,,log"
;                               ^^^^^^^^^^^^^^^^ error[attribute-value]
declare coldcc ptr @take(i32) allockind("alloc") "alloc-variant-zeroed"="take_zeroed"
;                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]
declare ptr @take_zeroed(i32) allockind("alloc,zeroed")

define ptr @f(ptr %p) {
  alloca target("wasm.externref")
  getelementptr [2 x <4 x i4>], ptr %p, i32 0, i32 1
  getelementptr [2 x i4], ptr %p, i32 0, i32 1
  getelementptr [2 x <4 x i4>], ptr %p, i32 0, i32 1, i32 2
;                                                         ^ error[invalid-index]
  call ptx_kernel void @kernel()
;      ^^^^^^^^^^ error[convention-violated]
  %result = musttail call ptr @f(ptr %p)
;           ^^^^^^^^ error[musttail-position]
  %same = bitcast ptr %result to ptr
  ret ptr %same
}
