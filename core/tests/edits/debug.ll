; ModuleID = 'sample.c'
source_filename = "sample.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.point = type { i32, double }

@table = dso_local local_unnamed_addr global [4 x i32] [i32 1, i32 2, i32 3, i32 4], align 16, !dbg !0
@.str = private unnamed_addr constant [3 x i8] c"%d\00", align 1, !dbg !5
@.str.1 = private unnamed_addr constant [3 x i8] c"%p\00", align 1, !dbg !11

; Function Attrs: nounwind uwtable
define dso_local i32 @sum(i32 noundef %n) local_unnamed_addr #0 !dbg !29 {
entry:
    #dbg_value(i32 %n, !33, !DIExpression(), !37)
    #dbg_value(i32 0, !34, !DIExpression(), !37)
    #dbg_value(i32 0, !35, !DIExpression(), !38)
  %cmp5 = icmp sgt i32 %n, 0, !dbg !39
  br i1 %cmp5, label %for.body, label %for.cond.cleanup, !dbg !41

for.cond.cleanup:                                 ; preds = %for.body, %entry
  %total.0.lcssa = phi i32 [ 0, %entry ], [ %add, %for.body ], !dbg !42
  ret i32 %total.0.lcssa, !dbg !43

for.body:                                         ; preds = %entry, %for.body
  %i.07 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  %total.06 = phi i32 [ %add, %for.body ], [ 0, %entry ]
    #dbg_value(i32 %i.07, !35, !DIExpression(), !38)
    #dbg_value(i32 %total.06, !34, !DIExpression(), !37)
  %and = and i32 %i.07, 3, !dbg !44
  %idxprom = zext nneg i32 %and to i64, !dbg !45
  %arrayidx = getelementptr inbounds nuw i32, ptr @table, i64 %idxprom, !dbg !45
  %0 = load i32, ptr %arrayidx, align 4, !dbg !45, !tbaa !25
    #dbg_value(i32 %0, !46, !DIExpression(), !49)
  %cond.i = tail call noundef range(i32 0, -2147483648) i32 @llvm.smax.i32(i32 %0, i32 0), !dbg !51
  %call1 = tail call i32 (ptr, ...) @report(ptr noundef nonnull @.str, i32 noundef %cond.i) #7, !dbg !52
  %add = add nsw i32 %call1, %total.06, !dbg !53
    #dbg_value(i32 %add, !34, !DIExpression(), !37)
  %inc = add nuw nsw i32 %i.07, 1, !dbg !54
    #dbg_value(i32 %inc, !35, !DIExpression(), !38)
  %exitcond.not = icmp eq i32 %inc, %n, !dbg !55
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !56, !llvm.loop !57
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare !dbg !62 i32 @report(ptr noundef, ...) local_unnamed_addr #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable
define dso_local void @copy(ptr noundef writeonly captures(none) initializes((0, 16)) %to, ptr noundef readonly captures(none) %from, i32 noundef %n) local_unnamed_addr #3 !dbg !67 {
entry:
    #dbg_value(ptr %to, !79, !DIExpression(), !82)
    #dbg_value(ptr %from, !80, !DIExpression(), !82)
    #dbg_value(i32 %n, !81, !DIExpression(), !82)
  tail call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(16) %to, ptr noundef nonnull align 8 dereferenceable(16) %from, i64 16, i1 false), !dbg !83, !tbaa.struct !84
  %0 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %n), !dbg !87
  %add = add nuw nsw i32 %0, 2, !dbg !88
  store i32 %add, ptr %to, align 8, !dbg !89, !tbaa !90
  ret void, !dbg !92
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #4

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #5

