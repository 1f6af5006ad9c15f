!keep = !{!0, !1}
!0 = !DICompositeType(tag: DW_TAG_structure_type, identifier: "_ZTS1A")
!1 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !"_ZTS1B")
;                                                       ^^^^^^^^^ error[debug-wrong-kind]: the `baseType` of a `DIDerivedType` must be a type, but it is the string `"_ZTS1B"`

