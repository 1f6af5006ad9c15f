; dialect: 18
; Here debug calls are instructions like any other.
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @next()

define void @f() personality ptr null !dbg !93 {
entry:
  invoke void @next() to label %join unwind label %failed
join:
  call void @llvm.dbg.value(metadata i8 1, metadata !0, metadata !DIExpression()), !dbg !1
  %n = phi i8 [ 1, %entry ]
;      ^^^ error[phi-not-first]: this `phi` follows another kind of instruction; move it to the top of `%join`
;| at `call void @llvm.dbg.value(metadata i8 1, metadata !0, metada`: this `call` comes before it
  musttail call void @next()
; ^^^^^^^^ error[musttail-position]: a `musttail` call must be followed by `ret`
;| at `call void @llvm.dbg.value(metadata i8 %n, metadata !0, metad`: this follows it
  call void @llvm.dbg.value(metadata i8 %n, metadata !0, metadata !DIExpression()) optnone, !dbg !1, !nonnull !{}
;                                                                                  ^^^^^^^ error[missing-attribute]: `optnone` needs `noinline`, or inlining would optimize the body after all
;                                                                                                    ^^^^^^^^^^^^ error[misplaced-attachment]: `!nonnull` is only for `load`, not for `call`: give the result the attribute `nonnull`
  ret void
failed:
  call void @llvm.dbg.value(metadata i8 2, metadata !0, metadata !DIExpression()), !dbg !1
  %exception = landingpad ptr cleanup
;              ^^^^^^^^^^ error[misplaced-pad]: before LLVM 21, not even a debug call can come before a `landingpad`
;| at `call void @llvm.dbg.value(metadata i8 2, metadata !0, metada`: this comes before it
  resume ptr %exception
}

!0 = !DILocalVariable(name: "n", scope: !93)
!1 = !DILocation(scope: !93)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!92 = !DIFile(filename: "a.c", directory: "")
!95 = !DISubroutineType(types: null)
!91 = distinct !DICompileUnit(language: DW_LANG_C, file: !92)
!93 = distinct !DISubprogram(name: "f", type: !95, unit: !91)
