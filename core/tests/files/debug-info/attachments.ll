; dialect: 22
@variable = global i8 0, !dbg !DIGlobalVariable(name: "v", isDefinition: false)
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-attachment]

declare !dbg !94 void @declared()
;       ^^^^^^^^ error[debug-wrong-attachment]
declare !dbg !0 void @sound()

define void @f(ptr %p) !dbg !93 {
  store i8 0, ptr %p, !dbg !93
;                     ^^^^^^^^ error[debug-wrong-attachment]
  store i8 0, ptr %p, !mine !{!DILocation(scope: !93)}
;                             ^^^^^^^^^^^^^^^^^^^^^^^ error[debug-wrong-attachment]
  call void @sound()
  call void @f(ptr %p)
; ^^^^^^^^^^^^^^^^^^^^ error[debug-missing-location]
  ret void
}

define void @shares() !dbg !93 {
;                     ^^^^^^^^ error[debug-wrong-attachment]
  ret void
}

define void @file() !dbg !92 {
;                   ^^^^^^^^ error[debug-wrong-attachment]
  ret void
}

define void @defined() !dbg !0 {
;                      ^^^^^^^ error[debug-wrong-attachment]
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
