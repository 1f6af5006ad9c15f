@wraps = global i8 300
;                  ^^^ warning[integer-wraps]
@fits = global [2 x i8] [i8 255, i8 -128]
@quarter = global half 0.25
@bits = global float 0x3F800000
;                    ^^^^^^^^^^ error[inexact-float]
@whole = global double 1
;                      ^ error[constant-mismatch]
@hex = global i32 0xFF
;                 ^^^^ error[constant-mismatch]
@zero = global ptr 0
;                  ^ error[constant-mismatch]
@null = global i32 null
;                  ^^^^ error[constant-mismatch]
@flag = global i8 true
;                 ^^^^ error[constant-mismatch]
@short = global [3 x i32] [i32 1, i32 2]
;                         ^^^^^^^^^^^^^^ error[constant-mismatch]
@mixed = global { i8, i32 } { i8 1, i64 2 }
;                                   ^^^^^ error[constant-mismatch]
@packed = global { i8 } <{ i8 1 }>
;                       ^^^^^^^^^^ error[constant-mismatch]
@splat = global <2 x i8> splat (i16 1)
;                        ^^^^^^^^^^^^^ error[constant-mismatch]
@escape = constant [3 x i8] c"hi\n"
;                           ^^^^^^^ error[string-length]
@nul = constant [3 x i8] c"hi"
;                        ^^^^^ error[string-length]
@length = constant [9 x i8] c"hi\00"
;                           ^^^^^^^^ error[string-length]
@cast = global i64 bitcast (ptr @wraps to i64)
;                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-constant-expression]
@field = global ptr getelementptr ({ i8 }, ptr @wraps, i32 0, i32 1)
;                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-constant-expression]
@signed = global ptr ptrauth (ptr @wraps, i64 0)
;                                         ^^^^^ error[invalid-constant-expression]
