; This is valid, and it is wrong. It means to print factorials until one no longer fits, but `nsw` promises that they
; all do. Run it to see where the poison is made, and where it does harm.

@format = private constant [10 x i8] c"%d! = %d\0A\00"

declare i32 @printf(ptr, ...)

define i1 @has_wrapped(i32 %product, i32 %factor, i32 %before) {
  %restored = sdiv i32 %product, %factor
  %differs = icmp ne i32 %restored, %before
  ret i1 %differs
}

define i32 @main() {
entry:
  br label %multiply

multiply:
  %n = phi i32 [ 1, %entry ], [ %following, %print ]
  %before = phi i32 [ 1, %entry ], [ %product, %print ]
  %product = mul nsw i32 %before, %n
  %wrapped = call i1 @has_wrapped(i32 %product, i32 %n, i32 %before)
  br i1 %wrapped, label %done, label %print

print:
  %printed = call i32 (ptr, ...) @printf(ptr @format, i32 %n, i32 %product)
  %following = add nsw i32 %n, 1
  br label %multiply

done:
  ret i32 0
}
