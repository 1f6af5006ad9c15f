; dialect: 23
@rounded = global { half, float, x86_fp80, ppc_fp128 } { half 0.1, float 0.1, x86_fp80 0.1, ppc_fp128 0.1 }
@named = global [4 x float] [float -inf, float +qnan, float +nan(0x2A), float -snan(0x0)]
@c = global [2 x double] [double 0x1.8p1, double -0xA.BP-3]
@bits = global bfloat f0x3f80
@brain = global half 0xR3F80
@huge = global double 1.0e309
;                     ^^^^^^^ error[number-out-of-range]: 1.0e309 is too large for `double`
@tiny = global float 0x1.0p-200
;                    ^^^^^^^^^^ error[number-out-of-range]: 0x1.0p-200 is too close to zero for `float`
@short = global float f0x3F80
;                     ^^^^^^^ error[constant-mismatch]: `f0x` needs 8 digits for `float`, but has 4
@double = global float 0x3FB999999999999A
;                      ^^^^^^^^^^^^^^^^^^ error[inexact-float]: 0x3FB999999999999A is not exactly a `float`; the nearest is 0x3FB99999A0000000
@unsigned = global float inf
;                        ^^^ error[expected-token]: expected a value, found `inf`
@count = global i32 +inf
;                   ^^^^ error[constant-mismatch]: `+inf` is a float, but its type is `i32`
