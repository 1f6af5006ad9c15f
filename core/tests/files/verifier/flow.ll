; dialect: 22
declare i32 @personality(...)
declare i32 @throws()

define void @loops_to_entry() {
entry:
  br label %entry
;          ^^^^^^ error[entry-is-target]
}

define void @uses_itself() {
  %n = add i32 %n, 1
;              ^^ error[use-not-dominated]
  ret void
}

define void @uses_later() {
  %a = add i32 %b, 1
;              ^^ error[use-not-dominated]
  %b = add i32 1, 1
  ret void
}

define void @unreachable_code() {
  ret void
dead:
  %a = add i32 %b, 1
  %b = add i32 %b, 1
  ret void
}

define void @skips_definition(i1 %c) {
  br i1 %c, label %then, label %join
then:
  %n = add i32 1, 1
  br label %join
join:
  %first = add i32 %n, 1
;                  ^^ error[use-not-dominated]
  %second = add i32 %n, 2
  ret void
}

define void @defined_in_dead_code() {
  br label %end
dead:
  %n = add i32 1, 1
  br label %end
end:
  %m = add i32 %n, 1
;              ^^ error[use-not-dominated]
  ret void
}

define void @counts(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br i1 %c, label %loop, label %end
end:
  ret void
}

define void @swapped_entries(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %next, %entry ], [ 0, %loop ]
;                ^^^^^ error[use-not-dominated]
  %next = add i32 %i, 1
  br i1 %c, label %loop, label %end
end:
  ret void
}

define void @result_while_unwinding() personality ptr @personality {
  %n = invoke i32 @throws() to label %done unwind label %failed
failed:
  %e = landingpad i32 cleanup
  %m = add i32 %n, 1
;              ^^ error[use-not-dominated]
  br label %done
done:
  ret void
}

define void @result_after_joining() personality ptr @personality {
  %n = invoke i32 @throws() to label %done unwind label %failed
failed:
  %e = landingpad i32 cleanup
  br label %done
done:
  %m = add i32 %n, 1
;              ^^ error[use-not-dominated]
  ret void
}

define void @result_on_its_edge() personality ptr @personality {
entry:
  %n = invoke i32 @throws() to label %done unwind label %failed
failed:
  %e = landingpad i32 cleanup
  br label %done
done:
  %m = phi i32 [ %n, %entry ], [ 0, %failed ]
  ret void
}

define void @result_after_jump() {
  %n = callbr i32 asm "", "=r,!i"() to label %done [label %jumped]
jumped:
  %m = add i32 %n, 1
  br label %done
done:
  ret void
}

define void @late_phis() {
entry:
  br label %next
next:
  %a = add i32 1, 1
  %b = phi i32 [ 0, %entry ]
;      ^^^ error[phi-not-first]
  %c = phi i32 [ 0, %entry ]
  ret void
}

define void @missing_edge(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %a = phi i32 [ 1, %then ]
;      ^^^ error[phi-edges]
  %b = phi i32 [ 2, %then ]
  ret void
}

define void @stale_edge() {
entry:
  br label %split
split:
  br label %join
join:
  %a = phi i32 [ 1, %entry ]
;                   ^^^^^^ error[phi-edges]
  ret void
}

define void @double_edge(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %once = phi i32 [ 1, %entry ]
;         ^^^ error[phi-edges]
  %unlike = phi i32 [ 1, %entry ], [ 2, %entry ]
;                                    ^ error[phi-edges]
  %alike = phi i32 [ 0, %entry ], [ zeroinitializer, %entry ]
  ret void
}

define void @phi_of_tokens() {
entry:
  br label %next
next:
  %t = phi token [ none, %entry ]
;      ^^^ error[operand-type]
  ret void
}

define i32 @stale_edge_with_its_value() {
entry:
  br label %split
split:
  %n = add i32 1, 1
  br label %join
join:
  %a = phi i32 [ %n, %entry ]
;                    ^^^^^^ error[phi-edges]
  ret i32 %a
}
