; *** IR Dump After Early on f ***
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[first-broken-dump]
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ note[pass-log]
define i8 @f() {
  ret i8 %lost
;        ^^^^^ error[undefined-local]
}
; *** IR Dump After Late on f ***
define i8 @f() {
  ret i8 0
}
