; dialect: 22
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.anchor()
declare token @llvm.experimental.convergence.loop()
declare void @together() convergent
declare void @alone()

define void @sound(i1 %c) convergent {
  %outer = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @together() [ "convergencectrl"(token %inner) ]
  br i1 %c, label %loop, label %end
end:
  call void @together() [ "convergencectrl"(token %outer) ]
  ret void
}

define void @entry_in_plain_function() {
  %t = call token @llvm.experimental.convergence.entry()
;                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-convergence]: `convergence.entry` needs a function that is `convergent`
  ret void
}

define void @late_entry() convergent {
  br label %next
next:
  %t = call token @llvm.experimental.convergence.entry()
;                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-convergence]: `convergence.entry` must be in the entry block
  ret void
}

define void @second_entry() convergent {
  %a = call token @llvm.experimental.convergence.anchor()
  %t = call token @llvm.experimental.convergence.entry()
;                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-convergence]: this must be the first convergent call of its block
  ret void
}

define void @loop_without_token() {
  %t = call token @llvm.experimental.convergence.loop()
;                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-convergence]: `convergence.loop` needs the token of what encloses the loop
  ret void
}

define void @anchor_with_token() {
  %a = call token @llvm.experimental.convergence.anchor()
  %b = call token @llvm.experimental.convergence.anchor() [ "convergencectrl"(token %a) ]
;                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-convergence]: this intrinsic starts afresh, so it takes no token
  ret void
}

define void @foreign_token() {
  call void @together() [ "convergencectrl"(token none) ]
;           ^^^^^^^^^ error[invalid-convergence]: the token of `"convergencectrl"` must come from an `llvm.experimental.convergence` intrinsic
  ret void
}

define void @two_tokens() {
  %a = call token @llvm.experimental.convergence.anchor()
  call void @together() [ "convergencectrl"(token %a, token %a) ]
;           ^^^^^^^^^ error[invalid-convergence]: a call has at most one `"convergencectrl"` bundle, which holds exactly one token
  ret void
}

define void @token_on_plain_call() {
  %a = call token @llvm.experimental.convergence.anchor()
  call void @alone() [ "convergencectrl"(token %a) ]
  ret void
}

define void @mixed() {
  %a = call token @llvm.experimental.convergence.anchor()
  call void @together()
;           ^^^^^^^^^ error[invalid-convergence]: this convergent call has no token, in a function that uses convergence control
;| at `@llvm.experimental.convergence.anchor`: this call is controlled
  ret void
}

define void @overlapping() {
  %a = call token @llvm.experimental.convergence.anchor()
  %b = call token @llvm.experimental.convergence.anchor()
  call void @together() [ "convergencectrl"(token %a) ]
  call void @together() [ "convergencectrl"(token %b) ]
;                                                 ^^ error[convergence-region]: `%b` cannot be used here: its region was closed by the use of an older token
;| at `%b = call token @llvm.experimental.convergence.anchor()`: defined here
  ret void
}

define void @used_in_loop(i1 %c) {
  %a = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  call void @together() [ "convergencectrl"(token %a) ]
;                                                 ^^ error[convergence-region]: `%a` cannot be used here: it comes from outside the loop, so only `convergence.loop` can take it
;| at `%a = call token @llvm.experimental.convergence.anchor()`: defined here
  br i1 %c, label %loop, label %end
end:
  ret void
}

define void @heart_below_header(i1 %c) {
  %a = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  br label %body
body:
  %h = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
;                                                                                 ^^ error[convergence-region]: `%a` cannot be used here: `convergence.loop` must be in the only entry of the outermost loop that the token is outside of
;| at `%a = call token @llvm.experimental.convergence.anchor()`: defined here
  br i1 %c, label %loop, label %end
end:
  ret void
}

define void @irreducible(i1 %c) {
  %a = call token @llvm.experimental.convergence.anchor()
  br i1 %c, label %left, label %right
left:
  br label %right
right:
  %h = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
;                                                                                 ^^ error[convergence-region]: `%a` cannot be used here: `convergence.loop` must be in the only entry of the outermost loop that the token is outside of
;| at `%a = call token @llvm.experimental.convergence.anchor()`: defined here
  br i1 %c, label %left, label %end
end:
  ret void
}
