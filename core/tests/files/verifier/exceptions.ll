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
;      ^^^^^^^^^^ error[missing-personality]
  resume i32 %e
done:
  ret void
}

define void @no_pad() personality ptr null {
  invoke void @throws() to label %done unwind label %failed
;                                                   ^^^^^^^ error[invalid-unwind-edge]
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
;      ^^^^^^^^^^ error[misplaced-pad]
  unreachable
done:
  ret void
}

define void @entry_pad() personality ptr null {
  %e = landingpad i32 cleanup
;      ^^^^^^^^^^ error[misplaced-pad]
  ret void
}

define void @branches_to_pad() personality ptr null {
  br label %failed
;          ^^^^^^^ error[invalid-unwind-edge]
failed:
  %e = landingpad i32 cleanup
  ret void
}

define void @returns_to_pad() personality ptr null {
  invoke void @throws() to label %failed unwind label %failed
;                                                     ^^^^^^^ error[invalid-unwind-edge]
failed:
  %e = landingpad i32 cleanup
  ret void
}

define void @no_clause() personality ptr null {
  ret void
failed:
  %e = landingpad i32
;      ^^^^^^^^^^ error[invalid-landingpad]
  ret void
}

define void @catches_integer() personality ptr null {
  ret void
failed:
  %e = landingpad i32 catch i32 1
;                               ^ error[operand-type]
  ret void
}

define void @empty_filter() personality ptr null {
  ret void
failed:
  %e = landingpad i32 filter [0 x ptr] []
;                                      ^^ error[invalid-landingpad]
  ret void
}

define void @other_exception() personality ptr null {
  ret void
failed:
  %e = landingpad i32 cleanup
  resume i64 0
; ^^^^^^ error[invalid-landingpad]
done:
  ret void
}
