%A = type { i64, i64 }
%Same = type { i64, i64 }
declare void @by_value(ptr byval(%A))
declare void @extended(i8 zeroext)
declare void @use(ptr)
declare void @free(ptr)

define void @f(ptr %p) {
  %slot = alloca %A
  call void @by_value(ptr %p)
;                         ^^ warning[abi-attribute-mismatch]
  call void @by_value(ptr byval(%Same) %p)
  call void @by_value(ptr byval(i8) %p)
;                                   ^^ warning[abi-attribute-mismatch]
  call void @extended(i8 signext 1)
;                                ^ warning[abi-attribute-mismatch]
  tail call void @use(ptr %slot)
;                         ^^^^^ warning[tail-call-with-alloca]
  tail call void @by_value(ptr byval(%A) %slot)
  %inside = getelementptr i8, ptr %slot, i64 4
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %inside, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %inside, i64 5, i1 false)
;                                      ^^^^^ warning[library-misuse]
  call void @free(ptr %slot)
;                     ^^^^^ warning[library-misuse]
  ret void
}

define void @returns() noreturn {
  ret void
; ^^^ warning[noreturn-returns]
}
