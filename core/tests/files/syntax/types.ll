@void = external global [4 x void]
;                            ^^^^ error[invalid-type]
@lanes = external global <0 x i32>
;                        ^^^^^^^^^ error[invalid-type]
@nested = external global <2 x { i8 }>
;                         ^^^^^^^^^^^^ error[invalid-type]
@field = external global { i8, label }
;                              ^^^^^ error[invalid-type]
@bits = external global i9000000
;                       ^^^^^^^^ error[invalid-type]
@star = external global ptr*
;                          ^ error[invalid-type]
@space = external addrspace(16777216) global i8
;                           ^^^^^^^^ error[number-out-of-range]
@align = global i32 0, align 3
;                            ^ error[invalid-alignment]
@early = global %late { i8 1 }
;                     ^ error[type-defined-late]
%late = type { i8 }
declare label @result()
;       ^^^^^ error[invalid-type]
declare void @parameter(void ())
;                       ^^^^^^^ error[invalid-type]
