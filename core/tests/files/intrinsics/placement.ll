; dialect: 22
@parts = constant [1 x ptr] [ptr @origins]
@mutable = global [1 x ptr] [ptr @origins]

define void @origins(ptr %p) {
  call void @llvm.va_start(ptr %p)
;           ^^^^^^^^^^^^^^ error[misplaced-intrinsic]
  call void @llvm.init.trampoline(ptr %p, ptr @origins, ptr %p)
  call void @llvm.init.trampoline(ptr %p, ptr @parts, ptr %p)
;                                             ^^^^^^ error[intrinsic-argument-origin]
  call i32 @llvm.eh.exceptioncode(token none)
;                                       ^^^^ error[intrinsic-argument-origin]
  call void @llvm.reloc.none(metadata !{})
;                                     ^^^ error[intrinsic-argument-origin]
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @parts)
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @mutable)
;                                                         ^^^^^^^^ error[intrinsic-argument-origin]
  ret void
}

define void @assumptions(ptr %p, i64 %n, i1 %ok) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 %n, i64 4), "dereferenceable"(ptr %p, i64 %n), "cold"()]
  call void @llvm.assume(i1 %ok) ["nonnull"(ptr %p)]
;                           ^^^ error[assume-bundle]
  call void @llvm.assume(i1 true) ["aligned"(ptr %p)]
;                                                ^^ error[assume-bundle]
  call void @llvm.assume(i1 true) ["align"(i64 %n, i64 4)]
;                                              ^^ error[assume-bundle]
  call void @llvm.assume(i1 true) ["nonnull"(ptr %p, ptr %p)]
;                                                ^^ error[assume-bundle]
  call void @llvm.assume(i1 true) ["dereferenceable_or_null"(ptr %p, i64 %n)]
;                                                                ^^ error[assume-bundle]
  call void @llvm.assume(i1 true) ["separate_storage"(ptr %p, i64 %n)]
;                                                         ^^ error[assume-bundle]
  ret void
}

define void @asm_goto() {
  %out = callbr i32 asm "", "=r,!i,!i"() to label %direct [label %first, label %late]
first:
  call i32 @llvm.callbr.landingpad(i32 %out)
  ret void
late:
  freeze i8 0
  call i32 @llvm.callbr.landingpad(i32 %out)
;          ^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-intrinsic]
  ret void
direct:
  call i32 @llvm.callbr.landingpad(i32 %out)
;          ^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-intrinsic]
  ret void
}

declare i8 @llvm.experimental.deoptimize.i8(...)
declare preserve_mostcc i16 @llvm.experimental.deoptimize.i16(...)
;                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[deoptimization]

define i8 @deoptimize(i1 %ok) {
  call void (i1, ...) @llvm.experimental.guard(i1 %ok) ["deopt"()]
  call void (i1, ...) @llvm.experimental.guard(i1 %ok)
;                     ^^^^^^^^^^^^^^^^^^^^^^^^ error[deoptimization]
  %dropped = call i8 (...) @llvm.experimental.deoptimize.i8() ["deopt"()]
;                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[deoptimization]
  %result = call i8 (...) @llvm.experimental.deoptimize.i8() ["deopt"()]
  ret i8 %result
}
