; dialect: 22
declare ptr @zeroing(i64) allockind("alloc,zeroed") "alloc-family"="mine"
declare ptr @dirty(i64) allockind("alloc")

declare void @misspelt() "frame-pointer"="non-lef"
;                        ^^^^^^^^^^^^^^^ error[attribute-value]

declare void @reserved() "frame-pointer"="reserved"

declare void @unreserved() "frame-pointer"="non-leaf-no-reserve"

declare void @not_boolean() "no-jump-tables"="yes"
;                           ^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @not_boolean_parameter(i32 "no-nans-fp-math"="1")
;                                       ^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @retired_boolean() "unsafe-fp-math"="1"

declare void @negative() "patchable-function-entry"="-1"
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @too_large() "warn-stack-size"="4294967296"
;                         ^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @no_section() "patchable-function-entry-section"
;                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @signing() "sign-return-address"="leaf"
;                       ^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @key_alone() "sign-return-address-key"="a_key"
;                         ^^^^^^^^^^^^^^^^^^^^^^^^^ error[missing-attribute]

declare void @enforced() "branch-target-enforcement"

declare void @denormals() "denormal-fp-math"="ieee,flush"
;                         ^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @sound_denormals() "denormal-fp-math"="preserve-sign,ieee"

declare void @unsigned_feature() "target-features"="+sse,avx"
;                                ^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @trailing_feature() "target-features"="+sse,"
;                                ^^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @no_features() "target-features"=""

declare void @streaming() "aarch64_pstate_sm_enabled" "aarch64_pstate_sm_compatible"
;                                                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[conflicting-attributes]

declare void @two_states() "aarch64_in_za" "aarch64_out_za"
;                                          ^^^^^^^^^^^^^^^^ error[conflicting-attributes]

declare void @two_tables() "aarch64_in_zt0" "aarch64_out_zt0"
;                                           ^^^^^^^^^^^^^^^^^ error[conflicting-attributes]

declare void @undefined_table() "aarch64_zt0_undef"
;                               ^^^^^^^^^^^^^^^^^^^ error[misplaced-attribute]

declare ptr @sound_variant(i64) "alloc-variant-zeroed"="zeroing" "alloc-family"="mine"

declare ptr @other_family(i64) "alloc-variant-zeroed"="zeroing" "alloc-family"="yours"
;                              ^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare ptr @dirty_variant(i64) "alloc-variant-zeroed"="dirty"
;                               ^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare ptr @other_signature(i32) "alloc-variant-zeroed"="zeroing"
;                                 ^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare fastcc ptr @other_convention(i64) "alloc-variant-zeroed"="zeroing"

declare void @short_format(ptr, ...) "modular-format"="printf,1,2"
;                                    ^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @far_format(ptr, ...) "modular-format"="printf,1,3,core,name"
;                                  ^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @list_format(ptr, ptr) "modular-format"="printf,1,0,core,name"
;                                   ^^^^^^^^^^^^^^^^ error[attribute-value]

declare void @sound_format(ptr, ...) "modular-format"="printf,1,2,core,name"

declare float @vectorized(float, ptr) "vector-function-abi-variant"="_ZGVnN4vl4a16_vectorized(wide),_ZGVsMxvu_vectorized(scalable)"

declare float @too_few_lanes(float, ptr) "vector-function-abi-variant"="_ZGVnN4v_too_few_lanes(wide)"
;                                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare float @nameless_variant(float) "vector-function-abi-variant"="_ZGV_LLVM_N4v_nameless_variant"
;                                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]

declare float @no_variant(float) "vector-function-abi-variant"=""
;                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-value]
