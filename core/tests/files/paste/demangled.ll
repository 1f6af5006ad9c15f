; fragment
define i32 @geo::twice(int)(i32 %n) {
;          ^^^^^^^^^^^^^^^^ note[demangled-names]
  %r = call i32 @int geo::add<int>(int, int)(i32 %n, i32 %n)
  ret i32 %r
}
