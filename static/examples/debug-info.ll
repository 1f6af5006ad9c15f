; Hover over a !dbg to see its place in this C, inlining included:
;
;   1  struct node { int value; struct node *next; };
;   2  static int twice(int n) {
;   3    return n * 2;
;   4  }
;   5  int first(struct node *list) {
;   6    return twice(list->value);
;   7  }

define i32 @first(ptr %list) !dbg !10 {
entry:
    #dbg_value(ptr %list, !13, !DIExpression(), !20)
  %value = load i32, ptr %list, align 4, !dbg !21
    #dbg_value(i32 %value, !17, !DIExpression(), !23)
  %doubled = shl nsw i32 %value, 1, !dbg !23
  ret i32 %doubled, !dbg !24
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "list.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"Dwarf Version", i32 5}

!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", file: !1, line: 1, size: 128, elements: !6)
!6 = !{!7, !8}
!7 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !5, baseType: !4, size: 32)
!8 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !5, baseType: !9, size: 64, offset: 64)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)

!10 = distinct !DISubprogram(name: "first", file: !1, line: 5, type: !11, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DISubroutineType(types: !12)
!12 = !{!4, !9}
!13 = !DILocalVariable(name: "list", arg: 1, scope: !10, file: !1, line: 5, type: !9)
!14 = distinct !DISubprogram(name: "twice", file: !1, line: 2, type: !15, spFlags: DISPFlagDefinition, unit: !0)
!15 = !DISubroutineType(types: !16)
!16 = !{!4, !4}
!17 = !DILocalVariable(name: "n", arg: 1, scope: !14, file: !1, line: 2, type: !4)

!20 = !DILocation(line: 5, column: 24, scope: !10)
!21 = !DILocation(line: 6, column: 22, scope: !10)
!22 = distinct !DILocation(line: 6, column: 10, scope: !10)
!23 = !DILocation(line: 3, column: 12, scope: !14, inlinedAt: !22)
!24 = !DILocation(line: 6, column: 3, scope: !10)
