define void @falls_through(ptr %p) {
entry:
  store i32 0, ptr %p
; ^^^^^^^^^^^^^^^^^^^ error[missing-terminator]: the block `%entry` has no terminator
;| expected `br`, `ret` or another terminator after this
;| at `exit:`: control does not fall through to here
exit:
  ret void
}

define void @after_return(ptr %p) {
  ret void
  store i32 0, ptr %p
; ^^^^^^^^^^^^^^^^^^^ error[missing-terminator]: this follows `ret`, so it starts a new block, which has no terminator
;| this can never run
;| at `ret void`: the block before it ends here
;| at `}`: the function ends here
}

define void @empty() {
;                    ^ error[missing-terminator]: this function has no blocks, and needs at least a `ret`
;| at `}`: the body ends here
}

define void @value_as_block(i32 %n) {
  br label %n
;          ^^ error[type-mismatch]: `%n` is a value of type `i32`, not a block
;| expected `label`
;| at `i32 %n`: defined as `i32` here
}