; Function Attrs: nounwind uwtable
define dso_local double @scale(ptr noundef readonly captures(none) %p, i32 noundef %k) local_unnamed_addr #0 !dbg !93 {
entry:
  %q = alloca %struct.point, align 8, !DIAssignID !100
    #dbg_assign(i1 poison, !99, !DIExpression(), !100, ptr %q, !DIExpression(), !101)
    #dbg_value(ptr %p, !97, !DIExpression(), !101)
    #dbg_value(i32 %k, !98, !DIExpression(), !101)
  call void @llvm.lifetime.start.p0(ptr nonnull %q) #7, !dbg !102
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(16) %q, ptr noundef nonnull align 8 dereferenceable(16) %p, i64 16, i1 false), !dbg !103, !tbaa.struct !84, !DIAssignID !104
    #dbg_assign(i1 poison, !99, !DIExpression(), !104, ptr %q, !DIExpression(), !101)
    #dbg_value(ptr %q, !79, !DIExpression(), !105)
    #dbg_value(ptr %p, !80, !DIExpression(), !105)
    #dbg_value(i32 %k, !81, !DIExpression(), !105)
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(16) %q, ptr noundef nonnull readonly align 8 dereferenceable(16) %p, i64 16, i1 false), !dbg !107, !tbaa.struct !84, !DIAssignID !108
    #dbg_assign(i1 poison, !99, !DIExpression(), !108, ptr %q, !DIExpression(), !101)
  %0 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %k), !dbg !109
  %add.i = add nuw nsw i32 %0, 2, !dbg !110
  store i32 %add.i, ptr %q, align 8, !dbg !111, !tbaa !90, !DIAssignID !112
    #dbg_assign(i32 %add.i, !99, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !112, ptr %q, !DIExpression(), !101)
  %call = call i32 (ptr, ...) @report(ptr noundef nonnull @.str.1, ptr noundef nonnull %q) #7, !dbg !113
  %y = getelementptr inbounds nuw i8, ptr %q, i64 8, !dbg !114
  %1 = load double, ptr %y, align 8, !dbg !114, !tbaa !115
    #dbg_value(i32 %k, !33, !DIExpression(), !116)
    #dbg_value(i32 0, !34, !DIExpression(), !116)
    #dbg_value(i32 0, !35, !DIExpression(), !118)
  %cmp5.i = icmp sgt i32 %k, 0, !dbg !119
  br i1 %cmp5.i, label %for.body.i, label %sum.exit, !dbg !120

for.body.i:                                       ; preds = %entry, %for.body.i
  %i.07.i = phi i32 [ %inc.i, %for.body.i ], [ 0, %entry ]
  %total.06.i = phi i32 [ %add.i4, %for.body.i ], [ 0, %entry ]
    #dbg_value(i32 %i.07.i, !35, !DIExpression(), !118)
    #dbg_value(i32 %total.06.i, !34, !DIExpression(), !116)
  %and.i = and i32 %i.07.i, 3, !dbg !121
  %idxprom.i = zext nneg i32 %and.i to i64, !dbg !122
  %arrayidx.i = getelementptr inbounds nuw i32, ptr @table, i64 %idxprom.i, !dbg !122
  %2 = load i32, ptr %arrayidx.i, align 4, !dbg !122, !tbaa !25
    #dbg_value(i32 %2, !46, !DIExpression(), !123)
  %cond.i.i = call noundef range(i32 0, -2147483648) i32 @llvm.smax.i32(i32 %2, i32 0), !dbg !125
  %call1.i = call i32 (ptr, ...) @report(ptr noundef nonnull @.str, i32 noundef %cond.i.i) #7, !dbg !126
  %add.i4 = add nsw i32 %call1.i, %total.06.i, !dbg !127
    #dbg_value(i32 %add.i4, !34, !DIExpression(), !116)
  %inc.i = add nuw nsw i32 %i.07.i, 1, !dbg !128
    #dbg_value(i32 %inc.i, !35, !DIExpression(), !118)
  %exitcond.not.i = icmp eq i32 %inc.i, %k, !dbg !129
  br i1 %exitcond.not.i, label %sum.exit.loopexit, label %for.body.i, !dbg !130, !llvm.loop !131

sum.exit.loopexit:                                ; preds = %for.body.i
  %3 = sitofp i32 %add.i4 to double, !dbg !134
  br label %sum.exit, !dbg !134

