; Each mistake gives one error, and what follows is still read.
@lost = global i32
@kept = global ptr @lost
@text = constant [2 x i8] c"hi, align 1
@after = constant [2 x i8] c"ok"

define i32 @operands(i32 %n) {
  %a = mul i32 %n 3
  %b = add i32 %a,
  %c = shl i32 %b, 1
  %d = call i32 @operands(i32 %c
  %e = ad i32 %d, 1
  %f = 5
  %g = add nsw nsw i32 %e, %f
  %h = add exact i32 %g, 1
  switch i32 %h, label %done [
    i32 0 label %done
    i32 1, label %done
  ]
done:
  ret i32 %h
}

define void @header(i32 %n, int %m) {
  %unseen = add i32 %n, %m
  ret void
}

define void @unclosed() {
  call void @header(i32 1, i32 2)
  ret void

define void @typo(ptr nocaptur %p) {
  ret void
}

define void @old(ptr %p) {
  %v = load ptr %p
  retrun void
}

%x = add i32 1, 2
!0 = !{!"a", "b"}
!1 = !{!0, 7}
!named = !{!0, !1}
