; dialect: 22
define void @sound(ptr %p) {
  store i8 0, ptr %p, !tbaa !{!1, !1, i64 0}
  store i8 0, ptr %p, !tbaa !{!3, !2, i64 4, i64 1}
  ; A struct whose only field is a struct looks like a scalar, but is none.
  store i8 0, ptr %p, !tbaa !{!{!"wrapper", !3, i64 0}, !2, i64 4}
  ; The access type is a copy of the field's.
  store i8 0, ptr %p, !tbaa !{!3, !{!"int", !1, i64 0}, i64 4}
  ; The old scalar format, and the new sized one.
  store i8 0, ptr %p, !tbaa !{!"short", !1}
  store i8 0, ptr %p, !tbaa !{!{!0, i64 8, !"pair", !4, i64 0, i64 4, !4, i64 4, i64 4}, !4, i64 4, i64 4}
  ret void
}

define void @broken(ptr %p) {
  store i8 0, ptr %p, !tbaa !{}
;                           ^^^ error[invalid-tbaa]: a `!tbaa` tag must hold a base type, an access type and an offset, but this one is empty
;| at `!tbaa !{}`: attached here
  store i8 0, ptr %p, !tbaa !{!3, !2, i64 5}
;                                     ^^^^^ error[invalid-tbaa]: no field starts at this offset, which leads into the middle of `!2`
;| at `!2 = !{!"int", !1, i64 0}`: a type with no fields to go into
;| at `!tbaa !{!3, !2, i64 5}`: attached here
  store i8 0, ptr %p, !tbaa !{!3, !2, i64 0}
;                                 ^^ error[invalid-tbaa]: the base type `!3` does not have the access type `!2` at offset 0
;| at `!3 = !{!"pair", !1, i64 0, !2, i64 4}`: the base type
;| at `!tbaa !{!3, !2, i64 0}`: attached here
  store i8 0, ptr %p, !tbaa !{!3, !2, i32 4}
;                                     ^^^^^ error[invalid-tbaa]: the offset of a `!tbaa` tag must be an `i64` like those of its types, but it is `i32 4`
;| at `i64 0`: an offset in a type
;| at `!tbaa !{!3, !2, i32 4}`: attached here
  store i8 0, ptr %p, !tbaa !{!1, !1, i64 0, i64 2}
;                                            ^^^^^ error[invalid-tbaa]: the flag for constant memory of a `!tbaa` tag must be 0 or 1, but it is `i64 2`
;| at `!tbaa !{!1, !1, i64 0, i64 2}`: attached here
  store i8 0, ptr %p, !tbaa !{!3, !3, i64 0}
  store i8 0, ptr %p, !tbaa !{!{!"backwards", !1, i64 4, !1, i64 0}, !1, i64 4}
;                                                            ^^^^^ error[invalid-tbaa]: each offset of a TBAA type must be at least the one before, 4, but it is `i64 0`
;| at `!tbaa !{!{!"backwards", !1, i64 4, !1, i64 0}, !1, i64 4}`: attached here
  store i8 0, ptr %p, !tbaa !{!{!"late", !1, i64 4, !1, i64 8}, !1, i64 0}
;                                                                   ^^^^^ error[invalid-tbaa]: this offset lies before the first field of its type
;| at `i64 4`: the first field starts here
;| at `!tbaa !{!{!"late", !1, i64 4, !1, i64 8}, !1, i64 0}`: attached here
  store i8 0, ptr %p, !tbaa !{!5, !5, i64 0}
  store i8 0, ptr %p, !tbaa !{!6, !1, i64 4}
  ret void, !tbaa !{!1, !1, i64 0}
;           ^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]: `!tbaa` is only for `load`, `store`, `call`, `va_arg`, `atomicrmw` and `cmpxchg`, not for `ret`
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"pair", !1, i64 0, !2, i64 4}
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-tbaa]: a scalar TBAA type must hold a name, a parent type and at most a zero, but this one has 5 elements
;| at `!3`: an access type must be a scalar
;| at `!tbaa !{!3, !3, i64 0}`: attached here
!4 = !{!0, i64 4, !"int"}
!5 = !{!"own parent", !5, i64 0}
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-tbaa]: this TBAA type is its own ancestor
;| at `!5`: an access type must be a scalar
;| at `!tbaa !{!5, !5, i64 0}`: attached here
!6 = !{!"own field", !6, i64 0, !1, i64 8}
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-tbaa]: this TBAA type contains itself
;| at `!6`: reached from here
;| at `!tbaa !{!6, !1, i64 4}`: attached here
