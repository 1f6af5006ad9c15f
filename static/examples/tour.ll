; Welcome to irlens. This module is checked as you type.
; Hover over anything, or click a constant to see its bits.
; Then break it: in the last block, return %next, not %sum.

target triple = "x86_64-unknown-linux-gnu"

%Circle = type { i8, double, ptr }

@name = private constant [12 x i8] c"unit circle\00"
@unit = constant %Circle { i8 1, double 1.0, ptr @name }
@pi = constant double 0x400921FB54442D18
@primes = constant [5 x i16] [i16 2, i16 3, i16 5, i16 7, i16 11]
@mask = constant i128 -18446744073709551616

define double @total_area(ptr %circles, i64 %count) {
entry:
  %empty = icmp eq i64 %count, 0
  br i1 %empty, label %done, label %loop, !prof !1

loop:
  %i = phi i64 [ 0, %entry ], [ %step, %loop ]
  %so_far = phi double [ 0.0, %entry ], [ %next, %loop ]
  %field = getelementptr %Circle, ptr %circles, i64 %i, i32 1
  %r = load double, ptr %field, align 8
  %square = fmul double %r, %r
  %pi = load double, ptr @pi, align 8
  %area = fmul double %square, %pi
  %next = fadd double %so_far, %area
  %step = add nuw i64 %i, 1
  %more = icmp ult i64 %step, %count
  br i1 %more, label %loop, label %done, !llvm.loop !2

done:
  %sum = phi double [ 0.0, %entry ], [ %next, %loop ]
  ret double %sum
}

!llvm.module.flags = !{!0}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{!"branch_weights", i32 1, i32 99}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.count", i32 4}
