; dialect: 22
%pair = type { i32, ptr }

define void @count_by_float() {
  %a = alloca i32, float 1.0
;                        ^^^ error[operand-type]
  ret void
}

define void @load_from_integer(i64 %p) {
  %v = load i32, i64 %p
;                    ^^ error[operand-type]
  ret void
}

define void @swapped_store(ptr %p) {
  store ptr %p, i32 0
;                   ^ error[operand-type]
  ret void
}

define void @step_from_integer(i64 %p) {
  %q = getelementptr i8, i64 %p, i64 1
;                            ^^ error[operand-type]
  ret void
}

define void @step_by_float(ptr %p) {
  %q = getelementptr i8, ptr %p, float 1.0
;                                      ^^^ error[operand-type]
  ret void
}

define void @step_unlike_lanes(<2 x ptr> %p, <4 x i64> %i) {
  %q = getelementptr i8, <2 x ptr> %p, <4 x i64> %i
;                                                ^^ error[operand-type]
  ret void
}

define void @field_by_i64(ptr %p) {
  %q = getelementptr %pair, ptr %p, i64 0, i64 1
;                                              ^ error[invalid-index]
  ret void
}

define void @field_by_variable(ptr %p, i32 %i) {
  %q = getelementptr %pair, ptr %p, i64 0, i32 %i
;                                              ^^ error[invalid-index]
  ret void
}

define void @through_pointer(ptr %p) {
  %q = getelementptr %pair, ptr %p, i64 0, i32 1, i32 0
;                                                     ^ error[invalid-index]
  ret void
}

define void @into_scalar(ptr %p) {
  %q = getelementptr i32, ptr %p, i64 0, i64 1
;                                            ^ error[invalid-index]
  ret void
}

define void @load_release(ptr %p) {
  %v = load atomic i32, ptr %p release, align 4
;                              ^^^^^^^ error[atomic-ordering]
  ret void
}

define void @store_acquire(ptr %p) {
  store atomic i32 0, ptr %p acq_rel, align 4
;                            ^^^^^^^ error[atomic-ordering]
  ret void
}

define void @unaligned(ptr %p) {
  store atomic i32 0, ptr %p release
;       ^^^^^^ error[atomic-alignment]
  ret void
}

define void @idle_fence() {
  fence monotonic
;       ^^^^^^^^^ error[atomic-ordering]
  ret void
}

define void @load_bit(ptr %p) {
  %v = load atomic i1, ptr %p acquire, align 1
;      ^^^^ error[atomic-type]
  ret void
}

define void @load_odd(ptr %p) {
  %v = load atomic x86_fp80, ptr %p acquire, align 16
;      ^^^^ error[atomic-type]
  ret void
}

define void @load_struct(ptr %p) {
  %v = load atomic %pair, ptr %p acquire, align 16
;      ^^^^ error[atomic-type]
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
;                                   ^^^^^^^^^ error[atomic-ordering]
  ret void
}

define void @exchange_releasing(ptr %p) {
  %v = cmpxchg ptr %p, i32 0, i32 1 seq_cst release
;                                           ^^^^^^^ error[atomic-ordering]
  ret void
}

define void @exchange_floats(ptr %p) {
  %v = cmpxchg ptr %p, float 0.0, float 1.0 seq_cst seq_cst
;      ^^^^^^^ error[atomic-type]
  ret void
}

define void @exchange_unlike(ptr %p) {
  %v = cmpxchg ptr %p, i32 0, i64 1 seq_cst seq_cst
;                                 ^ error[operand-type]
  ret void
}

define void @add_float(ptr %p) {
  %v = atomicrmw add ptr %p, float 1.0 seq_cst
;      ^^^^^^^^^ error[atomic-type]
  ret void
}

define void @fadd_integer(ptr %p) {
  %v = atomicrmw fadd ptr %p, i32 1 seq_cst
;      ^^^^^^^^^ error[atomic-type]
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
;      ^^^^^^^^^ error[atomic-type]
  ret void
}
