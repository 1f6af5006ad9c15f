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
;                           ^^^ error[invalid-tbaa]
  store i8 0, ptr %p, !tbaa !{!3, !2, i64 5}
;                                     ^^^^^ error[invalid-tbaa]
  store i8 0, ptr %p, !tbaa !{!3, !2, i64 0}
;                                 ^^ error[invalid-tbaa]
  store i8 0, ptr %p, !tbaa !{!3, !2, i32 4}
;                                     ^^^^^ error[invalid-tbaa]
  store i8 0, ptr %p, !tbaa !{!1, !1, i64 0, i64 2}
;                                            ^^^^^ error[invalid-tbaa]
  store i8 0, ptr %p, !tbaa !{!3, !3, i64 0}
  store i8 0, ptr %p, !tbaa !{!{!"backwards", !1, i64 4, !1, i64 0}, !1, i64 4}
;                                                            ^^^^^ error[invalid-tbaa]
  store i8 0, ptr %p, !tbaa !{!{!"late", !1, i64 4, !1, i64 8}, !1, i64 0}
;                                                                   ^^^^^ error[invalid-tbaa]
  store i8 0, ptr %p, !tbaa !{!5, !5, i64 0}
  store i8 0, ptr %p, !tbaa !{!6, !1, i64 4}
  ret void, !tbaa !{!1, !1, i64 0}
;           ^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"pair", !1, i64 0, !2, i64 4}
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-tbaa]
!4 = !{!0, i64 4, !"int"}
!5 = !{!"own parent", !5, i64 0}
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-tbaa]
!6 = !{!"own field", !6, i64 0, !1, i64 8}
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-tbaa]
