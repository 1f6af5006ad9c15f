; A misspelt opcode hides nothing else in its function.
define i32 @count(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ %next, %body ]
;      ^^^ error[phi-edges]: this `phi` has no value for the edge from `%entry`
;| at `br label %head`: this edge has no entry
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %next = ad i32 %i, 1
;         ^^ error[unknown-keyword]: `ad` is not an instruction; did you mean `add` or `and`?
  br label %head
done:
  ret i32 %next
}

declare i32 @may_throw()

; What may have been a branch, a `phi` or a pad gives no second error.
define i32 @shapes(i1 %c) personality ptr null {
entry:
  %r = invok i32 @may_throw() to label %ok unwind label %pad
;      ^^^^^ error[unknown-keyword]: `invok` is not an instruction; did you mean `invoke`?
ok:
  ret i32 %r
pad:
  %e = landingpad i8 cleanup
  return i32 0
; ^^^^^^ error[unknown-keyword]: `return` is not an instruction; did you mean `ret`?
}

define i32 @unknown_pad() personality ptr null {
entry:
  %r = invoke i32 @may_throw() to label %ok unwind label %pad
ok:
  %a = merge i32 [ %r, %entry ]
;      ^^^^^ error[expected-token]: expected an instruction, found `merge`
  %b = phi i32 [ %r, %entry ]
  ret i32 %b
pad:
  %e = handler i8 cleanup
;      ^^^^^^^ error[expected-token]: expected an instruction, found `handler`
  resume i8 %e
}

define float @guesses(i32 %n, float %f) {
  %a = div i32 %n, 2
;      ^^^ error[unknown-keyword]: `div` is not an instruction; did you mean `udiv` or `sdiv`?
  %b = fdd float %f, 1.0
;      ^^^ error[unknown-keyword]: `fdd` is not an instruction; did you mean `fadd`?
  %c = ADD i32 %n, 1
;      ^^^ error[unknown-keyword]: `ADD` is not an instruction; did you mean `add`?
  %d = nand i32 %n, 1
;      ^^^^ error[expected-token]: expected an instruction, found `nand`
  %e = mul i32 %n 3
;                 ^ error[expected-token]: expected `,`, found `3`
  ret float %b
}
