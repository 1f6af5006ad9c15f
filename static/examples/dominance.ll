; %quotient is computed only where the divisor is not zero,
; but the return uses it on every path. A phi would mend it.

declare void @complain()

define i32 @divide(i32 %a, i32 %b, i1 %quiet) {
entry:
  %zero = icmp eq i32 %b, 0
  br i1 %zero, label %failed, label %compute

compute:
  %quotient = sdiv i32 %a, %b
  br label %done

failed:
  br i1 %quiet, label %done, label %report

report:
  call void @complain()
  unreachable

done:
  ret i32 %quotient
}
