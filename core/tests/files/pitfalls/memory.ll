%Node = type { i32, ptr }
@limit = constant i32 3
@calls = global i32 0
@outside = external global i8
@weak = weak global i8 0
declare ptr @malloc(i64)
declare void @use(ptr)
declare void @exit(i32)

define void @bounds(i64 %i) {
  %pair = alloca [2 x i32], align 4
  %last = getelementptr [2 x i32], ptr %pair, i64 0, i64 1
  store i32 0, ptr %last
  store i64 0, ptr %last, align 4
;                  ^^^^^ warning[out-of-bounds]: write of bytes 4 to 11 of `%pair`, which has 8 bytes
;| at `%pair`: defined here
  %before = getelementptr i8, ptr %pair, i64 -1
  store i8 0, ptr %before
;                 ^^^^^^^ warning[out-of-bounds]: write of byte -1 of `%pair`, which has 8 bytes
;| at `%pair`: defined here
  %block = call ptr @malloc(i64 10)
  %third = getelementptr i32, ptr %block, i64 2
  store i32 0, ptr %third
;                  ^^^^^^ warning[out-of-bounds]: write of bytes 8 to 11 of `%block`, which has 10 bytes
;| at `%block`: defined here
  call void @llvm.memset.p0.i64(ptr %block, i8 0, i64 10, i1 false)
  call void @llvm.memset.p0.i64(ptr %block, i8 0, i64 11, i1 false)
;                                   ^^^^^^ warning[out-of-bounds]: write of bytes 0 to 10 of `%block`, which has 10 bytes
;| at `%block`: defined here
  store i64 0, ptr @outside
  store i64 0, ptr @weak, align 1
  store i64 0, ptr %pair, align 8
;                  ^^^^^ warning[overstated-alignment]: this write claims `align 8`, but `%pair` is only aligned to 4
;| at `%pair`: defined here
  ret void
}

define void @first_index(i64 %i) {
  %list = alloca [8 x i32]
  %end = getelementptr [8 x i32], ptr %list, i64 1
  call void @use(ptr %end)
  %second = getelementptr [8 x i32], ptr %list, i64 1
;                                                   ^ warning[missing-zero-index]: the first index steps over all of `%list`, to byte 32 of its 32
;| at `%list`: has 32 bytes
  store i32 0, ptr %second
  %fourth = getelementptr [8 x i32], ptr %list, i64 3
;                                                   ^ warning[missing-zero-index]: the first index steps over all of `%list`, to byte 96 of its 32
;| at `%list`: has 32 bytes
  store i32 0, ptr %fourth
  %any = getelementptr [8 x i32], ptr %list, i64 %i
;                                                ^^ warning[missing-zero-index]: the first index steps over all of `%list`
;| at `%list`: has 32 bytes
  store i32 0, ptr %any
  ret void
}

define void @addresses(i64 %number) {
  store i32 4, ptr @limit
;                  ^^^^^^ warning[write-to-constant]: write to `@limit`, which is a `constant`
;| at `@limit`: defined here
  store ptr null, ptr getelementptr (%Node, ptr null, i32 0, i32 1)
;                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[invalid-address]: write at byte 8 of a null pointer
  store i8 0, ptr @addresses
;                 ^^^^^^^^^^ warning[invalid-address]: write to the code of `@addresses`
;| at `@addresses`: defined here
  store i8 0, ptr undef
;                 ^^^^^ warning[invalid-address]: write through an undefined pointer
  call void @calls()
;           ^^^^^^ warning[invalid-address]: call of `@calls`, which is data; to call a pointer that it holds, load that first
  store volatile i8 0, ptr null
  store i1 true, ptr poison
  store i8 0, ptr addrspace(3) null
  %device = getelementptr i8, ptr null, i64 %number
  store i8 0, ptr %device
  ret void
}

define void @kernel() null_pointer_is_valid {
  store i8 0, ptr null
  ret void
}

define void @cannot_run() {
  %is_empty = icmp eq i64 0, 0
  br i1 %is_empty, label %leave, label %dead
dead:
  store i8 0, ptr null
  ret void
leave:
  call void @exit(i32 1)
  store i8 0, ptr null
  ret void
orphan:
  store i8 0, ptr null
  ret void
}

define i32 @effects(ptr %in, ptr byval(i32) %own) memory(argmem: read) {
  %a = load i32, ptr %in
  %b = load i32, ptr @limit
  %c = load i32, ptr @calls
;                    ^^^^^^ warning[contradicted-memory-attribute]: this reads `@calls`, which `memory` rules out
;| at `memory(argmem: read)`: promised here
  store i32 %a, ptr %own
  store i32 %a, ptr %in
;                   ^^^ warning[contradicted-memory-attribute]: this writes what `%in` points to, which `memory` rules out
;| at `memory(argmem: read)`: promised here
  ret i32 %b
}

define ptr @stack(i1 %more) {
  br label %once
once:
  %single = alloca i32
  br label %again
again:
  %repeated = alloca i32
;             ^^^^^^ warning[alloca-in-loop]: this `alloca` is in a loop, so each round takes more stack
  br i1 %more, label %again, label %done
done:
  ret ptr %single
;         ^^^^^^^ warning[returned-stack-slot]: this returns a pointer into `%single`, which ends with the function
;| at `%single`: on the stack
}

define void @restored() {
  br label %again
again:
  %saved = call ptr @llvm.stacksave.p0()
  %slot = alloca i32
  call void @llvm.stackrestore.p0(ptr %saved)
  br label %again
}
