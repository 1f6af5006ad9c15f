; dialect: 18
; Without a version of debug info, the calls are deleted.
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @next()

define void @f() personality ptr null {
entry:
  invoke void @next() to label %join unwind label %failed
join:
  call void @llvm.dbg.value(metadata i8 1, metadata !0, metadata !DIExpression())
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[debug-version]: LLVM drops all of this debug info, because the module has no `"Debug Info Version"` flag
  %n = phi i8 [ 1, %entry ]
  musttail call void @next()
  call void @llvm.dbg.value(metadata i8 %n, metadata !0, metadata !DIExpression()) optnone, !nonnull !{}
  ret void
failed:
  call void @llvm.dbg.value(metadata i8 2, metadata !0, metadata !DIExpression())
  %exception = landingpad ptr cleanup
  resume ptr %exception
}

!0 = !{}
