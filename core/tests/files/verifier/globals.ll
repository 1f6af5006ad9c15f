; dialect: 22
$group = comdat any
@data = global i32 0

declare internal void @declared_internal()

declare weak void @declared_weak()

declare extern_weak void @declared_extern_weak()

define extern_weak void @defined_extern_weak() {
  ret void
}

define common void @common_function() {
  ret void
}

define appending void @appending_function() {
  ret void
}

@appending_scalar = appending global i32 0

@appending_array = appending global [1 x i32] [i32 0]

@hidden_local = internal hidden global i32 0

@exported_local = private dllexport global i32 0

@exported_hidden = hidden dllexport global i32 0

@exported_protected = protected dllexport global i32 0

@imported_definition = dllimport global i32 0

@imported_inline = available_externally dllimport global i32 0

@imported_near = external dso_local dllimport global i32

@imported_hidden = external hidden dllimport global i32

@imported_weak_hidden = extern_weak hidden dllimport global i32

@common_one = common global { i8, i32 } { i8 0, i32 1 }

@common_zeros = common global { i8, [2 x i8], float } { i8 0, [2 x i8] c"\00\00", float 0.0 }

@common_undef = common global i32 undef

@common_constant = common constant i32 0

@common_grouped = common global i32 0, comdat($group)

@declared_grouped = external global i32, comdat($group)

@inline_grouped = available_externally global i32 0, comdat($group)

@function_typed = external global void ()

@token_typed = external global token

@amx_typed = external global x86_amx

@tagged = global i32 0, section "s", sanitize_memtag

@llvm.used = appending global [3 x ptr] [ptr @data, ptr null, ptr @0]
@0 = global i8 0

@llvm.compiler.used = global [1 x ptr] [ptr @data]

@llvm.global_ctors = appending global [1 x { i32, ptr }] [{ i32, ptr } { i32 1, ptr null }]

@llvm.global_dtors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
@peek = global ptr @llvm.global_dtors
