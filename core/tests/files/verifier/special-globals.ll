; dialect: 22
@data = global [2 x i32] zeroinitializer

@llvm.used = appending global [0 x ptr] zeroinitializer
;                                       ^^^^^^^^^^^^^^^ error[invalid-special-global]: `@llvm.used` must list at least one global; remove it if there is none

@llvm.compiler.used = appending global [1 x i64] [i64 ptrtoint (ptr @data to i64)]
;<^^^^^^^^^^^^^^^^^ error[invalid-special-global]: `@llvm.compiler.used` must be an array of `ptr`, not of `i64`

@llvm.global_ctors = appending global [1 x { i64, ptr, ptr }] zeroinitializer
;<^^^^^^^^^^^^^^^^ error[invalid-special-global]: `@llvm.global_ctors` must be an array of `{ i32, ptr, ptr }`, not of `{ i64, ptr, ptr }`

@llvm.global_dtors = appending global [1 x { i32, ptr, i8 }] zeroinitializer
;<^^^^^^^^^^^^^^^^ error[invalid-special-global]: `@llvm.global_dtors` must be an array of `{ i32, ptr, ptr }`, not of `{ i32, ptr, i8 }`
