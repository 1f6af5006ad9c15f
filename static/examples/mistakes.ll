; What a young front end emits. LLVM stops at the first fault;
; irlens shows them all, and mends those whose cure is certain.

@message = constant [5 x i8] c"hello\0A\00"
@rate = global float 0.1

declare i32 @llvm.ctlz.i32(i32, i1 immarg)

define i32 @magnitude(i32 %number, i1 %strict) {
entry:
  %zeros = call i32 @llvm.ctlz.i32(i32 %number, i1 %strict)
  %bits = sub i32 32, %zeros
  %negative = icmp slt i32 %nubmer, 0
  br i1 %negative, label %flip, label %done

flip:
  %flipped = sub i32 0, %bits
  br label %done

done:
  %result = phi i32 [ %flipped, %flip ]
  ret i32 %result
}
