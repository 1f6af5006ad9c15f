define void @falls_through(ptr %p) {
entry:
  store i32 0, ptr %p
exit:
  ret void
}

define void @after_return(ptr %p) {
  ret void
  store i32 0, ptr %p
}

define void @empty() {
}

define void @value_as_block(i32 %n) {
  br label %n
}
