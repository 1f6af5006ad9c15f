; dialect: 15
@data = global i32 0
define i8* @resolver() {
  ret i8* null
}

define void @loads_other(i32* %p) {
  %v = load i64, i32* %p
;                     ^^ error[pointee-mismatch]: this `load` needs a pointer to `i64`, but `%p` is `i32*`
  ret void
}

define void @stores_other(i32* %p) {
  store i64 0, i32* %p
;                   ^^ error[pointee-mismatch]: this `store` needs a pointer to `i64`, but `%p` is `i32*`
  ret void
}

define void @steps_over_other(i32* %p) {
  %q = getelementptr i8, i32* %p, i32 1
;                             ^^ error[pointee-mismatch]: this `getelementptr` needs a pointer to `i8`, but `%p` is `i32*`
  ret void
}

define void @exchanges_other(i32* %p) {
  %v = cmpxchg i32* %p, i64 0, i64 1 seq_cst seq_cst
;                   ^^ error[pointee-mismatch]: this `cmpxchg` needs a pointer to `i64`, but `%p` is `i32*`
  ret void
}

define void @adds_other(i32* %p) {
  %v = atomicrmw add i32* %p, i64 1 seq_cst
;                         ^^ error[pointee-mismatch]: this `atomicrmw` needs a pointer to `i64`, but `%p` is `i32*`
  ret void
}

declare void @copies_other(i32* byval(i64))
;                               ^^^^^^^^^^ error[attribute-type]: `byval` says `i64`, but the pointer points to `i32`

declare void @returns_other(i32* sret(i64))

declare void @fails_flatly(i32* swifterror)
;                               ^^^^^^^^^^ error[attribute-type]: `swifterror` is for pointers to pointers, but the parameter is `i32*`

declare i8* @returns_cast(i32* returned)

@wider = alias i64, i32* @data
;                        ^^^^^ error[invalid-alias]: the alias `@wider` has the type `i64`, but what it names is `i32`

@chosen = ifunc void (), i8* ()* @resolver
;                                ^^^^^^^^^ error[invalid-ifunc]: the resolver of `@chosen` must take nothing and return `void ()*`
;| at `@resolver`: the resolver

@llvm.global_ctors = appending global [1 x { i32, void (i32)*, i8* }] zeroinitializer
;<^^^^^^^^^^^^^^^^ error[invalid-special-global]: `@llvm.global_ctors` must be an array of `{ i32, ptr, ptr }`, not of `{ i32, void (i32)*, i8* }`

@llvm.global_dtors = appending global [1 x { i32, void ()*, i32* }] zeroinitializer
;<^^^^^^^^^^^^^^^^ error[invalid-special-global]: `@llvm.global_dtors` must be an array of `{ i32, ptr, ptr }`, not of `{ i32, void ()*, i32* }`

define void @jumps_twice() {
  callbr void asm "", "X,X"(i8* blockaddress(@jumps_twice, %far), i8* blockaddress(@jumps_twice, %far)) to label %done [label %far, label %far]
;             ^^^ error[asm-operands]: this `callbr` can jump to 2 blocks, but its assembly has 0 label constraints
far:
  br label %done
done:
  ret void
}

define void @integer_slot() {
  %e = alloca swifterror i32
;             ^^^^^^^^^^ error[invalid-swifterror]: a `swifterror` slot holds exactly one pointer
  ret void
}
