; dialect: 23
target datalayout = "e-ve-pz1:32:32"
module asm(target_cpu: "k8", target_features: "+sse2") "nop" "ret"
module asm(colour: "red") "nop"
;          ^^^^^^^ error[expected-token]
@raw = global { b1, [2 x b8], <2 x b16> } { b1 -1, [2 x b8] c"ok", <2 x b16> splat (b16 7) }
@flag = global b1 true
;                 ^^^^ error[constant-mismatch]
@none = external global b0
;                       ^^ error[invalid-type]
declare void @modes(ptr dead_on_return(8)) denormal_fpenv(dynamic|ieee, float: preservesign) align 4 prefalign(2)
declare void @odd() prefalign(3)
;                             ^ error[invalid-alignment]
declare void @order() memory(target_mem0: read, target_mem: none)
;                                               ^^^^^^^^^^^^^^^^ error[attribute-argument]
declare void @mode() denormal_fpenv(flush)
;                                   ^^^^^ error[expected-token]
declare void @mark(target("amdgpu.stridemark", 1, 2))
;                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-type]
;                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-only-type]
define float @convert(i8 %n) {
  %a = uitofp nsz nneg i8 %n to float
  %b = uitofp nneg nsz i8 %n to float
;                  ^^^ error[expected-token]
  ret float %a
}
!0 = !DISubprogram(name: "untyped", spFlags: 0)
;    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[node-field]
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""), dialect: 0)
;                                                                                                       ^ error[number-out-of-range]
