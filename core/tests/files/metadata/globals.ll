; dialect: 22
target datalayout = "p:32:32"

@self = global i8 0, !associated !{ptr @other_name}
;                                  ^^^^^^^^^^^^^^^ error[malformed-attachment]
@other_name = alias i8, ptr @self
@number = global i8 0, !associated !{i32 1}
;                                    ^^^^^ error[malformed-attachment]
@sound = global i8 0, !associated !{ptr @self}, !implicit.ref !{ptr @number}
@elsewhere = external global i8, !implicit.ref !{ptr @self}
;                                ^^^^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]
@wide = external global i8, !absolute_symbol !{i64 0, i64 256}
;                                              ^^^^^ error[invalid-range-list]
@anywhere = external global i8, !absolute_symbol !{i32 -1, i32 -1}

declare !prof !0 void @declared()
;       ^^^^^^^^ error[misplaced-attachment]
declare !kcfi_type !{i64 1} void @hashed()
;                    ^^^^^ error[malformed-attachment]

define void @twice() !prof !0 !prof !0 {
;                    ^^^^^^^^ error[repeated-attachment]
  ret void
}

define void @weighted() !prof !{!"branch_weights", i32 1} {
;                               ^^^^^^^^^^^^^^^^^ error[invalid-profile]
  ret void
}

!0 = !{!"function_entry_count", i64 7}
