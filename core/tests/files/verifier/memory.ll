; dialect: 22
%pair = type { i32, ptr }

define void @count_by_float() {
  %a = alloca i32, float 1.0
;                        ^^^ error[operand-type]: `alloca` needs an integer here, but this constant is `float`
  ret void
}

define void @load_from_integer(i64 %p) {
  %v = load i32, i64 %p
;                    ^^ error[operand-type]: `load` needs a pointer here, but `%p` is `i64`
  ret void
}

define void @swapped_store(ptr %p) {
  store ptr %p, i32 0
;                   ^ error[operand-type]: `store` needs a pointer here, but this constant is `i32`
  ret void
}

define void @step_from_integer(i64 %p) {
  %q = getelementptr i8, i64 %p, i64 1
;                            ^^ error[operand-type]: `getelementptr` needs a pointer here, but `%p` is `i64`
  ret void
}

define void @step_by_float(ptr %p) {
  %q = getelementptr i8, ptr %p, float 1.0
;                                      ^^^ error[operand-type]: `getelementptr` needs an integer here, but this constant is `float`
  ret void
}

define void @step_unlike_lanes(<2 x ptr> %p, <4 x i64> %i) {
  %q = getelementptr i8, <2 x ptr> %p, <4 x i64> %i
;                                                ^^ error[operand-type]: the vectors in a `getelementptr` must have the same number of lanes
;| `%i` is `<4 x i64>`
  ret void
}

define void @field_by_i64(ptr %p) {
  %q = getelementptr %pair, ptr %p, i64 0, i64 1
;                                              ^ error[invalid-index]: a field of `%pair` must be chosen by a constant `i32`, not by `i64 1`
  ret void
}

define void @field_by_variable(ptr %p, i32 %i) {
  %q = getelementptr %pair, ptr %p, i64 0, i32 %i
;                                              ^^ error[invalid-index]: a field of `%pair` must be chosen by a constant `i32`, not by `i32 %i`
  ret void
}

define void @through_pointer(ptr %p) {
  %q = getelementptr %pair, ptr %p, i64 0, i32 1, i32 0
;                                                     ^ error[invalid-index]: the index `0` is one too many: `ptr` has no parts to choose from
  ret void
}

define void @into_scalar(ptr %p) {
  %q = getelementptr i32, ptr %p, i64 0, i64 1
;                                            ^ error[invalid-index]: the index `1` is one too many: `i32` has no parts to choose from
  ret void
}

define void @load_release(ptr %p) {
  %v = load atomic i32, ptr %p release, align 4
;                              ^^^^^^^ error[atomic-ordering]: this `load` cannot be `release`: it writes nothing that it could release
  ret void
}

define void @store_acquire(ptr %p) {
  store atomic i32 0, ptr %p acq_rel, align 4
;                            ^^^^^^^ error[atomic-ordering]: this `store` cannot be `acq_rel`: it reads nothing that it could acquire
  ret void
}

define void @unaligned(ptr %p) {
  store atomic i32 0, ptr %p release
;       ^^^^^^ error[atomic-alignment]: an atomic `store` must state its alignment, such as `align 4`
  ret void
}

define void @idle_fence() {
  fence monotonic
;       ^^^^^^^^^ error[atomic-ordering]: this `fence` cannot be `monotonic`: that would order nothing
  ret void
}

define void @load_bit(ptr %p) {
  %v = load atomic i1, ptr %p acquire, align 1
;      ^^^^ error[atomic-type]: an atomic `load` needs 8, 16, 32 or another power of two of bits, but `i1` has 1
  ret void
}

define void @load_odd(ptr %p) {
  %v = load atomic x86_fp80, ptr %p acquire, align 16
;      ^^^^ error[atomic-type]: an atomic `load` needs 8, 16, 32 or another power of two of bits, but `x86_fp80` has 80
  ret void
}

define void @load_struct(ptr %p) {
  %v = load atomic %pair, ptr %p acquire, align 16
;      ^^^^ error[atomic-type]: an atomic `load` works on integers, pointers and floats, not on `%pair`
  ret void
}

define void @load_lanes(ptr %p) {
  %v = load atomic <2 x i32>, ptr %p acquire, align 8
  ret void
}

define void @load_scalable(ptr %p) {
  %v = load atomic <vscale x 2 x i32>, ptr %p acquire, align 8
  ret void
}

define void @exchange_unordered(ptr %p) {
  %v = cmpxchg ptr %p, i32 0, i32 1 unordered monotonic
;                                   ^^^^^^^^^ error[atomic-ordering]: this `cmpxchg` cannot be `unordered`: it must be at least `monotonic`
  ret void
}

define void @exchange_releasing(ptr %p) {
  %v = cmpxchg ptr %p, i32 0, i32 1 seq_cst release
;                                           ^^^^^^^ error[atomic-ordering]: this `cmpxchg` cannot be `release`: the second ordering is for failure, when it writes nothing that it could release
  ret void
}

define void @exchange_floats(ptr %p) {
  %v = cmpxchg ptr %p, float 0.0, float 1.0 seq_cst seq_cst
;      ^^^^^^^ error[atomic-type]: `cmpxchg` works on integers and pointers, not on `float`
  ret void
}

define void @exchange_unlike(ptr %p) {
  %v = cmpxchg ptr %p, i32 0, i64 1 seq_cst seq_cst
;                                 ^ error[operand-type]: `cmpxchg` needs `i32` here, but this constant is `i64`
  ret void
}

define void @add_float(ptr %p) {
  %v = atomicrmw add ptr %p, float 1.0 seq_cst
;      ^^^^^^^^^ error[atomic-type]: `atomicrmw add` works on integers, not on `float`
  ret void
}

define void @fadd_integer(ptr %p) {
  %v = atomicrmw fadd ptr %p, i32 1 seq_cst
;      ^^^^^^^^^ error[atomic-type]: `atomicrmw fadd` works on floats, not on `i32`
  ret void
}

define void @fadd_lanes(ptr %p) {
  %v = atomicrmw fadd ptr %p, <2 x half> zeroinitializer seq_cst
  ret void
}

define void @swap_pointer(ptr %p) {
  %v = atomicrmw xchg ptr %p, ptr null seq_cst
  ret void
}

define void @swap_lanes(ptr %p) {
  %v = atomicrmw xchg ptr %p, <2 x i32> zeroinitializer seq_cst
;      ^^^^^^^^^ error[atomic-type]: `atomicrmw xchg` works on integers, pointers and floats, not on `<2 x i32>`
  ret void
}
