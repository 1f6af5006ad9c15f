@void = external global [4 x void]
;                            ^^^^ error[invalid-type]: `void` can only be the result of a function
@lanes = external global <0 x i32>
;                        ^^^^^^^^^ error[invalid-type]: this type cannot exist: a vector has at least one lane
@nested = external global <2 x { i8 }>
;                         ^^^^^^^^^^^^ error[invalid-type]: this type cannot exist: a vector holds integers, bytes, floats or pointers
@field = external global { i8, label }
;                              ^^^^^ error[invalid-type]: a struct cannot hold `label`, which has no place in memory
@bits = external global i9000000
;                       ^^^^^^^^ error[invalid-type]: this type cannot exist: an integer has from 1 to 8,388,608 bits
@star = external global ptr*
;                          ^ error[invalid-type]: `ptr` points to anything, other pointers included, and takes no `*`
@space = external addrspace(16777216) global i8
;                           ^^^^^^^^ error[number-out-of-range]: an address space can be at most 16777215
@align = global i32 0, align 3
;                            ^ error[invalid-alignment]: the alignment 3 is not a power of two
@early = global %late { i8 1 }
;                     ^ error[type-defined-late]: the fields of `%late` are needed before it is defined
;| at `%late`: move this definition up
%late = type { i8 }
declare label @result()
;       ^^^^^ error[invalid-type]: a function cannot return `label`
declare void @parameter(void ())
;                       ^^^^^^^ error[invalid-type]: a function is not a value; use a pointer to it
