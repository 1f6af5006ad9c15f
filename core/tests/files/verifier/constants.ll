; dialect: 22
declare void @llvm.trap()
declare void @llvm.mine()
@data = global i8 0

@table = global [1 x ptr] [ptr @llvm.trap]
;                         ^^^^^^^^^^^^^^^^ error[no-address]

@unknown_intrinsic = global ptr @llvm.mine
;                               ^^^^^^^^^^ error[no-address]

define void @stores_intrinsic(ptr %p) {
  store ptr @llvm.trap, ptr %p
;           ^^^^^^^^^^ error[no-address]
  ret void
}

define void @calls_intrinsic() {
  call void @llvm.trap()
  ret void
}

@start = global ptr blockaddress(@jumps, %entry)
;                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-block-address]
@later = global ptr blockaddress(@jumps, %next)
define void @jumps() {
entry:
  br label %next
next:
  ret void
}

@narrow_address = global i32 ptrtoaddr (ptr @data to i32)
;                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-cast]

@signed = global ptr ptrauth (ptr @data, i32 0, i64 0, ptr null, ptr inttoptr (i64 16 to ptr))
;                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-ptrauth]
