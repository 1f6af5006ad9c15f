; dialect: 23
target datalayout = "e-ve-pz1:32:32"
module asm(target_cpu: "k8", target_features: "+sse2") "nop" "ret"
module asm(colour: "red") "nop"
;          ^^^^^^^ error[expected-token]: expected `target_features:` or `target_cpu:`, found `colour:`
@raw = global { b1, [2 x b8], <2 x b16> } { b1 -1, [2 x b8] c"ok", <2 x b16> splat (b16 7) }
@flag = global b1 true
;                 ^^^^ error[constant-mismatch]: this constant has type `i1`, not `b1`
@none = external global b0
;                       ^^ error[invalid-type]: this type cannot exist: a byte type has from 1 to 8,388,608 bits
declare void @modes(ptr dead_on_return(8)) denormal_fpenv(dynamic|ieee, float: preservesign) align 4 prefalign(2)
declare void @odd() prefalign(3)
;                             ^ error[invalid-alignment]: the alignment 3 is not a power of two
declare void @order() memory(target_mem0: read, target_mem: none)
;                                               ^^^^^^^^^^^^^^^^ error[attribute-argument]: `target_mem:` must come before the locations that it covers
declare void @mode() denormal_fpenv(flush)
;                                   ^^^^^ error[expected-token]: expected a way to treat denormals, found `flush`
declare void @mark(target("amdgpu.stridemark", 1, 2))
;                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-type]: this target type takes at most one number, and no type
;                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-only-type]: `@mark` cannot take `target("amdgpu.stridemark", 1, 2)`: only intrinsics can
define float @convert(i8 %n) {
  %a = uitofp nsz nneg i8 %n to float
  %b = uitofp nneg nsz i8 %n to float
;                  ^^^ error[expected-token]: fast-math flags come before `nneg`
  ret float %a
}
!0 = !DISubprogram(name: "untyped", spFlags: 0)
;    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[node-field]: `!DISubprogram` needs a `type:`
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""), dialect: 0)
;                                                                                                       ^ error[number-out-of-range]: 0 is no dialect: leave the field out
