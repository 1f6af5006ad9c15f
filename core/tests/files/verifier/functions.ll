; dialect: 22
declare i32 @personality(...)

define void @llvm.mine() {
  ret void
}

declare void @takes_metadata(metadata)

declare void @takes_token(i32, token)

declare token @returns_token()

declare x86_amx @returns_tile()

declare token @llvm.unknown(metadata, token)

declare fastcc void @fast_variadic(...)

declare coldcc void @cold_variadic(...)

declare x86_intrcc void @interrupt(ptr)

declare x86_intrcc void @sound_interrupt(ptr byval(i64), i64)

declare void @handles() personality ptr @personality

define i32 @naked(i32 %used, i32 %unused) naked {
  ret i32 %used
}
