@two = constant [9 x i8] c"%*d %.2s\00"
@text = constant [3 x i8] c"%s\00"
@real = constant [3 x i8] c"%g\00"
@open = constant [2 x i8] c"hi"
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)

define void @f(ptr %format) {
  call i32 (ptr, ...) @printf(ptr @two, i32 4, i32 1, ptr @open)
  call i32 (ptr, ...) @printf(ptr @two, i32 4, i32 1)
;                                 ^^^^ warning[format-mismatch]
  call i32 (ptr, ...) @printf(ptr @two, i32 4, i1 true, ptr @open)
;                                                 ^^^^ warning[format-mismatch]
  call i32 (ptr, ...) @printf(ptr @text, ptr @open)
;                                            ^^^^^ warning[unterminated-string]
  call i32 (ptr, ...) @printf(ptr @text, i32 1)
;                                            ^ warning[format-mismatch]
  call i32 (ptr, ...) @printf(ptr @real, i32 1)
;                                            ^ warning[format-mismatch]
  call i32 (ptr, ...) @printf(ptr @real, double 1.0)
  call i32 (ptr, ...) @printf(ptr %format, float 1.0)
;                                                ^^^ warning[format-mismatch]
  call i32 @puts(ptr @open)
;                    ^^^^^ warning[unterminated-string]
  ret void
}
