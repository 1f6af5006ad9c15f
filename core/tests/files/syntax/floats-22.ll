; dialect: 22
@tenth = global float 0.1
;                     ^^^ error[inexact-float]
@long = global x86_fp80 1.5
;                       ^^^ error[inexact-float]
@huge = global double 1.0e309
@brain = global half 0xR3F80
;                    ^^^^^^^ error[constant-mismatch]
@five = global half 0xH13C00
;                   ^^^^^^^^ error[number-out-of-range]
@seventeen = global double 0x13FF0000000000000
;                          ^^^^^^^^^^^^^^^^^^^ warning[integer-wraps]
@bits = global float f0x3F800000
;                    ^^^^^^^^^^^ error[needs-newer-llvm]
