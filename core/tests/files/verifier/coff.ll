; dialect: 22
target triple = "x86_64-pc-windows-msvc"

$key = comdat any
@key = private global i32 0, comdat
;      ^^^^^^^ error[invalid-comdat]: `@key` names a comdat, so on COFF it cannot be `private`
;| use `internal`
;| at `$key = comdat any`: the comdat

$other = comdat any
@other = internal global i32 0, comdat
