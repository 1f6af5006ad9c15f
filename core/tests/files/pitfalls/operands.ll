declare float @dx.op.binary.f32(i32, float, float)

define void @f(i8 %n, <2 x i8> %v) {
  %a = udiv i8 %n, 0
;                  ^ warning[undefined-division]: division by zero
  %b = srem <2 x i8> %v, <i8 1, i8 undef>
;                        ^^^^^^^^^^^^^^^^ warning[undefined-division]: the divisor is undefined, and so may be zero
  %c = sdiv i8 -128, -1
;                    ^^ warning[undefined-division]: dividing the lowest `i8` by -1 overflows
  %d = sdiv i8 %n, -1
  %e = shl i8 %n, 8
;                 ^ warning[shift-too-wide]: shifting an `i8` by 8 gives poison
  %f = shl i8 %n, 7
  %g = lshr <2 x i8> %v, <i8 1, i8 9>
  %h = extractelement <2 x i8> %v, i32 2
;                                      ^ warning[lane-out-of-range]: the last lane is 1, so lane 2 gives poison
  %i = xor i8 undef, undef
;                    ^^^^^ warning[undefined-operand]: `xor` of two `undef`s is undefined, and not zero
  %j = call float @dx.op.binary.f32(i32 35, float 1.0, float undef)
;                                                            ^^^^^ warning[undefined-operand]: this operand is undefined, which often means a variable that was never set
  switch i8 poison, label %end []
;           ^^^^^^ warning[undefined-operand]: a branch on `poison` is undefined behaviour
end:
  ret void
}

define i64 @instantiated(i64 %n, i1 %has_range) "target-cpu"="x86-64" {
  br i1 %has_range, label %divide, label %end
divide:
  %r = udiv i64 %n, 0
  ret i64 %r
end:
  ret i64 0
}
