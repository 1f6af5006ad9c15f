; A sieve that prints the primes below 50. Run it, or set a breakpoint and step through it.

@composite = global [50 x i1] zeroinitializer
@format = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define void @cross_out(i32 %prime) {
entry:
  br label %next

next:
  %last = phi i32 [ %prime, %entry ], [ %multiple, %mark ]
  %multiple = add nsw i32 %last, %prime
  %fits = icmp slt i32 %multiple, 50
  br i1 %fits, label %mark, label %done

mark:
  %flag = getelementptr inbounds [50 x i1], ptr @composite, i32 0, i32 %multiple
  store i1 true, ptr %flag
  br label %next

done:
  ret void
}

define i32 @main() {
entry:
  br label %test

test:
  %n = phi i32 [ 2, %entry ], [ %following, %advance ]
  %flag = getelementptr inbounds [50 x i1], ptr @composite, i32 0, i32 %n
  %crossed = load i1, ptr %flag
  br i1 %crossed, label %advance, label %found

found:
  %printed = call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  call void @cross_out(i32 %n)
  br label %advance

advance:
  %following = add nsw i32 %n, 1
  %more = icmp slt i32 %following, 50
  br i1 %more, label %test, label %done

done:
  ret i32 0
}
