; dialect: 15
@data = global i32 0
define i8* @resolver() {
  ret i8* null
}

define void @loads_other(i32* %p) {
  %v = load i64, i32* %p
;                     ^^ error[pointee-mismatch]
  ret void
}

define void @stores_other(i32* %p) {
  store i64 0, i32* %p
;                   ^^ error[pointee-mismatch]
  ret void
}

define void @steps_over_other(i32* %p) {
  %q = getelementptr i8, i32* %p, i32 1
;                             ^^ error[pointee-mismatch]
  ret void
}

define void @exchanges_other(i32* %p) {
  %v = cmpxchg i32* %p, i64 0, i64 1 seq_cst seq_cst
;                   ^^ error[pointee-mismatch]
  ret void
}

define void @adds_other(i32* %p) {
  %v = atomicrmw add i32* %p, i64 1 seq_cst
;                         ^^ error[pointee-mismatch]
  ret void
}

declare void @copies_other(i32* byval(i64))
;                               ^^^^^^^^^^ error[attribute-type]

declare void @returns_other(i32* sret(i64))

declare void @fails_flatly(i32* swifterror)
;                               ^^^^^^^^^^ error[attribute-type]

declare i8* @returns_cast(i32* returned)

@wider = alias i64, i32* @data
;                        ^^^^^ error[invalid-alias]

@chosen = ifunc void (), i8* ()* @resolver
;                                ^^^^^^^^^ error[invalid-ifunc]

@llvm.global_ctors = appending global [1 x { i32, void (i32)*, i8* }] zeroinitializer
;<^^^^^^^^^^^^^^^^ error[invalid-special-global]

@llvm.global_dtors = appending global [1 x { i32, void ()*, i32* }] zeroinitializer
;<^^^^^^^^^^^^^^^^ error[invalid-special-global]

define void @jumps_twice() {
  callbr void asm "", "X,X"(i8* blockaddress(@jumps_twice, %far), i8* blockaddress(@jumps_twice, %far)) to label %done [label %far, label %far]
;             ^^^ error[asm-operands]
far:
  br label %done
done:
  ret void
}

define void @integer_slot() {
  %e = alloca swifterror i32
;             ^^^^^^^^^^ error[invalid-swifterror]
  ret void
}
