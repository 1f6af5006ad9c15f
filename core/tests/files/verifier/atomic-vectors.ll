; dialect: 23
define void @f(ptr %p, <2 x i16> %ints, <2 x ptr> %pointers, b16 %bytes) {
  atomicrmw umax ptr %p, <2 x i16> %ints seq_cst
  atomicrmw elementwise xchg ptr %p, <2 x ptr> %pointers acq_rel
  store atomic b16 %bytes, ptr %p release, align 2
  atomicrmw xchg ptr %p, <2 x i16> %ints monotonic
; ^^^^^^^^^ error[atomic-type]: `atomicrmw xchg` works on integers, pointers and floats, not on `<2 x i16>`
  atomicrmw or ptr %p, <3 x i16> poison monotonic, align 8
; ^^^^^^^^^ error[atomic-type]: `atomicrmw or` needs 8, 16, 32 or another power of two of bits, but `<3 x i16>` has 48
  atomicrmw elementwise sub ptr %p, <2 x ptr> %pointers monotonic
; ^^^^^^^^^ error[atomic-type]: `atomicrmw sub` works on integers, not on `<2 x ptr>`
  atomicrmw elementwise sub ptr %p, i16 1 monotonic
;           ^^^^^^^^^^^ error[atomic-type]: `elementwise` needs a vector of fixed length, not `i16`
  atomicrmw elementwise sub ptr %p, <2 x i16> %ints seq_cst
;                                                   ^^^^^^^ error[atomic-ordering]: this `atomicrmw` cannot be `seq_cst`: it is `elementwise`, so its lanes have no one place in the order of all operations
  atomicrmw xchg ptr %p, b16 %bytes monotonic
; ^^^^^^^^^ error[atomic-type]: `atomicrmw xchg` works on integers, pointers and floats, not on `b16`
  ret void
}
