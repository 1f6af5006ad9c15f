; dialect: 22
target datalayout = "p:32:32"

@self = global i8 0, !associated !{ptr @other_name}
@other_name = alias i8, ptr @self
@number = global i8 0, !associated !{i32 1}
@sound = global i8 0, !associated !{ptr @self}, !implicit.ref !{ptr @number}
@elsewhere = external global i8, !implicit.ref !{ptr @self}
@wide = external global i8, !absolute_symbol !{i64 0, i64 256}
@anywhere = external global i8, !absolute_symbol !{i32 -1, i32 -1}

declare !prof !0 void @declared()
declare !kcfi_type !{i64 1} void @hashed()

define void @twice() !prof !0 !prof !0 {
  ret void
}

define void @weighted() !prof !{!"branch_weights", i32 1} {
  ret void
}

!0 = !{!"function_entry_count", i64 7}
