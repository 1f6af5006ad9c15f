; dialect: 22
declare void @throws()

define void @sound() personality ptr null {
  invoke void @throws() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %outer
handler:
  %catch = catchpad within %switch []
  invoke void @throws() [ "funclet"(token %catch) ] to label %caught unwind label %inner
inner:
  %nested = cleanuppad within %catch []
  cleanupret from %nested unwind label %outer
caught:
  catchret from %catch to label %done
outer:
  %last = cleanuppad within none []
  cleanupret from %last unwind to caller
done:
  ret void
}

define void @catchret_from_cleanup() personality ptr null {
  ret void
pad:
  %p = cleanuppad within none []
  catchret from %p to label %done
;               ^^ error[invalid-pad-operand]
done:
  ret void
}

define void @catch_in_cleanup() personality ptr null {
  ret void
pad:
  %p = cleanuppad within none []
  unreachable
handler:
  %c = catchpad within %p []
;                      ^^ error[invalid-pad-operand]
  ret void
}

define void @within_itself() personality ptr null {
  ret void
pad:
  %p = cleanuppad within %p []
;                        ^^ error[invalid-pad-operand]
  ret void
}

define void @handler_without_pad() personality ptr null {
  ret void
dispatch:
  %s = catchswitch within none [label %done] unwind to caller
;                                     ^^^^^ error[invalid-unwind-edge]
done:
  ret void
}

define void @unwinds_to_landingpad() personality ptr null {
  ret void
pad:
  %p = cleanuppad within none []
  cleanupret from %p unwind label %failed
;                                 ^^^^^^^ error[invalid-unwind-edge]
failed:
  %e = landingpad i32 cleanup
  ret void
}

define void @handles_itself() personality ptr null {
  ret void
pad:
  %p = cleanuppad within none []
  cleanupret from %p unwind label %pad
;                                 ^^^^ error[funclet-unwind]
done:
  ret void
}

define void @enters_two() personality ptr null {
  ret void
start:
  invoke void @throws() to label %done unwind label %inner
;                                                   ^^^^^^ error[funclet-unwind]
outer:
  %o = cleanuppad within none []
  unreachable
inner:
  %i = cleanuppad within %o []
  unreachable
done:
  ret void
}

define void @stays_inside() personality ptr null {
  ret void
outer:
  %o = cleanuppad within none []
  cleanupret from %o unwind label %inner
;                                 ^^^^^^ error[funclet-unwind]
inner:
  %i = cleanuppad within %o []
  ret void
}

define void @two_ways_out() personality ptr null {
  ret void
pad:
  %p = cleanuppad within none []
  invoke void @throws() [ "funclet"(token %p) ] to label %rest unwind label %other
rest:
  cleanupret from %p unwind to caller
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[funclet-unwind]
other:
  %q = cleanuppad within none []
  ret void
}

define void @leaves_catch_elsewhere() personality ptr null {
  ret void
dispatch:
  %s = catchswitch within none [label %handler] unwind to caller
handler:
  %c = catchpad within %s []
  invoke void @throws() [ "funclet"(token %c) ] to label %done unwind label %other
;                                                                           ^^^^^^ error[funclet-unwind]
other:
  %q = cleanuppad within none []
  unreachable
done:
  ret void
}

define void @handle_each_other() personality ptr null {
  ret void
left:
  %l = cleanuppad within none []
  cleanupret from %l unwind label %right
right:
  %r = cleanuppad within none []
  cleanupret from %r unwind label %left
;                                 ^^^^^ error[funclet-unwind]
done:
  ret void
}

define void @freezes_pad() personality ptr null {
  ret void
pad:
  %p = cleanuppad within none []
  %t = freeze token %p
;                   ^^ error[invalid-pad-operand]
  ret void
}
