; dialect: 22
define void @f(ptr %p) !dbg !93 {
  store i8 0, ptr %p, !DIAssignID !0
  #dbg_assign(i8 0, !2, !DIExpression(), !0, ptr %p, !DIExpression(), !3)
  #dbg_assign(i8 0, !2, !DIExpression(), !{}, ptr %p, !DIExpression(), !3)
;                                        ^^^ error[debug-invalid-record]: the assignment id of `#dbg_assign` must be a `DIAssignID`, but it is a tuple
  %v = load i8, ptr %p, !DIAssignID !1
;                       ^^^^^^^^^^^^^^ error[debug-invalid-assignment]: `!DIAssignID` is for `alloca`, `store` and memory intrinsics, not for this `load`
  ret void
}

define void @g(ptr %p) !dbg !94 {
  store i8 0, ptr %p, !DIAssignID !0
;                     ^^^^^^^^^^^^^^ error[debug-invalid-assignment]: the assignment id `!0` ties `@g` to `@f`, but must stay within one function
;| at `!0`: also used here
  ret void
}

!0 = distinct !DIAssignID()
!1 = distinct !DIAssignID()
!2 = !DILocalVariable(name: "n", scope: !93)
!3 = !DILocation(scope: !93)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = distinct !DISubprogram(name: "g", unit: !91)
