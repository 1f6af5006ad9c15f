; dialect: 22
%pair = type { i32, float }

define void @add_floats(float %x) {
  %r = add float %x, %x
;                ^^ error[operand-type]
  ret void
}

define void @fadd_integers(<2 x i32> %x) {
  %r = fadd <2 x i32> %x, %x
;                     ^^ error[operand-type]
  ret void
}

define void @shift_pointer(ptr %p) {
  %r = shl ptr %p, %p
;              ^^ error[operand-type]
  ret void
}

define void @negate_integer(i32 %x) {
  %r = fneg i32 %x
;               ^^ error[operand-type]
  ret void
}

define void @icmp_floats(float %x) {
  %r = icmp eq float %x, %x
;                    ^^ error[operand-type]
  ret void
}

define void @fcmp_pointers(ptr %p) {
  %r = fcmp oeq ptr %p, %p
;                   ^^ error[operand-type]
  ret void
}

define void @branch_on_byte(i8 %c) {
  br i8 %c, label %end, label %end
;       ^^ error[operand-type]
end:
  ret void
}

define void @jump_to_integer(i64 %to) {
  indirectbr i64 %to, [label %end]
;                ^^^ error[operand-type]
end:
  ret void
}

define void @switch_on_float(float %x) {
  switch float %x, label %end []
;              ^^ error[operand-type]
end:
  ret void
}

define void @switch_twice(i8 %x) {
  switch i8 %x, label %end [ i8 0, label %end i8 zeroinitializer, label %end ]
;                                                ^^^^^^^^^^^^^^^ error[invalid-case]
end:
  ret void
}

define void @switch_other_width(i8 %x) {
  switch i8 %x, label %end [ i16 1, label %end i16 2, label %end ]
;                                ^ error[invalid-case]
end:
  ret void
}

define void @switch_on_variable(i8 %x) {
  switch i8 %x, label %end [ i8 %x, label %end ]
;                               ^^ error[invalid-case]
end:
  ret void
}

define void @switch_on_address(i64 %x) {
  switch i64 %x, label %end [ i64 ptrtoint (ptr @switch_on_address to i64), label %end ]
;                                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-case]
end:
  ret void
}

define i32 @returns_nothing() {
  ret void
; ^^^^^^^^ error[return-type]
}

define i32 @returns_other() {
  ret i64 0
;         ^ error[return-type]
}

define void @widen_by_trunc(i8 %x) {
  %r = trunc i8 %x to i32
;      ^^^^^ error[invalid-cast]
  ret void
}

define void @extend_to_same(i8 %x) {
  %r = zext i8 %x to i8
;      ^^^^ error[invalid-cast]
  ret void
}

define void @bitcast_pointer(ptr %p) {
  %r = bitcast ptr %p to i64
;      ^^^^^^^ error[invalid-cast]
  ret void
}

define void @narrow_address(ptr %p) {
  %r = ptrtoaddr ptr %p to i32
;      ^^^^^^^^^ error[invalid-cast]
  ret void
}

define void @select_by_byte(i8 %c) {
  %r = select i8 %c, i32 1, i32 2
;                ^^ error[operand-type]
  ret void
}

define void @select_unlike(i1 %c) {
  %r = select i1 %c, i32 1, i64 2
;                               ^ error[operand-type]
  ret void
}

define void @select_fast(i1 %c) {
  %r = select nnan i1 %c, i32 1, i32 2
;             ^^^^ error[misplaced-fast-math]
  ret void
}

define void @select_fast_pair(i1 %c, { float, float } %p) {
  %r = select fast i1 %c, { float, float } %p, { float, float } %p
  ret void
}

define void @call_fast() {
  call fast void @call_fast()
;      ^^^^ error[misplaced-fast-math]
  ret void
}

define void @lane_of_scalar(i32 %x) {
  %r = extractelement i32 %x, i32 0
;                         ^^ error[operand-type]
  ret void
}

define void @lane_by_float(<2 x i32> %x) {
  %r = extractelement <2 x i32> %x, float 0.0
;                                         ^^^ error[operand-type]
  ret void
}

define void @insert_other(<2 x i32> %x) {
  %r = insertelement <2 x i32> %x, i8 0, i32 0
;                                     ^ error[operand-type]
  ret void
}

define void @shuffle_too_far(<2 x i32> %x) {
  %r = shufflevector <2 x i32> %x, <2 x i32> %x, <2 x i32> <i32 0, i32 4>
;                                                          ^^^^^^^^^^^^^^ error[operand-type]
  ret void
}

define void @field_of_pointer(ptr %p) {
  %r = extractvalue ptr %p, 0
;                       ^^ error[operand-type]
  ret void
}

define void @third_field(%pair %p) {
  %r = extractvalue %pair %p, 2
;      ^^^^^^^^^^^^ error[invalid-index]
  ret void
}

define void @field_of_field(%pair %p) {
  %r = extractvalue %pair %p, 0, 0
;      ^^^^^^^^^^^^ error[invalid-index]
  ret void
}

define void @insert_other_field(%pair %p) {
  %r = insertvalue %pair %p, i32 0, 1
;                                ^ error[operand-type]
  ret void
}
