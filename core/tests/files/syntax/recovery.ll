; Each mistake gives one error, and what follows is still read.
@lost = global i32
;              ^^^ error[expected-token]
@kept = global ptr @lost
@text = constant [2 x i8] c"hi, align 1
;                          ^ error[expected-token]
@after = constant [2 x i8] c"ok"

define i32 @operands(i32 %n) {
  %a = mul i32 %n 3
;                 ^ error[expected-token]
  %b = add i32 %a,
;                ^ error[expected-token]
  %c = shl i32 %b, 1
  %d = call i32 @operands(i32 %c
;                             ^^ error[expected-token]
  %e = ad i32 %d, 1
;      ^^ error[expected-token]
  %f = 5
;      ^ error[expected-token]
  %g = add nsw nsw i32 %e, %f
;              ^^^ error[expected-token]
  %h = add exact i32 %g, 1
;          ^^^^^ error[expected-token]
  switch i32 %h, label %done [
    i32 0 label %done
;         ^^^^^ error[expected-token]
    i32 1, label %done
  ]
done:
  ret i32 %h
}

define void @header(i32 %n, int %m) {
;                           ^^^ error[expected-token]
  %unseen = add i32 %n, %m
  ret void
}

define void @unclosed() {
  call void @header(i32 1, i32 2)
  ret void

define void @typo(ptr nocaptur %p) {
;<^^^^ error[expected-token]
;                     ^^^^^^^^ error[unknown-keyword]
  ret void
}

define void @old(ptr %p) {
  %v = load ptr %p
;               ^^ error[expected-token]
  retrun void
}

%x = add i32 1, 2
;    ^^^ error[expected-token]
!0 = !{!"a", "b"}
;            ^^^ error[expected-token]
!1 = !{!0, 7}
;          ^ error[expected-token]
!named = !{!0, !1}
