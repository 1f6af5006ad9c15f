; dialect: 22
%outer = type { [2 x %inner] }
define void @f() {
  %aligned = alloca %outer, align 4
  %unaligned = alloca %outer
;                     ^^^^^^ error[type-defined-late]: the fields of `%inner` are needed before it is defined
;| at `%inner`: move this definition up
  ret void
}
%inner = type { i8 }
attributes #0 = { nonnull }
;<^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-argument]: `nonnull` is not an attribute of a function, so the group `#0` cannot hold it
attributes #1 = { cold align=8 }
source_filename = "late.c"
;<^^^^^^^^^^^^^^^^^^^^^^^^ error[needs-older-llvm]: a `target` or `source_filename` line after other definitions is not read after LLVM 10
;| gone in LLVM 11
