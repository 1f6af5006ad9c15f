; dialect: 22
%pair = type { i32, float }

define void @add_floats(float %x) {
  %r = add float %x, %x
;                ^^ error[operand-type]: `add` needs an integer here, but `%x` is `float`
  ret void
}

define void @fadd_integers(<2 x i32> %x) {
  %r = fadd <2 x i32> %x, %x
;                     ^^ error[operand-type]: `fadd` needs a float here, but `%x` is `<2 x i32>`
  ret void
}

define void @shift_pointer(ptr %p) {
  %r = shl ptr %p, %p
;              ^^ error[operand-type]: `shl` needs an integer here, but `%p` is `ptr`
  ret void
}

define void @negate_integer(i32 %x) {
  %r = fneg i32 %x
;               ^^ error[operand-type]: `fneg` needs a float here, but `%x` is `i32`
  ret void
}

define void @icmp_floats(float %x) {
  %r = icmp eq float %x, %x
;                    ^^ error[operand-type]: `icmp` needs an integer or a pointer here, but `%x` is `float`
  ret void
}

define void @fcmp_pointers(ptr %p) {
  %r = fcmp oeq ptr %p, %p
;                   ^^ error[operand-type]: `fcmp` needs a float here, but `%p` is `ptr`
  ret void
}

define void @branch_on_byte(i8 %c) {
  br i8 %c, label %end, label %end
;       ^^ error[operand-type]: `br` needs `i1` here, but `%c` is `i8`
end:
  ret void
}

define void @jump_to_integer(i64 %to) {
  indirectbr i64 %to, [label %end]
;                ^^^ error[operand-type]: `indirectbr` needs a pointer here, but `%to` is `i64`
end:
  ret void
}

define void @switch_on_float(float %x) {
  switch float %x, label %end []
;              ^^ error[operand-type]: `switch` needs an integer here, but `%x` is `float`
end:
  ret void
}

define void @switch_twice(i8 %x) {
  switch i8 %x, label %end [ i8 0, label %end i8 zeroinitializer, label %end ]
;                                                ^^^^^^^^^^^^^^^ error[invalid-case]: the `switch` has two cases for `0`
;| at `0`: the first is here
end:
  ret void
}

define void @switch_other_width(i8 %x) {
  switch i8 %x, label %end [ i16 1, label %end i16 2, label %end ]
;                                ^ error[invalid-case]: the `switch` is on `i8`, but this constant is `i16`
end:
  ret void
}

define void @switch_on_variable(i8 %x) {
  switch i8 %x, label %end [ i8 %x, label %end ]
;                               ^^ error[invalid-case]: a case must be an integer constant, not `%x`
end:
  ret void
}

define void @switch_on_address(i64 %x) {
  switch i64 %x, label %end [ i64 ptrtoint (ptr @switch_on_address to i64), label %end ]
;                                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-case]: a case must be an integer constant, not `ptrtoint (…)`
end:
  ret void
}

define i32 @returns_nothing() {
  ret void
; ^^^^^^^^ error[return-type]: this returns `void`, but `@returns_nothing` is declared to return `i32`
;| at `@returns_nothing`: returns `i32`
}

define i32 @returns_other() {
  ret i64 0
;         ^ error[return-type]: this returns `i64`, but `@returns_other` is declared to return `i32`
;| at `@returns_other`: returns `i32`
}

define void @widen_by_trunc(i8 %x) {
  %r = trunc i8 %x to i32
;      ^^^^^ error[invalid-cast]: `trunc` cannot turn `i8` into `i32`: it must give a narrower integer
  ret void
}

define void @extend_to_same(i8 %x) {
  %r = zext i8 %x to i8
;      ^^^^ error[invalid-cast]: `zext` cannot turn `i8` into `i8`: it must give a wider integer
  ret void
}

define void @bitcast_pointer(ptr %p) {
  %r = bitcast ptr %p to i64
;      ^^^^^^^ error[invalid-cast]: `bitcast` cannot turn `ptr` into `i64`: it keeps a pointer a pointer; `ptrtoint` gives its address
  ret void
}

define void @narrow_address(ptr %p) {
  %r = ptrtoaddr ptr %p to i32
;      ^^^^^^^^^ error[invalid-cast]: `ptrtoaddr` must give `i64`, the width of an address, not `i32`
  ret void
}

define void @select_by_byte(i8 %c) {
  %r = select i8 %c, i32 1, i32 2
;                ^^ error[operand-type]: `select` needs a condition of type `i1`, or a vector of them
;| `%c` is `i8`
  ret void
}

define void @select_unlike(i1 %c) {
  %r = select i1 %c, i32 1, i64 2
;                               ^ error[operand-type]: `select` chooses between two values of one type
;| this constant is `i64`
  ret void
}

define void @select_fast(i1 %c) {
  %r = select nnan i1 %c, i32 1, i32 2
;             ^^^^ error[misplaced-fast-math]: `nnan` is for floats, but this `select` gives `i32`
  ret void
}

define void @select_fast_pair(i1 %c, { float, float } %p) {
  %r = select fast i1 %c, { float, float } %p, { float, float } %p
  ret void
}

define void @call_fast() {
  call fast void @call_fast()
;      ^^^^ error[misplaced-fast-math]: `fast` is for floats, but this `call` gives `void`
  ret void
}

define void @lane_of_scalar(i32 %x) {
  %r = extractelement i32 %x, i32 0
;                         ^^ error[operand-type]: `extractelement` needs a vector here, but `%x` is `i32`
  ret void
}

define void @lane_by_float(<2 x i32> %x) {
  %r = extractelement <2 x i32> %x, float 0.0
;                                         ^^^ error[operand-type]: `extractelement` needs an integer here, but this constant is `float`
  ret void
}

define void @insert_other(<2 x i32> %x) {
  %r = insertelement <2 x i32> %x, i8 0, i32 0
;                                     ^ error[operand-type]: `insertelement` needs `i32` here, but this constant is `i8`
  ret void
}

define void @shuffle_too_far(<2 x i32> %x) {
  %r = shufflevector <2 x i32> %x, <2 x i32> %x, <2 x i32> <i32 0, i32 4>
;                                                          ^^^^^^^^^^^^^^ error[operand-type]: `shufflevector` needs a mask whose elements each name a lane of the two operands
;| this constant is `<2 x i32>`
  ret void
}

define void @field_of_pointer(ptr %p) {
  %r = extractvalue ptr %p, 0
;                       ^^ error[operand-type]: `extractvalue` needs a struct or an array here, but `%p` is `ptr`
  ret void
}

define void @third_field(%pair %p) {
  %r = extractvalue %pair %p, 2
;      ^^^^^^^^^^^^ error[invalid-index]: the index `2` is out of range: `%pair` has 2 fields, counted from 0
  ret void
}

define void @field_of_field(%pair %p) {
  %r = extractvalue %pair %p, 0, 0
;      ^^^^^^^^^^^^ error[invalid-index]: the index `0` is one too many: `i32` has no parts to choose from
  ret void
}

define void @insert_other_field(%pair %p) {
  %r = insertvalue %pair %p, i32 0, 1
;                                ^ error[operand-type]: `insertvalue` needs `float` here, but this constant is `i32`
  ret void
}
