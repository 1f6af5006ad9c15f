; dialect: 22
define void @parent(i32 %n) {
  %fixed = alloca i32
  %grown = alloca i32, i32 %n
  call void (...) @llvm.localescape(ptr %fixed, ptr null, ptr %grown)
;                                                             ^^^^^^ error[escaped-local]
  call void (...) @llvm.localescape()
;                 ^^^^^^^^^^^^^^^^^ error[escaped-local]
  ret void
}

define void @child(ptr %frame) {
  call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 0)
  call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 3)
;                                                          ^ error[escaped-local]
  call ptr @llvm.localrecover(ptr @takes_one, ptr %frame, i32 0)
;                                 ^^^^^^^^^^ error[escaped-local]
  ret void
}

declare void @takes_one(ptr preallocated(i32))

define void @preallocated() {
  %one = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %one, i32 0) preallocated(i32)
  call ptr @llvm.call.preallocated.arg(token %one, i32 1) preallocated(i32)
;                                                      ^ error[preallocated-setup]
  call ptr @llvm.call.preallocated.arg(token %one, i32 0)
;          ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[preallocated-setup]
  call void @takes_one(ptr preallocated(i32) %a) ["preallocated"(token %one)]
  call void @takes_one(ptr preallocated(i32) %a) ["preallocated"(token %one)]
;                                                                      ^^^^ error[preallocated-setup]
  %two = call token @llvm.call.preallocated.setup(i32 2)
  call void @takes_one(ptr preallocated(i32) %a) ["preallocated"(token %two)]
;                                                                      ^^^^ error[preallocated-setup]
  call void @llvm.call.preallocated.teardown(token none)
;                                                  ^^^^ error[preallocated-setup]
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
;           ^^^^^^^^^^^^^^^^^^ error[runtime-call-in-funclet]
  catchret from %pad to label %done
done:
  call void @llvm.objc.release(ptr %object)
  ret void
}
