; dialect: 22
define void @f(ptr %p) {
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1})
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1, !1})
;                                                          ^^^^^^^^^ error[invalid-alias-scope]: the list in a scope declaration must hold exactly one alias scope, but this one has 2 elements
;| at `!{!1, !1}`: declared here
  store i8 0, ptr %p, !alias.scope !{!1}, !noalias !{}
  store i8 0, ptr %p, !alias.scope !1
  store i8 0, ptr %p, !noalias !{!{!"no domain"}}
;                                ^^^^^^^^^^^^^^^ error[invalid-alias-scope]: an alias scope must hold itself or a name, its domain, and at most a description, but this one has 1 element
;| at `!noalias !{!{!"no domain"}}`: attached here
  store i8 0, ptr %p, !noalias !{!{i8 1, !0}}
;                                  ^^^^ error[invalid-alias-scope]: the first element of an alias scope must be the node itself or a string, but it is `i8 1`
;| at `!noalias !{!{i8 1, !0}}`: attached here
  store i8 0, ptr %p, !noalias !{!{!"scope", !{!"domain", i8 1}}}
;                                                         ^^^^ error[invalid-alias-scope]: the description of an alias domain must be a string, but it is `i8 1`
;| at `!noalias !{!{!"scope", !{!"domain", i8 1}}}`: attached here
  ret void
}

declare void @llvm.experimental.noalias.scope.decl(metadata)

!0 = distinct !{!0, !"domain"}
!1 = distinct !{!1, !0, !"scope"}
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-alias-scope]: this is an alias scope, where a list of scopes belongs: wrap it in `!{…}`
;| at `!alias.scope !1`: attached here