sum.exit:                                         ; preds = %sum.exit.loopexit, %entry
  %total.0.lcssa.i = phi double [ 0.000000e+00, %entry ], [ %3, %sum.exit.loopexit ], !dbg !135
  %mul = fmul double %1, %total.0.lcssa.i, !dbg !136
  call void @llvm.lifetime.end.p0(ptr nonnull %q) #7, !dbg !137
  ret double %mul, !dbg !138
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #6

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!17, !18, !19, !20, !21, !22, !23}
!llvm.ident = !{!24}
!llvm.errno.tbaa = !{!25}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "table", scope: !2, file: !3, line: 2, type: !13, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "sample.c", directory: ".", checksumkind: CSK_MD5, checksum: "3d07a45dfc69763994785f06536bb563")
!4 = !{!0, !5, !11}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(scope: null, file: !3, line: 5, type: !7, isLocal: true, isDefinition: true)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 24, elements: !9)
!8 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!9 = !{!10}
!10 = !DISubrange(count: 3)
!11 = !DIGlobalVariableExpression(var: !12, expr: !DIExpression())
!12 = distinct !DIGlobalVariable(scope: null, file: !3, line: 7, type: !7, isLocal: true, isDefinition: true)
!13 = !DICompositeType(tag: DW_TAG_array_type, baseType: !14, size: 128, elements: !15)
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!15 = !{!16}
!16 = !DISubrange(count: 4)
!17 = !{i32 7, !"Dwarf Version", i32 5}
!18 = !{i32 2, !"Debug Info Version", i32 3}
!19 = !{i32 1, !"wchar_size", i32 4}
!20 = !{i32 8, !"PIC Level", i32 2}
!21 = !{i32 7, !"PIE Level", i32 2}
!22 = !{i32 7, !"uwtable", i32 2}
!23 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!24 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!25 = !{!26, !26, i64 0}
!26 = !{!"int", !27, i64 0}
!27 = !{!"omnipotent char", !28, i64 0}
!28 = !{!"Simple C/C++ TBAA"}
!29 = distinct !DISubprogram(name: "sum", scope: !3, file: !3, line: 5, type: !30, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !32, keyInstructions: true)
!30 = !DISubroutineType(types: !31)
!31 = !{!14, !14}
!32 = !{!33, !34, !35}
!33 = !DILocalVariable(name: "n", arg: 1, scope: !29, file: !3, line: 5, type: !14)
!34 = !DILocalVariable(name: "total", scope: !29, file: !3, line: 5, type: !14)
!35 = !DILocalVariable(name: "i", scope: !36, file: !3, line: 5, type: !14)
!36 = distinct !DILexicalBlock(scope: !29, file: !3, line: 5, column: 33)
!37 = !DILocation(line: 0, scope: !29)
!38 = !DILocation(line: 0, scope: !36)
!39 = !DILocation(line: 5, column: 51, scope: !40, atomGroup: 10, atomRank: 1)
!40 = distinct !DILexicalBlock(scope: !36, file: !3, line: 5, column: 33)
!41 = !DILocation(line: 5, column: 33, scope: !36, atomGroup: 11, atomRank: 1)
!42 = !DILocation(line: 5, scope: !29, atomGroup: 1, atomRank: 1)
!43 = !DILocation(line: 5, column: 105, scope: !29, atomGroup: 9, atomRank: 1)
!44 = !DILocation(line: 5, column: 97, scope: !40)
!45 = !DILocation(line: 5, column: 89, scope: !40)
!46 = !DILocalVariable(name: "v", arg: 1, scope: !47, file: !3, line: 4, type: !14)
!47 = distinct !DISubprogram(name: "clamp", scope: !3, file: !3, line: 4, type: !30, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !48, keyInstructions: true)
!48 = !{!46}
!49 = !DILocation(line: 0, scope: !47, inlinedAt: !50)
!50 = distinct !DILocation(line: 5, column: 83, scope: !40)
!51 = !DILocation(line: 4, column: 34, scope: !47, inlinedAt: !50, atomGroup: 2, atomRank: 1)
!52 = !DILocation(line: 5, column: 70, scope: !40)
!53 = !DILocation(line: 5, column: 67, scope: !40, atomGroup: 5, atomRank: 2)
!54 = !DILocation(line: 5, column: 57, scope: !40, atomGroup: 6, atomRank: 2)
!55 = !DILocation(line: 5, column: 51, scope: !40, atomGroup: 3, atomRank: 1)
!56 = !DILocation(line: 5, column: 33, scope: !36, atomGroup: 4, atomRank: 1)
!57 = distinct !{!57, !58, !59, !60, !61}
!58 = !DILocation(line: 5, column: 33, scope: !36)
!59 = !DILocation(line: 5, column: 102, scope: !36)
!60 = !{!"llvm.loop.mustprogress"}
!61 = !{!"llvm.loop.unroll.disable"}
!62 = !DISubprogram(name: "report", scope: !3, file: !3, line: 3, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!63 = !DISubroutineType(types: !64)
!64 = !{!14, !65, null}
!65 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !66, size: 64)
!66 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !8)
!67 = distinct !DISubprogram(name: "copy", scope: !3, file: !3, line: 6, type: !68, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !78, keyInstructions: true)
!68 = !DISubroutineType(types: !69)
!69 = !{null, !70, !76, !14}
!70 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !71, size: 64)
!71 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "point", file: !3, line: 1, size: 128, elements: !72)
!72 = !{!73, !74}
!73 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !71, file: !3, line: 1, baseType: !14, size: 32)
!74 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !71, file: !3, line: 1, baseType: !75, size: 64, offset: 64)
!75 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!76 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !77, size: 64)
!77 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !71)
!78 = !{!79, !80, !81}
!79 = !DILocalVariable(name: "to", arg: 1, scope: !67, file: !3, line: 6, type: !70)
!80 = !DILocalVariable(name: "from", arg: 2, scope: !67, file: !3, line: 6, type: !76)
!81 = !DILocalVariable(name: "n", arg: 3, scope: !67, file: !3, line: 6, type: !14)
!82 = !DILocation(line: 0, scope: !67)
!83 = !DILocation(line: 6, column: 70, scope: !67, atomGroup: 1, atomRank: 1)
!84 = !{i64 0, i64 4, !25, i64 8, i64 8, !85}
!85 = !{!86, !86, i64 0}
!86 = !{!"double", !27, i64 0}
!87 = !DILocation(line: 6, column: 85, scope: !67)
!88 = !DILocation(line: 6, column: 107, scope: !67, atomGroup: 2, atomRank: 2)
!89 = !DILocation(line: 6, column: 83, scope: !67, atomGroup: 2, atomRank: 1)
!90 = !{!91, !26, i64 0}
!91 = !{!"point", !26, i64 0, !86, i64 8}
!92 = !DILocation(line: 6, column: 112, scope: !67, atomGroup: 3, atomRank: 1)
!93 = distinct !DISubprogram(name: "scale", scope: !3, file: !3, line: 7, type: !94, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !96, keyInstructions: true)
!94 = !DISubroutineType(types: !95)
!95 = !{!75, !70, !14}
!96 = !{!97, !98, !99}
!97 = !DILocalVariable(name: "p", arg: 1, scope: !93, file: !3, line: 7, type: !70)
!98 = !DILocalVariable(name: "k", arg: 2, scope: !93, file: !3, line: 7, type: !14)
!99 = !DILocalVariable(name: "q", scope: !93, file: !3, line: 7, type: !71)
!100 = distinct !DIAssignID()
!101 = !DILocation(line: 0, scope: !93)
!102 = !DILocation(line: 7, column: 40, scope: !93)
!103 = !DILocation(line: 7, column: 57, scope: !93, atomGroup: 1, atomRank: 1)
!104 = distinct !DIAssignID()
!105 = !DILocation(line: 0, scope: !67, inlinedAt: !106)
!106 = distinct !DILocation(line: 7, column: 61, scope: !93)
!107 = !DILocation(line: 6, column: 70, scope: !67, inlinedAt: !106, atomGroup: 1, atomRank: 1)
!108 = distinct !DIAssignID()
!109 = !DILocation(line: 6, column: 85, scope: !67, inlinedAt: !106)
!110 = !DILocation(line: 6, column: 107, scope: !67, inlinedAt: !106, atomGroup: 2, atomRank: 2)
!111 = !DILocation(line: 6, column: 83, scope: !67, inlinedAt: !106, atomGroup: 2, atomRank: 1)
!112 = distinct !DIAssignID()
!113 = !DILocation(line: 7, column: 77, scope: !93)
!114 = !DILocation(line: 7, column: 104, scope: !93)
!115 = !{!91, !86, i64 8}
!116 = !DILocation(line: 0, scope: !29, inlinedAt: !117)
!117 = distinct !DILocation(line: 7, column: 108, scope: !93)
!118 = !DILocation(line: 0, scope: !36, inlinedAt: !117)
!119 = !DILocation(line: 5, column: 51, scope: !40, inlinedAt: !117, atomGroup: 10, atomRank: 1)
!120 = !DILocation(line: 5, column: 33, scope: !36, inlinedAt: !117, atomGroup: 11, atomRank: 1)
!121 = !DILocation(line: 5, column: 97, scope: !40, inlinedAt: !117)
!122 = !DILocation(line: 5, column: 89, scope: !40, inlinedAt: !117)
!123 = !DILocation(line: 0, scope: !47, inlinedAt: !124)
!124 = distinct !DILocation(line: 5, column: 83, scope: !40, inlinedAt: !117)
!125 = !DILocation(line: 4, column: 34, scope: !47, inlinedAt: !124, atomGroup: 2, atomRank: 1)
!126 = !DILocation(line: 5, column: 70, scope: !40, inlinedAt: !117)
!127 = !DILocation(line: 5, column: 67, scope: !40, inlinedAt: !117, atomGroup: 5, atomRank: 2)
!128 = !DILocation(line: 5, column: 57, scope: !40, inlinedAt: !117, atomGroup: 6, atomRank: 2)
!129 = !DILocation(line: 5, column: 51, scope: !40, inlinedAt: !117, atomGroup: 3, atomRank: 1)
!130 = !DILocation(line: 5, column: 33, scope: !36, inlinedAt: !117, atomGroup: 4, atomRank: 1)
!131 = distinct !{!131, !132, !133, !60, !61}
!132 = !DILocation(line: 5, column: 33, scope: !36, inlinedAt: !117)
!133 = !DILocation(line: 5, column: 102, scope: !36, inlinedAt: !117)
!134 = !DILocation(line: 7, column: 108, scope: !93)
!135 = !DILocation(line: 5, scope: !29, inlinedAt: !117, atomGroup: 1, atomRank: 1)
!136 = !DILocation(line: 7, column: 106, scope: !93, atomGroup: 3, atomRank: 2)
!137 = !DILocation(line: 7, column: 116, scope: !93)
!138 = !DILocation(line: 7, column: 95, scope: !93, atomGroup: 3, atomRank: 1)
