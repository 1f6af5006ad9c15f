source_filename = "twice.ll"

define i32 @twice(i32 %n) {
  %sum = add i32 %n, %n
  ret i32 %sum
}
