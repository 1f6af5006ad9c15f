; dialect: 22
; Only these two are checked although nothing calls them.
declare ptr addrspace(2) @llvm.experimental.gc.get.pointer.base.p2.p2(ptr addrspace(2))
declare ptr addrspace(2) @llvm.experimental.gc.get.pointer.base.p2.p0(ptr)
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[gc-intrinsic-argument]
declare i64 @llvm.experimental.gc.get.pointer.offset.p2(ptr addrspace(2))
declare i64 @llvm.experimental.gc.get.pointer.offset.p0()
;           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[gc-intrinsic-argument]
;           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[uncallable-intrinsic]
