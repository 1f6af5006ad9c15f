; dialect: 22
declare i32 @personality(...)

define void @llvm.mine() {
;           ^^^^^^^^^^ error[intrinsic-defined]: `@llvm.mine` cannot have a body: names that start with `llvm.` are reserved
  ret void
}

declare void @takes_metadata(metadata)
;                            ^^^^^^^^ error[intrinsic-only-type]: `@takes_metadata` cannot take `metadata`: only intrinsics can

declare void @takes_token(i32, token)
;                              ^^^^^ error[intrinsic-only-type]: `@takes_token` cannot take `token`: only intrinsics can

declare token @returns_token()
;             ^^^^^^^^^^^^^^ error[intrinsic-only-type]: `@returns_token` cannot return `token`: only intrinsics can

declare x86_amx @returns_tile()
;               ^^^^^^^^^^^^^ error[intrinsic-only-type]: `@returns_tile` cannot return `x86_amx`: only intrinsics can

declare token @llvm.unknown(metadata, token)

declare fastcc void @fast_variadic(...)
;                                  ^^^ error[convention-violated]: under `fastcc`, a function cannot take a variable number of arguments

declare coldcc void @cold_variadic(...)
;                                  ^^^ error[convention-violated]: under `coldcc`, a function cannot take a variable number of arguments

declare x86_intrcc void @interrupt(ptr)
;                                  ^^^ error[convention-violated]: under `x86_intrcc`, a function must take the interrupt frame `byval`

declare x86_intrcc void @sound_interrupt(ptr byval(i64), i64)

declare void @handles() personality ptr @personality
;                       ^^^^^^^^^^^ error[personality-on-declaration]: `@handles` has no body, so it cannot have a personality

define i32 @naked(i32 %used, i32 %unused) naked {
  ret i32 %used
;         ^^^^^ error[naked-argument-used]: `@naked` is `naked`, so it cannot use its argument `%used`
;| at `naked`
}
