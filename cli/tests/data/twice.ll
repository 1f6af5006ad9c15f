; twice.bc is this file, assembled by llvm-as-22. two.a holds it and a module whose one function is @other.
@pi = constant x86_fp80 0xK4000C90FDAA22168C235

define i32 @twice(i32 %n) {
  %sum = add i32 %n, %n
  ret i32 %sum
}
