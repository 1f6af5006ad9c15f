; *** IR Dump After Early on f ***
define i8 @f() {
  ret i8 %lost
}
; *** IR Dump After Late on f ***
define i8 @f() {
  ret i8 0
}
