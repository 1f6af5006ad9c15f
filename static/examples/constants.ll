; Choose a constant to see its value, its bits and its place in memory.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

; Integers have no sign of their own, and any width.
@byte = constant i8 -56
@odd = constant i37 68719476735
@wide = constant i256 -340282366920938463463374607431768211456

; One tenth, as near as each format comes.
@half = constant half 0xH2E66
@bfloat = constant bfloat 0xR3DCD
@float = constant float 0x3FB99999A0000000
@double = constant double 0x3FB999999999999A
@x87 = constant x86_fp80 0xK3FFBCCCCCCCCCCCCCCCD
@quad = constant fp128 0xL999999999999999A3FFB999999999999
@pair = constant ppc_fp128 0xM3FB999999999999ABC5999999999999A

; The edges.
@tiniest = constant double 0x0000000000000001
@infinity = constant float 0x7FF0000000000000
@signalling = constant double 0x7FF000000000BEEF
@minus_zero = constant double -0.0

; The same fields, with and without padding.
@loose = constant { i8, double, i16 } { i8 1, double 2.5, i16 3 }
@tight = constant <{ i8, double, i16 }> <{ i8 1, double 2.5, i16 3 }>

@greeting = constant [8 x i8] c"h\C3\A9llo\0A\00"
@ones = constant <4 x i32> splat (i32 1)
@blank = constant [64 x i64] zeroinitializer
@holes = constant { ptr, i32, i32 } { ptr null, i32 undef, i32 poison }
@tail = constant ptr getelementptr (i8, ptr @greeting, i64 3)
@distance = constant i64 sub (i64 ptrtoint (ptr @tight to i64), i64 ptrtoint (ptr @loose to i64))
