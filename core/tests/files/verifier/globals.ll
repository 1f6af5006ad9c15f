; dialect: 22
$group = comdat any
@data = global i32 0

declare internal void @declared_internal()
;       ^^^^^^^^ error[invalid-linkage]

declare weak void @declared_weak()
;       ^^^^ error[invalid-linkage]

declare extern_weak void @declared_extern_weak()

define extern_weak void @defined_extern_weak() {
;      ^^^^^^^^^^^ error[invalid-linkage]
  ret void
}

define common void @common_function() {
;      ^^^^^^ error[invalid-linkage]
  ret void
}

define appending void @appending_function() {
;      ^^^^^^^^^ error[invalid-linkage]
  ret void
}

@appending_scalar = appending global i32 0
;                   ^^^^^^^^^ error[invalid-linkage]

@appending_array = appending global [1 x i32] [i32 0]

@hidden_local = internal hidden global i32 0
;                        ^^^^^^ error[invalid-visibility]

@exported_local = private dllexport global i32 0
;                         ^^^^^^^^^ error[invalid-visibility]

@exported_hidden = hidden dllexport global i32 0
;                  ^^^^^^ error[invalid-visibility]

@exported_protected = protected dllexport global i32 0

@imported_definition = dllimport global i32 0
;                      ^^^^^^^^^ error[invalid-visibility]

@imported_inline = available_externally dllimport global i32 0

@imported_near = external dso_local dllimport global i32
;                         ^^^^^^^^^ error[invalid-visibility]

@imported_hidden = external hidden dllimport global i32
;                           ^^^^^^ error[invalid-visibility]

@imported_weak_hidden = extern_weak hidden dllimport global i32
;                                   ^^^^^^ error[invalid-visibility]

@common_one = common global { i8, i32 } { i8 0, i32 1 }
;                                       ^^^^^^^^^^^^^^^ error[invalid-common]

@common_zeros = common global { i8, [2 x i8], float } { i8 0, [2 x i8] c"\00\00", float 0.0 }

@common_undef = common global i32 undef
;                                 ^^^^^ error[invalid-common]

@common_constant = common constant i32 0
;                         ^^^^^^^^ error[invalid-common]

@common_grouped = common global i32 0, comdat($group)
;                                      ^^^^^^^^^^^^^^ error[invalid-common]

@declared_grouped = external global i32, comdat($group)
;                                        ^^^^^^^^^^^^^^ error[invalid-comdat]

@inline_grouped = available_externally global i32 0, comdat($group)
;                                                    ^^^^^^^^^^^^^^ error[invalid-comdat]

@function_typed = external global void ()
;<^^^^^^^^^^^^^ error[invalid-global-type]

@token_typed = external global token
;<^^^^^^^^^^ error[invalid-global-type]

@amx_typed = external global x86_amx
;<^^^^^^^^ error[invalid-global-type]

@tagged = global i32 0, section "s", sanitize_memtag

@llvm.used = appending global [3 x ptr] [ptr @data, ptr null, ptr @0]
;                                                   ^^^^^^^^ error[invalid-special-global]
;                                                             ^^^^^^ error[invalid-special-global]
@0 = global i8 0

@llvm.compiler.used = global [1 x ptr] [ptr @data]
;<^^^^^^^^^^^^^^^^^ error[invalid-special-global]

@llvm.global_ctors = appending global [1 x { i32, ptr }] [{ i32, ptr } { i32 1, ptr null }]
;<^^^^^^^^^^^^^^^^ error[invalid-special-global]

@llvm.global_dtors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
@peek = global ptr @llvm.global_dtors
;                  ^^^^^^^^^^^^^^^^^^ error[invalid-special-global]
