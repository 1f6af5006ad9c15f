%point = type { i32, i32 }
%point = type { i64 }
$once = comdat any
$once = comdat largest
@on_ticks = global i32 0, comdat($never)
@handler = global ptr @on_tick
@corner = external global %piont
@handler = global i8 0
@"a\00b" = global i8 0
@wide = global i64 @on_ticks
@far = global ptr addrspace(1) @on_ticks
@label = global ptr blockaddress(@locals, %nowhere)

declare void @grouped() #7

define i32 @locals(i32 %count, ptr %p) {
entry:
  %count = add i32 1, 2
  %stored = store i32 0, ptr %p
  %total = add i32 %cuont, 1
  %long = add i64 %total, %total
  %user = add i32 %long, 1
  br label %exti
exit:
  ret i32 0, !note !9
}

!0 = !{}
!0 = !{i32 %count}
