; dialect: 22
define void @parent(i32 %n) {
  %fixed = alloca i32
  %grown = alloca i32, i32 %n
  call void (...) @llvm.localescape(ptr %fixed, ptr null, ptr %grown)
;                                                             ^^^^^^ error[escaped-local]: `llvm.localescape` takes allocas of fixed size from the entry block, but `%grown` is allocated at run time
  call void (...) @llvm.localescape()
;                 ^^^^^^^^^^^^^^^^^ error[escaped-local]: a function may call `llvm.localescape` only once
;| at `@llvm.localescape`: the first call
  ret void
}

define void @child(ptr %frame) {
  call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 0)
  call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 3)
;                                                          ^ error[escaped-local]: `llvm.localrecover` asks for index 3, but `@parent` lets 3 locals escape
;| at `@llvm.localescape`: listed here, from index 0
  call ptr @llvm.localrecover(ptr @takes_one, ptr %frame, i32 0)
;                                 ^^^^^^^^^^ error[escaped-local]: `llvm.localrecover` must name a function that this module defines, which `@takes_one` is not
  ret void
}

declare void @takes_one(ptr preallocated(i32))

define void @preallocated() {
  %one = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %one, i32 0) preallocated(i32)
  call ptr @llvm.call.preallocated.arg(token %one, i32 1) preallocated(i32)
;                                                      ^ error[preallocated-setup]: `llvm.call.preallocated.arg` needs a constant index, from 0, into the 1 argument of its setup, but it is given `1`
;| at `1`: reserved here
  call ptr @llvm.call.preallocated.arg(token %one, i32 0)
;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[preallocated-setup]: a call of `llvm.call.preallocated.arg` must end in `preallocated(…)`, with the type of the argument
  call void @takes_one(ptr preallocated(i32) %a) ["preallocated"(token %one)]
  call void @takes_one(ptr preallocated(i32) %a) ["preallocated"(token %one)]
;                                                                      ^^^^ error[preallocated-setup]: `%one` comes from `llvm.call.preallocated.setup`, but another call has already taken it
;| at `@llvm.call.preallocated.setup`: set up here
  %two = call token @llvm.call.preallocated.setup(i32 2)
  call void @takes_one(ptr preallocated(i32) %a) ["preallocated"(token %two)]
;                                                                      ^^^^ error[preallocated-setup]: `%two` comes from `llvm.call.preallocated.setup`, but it reserves 2 `preallocated` arguments, and this call has 1
;| at `@llvm.call.preallocated.setup`: set up here
  call void @llvm.call.preallocated.teardown(token none)
;                                                  ^^^^ error[preallocated-setup]: `llvm.call.preallocated.teardown` needs the token of `llvm.call.preallocated.setup`, which `none` is not
  ret void
}

declare i32 @__CxxFrameHandler3(...)

define void @funclets(ptr %object) personality ptr @__CxxFrameHandler3 {
  invoke void @preallocated() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch []
  br label %inside
inside:
  call void @llvm.objc.release(ptr %object) ["funclet"(token %pad)]
  call void @llvm.objc.release(ptr %object)
;           ^^^^^^^^^^^^^^^^^^ error[runtime-call-in-funclet]: `llvm.objc.release` is called inside a funclet, so it needs a `"funclet"` bundle
  catchret from %pad to label %done
done:
  call void @llvm.objc.release(ptr %object)
  ret void
}
