; dialect: 22
declare void @fails(ptr swifterror)
declare void @plain(ptr)
declare void @in_place(ptr inalloca(i32))
declare void @prepared(ptr preallocated(i32))

define void @sound(ptr swifterror %e) {
  store ptr null, ptr %e
  %v = load ptr, ptr %e
  call void @fails(ptr swifterror %e)
  ret void
}

define void @offset(ptr swifterror %e) {
  %q = getelementptr i8, ptr %e, i32 1
;                            ^^ error[invalid-swifterror]: `%e` is `swifterror`, so it can only be loaded from, stored to or passed on
;| at `ptr swifterror %e`: declared here
  ret void
}

define void @stored(ptr swifterror %e, ptr %p) {
  store ptr %e, ptr %p
;           ^^ error[invalid-swifterror]: `%e` is `swifterror`, so its address cannot be stored
;| at `ptr swifterror %e`: declared here
  ret void
}

define void @passed_plainly() {
  %e = alloca swifterror ptr
  call void @plain(ptr %e)
;                      ^^ error[invalid-swifterror]: `%e` is `swifterror`, so it must be passed as a `swifterror` argument
;| at `%e = alloca swifterror ptr`: declared here
  ret void
}

define void @integer_slot() {
  %e = alloca swifterror i32
;             ^^^^^^^^^^ error[invalid-swifterror]: a `swifterror` slot holds exactly one pointer
  ret void
}

define void @two_slots() {
  %e = alloca swifterror ptr, i32 2
;             ^^^^^^^^^^ error[invalid-swifterror]: a `swifterror` slot holds exactly one pointer
  ret void
}

define void @plain_slot() {
  %e = alloca ptr
  call void @fails(ptr swifterror %e)
;                                 ^^ error[invalid-swifterror]: `%e` is passed as `swifterror`, but is not a `swifterror` parameter or `alloca`
  ret void
}

define void @plain_parameter(ptr %e) {
  call void @fails(ptr %e)
;                      ^^ error[invalid-swifterror]: `%e` is passed as `swifterror`, but is not a `swifterror` parameter or `alloca`
  ret void
}

define void @unmarked() {
  %a = alloca i32
  call void @in_place(ptr inalloca(i32) %a)
;                                       ^^ error[argument-memory]: an `inalloca` argument must come from an `alloca inalloca`
;| at `alloca`: this one is not marked
  ret void
}

define void @marked() {
  %a = alloca inalloca i32
  call void @in_place(ptr inalloca(i32) %a)
  ret void
}

define void @unprepared(ptr %p) {
  call void @prepared(ptr preallocated(i32) %p)
;                                           ^^ error[argument-memory]: a `preallocated` argument needs a `"preallocated"` bundle on the call
  ret void
}
