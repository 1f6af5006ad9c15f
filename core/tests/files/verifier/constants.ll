; dialect: 22
declare void @llvm.trap()
declare void @llvm.mine()
@data = global i8 0

@table = global [1 x ptr] [ptr @llvm.trap]
;                         ^^^^^^^^^^^^^^^^ error[no-address]: `@llvm.trap` is an intrinsic: it can be called, but has no address

@unknown_intrinsic = global ptr @llvm.mine
;                               ^^^^^^^^^^ error[no-address]: `@llvm.mine` is an intrinsic: it can be called, but has no address

define void @stores_intrinsic(ptr %p) {
  store ptr @llvm.trap, ptr %p
;           ^^^^^^^^^^ error[no-address]: `@llvm.trap` is an intrinsic: it can be called, but has no address
  ret void
}

define void @calls_intrinsic() {
  call void @llvm.trap()
  ret void
}

@start = global ptr blockaddress(@jumps, %entry)
;                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-block-address]: `%entry` is the entry block of `@jumps`, whose address cannot be taken
@later = global ptr blockaddress(@jumps, %next)
define void @jumps() {
entry:
  br label %next
next:
  ret void
}

@narrow_address = global i32 ptrtoaddr (ptr @data to i32)
;                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-cast]: `ptrtoaddr` must give `i64`, the width of an address, not `i32`

@signed = global ptr ptrauth (ptr @data, i32 0, i64 0, ptr null, ptr inttoptr (i64 16 to ptr))
;                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-ptrauth]: the deactivation symbol must be a global or `null`
