; Each mistake gives one error, and what follows is still read.
@lost = global i32
;              ^^^ error[expected-token]: expected an initial value after `i32`, found `@kept`
;| something is missing after this
;| at `@kept`: this comes next
@kept = global ptr @lost
@text = constant [2 x i8] c"hi, align 1
;                          ^ error[expected-token]: this string has no closing quote on its line
@after = constant [2 x i8] c"ok"

define i32 @operands(i32 %n) {
  %a = mul i32 %n 3
;                 ^ error[expected-token]: expected `,`, found `3`
  %b = add i32 %a,
;                ^ error[expected-token]: this instruction lacks an operand
;| expected a value after this
;| at `%c`: this starts the next instruction
  %c = shl i32 %b, 1
  %d = call i32 @operands(i32 %c
;                             ^^ error[expected-token]: expected `,` or `)` after `%c`, found `%e`
;| something is missing after this
;| at `%e`: this comes next
  %e = ad i32 %d, 1
;      ^^ error[unknown-keyword]: `ad` is not an instruction; did you mean `add` or `and`?
  %f = 5
;      ^ error[expected-token]: expected an instruction, found `5`
  %g = add nsw nsw i32 %e, %f
;              ^^^ error[expected-token]: `nsw` is given twice
  %h = add exact i32 %g, 1
;          ^^^^^ error[expected-token]: `add` cannot have `exact` here
  switch i32 %h, label %done [
    i32 0 label %done
;         ^^^^^ error[expected-token]: expected `,`, found `label`
    i32 1, label %done
  ]
done:
  ret i32 %h
}

define void @header(i32 %n, int %m) {
;                           ^^^ error[expected-token]: expected a type, found `int`
  %unseen = add i32 %n, %m
  ret void
}

define void @unclosed() {
  call void @header(i32 1, i32 2)
  ret void

define void @typo(ptr nocaptur %p) {
;<^^^^ error[expected-token]: expected `}`, found `define`
;| at `{`: this brace is never closed
;                     ^^^^^^^^ error[unknown-keyword]: `nocaptur` is not an attribute; did you mean `nocapture`?
  ret void
}

define void @old(ptr %p) {
  %v = load ptr %p
;               ^^ error[expected-token]: expected `,`, found `%p`
  retrun void
}

%x = add i32 1, 2
;    ^^^ error[expected-token]: expected a definition or declaration, found `add`
!0 = !{!"a", "b"}
;            ^^^ error[expected-token]: expected metadata, found `"b"`
!1 = !{!0, 7}
;          ^ error[expected-token]: expected metadata, found `7`
!named = !{!0, !1}
