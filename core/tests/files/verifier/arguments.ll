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
;                            ^^ error[invalid-swifterror]
  ret void
}

define void @stored(ptr swifterror %e, ptr %p) {
  store ptr %e, ptr %p
;           ^^ error[invalid-swifterror]
  ret void
}

define void @passed_plainly() {
  %e = alloca swifterror ptr
  call void @plain(ptr %e)
;                      ^^ error[invalid-swifterror]
  ret void
}

define void @integer_slot() {
  %e = alloca swifterror i32
;             ^^^^^^^^^^ error[invalid-swifterror]
  ret void
}

define void @two_slots() {
  %e = alloca swifterror ptr, i32 2
;             ^^^^^^^^^^ error[invalid-swifterror]
  ret void
}

define void @plain_slot() {
  %e = alloca ptr
  call void @fails(ptr swifterror %e)
;                                 ^^ error[invalid-swifterror]
  ret void
}

define void @plain_parameter(ptr %e) {
  call void @fails(ptr %e)
;                      ^^ error[invalid-swifterror]
  ret void
}

define void @unmarked() {
  %a = alloca i32
  call void @in_place(ptr inalloca(i32) %a)
;                                       ^^ error[argument-memory]
  ret void
}

define void @marked() {
  %a = alloca inalloca i32
  call void @in_place(ptr inalloca(i32) %a)
  ret void
}

define void @unprepared(ptr %p) {
  call void @prepared(ptr preallocated(i32) %p)
;                                           ^^ error[argument-memory]
  ret void
}
