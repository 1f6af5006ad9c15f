; dialect: 22
; Rules see a constant as LLVM has it after reading.
@cell = global i16 0
@zeroed = common global [2 x i16] [i16 sub (i16 4, i16 4), i16 zeroinitializer]
@nonzero = common global i16 xor (i16 4, i16 5)
;                            ^^^^^^^^^^^^^^^^^^ error[invalid-common]: `@nonzero` is `common`, so it must start as zero
@nowhere = alias i16, inttoptr (i32 sub (i32 1, i32 1) to ptr)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-alias]: the alias `@nowhere` must name a global, not `inttoptr (…)`
declare void @llvm.sideeffect()

define void @f(i16 %n, ptr %p) personality ptr null {
entry:
  call void bitcast (ptr @llvm.sideeffect to ptr)()
  load i16, ptr %p, !range !{i16 trunc (i32 65538 to i16), i16 9}
  getelementptr { i8, i8 }, ptr %p, i32 0, i32 sub (i32 3, i32 2)
  getelementptr { i8, i8 }, ptr %p, i32 0, i32 sub (i32 3, i32 1)
;                                              ^^^^^^^^^^^^^^^^^^ error[invalid-index]: the index `sub (…)` is out of range: `{ i8, i8 }` has 2 fields, counted from 0
  switch i16 %n, label %join [
    i16 6, label %join
    i16 xor (i16 7, i16 1), label %other
;       ^^^^^^^^^^^^^^^^^^ error[invalid-case]: the `switch` has two cases for `6`
;| at `6`: the first is here
    i16 add (i16 ptrtoint (ptr @cell to i16), i16 2), label %other
;       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-case]: a case must be an integer constant, not `add (…)`
  ]
join:
  phi <2 x i8> [ splat (i8 3), %entry ], [ <i8 3, i8 add (i8 1, i8 2)>, %entry ]
  phi [1 x i16] [ zeroinitializer, %entry ], [ [i16 1], %entry ]
;                                              ^^^^^^^ error[phi-edges]: this `phi` gives two different values for `%entry`
;| at `zeroinitializer`: the other value
  ret void
other:
  ret void
unused:
  landingpad ptr filter [2 x i16] [i16 0, i16 0] filter [2 x i16] [i16 0, i16 1]
;                                                                 ^^^^^^^^^^^^^^ error[invalid-landingpad]: a `filter` must list the types that it allows
  ret void
}

!llvm.module.flags = !{!0, !1}
!0 = !{i32 sub (i32 3, i32 1), !"level", i16 zeroinitializer}
!1 = !{i32 3, !"needs", !{!"level", i16 0}}
