; dialect: 23
define void @f(ptr %p, <2 x i16> %ints, <2 x ptr> %pointers, b16 %bytes) {
  atomicrmw umax ptr %p, <2 x i16> %ints seq_cst
  atomicrmw elementwise xchg ptr %p, <2 x ptr> %pointers acq_rel
  store atomic b16 %bytes, ptr %p release, align 2
  atomicrmw xchg ptr %p, <2 x i16> %ints monotonic
; ^^^^^^^^^ error[atomic-type]
  atomicrmw or ptr %p, <3 x i16> poison monotonic, align 8
; ^^^^^^^^^ error[atomic-type]
  atomicrmw elementwise sub ptr %p, <2 x ptr> %pointers monotonic
; ^^^^^^^^^ error[atomic-type]
  atomicrmw elementwise sub ptr %p, i16 1 monotonic
;           ^^^^^^^^^^^ error[atomic-type]
  atomicrmw elementwise sub ptr %p, <2 x i16> %ints seq_cst
;                                                   ^^^^^^^ error[atomic-ordering]
  atomicrmw xchg ptr %p, b16 %bytes monotonic
; ^^^^^^^^^ error[atomic-type]
  ret void
}
