; dialect: 22
declare i32 @personality(...)

define void @llvm.mine() {
;           ^^^^^^^^^^ error[intrinsic-defined]
  ret void
}

declare void @takes_metadata(metadata)
;                            ^^^^^^^^ error[intrinsic-only-type]

declare void @takes_token(i32, token)
;                              ^^^^^ error[intrinsic-only-type]

declare token @returns_token()
;             ^^^^^^^^^^^^^^ error[intrinsic-only-type]

declare x86_amx @returns_tile()
;               ^^^^^^^^^^^^^ error[intrinsic-only-type]

declare token @llvm.unknown(metadata, token)

declare fastcc void @fast_variadic(...)
;                                  ^^^ error[convention-violated]

declare coldcc void @cold_variadic(...)
;                                  ^^^ error[convention-violated]

declare x86_intrcc void @interrupt(ptr)
;                                  ^^^ error[convention-violated]

declare x86_intrcc void @sound_interrupt(ptr byval(i64), i64)

declare void @handles() personality ptr @personality
;                       ^^^^^^^^^^^ error[personality-on-declaration]

define i32 @naked(i32 %used, i32 %unused) naked {
  ret i32 %used
;         ^^^^^ error[naked-argument-used]
}
