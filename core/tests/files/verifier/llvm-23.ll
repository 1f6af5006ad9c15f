; dialect: 23
target datalayout = "p2:32:32:32:16"

@fits = addrspace(2) global [32767 x i16] zeroinitializer
@spills = external addrspace(2) global [32768 x i16]
;<^^^^^ error[global-too-large]: `@spills` takes 65536 bytes, too many for an address space with offsets of 16 bits
@table = global [0 x target("wasm.funcref")] poison

@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 1, ptr @loose, ptr null },
  { i32, ptr, ptr } { i32 2, ptr ptrauth (ptr @loose, i32 0, i64 55764), ptr null }]
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-special-global]: since LLVM 23, constructors and destructors are listed without `ptrauth`

declare void @marks(target("amdgpu.stridemark", 2))
;                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-only-type]: `@marks` cannot take `target("amdgpu.stridemark", 2)`: only intrinsics can
declare ptx_kernel void @kernel()

declare void @loose() "denormal-fp-math"="often" "no-nans-fp-math"="1" "aarch64_zt0_undef"
declare void @vlog(ptr, ptr) "modular-format"="printf,1,0,vlog_impl,vlog"
declare void @no_format(ptr, ...) "modular-format"="printf,3,2,log_impl,log"
;                                 ^^^^^^^^^^^^^^^^ error[attribute-value]: `"modular-format"` needs a number from 1 to 2 as its second field, the position of the format
declare void @no_name(ptr, ...) "modular-format"="printf,1,2,,log"
;                               ^^^^^^^^^^^^^^^^ error[attribute-value]: `"modular-format"` needs names as its fourth and fifth fields
declare coldcc ptr @take(i32) allockind("alloc") "alloc-variant-zeroed"="take_zeroed"
;                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"alloc-variant-zeroed"` must name a function with the convention `coldcc` too, not `ccc`
declare ptr @take_zeroed(i32) allockind("alloc,zeroed")

define ptr @f(ptr %p) {
  alloca target("wasm.externref")
  getelementptr [2 x <4 x i4>], ptr %p, i32 0, i32 1
  getelementptr [2 x i4], ptr %p, i32 0, i32 1
  getelementptr [2 x <4 x i4>], ptr %p, i32 0, i32 1, i32 2
;                                                         ^ error[invalid-index]: the lanes of `<4 x i4>` are packed as bits, so they have no addresses
  call ptx_kernel void @kernel()
;      ^^^^^^^^^^ error[convention-violated]: no call can use `ptx_kernel`: such a function is started by the hardware or an intrinsic
  %result = musttail call ptr @f(ptr %p)
;           ^^^^^^^^ error[musttail-position]: a `musttail` call must be followed by `ret`, with no `bitcast` since LLVM 23
;| at `%same = bitcast ptr %result to ptr`: this follows it
  %same = bitcast ptr %result to ptr
  ret ptr %same
}
