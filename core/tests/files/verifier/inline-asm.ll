; dialect: 22
@data = global i32 0

define void @sound() {
  %r = call { i32, i32 } asm "", "=&r,={ax},=*m,0,r|m,^Yz,@3ccz,~{memory}"(ptr elementtype(i32) @data, i32 0, i32 0, i32 0, i32 0)
  ret void
}

define void @unclosed() {
  call void asm "", "~{memory"()
;           ^^^ error[asm-constraint]
  ret void
}

define void @bare_clobber() {
  call void asm "", "~memory"()
;           ^^^ error[asm-constraint]
  ret void
}

define void @trailing_comma() {
  call void asm "", "r,"(i32 0)
;           ^^^ error[asm-constraint]
  ret void
}

define void @early_input() {
  call void asm "", "&r"(i32 0)
;           ^^^ error[asm-constraint]
  ret void
}

define void @tied_to_nothing() {
  call void asm "", "0"(i32 0)
;           ^^^ error[asm-constraint]
  ret void
}

define void @tied_twice() {
  %r = call i32 asm "", "=r,0,0"(i32 0, i32 0)
;               ^^^ error[asm-constraint]
  ret void
}

define void @tied_alternatives() {
  %r = call i32 asm "", "=r|r,0|r,r|0"(i32 0, i32 0)
  ret void
}

define void @late_output() {
  %r = call i32 asm "", "r,=r"(i32 0)
;               ^^^ error[asm-constraint]
  ret void
}

define void @late_input() {
  call void asm "", "~{cc},r"(i32 0)
;           ^^^ error[asm-constraint]
  ret void
}

define void @no_output() {
  %r = call i32 asm "", ""()
;               ^^^ error[asm-operands]
  ret void
}

define void @dropped_output() {
  call void asm "", "=r"()
  ret void
}

define void @wrapped_output() {
  %r = call { i32 } asm "", "=r"()
;                   ^^^ error[asm-operands]
  ret void
}

define void @two_outputs() {
  %r = call i32 asm "", "=r,=r"()
;               ^^^ error[asm-operands]
  ret void
}

define void @missing_input() {
  call void asm "", "r,r"(i32 0)
;           ^^^ error[asm-operands]
  ret void
}

define void @variadic() {
  call void (...) asm "", ""()
;                 ^^^ error[asm-operands]
  ret void
}

define void @untyped_memory() {
  call void asm "", "*m"(ptr @data)
;                            ^^^^^ error[asm-operands]
  ret void
}

define void @integer_memory() {
  call void asm "", "*m"(i32 0)
;                            ^ error[asm-operands]
  ret void
}

define void @typed_register() {
  call void asm "", "r"(ptr elementtype(i32) @data)
;                                            ^^^^^ error[asm-operands]
  ret void
}

define void @label_in_call() {
  call void asm "", "!i"()
;           ^^^ error[asm-operands]
  ret void
}

define void @missing_label() {
  callbr void asm "", ""() to label %done [label %jumped]
;             ^^^ error[asm-operands]
jumped:
  br label %done
done:
  ret void
}

define void @unwinding_jump() {
  callbr void asm unwind "", ""() to label %done []
;                 ^^^^^^ error[asm-operands]
done:
  ret void
}

define void @old_jump() {
  callbr void asm "", "X"(ptr blockaddress(@old_jump, %jumped)) to label %done [label %jumped]
;             ^^^ error[asm-operands]
jumped:
  br label %done
done:
  ret void
}
