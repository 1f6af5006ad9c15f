; dialect: 22
declare i32 @personality(...)
declare i32 @throws()

define void @loops_to_entry() {
entry:
  br label %entry
;          ^^^^^^ error[entry-is-target]: `%entry` is the entry block, so nothing can jump to it
;| at `entry:`: the function starts here
}

define void @uses_itself() {
  %n = add i32 %n, 1
;              ^^ error[use-not-dominated]: `%n` is used in its own definition
  ret void
}

define void @uses_later() {
  %a = add i32 %b, 1
;              ^^ error[use-not-dominated]: `%b` is used before it is defined
;| used here
;| at `%b`: but defined only here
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
;                  ^^ error[use-not-dominated]: `%n` is defined in `%then`, but the path `%0 → %join` skips that
;| used here
;| at `%n`: defined here
;| at `br`: step 1 of the path
;| at `join:`: step 2 of the path
;| at `%n`: also used here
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
;              ^^ error[use-not-dominated]: `%n` is defined in `%dead`, but the path `%0 → %end` skips that
;| used here
;| at `%n`: defined here
;| at `br`: step 1 of the path
;| at `end:`: step 2 of the path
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
;                ^^^^^ error[use-not-dominated]: `%next` is defined in `%loop`, but the path `%entry → %loop` skips that
;| used here
;| at `%next`: defined here
;| at `entry:`: step 1 of the path
;| at `loop:`: step 2 of the path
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
;              ^^ error[use-not-dominated]: `%n` has no value if its `invoke` unwinds, as on the path `%0 → %failed`
;| used here
;| at `%n`: defined here
;| at `%n`: step 1 of the path
;| at `failed:`: step 2 of the path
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
;              ^^ error[use-not-dominated]: `%n` has no value if its `invoke` unwinds, as on the path `%0 → %failed → %done`
;| used here
;| at `%n`: defined here
;| at `%n`: step 1 of the path
;| at `failed:`: step 2 of the path
;| at `done:`: step 3 of the path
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
;      ^^^ error[phi-not-first]: this `phi` follows another kind of instruction; move it to the top of `%next`
;| at `%a = add i32 1, 1`: this `add` comes before it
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
;      ^^^ error[phi-edges]: this `phi` has no value for the edge from `%entry`
;| at `br i1 %c, label %then, label %join`: this edge has no entry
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
;                   ^^^^^^ error[phi-edges]: `%entry` is not a predecessor of `%join`; the edge comes from `%split`
;| at `br label %join`: this edge has no entry
  ret void
}

define void @double_edge(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %once = phi i32 [ 1, %entry ]
;         ^^^ error[phi-edges]: this `phi` lists `%entry` 1 time, but it has 2 edges to `%join`
;| at `br i1 %c, label %join, label %join`: this edge has no entry
  %unlike = phi i32 [ 1, %entry ], [ 2, %entry ]
;                                    ^ error[phi-edges]: this `phi` gives two different values for `%entry`
;| at `1`: the other value
  %alike = phi i32 [ 0, %entry ], [ zeroinitializer, %entry ]
  ret void
}

define void @phi_of_tokens() {
entry:
  br label %next
next:
  %t = phi token [ none, %entry ]
;      ^^^ error[operand-type]: a `phi` cannot choose a `token`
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
;                    ^^^^^^ error[phi-edges]: `%entry` is not a predecessor of `%join`; the edge comes from `%split`
;| at `br label %join`: this edge has no entry
  ret i32 %a
}
