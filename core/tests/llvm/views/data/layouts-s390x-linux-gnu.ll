; ModuleID = 'layouts.c'
source_filename = "layouts.c"
target datalayout = "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"
target triple = "s390x-unknown-linux-gnu"

%struct.integers = type { i8, i64, i16, i32 }
%struct.floats = type { i8, fp128, float, double }
%struct.packed = type <{ i8, double, i16, ptr }>
%struct.nested = type { i8, [3 x %struct.integers], %struct.packed, ptr }
%struct.vectors = type { i16, <2 x float>, [5 x i8], { double, double } }

@integers_layout = dso_local constant [6 x i32] [i32 24, i32 8, i32 0, i32 8, i32 16, i32 20], align 4
@floats_layout = dso_local constant [6 x i32] [i32 40, i32 8, i32 0, i32 8, i32 24, i32 32], align 4
@packed_layout = dso_local constant [6 x i32] [i32 19, i32 1, i32 0, i32 1, i32 9, i32 11], align 4
@nested_layout = dso_local constant [6 x i32] [i32 112, i32 8, i32 0, i32 8, i32 80, i32 104], align 4
@vectors_layout = dso_local constant [6 x i32] [i32 40, i32 8, i32 0, i32 8, i32 16, i32 24], align 4
@integers = dso_local global %struct.integers zeroinitializer, align 8
@floats = dso_local global %struct.floats zeroinitializer, align 8
@packed = dso_local global %struct.packed zeroinitializer, align 2
@nested = dso_local global %struct.nested zeroinitializer, align 8
@vectors = dso_local global %struct.vectors zeroinitializer, align 8

!llvm.module.flags = !{!0, !1, !2, !3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"frame-pointer", i32 2}
