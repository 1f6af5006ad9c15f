; dialect: 23
; LLVM turns these into module flags, since all are signed in Clang's way.
declare void @start()
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 101, ptr ptrauth (ptr @start, i32 0, i64 55764, ptr inttoptr (i64 1 to ptr)), ptr null }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 101, ptr ptrauth (ptr @start, i32 0, i64 55764, ptr inttoptr (i64 1 to ptr)), ptr null }]
