; dialect: 22
target datalayout = "p:32:32"

@self = global i8 0, !associated !{ptr @other_name}
;                                  ^^^^^^^^^^^^^^^ error[malformed-attachment]: the `!associated` of `@self` must name another global, not itself
;| at `!associated !{ptr @other_name}`: attached here
@other_name = alias i8, ptr @self
@number = global i8 0, !associated !{i32 1}
;                                    ^^^^^ error[malformed-attachment]: the element of `!associated` must be a pointer to a global, but it is `i32 1`
;| at `!associated !{i32 1}`: attached here
@sound = global i8 0, !associated !{ptr @self}, !implicit.ref !{ptr @number}
@elsewhere = external global i8, !implicit.ref !{ptr @self}
;                                ^^^^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]: a declaration cannot have `!implicit.ref`
@wide = external global i8, !absolute_symbol !{i64 0, i64 256}
;                                              ^^^^^ error[invalid-range-list]: each bound of `!absolute_symbol` must be an `i32`, as wide as the global's address, but it is `i64 0`
;| at `!absolute_symbol !{i64 0, i64 256}`: attached here
@anywhere = external global i8, !absolute_symbol !{i32 -1, i32 -1}

declare !prof !0 void @declared()
;       ^^^^^^^^ error[misplaced-attachment]: a function without a body cannot have `!prof`
declare !kcfi_type !{i64 1} void @hashed()
;                    ^^^^^ error[malformed-attachment]: the hash of `!kcfi_type` must be an `i32`, but it is `i64 1`
;| at `!kcfi_type !{i64 1}`: attached here

define void @twice() !prof !0 !prof !0 {
;                    ^^^^^^^^ error[repeated-attachment]: `@twice` has `!prof` more than once
;| keep only one
  ret void
}

define void @weighted() !prof !{!"branch_weights", i32 1} {
;                               ^^^^^^^^^^^^^^^^^ error[invalid-profile]: the name of a function's `!prof` must be `"function_entry_count"` or `"synthetic_function_entry_count"`, but it is the string `"branch_weights"`
;| at `!prof !{!"branch_weights", i32 1}`: attached here
  ret void
}

!0 = !{!"function_entry_count", i64 7}
