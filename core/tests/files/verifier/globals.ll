; dialect: 22
$group = comdat any
@data = global i32 0

declare internal void @declared_internal()
;       ^^^^^^^^ error[invalid-linkage]: `@declared_internal` cannot be `internal`: that is for definitions, and it has no body

declare weak void @declared_weak()
;       ^^^^ error[invalid-linkage]: `@declared_weak` cannot be `weak`: that is for definitions, and it has no body

declare extern_weak void @declared_extern_weak()

define extern_weak void @defined_extern_weak() {
;      ^^^^^^^^^^^ error[invalid-linkage]: `@defined_extern_weak` cannot be `extern_weak`: that is for declarations; a definition would be `weak`
  ret void
}

define common void @common_function() {
;      ^^^^^^ error[invalid-linkage]: `@common_function` cannot be `common`: that is for variables
  ret void
}

define appending void @appending_function() {
;      ^^^^^^^^^ error[invalid-linkage]: `@appending_function` cannot be `appending`: only a variable that is an array can be appended to
  ret void
}

@appending_scalar = appending global i32 0
;                   ^^^^^^^^^ error[invalid-linkage]: `@appending_scalar` cannot be `appending`: only a variable that is an array can be appended to

@appending_array = appending global [1 x i32] [i32 0]

@hidden_local = internal hidden global i32 0
;                        ^^^^^^ error[invalid-visibility]: `@hidden_local` cannot be `hidden`: it is local to this module, so no other binary sees it

@exported_local = private dllexport global i32 0
;                         ^^^^^^^^^ error[invalid-visibility]: `@exported_local` cannot be `dllexport`: it is local to this module, so no other binary sees it

@exported_hidden = hidden dllexport global i32 0
;                  ^^^^^^ error[invalid-visibility]: `@exported_hidden` cannot be `hidden`: `dllexport` shows it to other binaries

@exported_protected = protected dllexport global i32 0

@imported_definition = dllimport global i32 0
;                      ^^^^^^^^^ error[invalid-visibility]: `@imported_definition` cannot be `dllimport`: it is defined in this module

@imported_inline = available_externally dllimport global i32 0

@imported_near = external dso_local dllimport global i32
;                         ^^^^^^^^^ error[invalid-visibility]: `@imported_near` cannot be `dso_local`: `dllimport` puts it in another binary

@imported_hidden = external hidden dllimport global i32
;                           ^^^^^^ error[invalid-visibility]: `@imported_hidden` cannot be `hidden`: `dllimport` puts it in another binary

@imported_weak_hidden = extern_weak hidden dllimport global i32
;                                   ^^^^^^ error[invalid-visibility]: `@imported_weak_hidden` cannot be `hidden`: `dllimport` puts it in another binary

@common_one = common global { i8, i32 } { i8 0, i32 1 }
;                                       ^^^^^^^^^^^^^^^ error[invalid-common]: `@common_one` is `common`, so it must start as zero

@common_zeros = common global { i8, [2 x i8], float } { i8 0, [2 x i8] c"\00\00", float 0.0 }

@common_undef = common global i32 undef
;                                 ^^^^^ error[invalid-common]: `@common_undef` is `common`, so it must start as zero

@common_constant = common constant i32 0
;                         ^^^^^^^^ error[invalid-common]: `@common_constant` is `common`, so it cannot be `constant`

@common_grouped = common global i32 0, comdat($group)
;                                      ^^^^^^^^^^^^^^ error[invalid-common]: `@common_grouped` is `common`, so it cannot be in a comdat

@declared_grouped = external global i32, comdat($group)
;                                        ^^^^^^^^^^^^^^ error[invalid-comdat]: `@declared_grouped` is defined in another module, so it cannot be in a comdat

@inline_grouped = available_externally global i32 0, comdat($group)
;                                                    ^^^^^^^^^^^^^^ error[invalid-comdat]: `@inline_grouped` is defined in another module, so it cannot be in a comdat

@function_typed = external global void ()
;<^^^^^^^^^^^^^ error[invalid-global-type]: `@function_typed` cannot hold `void ()`: nothing in memory has that type

@token_typed = external global token
;<^^^^^^^^^^ error[invalid-global-type]: `@token_typed` cannot hold `token`: nothing in memory has that type

@amx_typed = external global x86_amx
;<^^^^^^^^ error[invalid-global-type]: `@amx_typed` cannot hold `x86_amx`: nothing in memory has that type

@tagged = global i32 0, section "s", sanitize_memtag

@llvm.used = appending global [3 x ptr] [ptr @data, ptr null, ptr @0]
;                                                   ^^^^^^^^ error[invalid-special-global]: `null` cannot be in `@llvm.used`: it is not a variable, a function or an alias
;                                                             ^^^^^^ error[invalid-special-global]: `@0` cannot be in `@llvm.used`: it has no name for the linker to keep
@0 = global i8 0

@llvm.compiler.used = global [1 x ptr] [ptr @data]
;<^^^^^^^^^^^^^^^^^ error[invalid-special-global]: `@llvm.compiler.used` must be `appending`, so that linking joins the lists

@llvm.global_ctors = appending global [1 x { i32, ptr }] [{ i32, ptr } { i32 1, ptr null }]
;<^^^^^^^^^^^^^^^^ error[invalid-special-global]: `@llvm.global_ctors` must be an array of `{ i32, ptr, ptr }`, not of `{ i32, ptr }`

@llvm.global_dtors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
@peek = global ptr @llvm.global_dtors
;                  ^^^^^^^^^^^^^^^^^^ error[invalid-special-global]: `@llvm.global_dtors` instructs the compiler and cannot be used
