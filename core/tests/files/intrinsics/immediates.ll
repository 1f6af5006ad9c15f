; dialect: 22
@g = global i8 0

; The table says which parameters are `immarg`, not the declaration.
declare i32 @llvm.abs.i32(i32 immarg, i1)
declare void @llvm.mine(i8 immarg range(i8 -1, 2), i8)
;            ^^^^^^^^^^ warning[unknown-intrinsic]: LLVM has no intrinsic named `@llvm.mine`
;| at `@llvm.mine`: called here

define void @f(i32 %x, i1 %flag, i8 %byte) {
  call i32 @llvm.abs.i32(i32 %x, i1 true)
  call i32 @llvm.abs.i32(i32 %x, i1 zeroinitializer)
  call i32 @llvm.abs.i32(i32 %x, i1 trunc (i8 1 to i1))
  call i32 @llvm.abs.i32(i32 %x, i1 %flag)
;                                   ^^^^^ error[immarg-not-constant]: argument 2 of `llvm.abs` (whether the most negative value gives poison) must be a constant, but `%flag` is known only at run time
;| this parameter is `immarg`
  call i32 @llvm.abs.i32(i32 %x, i1 poison)
;                                   ^^^^^^ error[immarg-not-constant]: argument 2 of `llvm.abs` (whether the most negative value gives poison) must be a constant, but `poison` is not a plain number
;| this parameter is `immarg`
  call i32 @llvm.abs.i32(i32 %x, i1 ptrtoint (ptr @g to i1))
;                                   ^^^^^^^^^^^^^^^^^^^^^^^ error[immarg-not-constant]: argument 2 of `llvm.abs` (whether the most negative value gives poison) must be a constant, but `ptrtoint (…)` is not a plain number
;| this parameter is `immarg`
  call void @llvm.mine(i8 -1, i8 %byte)
  call void @llvm.mine(i8 2, i8 %byte)
;                         ^ error[immarg-out-of-range]: argument 1 of `@llvm.mine` must be from -1 to 1, but it is 2
  call void @llvm.mine(i8 %byte, i8 0)
;                         ^^^^^ error[immarg-not-constant]: argument 1 of `@llvm.mine` must be a constant, but `%byte` is known only at run time
;| this parameter is `immarg`
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 256)
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 257)
;                                                          ^^^ error[immarg-out-of-range]: argument 1 of `llvm.nvvm.setmaxnreg.inc.sync.aligned.u32` must be from 24 to 256, but it is 257
  call <256 x i32> @llvm.x86.cast.tile.to.vector(x86_amx undef)
;                                                        ^^^^^ error[constant-tile]: an `x86_amx` argument of an intrinsic cannot be a constant
  ret void
}
