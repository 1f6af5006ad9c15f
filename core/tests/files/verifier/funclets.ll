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
;               ^^ error[invalid-pad-operand]: a `catchret` must return from a `catchpad`, and `%p` is not one
;| at `%p = cleanuppad within none []`: it is defined here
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
;                      ^^ error[invalid-pad-operand]: a `catchpad` must be within a `catchswitch`, and `%p` is not one
;| at `%p = cleanuppad within none []`: it is defined here
  ret void
}

define void @within_itself() personality ptr null {
  ret void
pad:
  %p = cleanuppad within %p []
;                        ^^ error[invalid-pad-operand]: `%p` is within itself
  ret void
}

define void @handler_without_pad() personality ptr null {
  ret void
dispatch:
  %s = catchswitch within none [label %done] unwind to caller
;                                     ^^^^^ error[invalid-unwind-edge]: this `catchswitch` sends exceptions to `%done`, which must start with a `catchpad`
;| at `ret void`: it starts with `ret`
done:
  ret void
}

define void @unwinds_to_landingpad() personality ptr null {
  ret void
pad:
  %p = cleanuppad within none []
  cleanupret from %p unwind label %failed
;                                 ^^^^^^^ error[invalid-unwind-edge]: this `cleanupret` sends exceptions to `%failed`, which must start with a `catchswitch` or `cleanuppad`
;| at `%e = landingpad i32 cleanup`: it starts with `landingpad`
failed:
  %e = landingpad i32 cleanup
  ret void
}

define void @handles_itself() personality ptr null {
  ret void
pad:
  %p = cleanuppad within none []
  cleanupret from %p unwind label %pad
;                                 ^^^^ error[funclet-unwind]: `%p` cannot handle an exception that is raised inside it
;| at `%p = cleanuppad within none []`: the pad
done:
  ret void
}

define void @enters_two() personality ptr null {
  ret void
start:
  invoke void @throws() to label %done unwind label %inner
;                                                   ^^^^^^ error[funclet-unwind]: this edge would enter both `%o` and `%i`, but an exception enters one pad at a time
;| at `%i = cleanuppad within %o []`: the pad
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
;                                 ^^^^^^ error[funclet-unwind]: a `cleanupret` must leave its funclet, but `%i` is within it
;| at `%i = cleanuppad within %o []`: the pad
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
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[funclet-unwind]: exceptions leave `%p` for two places, the caller and `%q`
;| this unwinds to the caller
;| at `%other`: this unwinds to `%q`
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
;                                                                           ^^^^^^ error[funclet-unwind]: exceptions leave `%c` for two places, `%q` and the caller
;| this unwinds to `%q`
;| at `%s = catchswitch within none [label %handler] unwind to call`: this unwinds to the caller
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
;                                 ^^^^^ error[funclet-unwind]: `%r` unwinds to `%l`, from where exceptions come back to it
;| at `%l = cleanuppad within none []`: the other pad
done:
  ret void
}

define void @freezes_pad() personality ptr null {
  ret void
pad:
  %p = cleanuppad within none []
  %t = freeze token %p
;                   ^^ error[invalid-pad-operand]: `freeze` cannot use the token of a funclet
  ret void
}
