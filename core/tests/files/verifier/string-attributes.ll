; dialect: 22
declare ptr @zeroing(i64) allockind("alloc,zeroed") "alloc-family"="mine"
declare ptr @dirty(i64) allockind("alloc")

declare void @misspelt() "frame-pointer"="non-lef"
;                        ^^^^^^^^^^^^^^^ error[attribute-value]: `"frame-pointer"` takes `"all"`, `"non-leaf"`, `"none"`, `"reserved"` or `"non-leaf-no-reserve"`, not `"non-lef"`

declare void @reserved() "frame-pointer"="reserved"

declare void @unreserved() "frame-pointer"="non-leaf-no-reserve"

declare void @not_boolean() "no-jump-tables"="yes"
;                           ^^^^^^^^^^^^^^^^ error[attribute-value]: `"no-jump-tables"` takes `"true"` or `"false"`, not `"yes"`

declare void @not_boolean_parameter(i32 "no-nans-fp-math"="1")
;                                       ^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"no-nans-fp-math"` takes `"true"` or `"false"`, not `"1"`

declare void @retired_boolean() "unsafe-fp-math"="1"

declare void @negative() "patchable-function-entry"="-1"
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"patchable-function-entry"` takes a number that is not negative, not `"-1"`

declare void @too_large() "warn-stack-size"="4294967296"
;                         ^^^^^^^^^^^^^^^^^ error[attribute-value]: `"warn-stack-size"` takes a number that is not negative, not `"4294967296"`

declare void @no_section() "patchable-function-entry-section"
;                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"patchable-function-entry-section"` takes a value, not `""`

declare void @signing() "sign-return-address"="leaf"
;                       ^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"sign-return-address"` takes `"none"`, `"all"` or `"non-leaf"`, not `"leaf"`

declare void @key_alone() "sign-return-address-key"="a_key"
;                         ^^^^^^^^^^^^^^^^^^^^^^^^^ error[missing-attribute]: `"sign-return-address-key"` needs `"sign-return-address"`

declare void @enforced() "branch-target-enforcement"

declare void @denormals() "denormal-fp-math"="ieee,flush"
;                         ^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"denormal-fp-math"` takes one or two of `"ieee"`, `"preserve-sign"`, `"positive-zero"` or `"dynamic"`, not `"ieee,flush"`

declare void @sound_denormals() "denormal-fp-math"="preserve-sign,ieee"

declare void @unsigned_feature() "target-features"="+sse,avx"
;                                ^^^^^^^^^^^^^^^^^ error[attribute-value]: `"target-features"` takes a list of features that each start with `+` or `-`, not `"+sse,avx"`

declare void @trailing_feature() "target-features"="+sse,"
;                                ^^^^^^^^^^^^^^^^^ error[attribute-value]: `"target-features"` takes a list of features that each start with `+` or `-`, not `"+sse,"`

declare void @no_features() "target-features"=""

declare void @streaming() "aarch64_pstate_sm_enabled" "aarch64_pstate_sm_compatible"
;                                                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[conflicting-attributes]: `"aarch64_pstate_sm_enabled"` and `"aarch64_pstate_sm_compatible"` contradict each other
;| at `"aarch64_pstate_sm_enabled"`

declare void @two_states() "aarch64_in_za" "aarch64_out_za"
;                                          ^^^^^^^^^^^^^^^^ error[conflicting-attributes]: `"aarch64_in_za"` and `"aarch64_out_za"` contradict each other
;| at `"aarch64_in_za"`

declare void @two_tables() "aarch64_in_zt0" "aarch64_out_zt0"
;                                           ^^^^^^^^^^^^^^^^^ error[conflicting-attributes]: `"aarch64_in_zt0"` and `"aarch64_out_zt0"` contradict each other
;| at `"aarch64_in_zt0"`

declare void @undefined_table() "aarch64_zt0_undef"
;                               ^^^^^^^^^^^^^^^^^^^ error[misplaced-attribute]: `"aarch64_zt0_undef"` belongs on a call, not on a function

declare ptr @sound_variant(i64) "alloc-variant-zeroed"="zeroing" "alloc-family"="mine"

declare ptr @other_family(i64) "alloc-variant-zeroed"="zeroing" "alloc-family"="yours"
;                              ^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"alloc-variant-zeroed"` must name a function of the same `"alloc-family"`

declare ptr @dirty_variant(i64) "alloc-variant-zeroed"="dirty"
;                               ^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"alloc-variant-zeroed"` must name a function whose `allockind` is `zeroed`

declare ptr @other_signature(i32) "alloc-variant-zeroed"="zeroing"
;                                 ^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"alloc-variant-zeroed"` must name a function of the same type

declare fastcc ptr @other_convention(i64) "alloc-variant-zeroed"="zeroing"

declare void @short_format(ptr, ...) "modular-format"="printf,1,2"
;                                    ^^^^^^^^^^^^^^^^ error[attribute-value]: `"modular-format"` needs at least five fields

declare void @far_format(ptr, ...) "modular-format"="printf,1,3,core,name"
;                                  ^^^^^^^^^^^^^^^^ error[attribute-value]: `"modular-format"` needs a number from 1 to 2 as its third field, the position of the first argument

declare void @list_format(ptr, ptr) "modular-format"="printf,1,0,core,name"
;                                   ^^^^^^^^^^^^^^^^ error[attribute-value]: `"modular-format"` needs a number from 1 to 2 as its third field, the position of the first argument

declare void @sound_format(ptr, ...) "modular-format"="printf,1,2,core,name"

declare float @vectorized(float, ptr) "vector-function-abi-variant"="_ZGVnN4vl4a16_vectorized(wide),_ZGVsMxvu_vectorized(scalable)"

declare float @too_few_lanes(float, ptr) "vector-function-abi-variant"="_ZGVnN4v_too_few_lanes(wide)"
;                                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"vector-function-abi-variant"` lists `"_ZGVnN4v_too_few_lanes(wide)"`, which is not the mangled name of a vector variant of this signature

declare float @nameless_variant(float) "vector-function-abi-variant"="_ZGV_LLVM_N4v_nameless_variant"
;                                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"vector-function-abi-variant"` lists `"_ZGV_LLVM_N4v_nameless_variant"`, which is not the mangled name of a vector variant of this signature

declare float @no_variant(float) "vector-function-abi-variant"=""
;                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]: `"vector-function-abi-variant"` lists `""`, which is not the mangled name of a vector variant of this signature
