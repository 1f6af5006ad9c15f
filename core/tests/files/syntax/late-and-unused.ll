; dialect: 22
%outer = type { [2 x %inner] }
define void @f() {
  %aligned = alloca %outer, align 4
  %unaligned = alloca %outer
;                     ^^^^^^ error[type-defined-late]
  ret void
}
%inner = type { i8 }
attributes #0 = { nonnull }
;<^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-argument]
attributes #1 = { cold align=8 }
source_filename = "late.c"
;<^^^^^^^^^^^^^^^^^^^^^^^^ error[needs-older-llvm]
