@two = constant [9 x i8] c"%*d %.2s\00"
@text = constant [3 x i8] c"%s\00"
@real = constant [3 x i8] c"%g\00"
@open = constant [2 x i8] c"hi"
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)

define void @f(ptr %format) {
  call i32 (ptr, ...) @printf(ptr @two, i32 4, i32 1, ptr @open)
  call i32 (ptr, ...) @printf(ptr @two, i32 4, i32 1)
;                                 ^^^^ warning[format-mismatch]: no argument is left for the `%.2s` of this format
  call i32 (ptr, ...) @printf(ptr @two, i32 4, i1 true, ptr @open)
;                                                 ^^^^ warning[format-mismatch]: `%*d` reads a wider integer, but gets `i1`
  call i32 (ptr, ...) @printf(ptr @text, ptr @open)
;                                            ^^^^^ warning[unterminated-string]: the string in `@open` does not end with `\00`
;| at `@open`: defined here
  call i32 (ptr, ...) @printf(ptr @text, i32 1)
;                                            ^ warning[format-mismatch]: `%s` reads a pointer, but gets `i32`
  call i32 (ptr, ...) @printf(ptr @real, i32 1)
;                                            ^ warning[format-mismatch]: `%g` reads a `double`, but gets `i32`
  call i32 (ptr, ...) @printf(ptr @real, double 1.0)
  call i32 (ptr, ...) @printf(ptr %format, float 1.0)
;                                                ^^^ warning[format-mismatch]: the `printf` functions read a `double`, and never a `float`
  call i32 @puts(ptr @open)
;                    ^^^^^ warning[unterminated-string]: the string in `@open` does not end with `\00`
;| at `@open`: defined here
  ret void
}
