; dialect: 22
target triple = "x86_64-pc-windows-msvc"

$key = comdat any
@key = private global i32 0, comdat
;      ^^^^^^^ error[invalid-comdat]

$other = comdat any
@other = internal global i32 0, comdat
