; Undefined behaviour, limits, and what is not supported.
@fixed = constant i32 1
@other = global i32 2
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @_ZdlPv(ptr)
declare i64 @time(ptr)
declare void @abort()
declare float @sqrt(float)

; run trail | 2147483647
; = Undefined [run-poison] what this branch depends on is poison, because an operation with `nsw` overflowed
; =   at br i1 %positive, label %end, label %end
; =   poison from here: `add i32 2147483647, 1`: %next = add nsw i32 %n, 1
; =   passed on here: %positive = icmp sgt i64 %wide, 0
; =   passed on here: %wide = sext i32 %next to i64
define void @trail(i32 %n) {
  %next = add nsw i32 %n, 1
  %wide = sext i32 %next to i64
  %positive = icmp sgt i64 %wide, 0
  br i1 %positive, label %end, label %end
end:
  ret void
}

; run unset
; = Undefined [run-undef] the divisor has undefined bits, because memory was read before it was written
; =   at %r = udiv i32 1, %n
; =   undefined from here: offset 0 of `%slot`: %n = load i32, ptr %slot
; =   4 bytes allocated here: %slot = alloca i32
define i32 @unset() {
  %slot = alloca i32
  %n = load i32, ptr %slot
  %r = udiv i32 1, %n
  ret i32 %r
}

; run index | 2
; = Undefined [run-out-of-bounds] write of 4 bytes at offset 8 of a heap block, which has 10 bytes: it ends 2 bytes past the end
; =   at store i32 0, ptr %at
; =   10 bytes allocated here: %block = call ptr @malloc(i64 10)
; run index | -1
; = Undefined [run-out-of-bounds] write of 4 bytes at offset -4 of a heap block, which has 10 bytes: it starts 4 bytes before the object
; =   at store i32 0, ptr %at
; =   10 bytes allocated here: %block = call ptr @malloc(i64 10)
define void @index(i64 %i) {
  %block = call ptr @malloc(i64 10)
  %at = getelementptr i32, ptr %block, i64 %i
  store i32 0, ptr %at
  ret void
}

; run stray
; = Undefined [run-poison] the address of this read is poison, because `getelementptr inbounds` left its object
; =   at %r = load i32, ptr %at
; =   poison from here: offset 48 of `%list`, which has 16 bytes: %at = getelementptr inbounds [4 x i32], ptr %list, i64 3
; =   16 bytes allocated here: %list = alloca [4 x i32]
define i32 @stray() {
  %list = alloca [4 x i32]
  %at = getelementptr inbounds [4 x i32], ptr %list, i64 3
  %r = load i32, ptr %at
  ret i32 %r
}

; run freed
; = Undefined [run-dangling] read of a heap block after it was freed
; =   at %r = load i8, ptr %block
; =   1 byte allocated here: %block = call ptr @malloc(i64 1)
; =   freed here: call void @free(ptr %block)
define i8 @freed() {
  %block = call ptr @malloc(i64 1)
  call void @free(ptr %block)
  %r = load i8, ptr %block
  ret i8 %r
}

; run wrong_free
; = Undefined [run-bad-free] `delete` of a block that came from `malloc`
; =   at call void @_ZdlPv(ptr %block)
; =   1 byte allocated here: %block = call ptr @malloc(i64 1)
define void @wrong_free() {
  %block = call ptr @malloc(i64 1)
  call void @_ZdlPv(ptr %block)
  ret void
}

; run write | @fixed
; = Undefined [run-read-only] write to `@fixed`, which is constant
; =   at store i16 0, ptr %to, align 4
; =   declared here: @fixed = constant i32 1
; run write | null
; = Undefined [run-bad-address] write through a null pointer
; =   at store i16 0, ptr %to, align 4
; run write | getelementptr (i8, ptr @other, i64 2)
; = Undefined [run-misaligned] this write claims `align 4`, but byte 2 of `@other` is only aligned to 2
; =   at store i16 0, ptr %to, align 4
; =   declared here: @other = global i32 2
; run write | @write
; = Undefined [run-bad-address] write to the code of `@write`
; =   at store i16 0, ptr %to, align 4
; =   declared here: define void @write(ptr %to) {
define void @write(ptr %to) {
  store i16 0, ptr %to, align 4
  ret void
}

; run divide | -128 | -1
; = Undefined [run-division] `sdiv` of -128 by -1 overflows `i8`
; =   at %r = sdiv i8 %a, %b
; run divide | 1 | 0
; = Undefined [run-division] division by zero
; =   at %r = sdiv i8 %a, %b
define i8 @divide(i8 %a, i8 %b) {
  %r = sdiv i8 %a, %b
  ret i8 %r
}

; run promised | 9
; = Undefined [run-poison] the result, which is `noundef`, is poison, because a value was outside its `range`
; =   at ret i8 %n
; =   poison from here: argument 1 is 0x9: ret i8 %n
define noundef i8 @promised(i8 range(i8 0, 4) %n) {
  ret i8 %n
}

; run mismatch
; = Undefined [run-bad-call] `@trail` has the type `void (i32)`, but it is called as `void (double)`
; =   at call void @trail(double 1.0)
; =   defined here: define void @trail(i32 %n) {
define void @mismatch() {
  call void @trail(double 1.0)
  ret void
}

; run wrong_precision
; = Undefined [run-bad-call] the C library's `@sqrt` has another signature
; =   at %r = call float @sqrt(float 4.0)
; =   declared here: declare float @sqrt(float)
define float @wrong_precision() {
  %r = call float @sqrt(float 4.0)
  ret float %r
}

; run clock
; = Unsupported [run-unsupported] irlens cannot run `@time`: it has no body here, and is not in the built-in library
; =   at %r = call i64 @time(ptr null)
define i64 @clock() {
  %r = call i64 @time(ptr null)
  ret i64 %r
}

; run give_up
; = status 134
; = Finished [run-aborted] the program called `abort`
; =   at call void @abort()
define void @give_up() {
  call void @abort()
  unreachable
}

; run recurse
; = Stopped [run-limit] the run reached its limit of 500 nested calls
; =   at call void @recurse()
; =   called from here: call void @recurse()
define void @recurse() {
  call void @recurse()
  ret void
}

; run hoard
; = Stopped [run-limit] the run reached its limit of 1048576 bytes of memory
; =   at %r = call ptr @malloc(i64 -1)
define ptr @hoard() {
  %r = call ptr @malloc(i64 -1)
  ret ptr %r
}
