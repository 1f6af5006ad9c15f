%A = type { i64, i64 }
%Same = type { i64, i64 }
declare void @by_value(ptr byval(%A))
declare void @extended(i8 zeroext)
declare void @use(ptr)
declare void @free(ptr)

define void @f(ptr %p) {
  %slot = alloca %A
  call void @by_value(ptr %p)
;                         ^^ warning[abi-attribute-mismatch]: `@by_value` takes argument 1 as `byval(%A)`, but this call does not say so
;| at `ptr byval(%A)`: declared here
  call void @by_value(ptr byval(%Same) %p)
  call void @by_value(ptr byval(i8) %p)
;                                   ^^ warning[abi-attribute-mismatch]: this call passes argument 1 as `byval(i8)`, but `@by_value` takes `byval(%A)`
;| at `ptr byval(%A)`: declared here
  call void @extended(i8 signext 1)
;                                ^ warning[abi-attribute-mismatch]: `@extended` takes argument 1 as `zeroext`, but this call does not say so
;| at `i8 zeroext`: declared here
  tail call void @use(ptr %slot)
;                         ^^^^^ warning[tail-call-with-alloca]: a `tail` call must not use the caller's stack, but it gets `%slot`
;| at `%slot`: on the stack
  tail call void @by_value(ptr byval(%A) %slot)
  %inside = getelementptr i8, ptr %slot, i64 4
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %inside, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %inside, i64 5, i1 false)
;                                      ^^^^^ warning[library-misuse]: the two sides of this `memcpy` overlap; `memmove` allows that
  call void @free(ptr %slot)
;                     ^^^^^ warning[library-misuse]: `free` of `%slot`, which is not on the heap
  ret void
}

define void @returns() noreturn {
  ret void
; ^^^ warning[noreturn-returns]: a `noreturn` function returns here
;| at `noreturn`: promised here
}
