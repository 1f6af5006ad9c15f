declare void @fill(ptr)

define i32 @branches(i1 %c) {
  %one_side = alloca i32
  br i1 %c, label %set, label %get
set:
  store i32 1, ptr %one_side
  br label %join
get:
  %early = load i32, ptr %one_side
;                        ^^^^^^^^^ warning[load-before-store]: nothing has been stored in `%one_side` when this loads it
;| at `%one_side`: starts out undefined
;| at `%early`: the value is used here
  ret i32 %early
join:
  %late = load i32, ptr %one_side
  ret i32 %late
}

define void @next_round(i1 %c) {
  %slot = alloca i1
  br label %again
again:
  %seen = load i1, ptr %slot
  store i1 true, ptr %slot
  br i1 %seen, label %done, label %again
done:
  ret void
}

define i32 @out_of_sight(i1 %c) {
entry:
  %passed = alloca i32
  %merged = alloca i32
  call void @fill(ptr %passed)
  br label %next
next:
  %alias = phi ptr [ %merged, %entry ]
  store i32 1, ptr %alias
  %a = load i32, ptr %passed
  %b = load i32, ptr %merged
  %sum = add i32 %a, %b
  ret i32 %sum
}

define void @bit_field() {
  %flags = alloca i8
  %old = load i8, ptr %flags
  %new = or i8 %old, 1
  store i8 %new, ptr %flags
  ret void
}

define i32 @runs_off_its_end() "no-trapping-math"="true" {
  %retval = alloca i32
  %r = load i32, ptr %retval
  ret i32 %r
}
