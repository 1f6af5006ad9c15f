%point = type { i32, i32 }
%point = type { i64 }
;<^^^^ error[redefinition]
$once = comdat any
$once = comdat largest
;<^^^ error[redefinition]
@on_ticks = global i32 0, comdat($never)
;                                ^^^^^^ error[undefined-name]
@handler = global ptr @on_tick
;                     ^^^^^^^^ error[undefined-name]
@corner = external global %piont
;                         ^^^^^^ error[undefined-name]
@handler = global i8 0
;<^^^^^^ error[redefinition]
@"a\00b" = global i8 0
;<^^^^^^ error[invalid-name]
@wide = global i64 @on_ticks
;                  ^^^^^^^^^ error[type-mismatch]
@far = global ptr addrspace(1) @on_ticks
;                              ^^^^^^^^^ error[type-mismatch]
@label = global ptr blockaddress(@locals, %nowhere)

declare void @grouped() #7
;                       ^^ warning[undefined-attribute-group]

define i32 @locals(i32 %count, ptr %p) {
entry:
  %count = add i32 1, 2
; ^^^^^^ error[redefinition]
  %stored = store i32 0, ptr %p
; ^^^^^^^ error[invalid-name]
  %total = add i32 %cuont, 1
;                  ^^^^^^ error[undefined-local]
  %long = add i64 %total, %total
;                 ^^^^^^ error[type-mismatch]
  %user = add i32 %long, 1
  br label %exti
;          ^^^^^ error[undefined-local]
exit:
  ret i32 0, !note !9
;                  ^^ error[undefined-name]
}

!0 = !{}
!0 = !{i32 %count}
;< error[redefinition]
;          ^^^^^^ error[invalid-name]
