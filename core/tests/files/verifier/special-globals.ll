; dialect: 22
@data = global [2 x i32] zeroinitializer

@llvm.used = appending global [0 x ptr] zeroinitializer

@llvm.compiler.used = appending global [1 x i64] [i64 ptrtoint (ptr @data to i64)]

@llvm.global_ctors = appending global [1 x { i64, ptr, ptr }] zeroinitializer

@llvm.global_dtors = appending global [1 x { i32, ptr, i8 }] zeroinitializer
