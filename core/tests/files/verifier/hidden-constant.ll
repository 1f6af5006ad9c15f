; dialect: 16
; Only later releases mind the use of the list, which must not hide the intrinsic after it.
declare void @llvm.debugtrap()
@llvm.used = appending global [1 x ptr] [ptr @pair]
@pair = global [2 x ptr] [ptr @llvm.used, ptr @llvm.debugtrap]
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[no-address]: `@llvm.debugtrap` is an intrinsic: it can be called, but has no address
