; dialect: 22
@data = global [2 x i32] zeroinitializer
@elsewhere = external global i32
declare ptr @declared_resolver()
define ptr @resolver() {
  ret ptr null
}

@second = alias i32, getelementptr (i32, ptr @data, i32 1)

@to_declaration = alias i32, getelementptr (i32, ptr @elsewhere, i32 1)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-alias]

@to_null = alias i32, ptr null
;                         ^^^^ error[invalid-alias]

@to_number = alias i32, inttoptr (i64 16 to ptr)

@to_zero = alias i32, inttoptr (i64 0 to ptr)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-alias]

@to_integer = alias i32, i32 1
;                            ^ error[invalid-alias]

@replaceable = weak alias i32, ptr @data
@to_replaceable = alias i32, ptr @replaceable
;                                ^^^^^^^^^^^^ error[invalid-alias]

@same_everywhere = weak_odr alias i32, ptr @data
@to_same = alias i32, ptr @same_everywhere

@ping = alias i32, ptr @pong
@pong = alias i32, getelementptr (i8, ptr @ping, i32 1)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[alias-cycle]

@inline_alias = available_externally alias i32, ptr @data
;                                                   ^^^^^ error[invalid-alias]

@inline_data = available_externally global i32 0
@inline_pair = available_externally alias i32, ptr @inline_data

@common_alias = common alias i32, ptr @data
;               ^^^^^^ error[invalid-linkage]

@weak_alias = extern_weak alias i32, ptr @data
;             ^^^^^^^^^^^ error[invalid-linkage]

@resolver_alias = alias ptr (), ptr @resolver
@chosen = ifunc void (), ptr @resolver_alias

@chosen_by_data = ifunc void (), ptr @data
;                                    ^^^^^ error[invalid-ifunc]

@chosen_elsewhere = ifunc void (), ptr @declared_resolver
;                                      ^^^^^^^^^^^^^^^^^^ error[invalid-ifunc]

@chosen_by_number = ifunc void (), ptr @number
;                                      ^^^^^^^ error[invalid-ifunc]
define i64 @number() {
  ret i64 0
}

@weakly_chosen = extern_weak ifunc void (), ptr @resolver
;                ^^^^^^^^^^^ error[invalid-linkage]

@imported_choice = dllimport ifunc void (), ptr @resolver
;                  ^^^^^^^^^ error[invalid-visibility]

@appended_choice = appending ifunc void (), ptr @resolver
;                  ^^^^^^^^^ error[invalid-linkage]
