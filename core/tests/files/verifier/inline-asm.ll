; dialect: 22
@data = global i32 0

define void @sound() {
  %r = call { i32, i32 } asm "", "=&r,={ax},=*m,0,r|m,^Yz,@3ccz,~{memory}"(ptr elementtype(i32) @data, i32 0, i32 0, i32 0, i32 0)
  ret void
}

define void @unclosed() {
  call void asm "", "~{memory"()
;           ^^^ error[asm-constraint]: the constraint `~{memory` has a `{` that is never closed
  ret void
}

define void @bare_clobber() {
  call void asm "", "~memory"()
;           ^^^ error[asm-constraint]: the constraint `~memory` must name what it clobbers in braces, as in `~{memory}`
  ret void
}

define void @trailing_comma() {
  call void asm "", "r,"(i32 0)
;           ^^^ error[asm-constraint]: the list of constraints has an empty entry
  ret void
}

define void @early_input() {
  call void asm "", "&r"(i32 0)
;           ^^^ error[asm-constraint]: the constraint `&r` has a misplaced modifier: `*` comes first, and `&` is for outputs
  ret void
}

define void @tied_to_nothing() {
  call void asm "", "0"(i32 0)
;           ^^^ error[asm-constraint]: the constraint `0` has a number, so it must be an input, and the number that of an output
  ret void
}

define void @tied_twice() {
  %r = call i32 asm "", "=r,0,0"(i32 0, i32 0)
;               ^^^ error[asm-constraint]: the constraint `0` shares an output that another input already shares
  ret void
}

define void @tied_alternatives() {
  %r = call i32 asm "", "=r|r,0|r,r|0"(i32 0, i32 0)
  ret void
}

define void @late_output() {
  %r = call i32 asm "", "r,=r"(i32 0)
;               ^^^ error[asm-constraint]: the constraint `=r` is an output, and outputs come first
  ret void
}

define void @late_input() {
  call void asm "", "~{cc},r"(i32 0)
;           ^^^ error[asm-constraint]: the constraint `r` follows a clobber, and clobbers come last
  ret void
}

define void @no_output() {
  %r = call i32 asm "", ""()
;               ^^^ error[asm-operands]: the constraints have 0 direct outputs, so the assembly must return `void`, not `i32`
  ret void
}

define void @dropped_output() {
  call void asm "", "=r"()
  ret void
}

define void @wrapped_output() {
  %r = call { i32 } asm "", "=r"()
;                   ^^^ error[asm-operands]: the constraints have 1 direct output, so the assembly must return a single value, not `{ i32 }`
  ret void
}

define void @two_outputs() {
  %r = call i32 asm "", "=r,=r"()
;               ^^^ error[asm-operands]: the constraints have 2 direct outputs, so the assembly must return a struct of 2 fields, not `i32`
  ret void
}

define void @missing_input() {
  call void asm "", "r,r"(i32 0)
;           ^^^ error[asm-operands]: the constraints call for 2 arguments, but the call has 1
  ret void
}

define void @variadic() {
  call void (...) asm "", ""()
;                 ^^^ error[asm-operands]: inline assembly cannot take `...`
  ret void
}

define void @untyped_memory() {
  call void asm "", "*m"(ptr @data)
;                            ^^^^^ error[asm-operands]: the argument of an indirect constraint must say what it points to, with `elementtype(…)`
  ret void
}

define void @integer_memory() {
  call void asm "", "*m"(i32 0)
;                            ^ error[asm-operands]: the argument of an indirect constraint must be a pointer
  ret void
}

define void @typed_register() {
  call void asm "", "r"(ptr elementtype(i32) @data)
;                                            ^^^^^ error[asm-operands]: `elementtype` is for the argument of an indirect constraint, such as `*m`
  ret void
}

define void @label_in_call() {
  call void asm "", "!i"()
;           ^^^ error[asm-operands]: only `callbr` can jump to the label of a `!` constraint
  ret void
}

define void @missing_label() {
  callbr void asm "", ""() to label %done [label %jumped]
;             ^^^ error[asm-operands]: this `callbr` can jump to 1 block, but its assembly has 0 label constraints
jumped:
  br label %done
done:
  ret void
}

define void @unwinding_jump() {
  callbr void asm unwind "", ""() to label %done []
;                 ^^^^^^ error[asm-operands]: the assembly of a `callbr` cannot `unwind`
done:
  ret void
}

define void @old_jump() {
  callbr void asm "", "X"(ptr blockaddress(@old_jump, %jumped)) to label %done [label %jumped]
;             ^^^ error[asm-operands]: this `callbr` can jump to 1 block, but its assembly has 0 label constraints
jumped:
  br label %done
done:
  ret void
}
