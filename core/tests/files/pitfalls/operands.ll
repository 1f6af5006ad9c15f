declare float @dx.op.binary.f32(i32, float, float)

define void @f(i8 %n, <2 x i8> %v) {
  %a = udiv i8 %n, 0
;                  ^ warning[undefined-division]
  %b = srem <2 x i8> %v, <i8 1, i8 undef>
;                        ^^^^^^^^^^^^^^^^ warning[undefined-division]
  %c = sdiv i8 -128, -1
;                    ^^ warning[undefined-division]
  %d = sdiv i8 %n, -1
  %e = shl i8 %n, 8
;                 ^ warning[shift-too-wide]
  %f = shl i8 %n, 7
  %g = lshr <2 x i8> %v, <i8 1, i8 9>
  %h = extractelement <2 x i8> %v, i32 2
;                                      ^ warning[lane-out-of-range]
  %i = xor i8 undef, undef
;                    ^^^^^ warning[undefined-operand]
  %j = call float @dx.op.binary.f32(i32 35, float 1.0, float undef)
;                                                            ^^^^^ warning[undefined-operand]
  switch i8 poison, label %end []
;           ^^^^^^ warning[undefined-operand]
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
