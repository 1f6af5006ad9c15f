; dialect: 22
@parts = constant [1 x ptr] [ptr @origins]
@mutable = global [1 x ptr] [ptr @origins]

define void @origins(ptr %p) {
  call void @llvm.va_start(ptr %p)
;           ^^^^^^^^^^^^^^ error[misplaced-intrinsic]: `llvm.va_start` reads the arguments for `...`, but `@origins` has none
  call void @llvm.init.trampoline(ptr %p, ptr @origins, ptr %p)
  call void @llvm.init.trampoline(ptr %p, ptr @parts, ptr %p)
;                                             ^^^^^^ error[intrinsic-argument-origin]: `llvm.init.trampoline` must be given a function by name, but `@parts` is a global
  call i32 @llvm.eh.exceptioncode(token none)
;                                       ^^^^ error[intrinsic-argument-origin]: `llvm.eh.exceptioncode` needs the token of a `catchpad`, but `none` is a constant
  call void @llvm.reloc.none(metadata !{})
;                                     ^^^ error[intrinsic-argument-origin]: `llvm.reloc.none` needs the name of a symbol, as a metadata string
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @parts)
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @mutable)
;                                                         ^^^^^^^^ error[intrinsic-argument-origin]: the last argument of `llvm.coro.id` must be `null` or a `constant` whose initializer is final, which `@mutable` is not
  ret void
}

define void @assumptions(ptr %p, i64 %n, i1 %ok) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 %n, i64 4), "dereferenceable"(ptr %p, i64 %n), "cold"()]
  call void @llvm.assume(i1 %ok) ["nonnull"(ptr %p)]
;                           ^^^ error[assume-bundle]: since LLVM 22, `llvm.assume` takes either a condition or bundles: with bundles, pass `true`
  call void @llvm.assume(i1 true) ["aligned"(ptr %p)]
;                                                ^^ error[assume-bundle]: on `llvm.assume`, the bundle `"aligned"` is not named after an attribute
  call void @llvm.assume(i1 true) ["align"(i64 %n, i64 4)]
;                                              ^^ error[assume-bundle]: on `llvm.assume`, the bundle `"align"` needs a pointer, an integer alignment and perhaps an offset
  call void @llvm.assume(i1 true) ["nonnull"(ptr %p, ptr %p)]
;                                                ^^ error[assume-bundle]: on `llvm.assume`, the bundle `"nonnull"` needs one input, the value that has the attribute
  call void @llvm.assume(i1 true) ["dereferenceable_or_null"(ptr %p, i64 %n)]
;                                                                ^^ error[assume-bundle]: on `llvm.assume`, the bundle `"dereferenceable_or_null"` needs a value and a constant integer
  call void @llvm.assume(i1 true) ["separate_storage"(ptr %p, i64 %n)]
;                                                         ^^ error[assume-bundle]: on `llvm.assume`, the bundle `"separate_storage"` needs two pointers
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
;          ^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-intrinsic]: `llvm.callbr.landingpad` must be the first instruction of its block
  ret void
direct:
  call i32 @llvm.callbr.landingpad(i32 %out)
;          ^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-intrinsic]: `llvm.callbr.landingpad` must stand in one of the indirect destinations of the `callbr` `%out`
  ret void
}

declare i8 @llvm.experimental.deoptimize.i8(...)
declare preserve_mostcc i16 @llvm.experimental.deoptimize.i16(...)
;                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[deoptimization]: all overloads of `llvm.experimental.deoptimize` share a convention, but this one has `preserve_mostcc`
;| at `@llvm.experimental.deoptimize.i8`: this one has `ccc`

define i8 @deoptimize(i1 %ok) {
  call void (i1, ...) @llvm.experimental.guard(i1 %ok) ["deopt"()]
  call void (i1, ...) @llvm.experimental.guard(i1 %ok)
;                     ^^^^^^^^^^^^^^^^^^^^^^^^ error[deoptimization]: `llvm.experimental.guard` needs a `["deopt"(…)]` bundle, with the state to go on from
  %dropped = call i8 (...) @llvm.experimental.deoptimize.i8() ["deopt"()]
;                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[deoptimization]: `llvm.experimental.deoptimize` must be followed at once by a `ret` of its result
  %result = call i8 (...) @llvm.experimental.deoptimize.i8() ["deopt"()]
  ret i8 %result
}
