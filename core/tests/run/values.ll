; Operations on values, and the arguments of an entry.
%Pair = type { i8, [2 x i16] }
@table = global [3 x i32] [i32 10, i32 20, i32 30]

; run sum | 100 | i8 27
; = i8 127
; run sum | 100 | 28
; = i8 poison
; run sum | 1
; = refused: `@sum` has the type `i8 (i8, i8)`, but is given 1 argument
; run sum | 1 | double 2.0
; = refused: `double 2.0` cannot be `%b`: the parameter has the type `i8`
; run summ
; = refused: the module does not define a function `@summ`; did you mean `@sum`?
define i8 @sum(i8 %a, i8 %b) {
  %r = add nsw i8 %a, %b
  ret i8 %r
}

; run wide | -3
; = i200 -885443715538058477568
define i200 @wide(i200 %a) {
  %moved = shl i200 %a, 130
  %r = sdiv i200 %moved, 4611686018427387904
  ret i200 %r
}

; run floats | 2.0
; = { half, bfloat, x86_fp80, fp128, ppc_fp128 } { half 0xH3955, bfloat 0xR3F2B, x86_fp80 0xK3FFFB504F333F9DE6484, fp128 0xL55555555555555553FFE555555555555, ppc_fp128 0xM40100000000000000000000000000000 }
define { half, bfloat, x86_fp80, fp128, ppc_fp128 } @floats(double %x) {
  %h = fptrunc double %x to half
  %h3 = fdiv half %h, 3.0
  %b = fptrunc double %x to bfloat
  %b3 = fdiv bfloat %b, 3.0
  %e = fpext double %x to x86_fp80
  %root = call x86_fp80 @llvm.sqrt.f80(x86_fp80 %e)
  %q = fpext double %x to fp128
  %three = sitofp i32 3 to fp128
  %q3 = fdiv fp128 %q, %three
  %p = fpext double %x to ppc_fp128
  %p2 = fmul ppc_fp128 %p, %p
  %r0 = insertvalue { half, bfloat, x86_fp80, fp128, ppc_fp128 } poison, half %h3, 0
  %r1 = insertvalue { half, bfloat, x86_fp80, fp128, ppc_fp128 } %r0, bfloat %b3, 1
  %r2 = insertvalue { half, bfloat, x86_fp80, fp128, ppc_fp128 } %r1, x86_fp80 %root, 2
  %r3 = insertvalue { half, bfloat, x86_fp80, fp128, ppc_fp128 } %r2, fp128 %q3, 3
  %r4 = insertvalue { half, bfloat, x86_fp80, fp128, ppc_fp128 } %r3, ppc_fp128 %p2, 4
  ret { half, bfloat, x86_fp80, fp128, ppc_fp128 } %r4
}

; run narrow | -128.5
; = i8 -128
; run narrow | 128.0
; = i8 poison
define i8 @narrow(float %x) {
  %r = fptosi float %x to i8
  ret i8 %r
}

; run lanes | <i8 1, i8 2, i8 poison, i8 4>
; = <2 x i16> <i16 258, i16 poison>
define <2 x i16> @lanes(<4 x i8> %v) {
  %turned = shufflevector <4 x i8> %v, <4 x i8> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %r = bitcast <4 x i8> %turned to <2 x i16>
  ret <2 x i16> %r
}

; run packed | <i1 true, i1 false, i1 true, i1 true>
; = i4 -3
define i4 @packed(<4 x i1> %v) {
  %slot = alloca <4 x i1>
  store <4 x i1> %v, ptr %slot
  %r = load i4, ptr %slot
  ret i4 %r
}

; run field | { i8 1, [2 x i16] [i16 2, i16 3] }
; = i16 3
; run field | %Pair zeroinitializer
; = i16 0
define i16 @field(%Pair %pair) {
  %r = extractvalue %Pair %pair, 1, 1
  ret i16 %r
}

; run second | @table
; = i32 20
; run second | getelementptr (i32, ptr @table, i64 1)
; = i32 30
; run second | [2 x i32] [i32 7, i32 8]
; = i32 8
; run second | c"abcd\01\00\00\00"
; = i32 1
; run second | @missing
; = refused: `@missing` cannot be `%list`: the module has no `@missing`
define i32 @second(ptr %list) {
  %at = getelementptr i32, ptr %list, i64 1
  %r = load i32, ptr %at
  ret i32 %r
}

; run bits | 11
; = <6 x i8> <i8 23, i8 -48, i8 4, i8 -128, i8 1, i8 -9>
define <6 x i8> @bits(i8 %n) {
  %a = call i8 @llvm.fshl.i8(i8 %n, i8 -128, i8 9)
  %b = call i8 @llvm.bitreverse.i8(i8 %n)
  %c = call i8 @llvm.ctlz.i8(i8 %n, i1 true)
  %d = call i8 @llvm.ssub.sat.i8(i8 -120, i8 %n)
  %pair = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 %n, i8 24)
  %wraps = extractvalue { i8, i1 } %pair, 1
  %e = zext i1 %wraps to i8
  %f = call i8 @llvm.vector.reduce.smin.v3i8(<3 x i8> <i8 3, i8 -9, i8 5>)
  %r0 = insertelement <6 x i8> poison, i8 %a, i32 0
  %r1 = insertelement <6 x i8> %r0, i8 %b, i32 1
  %r2 = insertelement <6 x i8> %r1, i8 %c, i32 2
  %r3 = insertelement <6 x i8> %r2, i8 %d, i32 3
  %r4 = insertelement <6 x i8> %r3, i8 %e, i32 4
  %r5 = insertelement <6 x i8> %r4, i8 %f, i32 5
  ret <6 x i8> %r5
}

; run atomics
; = i32 37
define i32 @atomics() {
  %old = atomicrmw umax ptr @table, i32 12 seq_cst
  %missed = cmpxchg ptr @table, i32 %old, i32 1 seq_cst seq_cst
  %hit = cmpxchg ptr @table, i32 12, i32 40 seq_cst seq_cst
  %before = atomicrmw sub ptr @table, i32 3 seq_cst
  %r = load i32, ptr @table
  ret i32 %r
}

; run half_set
; = i8 0xf (undef: 0xf0)
define i8 @half_set() {
  %slot = alloca i8
  %old = load i8, ptr %slot
  %r = or i8 %old, 15
  ret i8 %r
}

; Deeper than the limit on calls.
; run count | 1000
; = i32 7
define i32 @count(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %more
more:
  %less = sub i32 %n, 1
  %r = musttail call i32 @count(i32 %less)
  ret i32 %r
end:
  ret i32 7
}

; run jump
; = i32 2
define i32 @jump() {
  indirectbr ptr blockaddress(@jump, %second), [label %first, label %second]
first:
  ret i32 1
second:
  ret i32 2
}
