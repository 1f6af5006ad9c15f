; *** IR Dump After Early on f ***
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[first-broken-dump]: the IR is broken after `Early`, and no earlier dump shows it sound
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ note[pass-log]: this is a pass log with 2 dumps, each checked alone
define i8 @f() {
  ret i8 %lost
;        ^^^^^ error[undefined-local]: this function has no value `%lost`
}
; *** IR Dump After Late on f ***
define i8 @f() {
  ret i8 0
}
