; dialect: 22
declare void @throws()
@kind = external global i8

define void @sound() personality ptr null {
  invoke void @throws() to label %done unwind label %failed
failed:
  %e = landingpad i32 catch ptr @kind filter [0 x ptr] zeroinitializer
  resume i32 %e
done:
  ret void
}

define void @no_personality() {
  invoke void @throws() to label %done unwind label %failed
failed:
  %e = landingpad i32 cleanup
;      ^^^^^^^^^^ error[missing-personality]: `landingpad` needs a personality function, but `@no_personality` has none
;| at `@no_personality`: add `personality ptr @…` before the `{`
  resume i32 %e
done:
  ret void
}

define void @no_pad() personality ptr null {
  invoke void @throws() to label %done unwind label %failed
;                                                   ^^^^^^^ error[invalid-unwind-edge]: this `invoke` sends exceptions to `%failed`, which must start with a `landingpad`, `catchswitch` or `cleanuppad`
;| at `unreachable`: it starts with `unreachable`
failed:
  unreachable
done:
  ret void
}

define void @late_pad() personality ptr null {
  invoke void @throws() to label %done unwind label %failed
failed:
  call void @throws()
  %e = landingpad i32 cleanup
;      ^^^^^^^^^^ error[misplaced-pad]: a `landingpad` must be the first instruction of its block, after any phis
;| at `call void @throws()`: this comes before it
  unreachable
done:
  ret void
}

define void @entry_pad() personality ptr null {
  %e = landingpad i32 cleanup
;      ^^^^^^^^^^ error[misplaced-pad]: a `landingpad` cannot be in the entry block, which no exception enters
  ret void
}

define void @branches_to_pad() personality ptr null {
  br label %failed
;          ^^^^^^^ error[invalid-unwind-edge]: `%failed` starts with a `landingpad`, so it can be entered only by unwinding
;| this edge leads there
;| at `landingpad`
failed:
  %e = landingpad i32 cleanup
  ret void
}

define void @returns_to_pad() personality ptr null {
  invoke void @throws() to label %failed unwind label %failed
;                                                     ^^^^^^^ error[invalid-unwind-edge]: `%failed` starts with a `landingpad`, so it can be entered only by unwinding
;| this edge leads there
;| at `landingpad`
failed:
  %e = landingpad i32 cleanup
  ret void
}

define void @no_clause() personality ptr null {
  ret void
failed:
  %e = landingpad i32
;      ^^^^^^^^^^ error[invalid-landingpad]: a `landingpad` needs `cleanup`, or a `catch` or `filter` clause
  ret void
}

define void @catches_integer() personality ptr null {
  ret void
failed:
  %e = landingpad i32 catch i32 1
;                               ^ error[operand-type]: `landingpad` needs a pointer here, but this constant is `i32`
  ret void
}

define void @empty_filter() personality ptr null {
  ret void
failed:
  %e = landingpad i32 filter [0 x ptr] []
;                                      ^^ error[invalid-landingpad]: an empty `filter` is written `zeroinitializer`
  ret void
}

define void @other_exception() personality ptr null {
  ret void
failed:
  %e = landingpad i32 cleanup
  resume i64 0
; ^^^^^^ error[invalid-landingpad]: the exception is `i64` here, but `i32` earlier in the function
;| at `%e = landingpad i32 cleanup`: this has `i32`
done:
  ret void
}
