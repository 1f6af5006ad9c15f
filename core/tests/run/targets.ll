; Typed pointers, on a big-endian target with 32-bit pointers.
target datalayout = "E-p:32:32-i64:64"
@words = global [2 x i64] [i64 72623859790382856, i64 0]

; run first_byte
; = i8 1
define i8 @first_byte() {
  %r = load i8, i8* bitcast ([2 x i64]* @words to i8*)
  ret i8 %r
}

; run wide_tail
; = i8 1
define i8 @wide_tail() {
  store i72 258, i72* bitcast ([2 x i64]* @words to i72*)
  %r = load i8, i8* getelementptr (i8, i8* bitcast ([2 x i64]* @words to i8*), i32 7)
  ret i8 %r
}

; run pointer_size
; = i32 4
define i32 @pointer_size() {
  ret i32 ptrtoint (i8** getelementptr (i8*, i8** null, i32 1) to i32)
}

declare void @llvm.va_start(i8*)

define i64 @last(i32 %first, ...) {
  %list = alloca i8*
  %bytes = bitcast i8** %list to i8*
  call void @llvm.va_start(i8* %bytes)
  %skipped = va_arg i8** %list, i32
  %r = va_arg i8** %list, i64
  ret i64 %r
}

; run variadic
; = i64 3
define i64 @variadic() {
  %r = call i64 (i32, ...) @last(i32 1, i32 2, i64 3)
  ret i64 %r
}
