; dialect: 22
; Only these two are checked although nothing calls them.
declare ptr addrspace(2) @llvm.experimental.gc.get.pointer.base.p2.p2(ptr addrspace(2))
declare ptr addrspace(2) @llvm.experimental.gc.get.pointer.base.p2.p0(ptr)
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[gc-intrinsic-argument]: `@llvm.experimental.gc.get.pointer.base.p2.p0` must take one pointer and return a pointer of its type
declare i64 @llvm.experimental.gc.get.pointer.offset.p2(ptr addrspace(2))
declare i64 @llvm.experimental.gc.get.pointer.offset.p0()
;           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[gc-intrinsic-argument]: `@llvm.experimental.gc.get.pointer.offset.p0` must take one pointer and return an integer
;           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[uncallable-intrinsic]: `llvm.experimental.gc.get.pointer.offset` takes 1 parameter, but it is declared with 0
