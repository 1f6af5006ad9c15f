@void = external global [4 x void]
@lanes = external global <0 x i32>
@nested = external global <2 x { i8 }>
@field = external global { i8, label }
@bits = external global i9000000
@star = external global ptr*
@space = external addrspace(16777216) global i8
@align = global i32 0, align 3
@early = global %late { i8 1 }
%late = type { i8 }
declare label @result()
declare void @parameter(void ())
