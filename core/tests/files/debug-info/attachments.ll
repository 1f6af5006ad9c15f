; dialect: 22
@variable = global i8 0, !dbg !DIGlobalVariable(name: "v", isDefinition: false)
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-attachment]: the `!dbg` of a global variable must be a `DIGlobalVariableExpression`, but it is a `DIGlobalVariable`
;| at `!DIGlobalVariable(name: "v", isDefinition: false)`: defined here

declare !dbg !94 void @declared()
;       ^^^^^^^^ error[debug-wrong-attachment]: the `!dbg` of a function without a body cannot be `distinct`, as that of a definition is
;| at `!94 = distinct !DISubprogram(name: "g", unit: !91)`: defined here
declare !dbg !0 void @sound()

define void @f(ptr %p) !dbg !93 {
  store i8 0, ptr %p, !dbg !93
;                     ^^^^^^^^ error[debug-wrong-attachment]: the `!dbg` of an instruction must be a `DILocation`, but it is `!93`, a `DISubprogram`
;| at `!93 = distinct !DISubprogram(name: "f", unit: !91)`: defined here
  store i8 0, ptr %p, !mine !{!DILocation(scope: !93)}
;                             ^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-attachment]: a `DILocation` cannot stand here, but only in `!dbg`, in `!llvm.loop` and in named metadata
  call void @sound()
  call void @f(ptr %p)
; ^^^^^^^^^^^^^^^^^^^^ error[debug-missing-location]: this call needs a `!dbg` location, because `@f` has debug info and may be inlined
;| at `@f`: it has a `!dbg`
  ret void
}

define void @shares() !dbg !93 {
;                     ^^^^^^^^ error[debug-wrong-attachment]: `@shares` and `@f` share the subprogram `!93` (`f`), but each needs its own
;| at `@f`: its first function
  ret void
}

define void @file() !dbg !92 {
;                   ^^^^^^^^ error[debug-wrong-attachment]: the `!dbg` of a function must be a `DISubprogram`, but it is `!92`, a `DIFile`
;| at `!92 = !DIFile(filename: "a.c", directory: "")`: defined here
  ret void
}

define void @defined() !dbg !0 {
;                      ^^^^^^^ error[debug-wrong-attachment]: `@defined` has a body, but its `!dbg` is the subprogram of a declaration
;| at `!0 = !DISubprogram(name: "declaration", spFlags: 0)`: this must be `distinct` and have `spFlags: DISPFlagDefinition`
  ret void
}

!0 = !DISubprogram(name: "declaration", spFlags: 0)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!92 = !DIFile(filename: "a.c", directory: "")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = distinct !DISubprogram(name: "g", unit: !91)
