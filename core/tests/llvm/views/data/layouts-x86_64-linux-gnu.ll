; ModuleID = 'layouts.c'
source_filename = "layouts.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.integers = type { i8, i64, i16, i32 }
%struct.floats = type { i8, x86_fp80, float, double }
%struct.packed = type <{ i8, double, i16, ptr }>
%struct.nested = type { i8, [3 x %struct.integers], %struct.packed, ptr }
%struct.vectors = type { i16, <2 x float>, [5 x i8], { double, double } }

@integers_layout = dso_local constant [6 x i32] [i32 24, i32 8, i32 0, i32 8, i32 16, i32 20], align 16
@floats_layout = dso_local constant [6 x i32] [i32 48, i32 16, i32 0, i32 16, i32 32, i32 40], align 16
@packed_layout = dso_local constant [6 x i32] [i32 19, i32 1, i32 0, i32 1, i32 9, i32 11], align 16
@nested_layout = dso_local constant [6 x i32] [i32 112, i32 8, i32 0, i32 8, i32 80, i32 104], align 16
@vectors_layout = dso_local constant [6 x i32] [i32 40, i32 8, i32 0, i32 8, i32 16, i32 24], align 16
@integers = dso_local global %struct.integers zeroinitializer, align 8
@floats = dso_local global %struct.floats zeroinitializer, align 16
@packed = dso_local global %struct.packed zeroinitializer, align 1
@nested = dso_local global %struct.nested zeroinitializer, align 8
@vectors = dso_local global %struct.vectors zeroinitializer, align 8

!llvm.module.flags = !{!0, !1, !2, !3, !4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
