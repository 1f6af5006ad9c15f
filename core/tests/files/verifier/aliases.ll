; dialect: 22
@data = global [2 x i32] zeroinitializer
@elsewhere = external global i32
declare ptr @declared_resolver()
define ptr @resolver() {
  ret ptr null
}

@second = alias i32, getelementptr (i32, ptr @data, i32 1)

@to_declaration = alias i32, getelementptr (i32, ptr @elsewhere, i32 1)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-alias]: the alias `@to_declaration` cannot name `@elsewhere`, which this module does not define
;| at `@elsewhere`: it is declared here

@to_null = alias i32, ptr null
;                         ^^^^ error[invalid-alias]: the alias `@to_null` must name a global, not `null`

@to_number = alias i32, inttoptr (i64 16 to ptr)

@to_zero = alias i32, inttoptr (i64 0 to ptr)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-alias]: the alias `@to_zero` must name a global, not `inttoptr (…)`

@to_integer = alias i32, i32 1
;                            ^ error[invalid-alias]: the alias `@to_integer` must name a pointer, not `i32`

@replaceable = weak alias i32, ptr @data
@to_replaceable = alias i32, ptr @replaceable
;                                ^^^^^^^^^^^^ error[invalid-alias]: the alias `@to_replaceable` cannot name `@replaceable`, an alias that may be replaced at link time
;| at `@replaceable`: it is declared here

@same_everywhere = weak_odr alias i32, ptr @data
@to_same = alias i32, ptr @same_everywhere

@ping = alias i32, ptr @pong
@pong = alias i32, getelementptr (i8, ptr @ping, i32 1)
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[alias-cycle]: the alias `@pong` leads back to itself
;| at `@pong`: this leads to `@pong`

@inline_alias = available_externally alias i32, ptr @data
;                                                   ^^^^^ error[invalid-alias]: the alias `@inline_alias` is `available_externally`, so it must name a global that is too
;| at `@data`: it is declared here

@inline_data = available_externally global i32 0
@inline_pair = available_externally alias i32, ptr @inline_data

@common_alias = common alias i32, ptr @data
;               ^^^^^^ error[invalid-linkage]: `@common_alias` cannot be `common`: that is for variables

@weak_alias = extern_weak alias i32, ptr @data
;             ^^^^^^^^^^^ error[invalid-linkage]: `@weak_alias` cannot be `extern_weak`: that is for declarations, and an alias is a definition

@resolver_alias = alias ptr (), ptr @resolver
@chosen = ifunc void (), ptr @resolver_alias

@chosen_by_data = ifunc void (), ptr @data
;                                    ^^^^^ error[invalid-ifunc]: the resolver of `@chosen_by_data` must be a function
;| at `@data`: the resolver

@chosen_elsewhere = ifunc void (), ptr @declared_resolver
;                                      ^^^^^^^^^^^^^^^^^^ error[invalid-ifunc]: the resolver of `@chosen_elsewhere` must be defined in this module
;| at `@declared_resolver`: the resolver

@chosen_by_number = ifunc void (), ptr @number
;                                      ^^^^^^^ error[invalid-ifunc]: the resolver of `@chosen_by_number` must return a pointer, not `i64`
;| at `@number`: the resolver
define i64 @number() {
  ret i64 0
}

@weakly_chosen = extern_weak ifunc void (), ptr @resolver
;                ^^^^^^^^^^^ error[invalid-linkage]: `@weakly_chosen` cannot be `extern_weak`: an ifunc is a function that this module defines

@imported_choice = dllimport ifunc void (), ptr @resolver
;                  ^^^^^^^^^ error[invalid-visibility]: `@imported_choice` cannot be `dllimport`: it is defined in this module

@appended_choice = appending ifunc void (), ptr @resolver
;                  ^^^^^^^^^ error[invalid-linkage]: `@appended_choice` cannot be `appending`: an ifunc is a function that this module defines
