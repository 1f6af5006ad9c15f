; dialect: 22
@tenth = global float 0.1
;                     ^^^ error[inexact-float]: 0.1 is not exactly a `float`; the nearest is 0x3FB99999A0000000
@long = global x86_fp80 1.5
;                       ^^^ error[inexact-float]: 1.5 is not how to write an `x86_fp80`; the nearest is 0xK3FFFC000000000000000
@huge = global double 1.0e309
@brain = global half 0xR3F80
;                    ^^^^^^^ error[constant-mismatch]: `0xR3F80` is written as `bfloat`, but its type is `half`
@five = global half 0xH13C00
;                   ^^^^^^^^ error[number-out-of-range]: this float has more digits than its format has room for
@seventeen = global double 0x13FF0000000000000
;                          ^^^^^^^^^^^^^^^^^^^ warning[integer-wraps]: a `double` has 16 digits, so LLVM drops the leading ones of this
@bits = global float f0x3F800000
;                    ^^^^^^^^^^^ error[needs-newer-llvm]: a float written as `f0x` and its bits needs LLVM 23 or later
;| new in LLVM 23
