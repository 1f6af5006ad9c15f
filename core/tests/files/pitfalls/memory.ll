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
;                  ^^^^^ warning[out-of-bounds]
  %before = getelementptr i8, ptr %pair, i64 -1
  store i8 0, ptr %before
;                 ^^^^^^^ warning[out-of-bounds]
  %block = call ptr @malloc(i64 10)
  %third = getelementptr i32, ptr %block, i64 2
  store i32 0, ptr %third
;                  ^^^^^^ warning[out-of-bounds]
  call void @llvm.memset.p0.i64(ptr %block, i8 0, i64 10, i1 false)
  call void @llvm.memset.p0.i64(ptr %block, i8 0, i64 11, i1 false)
;                                   ^^^^^^ warning[out-of-bounds]
  store i64 0, ptr @outside
  store i64 0, ptr @weak, align 1
  store i64 0, ptr %pair, align 8
;                  ^^^^^ warning[overstated-alignment]
  ret void
}

define void @first_index(i64 %i) {
  %list = alloca [8 x i32]
  %end = getelementptr [8 x i32], ptr %list, i64 1
  call void @use(ptr %end)
  %second = getelementptr [8 x i32], ptr %list, i64 1
;                                                   ^ warning[missing-zero-index]
  store i32 0, ptr %second
  %fourth = getelementptr [8 x i32], ptr %list, i64 3
;                                                   ^ warning[missing-zero-index]
  store i32 0, ptr %fourth
  %any = getelementptr [8 x i32], ptr %list, i64 %i
;                                                ^^ warning[missing-zero-index]
  store i32 0, ptr %any
  ret void
}

define void @addresses(i64 %number) {
  store i32 4, ptr @limit
;                  ^^^^^^ warning[write-to-constant]
  store ptr null, ptr getelementptr (%Node, ptr null, i32 0, i32 1)
;                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[invalid-address]
  store i8 0, ptr @addresses
;                 ^^^^^^^^^^ warning[invalid-address]
  store i8 0, ptr undef
;                 ^^^^^ warning[invalid-address]
  call void @calls()
;           ^^^^^^ warning[invalid-address]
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
;                    ^^^^^^ warning[contradicted-memory-attribute]
  store i32 %a, ptr %own
  store i32 %a, ptr %in
;                   ^^^ warning[contradicted-memory-attribute]
  ret i32 %b
}

define ptr @stack(i1 %more) {
  br label %once
once:
  %single = alloca i32
  br label %again
again:
  %repeated = alloca i32
;             ^^^^^^ warning[alloca-in-loop]
  br i1 %more, label %again, label %done
done:
  ret ptr %single
;         ^^^^^^^ warning[returned-stack-slot]
}

define void @restored() {
  br label %again
again:
  %saved = call ptr @llvm.stacksave.p0()
  %slot = alloca i32
  call void @llvm.stackrestore.p0(ptr %saved)
  br label %again
}
