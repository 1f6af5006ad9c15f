; dialect: 22
define void @f(ptr %p) {
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1})
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1, !1})
;                                                          ^^^^^^^^^ error[invalid-alias-scope]
  store i8 0, ptr %p, !alias.scope !{!1}, !noalias !{}
  store i8 0, ptr %p, !alias.scope !1
  store i8 0, ptr %p, !noalias !{!{!"no domain"}}
;                                ^^^^^^^^^^^^^^^ error[invalid-alias-scope]
  store i8 0, ptr %p, !noalias !{!{i8 1, !0}}
;                                  ^^^^ error[invalid-alias-scope]
  store i8 0, ptr %p, !noalias !{!{!"scope", !{!"domain", i8 1}}}
;                                                         ^^^^ error[invalid-alias-scope]
  ret void
}

declare void @llvm.experimental.noalias.scope.decl(metadata)

!0 = distinct !{!0, !"domain"}
!1 = distinct !{!1, !0, !"scope"}
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-alias-scope]
