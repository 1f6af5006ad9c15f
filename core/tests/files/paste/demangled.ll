; fragment
define i32 @geo::twice(int)(i32 %n) {
;          ^^^^^^^^^^^^^^^^ note[demangled-names]: names are demangled here, which LLVM would refuse; they are read as if quoted
  %r = call i32 @int geo::add<int>(int, int)(i32 %n, i32 %n)
  ret i32 %r
}
