; What calls promise about memory, and other promises.
@count = global i32 0
@fixed = constant i32 1
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @putchar(i32)
declare i32 @memcmp(ptr, ptr, i64)
declare void @llvm.assume(i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)
declare double @llvm.experimental.constrained.sqrt.f64(double, metadata, metadata)
declare i1 @llvm.experimental.constrained.fcmps.f64(double, double, metadata, metadata)

define void @clear(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
  ret void
}

; Its own slots and blocks, and constants, are always allowed.
; run pure
; = i32 1
define i32 @pure() memory(none) {
  %slot = alloca i32
  call void @clear(ptr %slot)
  %block = call ptr @malloc(i64 4)
  store i32 0, ptr %block
  call void @free(ptr %block)
  %r = load i32, ptr @fixed
  ret i32 %r
}

; run impure
; = Undefined [run-broken-promise] read of `@count`, which the attributes of `@impure` rule out
; =   at %r = load i32, ptr @count
; =   promised here: define i32 @impure() readnone {
define i32 @impure() readnone {
  %r = load i32, ptr @count
  ret i32 %r
}

; run talks
; = Undefined [run-broken-promise] output, which the attributes of `@talks` rule out
; =   at call i32 @putchar(i32 65)
; =   promised here: define void @talks() memory(read) {
define void @talks() memory(read) {
  call i32 @putchar(i32 65)
  ret void
}

; run only_arguments | @count | false
; = void
; run only_arguments | i32 0 | true
; = Undefined [run-broken-promise] write to `@count`, which the attributes of `@only_arguments` rule out
; =   at store i32 1, ptr %to
; =   promised here: define void @only_arguments(ptr %p, i1 %strays) memory(argmem: write) {
define void @only_arguments(ptr %p, i1 %strays) memory(argmem: write) {
  %to = select i1 %strays, ptr @count, ptr %p
  store i32 1, ptr %to
  ret void
}

; The same memory may be written through another pointer.
; run two_ways | @count | @count
; = void
define void @two_ways(ptr readonly %from, ptr %to) {
  store i32 1, ptr %to
  store i32 2, ptr @count
  ret void
}

; run through | @count
; = Undefined [run-broken-promise] write to `@count` through argument 1, which the attributes of `@through` rule out
; =   at call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
; =   promised here: define void @through(ptr readonly %p) {
; =   called from here: call void @clear(ptr %same)
define void @through(ptr readonly %p) {
  %same = getelementptr i8, ptr %p, i64 0
  call void @clear(ptr %same)
  ret void
}

; A promise ends with its call, and an access before it does not excuse one within.
; run on_the_call
; = Undefined [run-broken-promise] write to `@count` through argument 1, which the attributes of the call rule out
; =   at call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
; =   promised here: call void @clear(ptr @count) memory(read)
; =   called from here: call void @clear(ptr @count) memory(read)
define void @on_the_call() {
  %r = call i32 @pure()
  call void @clear(ptr @count)
  call void @clear(ptr @count) memory(read)
  ret void
}

define void @keeps(ptr %p) nofree {
  call void @free(ptr %p)
  ret void
}

; run frees
; = Undefined [run-broken-promise] release of a heap block through argument 1, which the attributes of `@keeps` rule out
; =   at call void @free(ptr %p)
; =   promised here: define void @keeps(ptr %p) nofree {
; =   called from here: call void @keeps(ptr %block)
define void @frees() {
  %block = call ptr @malloc(i64 4)
  call void @keeps(ptr %block)
  ret void
}

define i32 @by_value(ptr byval(i32) %copy) {
  %r = load i32, ptr %copy
  ret i32 %r
}

; run in_tail
; = Undefined [run-broken-promise] write to `%slot` in a `tail` call, which may not touch its caller's stack
; =   at call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
; =   promised here: tail call void @clear(ptr %slot)
; =   called from here: tail call void @clear(ptr %slot)
define void @in_tail() {
  %slot = alloca i32
  store i32 1, ptr %slot
  %r = tail call i32 @by_value(ptr byval(i32) %slot)
  tail call void @clear(ptr @count)
  tail call void @clear(ptr %slot)
  ret void
}

; run or_null | null
; = void
; run or_null | poison
; = Undefined [run-poison] argument 1, which is `noundef`, is poison
; =   at ret void
define void @or_null(ptr dereferenceable_or_null(4) %p) {
  ret void
}

; run gives_back | 1
; = i8 1
; run gives_back | 2
; = Undefined [run-broken-promise] argument 1 is marked `returned`, but the result is another value
; =   at ret i8 1
define i8 @gives_back(i8 returned %n) {
  ret i8 1
}

; run assumes | @count
; = void
; run assumes | null
; = Undefined [run-broken-promise] the assumption `nonnull` is false
; =   at call void @llvm.assume(i1 true) ["nonnull"(ptr %p), "align"(ptr %p, i64 4), "dereferenceable"(ptr %p, i64 4)]
; run assumes | getelementptr (i8, ptr @count, i64 1)
; = Undefined [run-broken-promise] the assumption `align` is false
; =   at call void @llvm.assume(i1 true) ["nonnull"(ptr %p), "align"(ptr %p, i64 4), "dereferenceable"(ptr %p, i64 4)]
; run assumes | i8 0
; = Undefined [run-broken-promise] the value in this assumption is promised to be `dereferenceable(4)`, but an argument's memory has only 1 more
; =   at call void @llvm.assume(i1 true) ["nonnull"(ptr %p), "align"(ptr %p, i64 4), "dereferenceable"(ptr %p, i64 4)]
define void @assumes(ptr %p) {
  call void @llvm.assume(i1 true) ["nonnull"(ptr %p), "align"(ptr %p, i64 4), "dereferenceable"(ptr %p, i64 4)]
  ret void
}

; run compares_nothing | 0
; = i32 0
; run compares_nothing | 1
; = Undefined [run-poison] argument 1 of `@memcmp` is poison, because a constant is `poison`
; =   at %r = call i32 @memcmp(ptr poison, ptr null, i64 %n)
; =   poison from here: %r = call i32 @memcmp(ptr poison, ptr null, i64 %n)
define i32 @compares_nothing(i64 %n) {
  %r = call i32 @memcmp(ptr poison, ptr null, i64 %n)
  ret i32 %r
}

; run strict | 7.0
; = i1 true
; run strict | 8.0
; = i1 false
define i1 @strict(double %x) strictfp {
  %sum = call double @llvm.experimental.constrained.fadd.f64(double %x, double 2.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %root = call double @llvm.experimental.constrained.sqrt.f64(double %sum, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  %r = call i1 @llvm.experimental.constrained.fcmps.f64(double %root, double 3.0, metadata !"oeq", metadata !"fpexcept.strict") strictfp
  ret i1 %r
}
