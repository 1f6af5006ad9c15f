define void @falls_through(ptr %p) {
entry:
  store i32 0, ptr %p
; ^^^^^^^^^^^^^^^^^^^ error[missing-terminator]
exit:
  ret void
}

define void @after_return(ptr %p) {
  ret void
  store i32 0, ptr %p
; ^^^^^^^^^^^^^^^^^^^ error[missing-terminator]
}

define void @empty() {
;                    ^ error[missing-terminator]
}

define void @value_as_block(i32 %n) {
  br label %n
;          ^^ error[type-mismatch]
}
