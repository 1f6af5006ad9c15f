@wraps = global i8 300
;                  ^^^ warning[integer-wraps]: 300 does not fit in `i8`, and becomes 44
@fits = global [2 x i8] [i8 255, i8 -128]
@quarter = global half 0.25
@bits = global float 0x3F800000
;                    ^^^^^^^^^^ error[inexact-float]: 0x3F800000 is not exactly a `float`
@whole = global double 1
;                      ^ error[constant-mismatch]: `1` is an integer, but its type is `double`
@hex = global i32 0xFF
;                 ^^^^ error[constant-mismatch]: `0xFF` is a float, but its type is `i32`
@zero = global ptr 0
;                  ^ error[constant-mismatch]: `0` is an integer, but its type is `ptr`
@null = global i32 null
;                  ^^^^ error[constant-mismatch]: `null` is not a value of type `i32`
@flag = global i8 true
;                 ^^^^ error[constant-mismatch]: this constant has type `i1`, not `i8`
@short = global [3 x i32] [i32 1, i32 2]
;                         ^^^^^^^^^^^^^^ error[constant-mismatch]: this constant has 2 elements, but its type has 3
@mixed = global { i8, i32 } { i8 1, i64 2 }
;                                   ^^^^^ error[constant-mismatch]: element 1 of `{ i8, i32 }` is `i32`, not `i64`
@packed = global { i8 } <{ i8 1 }>
;                       ^^^^^^^^^^ error[constant-mismatch]: this constant is a packed struct, `<{...}>`, but its type is `{ i8 }`
@splat = global <2 x i8> splat (i16 1)
;                        ^^^^^^^^^^^^^ error[constant-mismatch]: element 0 of `<2 x i8>` is `i8`, not `i16`
@escape = constant [3 x i8] c"hi\n"
;                           ^^^^^^^ error[string-length]: this string has 4 bytes, but its type says 3; `\n` is not an escape in LLVM, write `\0A`
@nul = constant [3 x i8] c"hi"
;                        ^^^^^ error[string-length]: this string has 2 bytes, but its type says 3
@length = constant [9 x i8] c"hi\00"
;                           ^^^^^^^^ error[string-length]: this string has 3 bytes, but its type says 9
@cast = global i64 bitcast (ptr @wraps to i64)
;                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-constant-expression]: `bitcast` keeps a pointer a pointer; `ptrtoint` gives its address
;| this has `ptr` to `i64`
@field = global ptr getelementptr ({ i8 }, ptr @wraps, i32 0, i32 1)
;                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-constant-expression]: `getelementptr` has an index past the end of `{ i8 }`, whose length is 1
;| this has `ptr`, `i32`, `i32`
@signed = global ptr ptrauth (ptr @wraps, i64 0)
;                                         ^^^^^ error[invalid-constant-expression]: in `ptrauth`, the key must be an `i32` number
