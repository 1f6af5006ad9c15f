; The C and C++ libraries.
target triple = "x86_64-pc-linux-gnu"
@stderr = external global ptr
@_ZTIi = external constant ptr
@_ZTIc = external constant ptr
@numbers = global [5 x i32] [i32 4, i32 1, i32 5, i32 2, i32 3]
@scanned = constant [14 x i8] c"%d %[a-z] %lf\00"
@echoed = constant [13 x i8] c"%d: %d %s %g\00"
declare i32 @printf(ptr, ...)
declare i32 @vfprintf(ptr, ptr, ptr)
declare i32 @scanf(ptr, ...)
declare i32 @putchar(i32)
declare i32 @atexit(ptr)
declare void @exit(i32)
declare void @qsort(ptr, i64, i64, ptr)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)

; run integer | c"[%+05d,%#x,%-4hhu,%.5o]\00" | -200
; = prints [-0200,0xffffff38,56  ,37777777470]
; = void
; run integer | c"%f\00" | 1
; = Undefined [run-bad-call] `%f` reads a value of the type `double`, but gets `i32`
; =   at call i32 (ptr, ...) @printf(ptr %format, i32 %n, i32 %n, i32 %n, i32 %n)
; run integer | c"%d%d%d%d%d\00" | 1
; = Undefined [run-bad-call] no argument is left for the `%d` of the format
; =   at call i32 (ptr, ...) @printf(ptr %format, i32 %n, i32 %n, i32 %n, i32 %n)
; run integer | c"%d" | 1
; = Undefined [run-out-of-bounds] the string in an argument's memory has no `\00` before the object ends
; =   at call i32 (ptr, ...) @printf(ptr %format, i32 %n, i32 %n, i32 %n, i32 %n)
; run integer | c"%5000d\00" | 1
; = Stopped [run-limit] the run reached its limit of 4096 bytes of output
; =   at call i32 (ptr, ...) @printf(ptr %format, i32 %n, i32 %n, i32 %n, i32 %n)
define void @integer(ptr %format, i32 %n) {
  call i32 (ptr, ...) @printf(ptr %format, i32 %n, i32 %n, i32 %n, i32 %n)
  ret void
}

; run real | c"[%.0f,%10.3e,%g,%a]\00" | 2.5
; = prints [2, 2.500e+00,2.5,0x1.4p+1]
; = void
; run real | c"[%.2f,%E,%#g,%.0a]\00" | 999999.5
; = prints [999999.50,9.999995E+05,1.00000e+06,0x2p+19]
; = void
; run real | c"[%5f,%05E,%+g,%a]\00" | 0x7FF0000000000000
; = prints [  inf,  INF,+inf,inf]
; = void
define void @real(ptr %format, double %x) {
  call void (ptr, ...) @complain(ptr %format, double %x, double %x, double %x, double %x)
  ret void
}

define void @complain(ptr %format, ...) {
  %list = alloca { i32, i32, ptr, ptr }
  call void @llvm.va_start.p0(ptr %list)
  %file = load ptr, ptr @stderr
  call i32 @vfprintf(ptr %file, ptr %format, ptr %list)
  ret void
}

; input  -12\nword 2.5e3
; run echo
; = prints 3: -12 word 2500
; = void
; input 1 overlong 0
; run echo
; = Undefined [run-out-of-bounds] write of 9 bytes at offset 0 of `%word`, which has 6 bytes: it ends 3 bytes past the end
; =   at %count = call i32 (ptr, ...) @scanf(ptr @scanned, ptr %n, ptr %word, ptr %x)
; =   6 bytes allocated here: %word = alloca [6 x i8]
define void @echo() {
  %n = alloca i32
  %word = alloca [6 x i8]
  %x = alloca double
  %count = call i32 (ptr, ...) @scanf(ptr @scanned, ptr %n, ptr %word, ptr %x)
  %n.value = load i32, ptr %n
  %x.value = load double, ptr %x
  call i32 (ptr, ...) @printf(ptr @echoed, i32 %count, i32 %n.value, ptr %word, double %x.value)
  ret void
}

define i32 @compare(ptr %a, ptr %b) {
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  %r = sub i32 %x, %y
  ret i32 %r
}

; run sort
; = [5 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5]
define [5 x i32] @sort() {
  call void @qsort(ptr @numbers, i64 5, i64 4, ptr @compare)
  %r = load [5 x i32], ptr @numbers
  ret [5 x i32] %r
}

define void @farewell() {
  call i32 @putchar(i32 33)
  ret void
}

; run leave
; = prints !
; = status 3
define void @leave() {
  call i32 @atexit(ptr @farewell)
  call void @exit(i32 259)
  unreachable
}

define void @raise(ptr %type) personality ptr @__gxx_personality_v0 {
  %object = call ptr @__cxa_allocate_exception(i64 4)
  store i32 42, ptr %object
  invoke void @__cxa_throw(ptr %object, ptr %type, ptr null) to label %never unwind label %clean
clean:
  %pad = landingpad { ptr, i32 } cleanup
  call void @farewell()
  resume { ptr, i32 } %pad
never:
  unreachable
}

; run catch | @_ZTIi
; = prints !
; = i32 42
; run catch | @_ZTIc
; = status 134
; = Finished [run-aborted] nothing catches an exception of the type `char`
; =   at invoke void @__cxa_throw(ptr %object, ptr %type, ptr null) to label %never unwind label %clean
; =   called from here: invoke void @raise(ptr %type) to label %never unwind label %handler
define i32 @catch(ptr %type) personality ptr @__gxx_personality_v0 {
  invoke void @raise(ptr %type) to label %never unwind label %handler
handler:
  %pad = landingpad { ptr, i32 } catch ptr @_ZTIi
  %exception = extractvalue { ptr, i32 } %pad, 0
  %object = call ptr @__cxa_begin_catch(ptr %exception)
  %r = load i32, ptr %object
  call void @__cxa_end_catch()
  ret i32 %r
never:
  unreachable
}
