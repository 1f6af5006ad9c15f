define void @f() {
  ret void, !dbg !{i32 1, i32 0, null, null}
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 2}
;                                    ^^^^^ warning[debug-version]: LLVM drops all of this debug info, because its version is `i32 2` and not 3

