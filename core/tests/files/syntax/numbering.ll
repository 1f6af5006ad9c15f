@1 = global i8 0
@0 = global i8 0
;< error[number-out-of-order]: `@0` is out of order: the next free number is `@2`

define i32 @entry_takes_a_number(i32 %0) {
  %1 = add i32 %0, 1
; ^^ error[number-out-of-order]: `%1` is taken by the entry block, which has no label; the next free number is `%2`
;| at `%1`: that block starts here
  %2 = add i32 %1, 1
  ret i32 %2
}

define i32 @gaps_are_fine(i32 %3) {
  %7 = add i32 %3, 1
  br label %9
9:
  ret i32 %7
}

define i32 @backwards(i32 %n) {
entry:
  %5 = add i32 %n, 1
  %4 = add i32 %5, 1
; ^^ error[number-out-of-order]: `%4` is out of order; the next free number is `%6`
  ret i32 %4
}
