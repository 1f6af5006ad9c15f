; dialect: 22
@g = global i8 0

; The table says which parameters are `immarg`, not the declaration.
declare i32 @llvm.abs.i32(i32 immarg, i1)
declare void @llvm.mine(i8 immarg range(i8 -1, 2), i8)
;            ^^^^^^^^^^ warning[unknown-intrinsic]

define void @f(i32 %x, i1 %flag, i8 %byte) {
  call i32 @llvm.abs.i32(i32 %x, i1 true)
  call i32 @llvm.abs.i32(i32 %x, i1 zeroinitializer)
  call i32 @llvm.abs.i32(i32 %x, i1 trunc (i8 1 to i1))
  call i32 @llvm.abs.i32(i32 %x, i1 %flag)
;                                   ^^^^^ error[immarg-not-constant]
  call i32 @llvm.abs.i32(i32 %x, i1 poison)
;                                   ^^^^^^ error[immarg-not-constant]
  call i32 @llvm.abs.i32(i32 %x, i1 ptrtoint (ptr @g to i1))
;                                   ^^^^^^^^^^^^^^^^^^^^^^^ error[immarg-not-constant]
  call void @llvm.mine(i8 -1, i8 %byte)
  call void @llvm.mine(i8 2, i8 %byte)
;                         ^ error[immarg-out-of-range]
  call void @llvm.mine(i8 %byte, i8 0)
;                         ^^^^^ error[immarg-not-constant]
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 256)
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 257)
;                                                          ^^^ error[immarg-out-of-range]
  call <256 x i32> @llvm.x86.cast.tile.to.vector(x86_amx undef)
;                                                        ^^^^^ error[constant-tile]
  ret void
}
