; sample.bc is this file, assembled by llvm-as-22.
source_filename = "sample.c"
target datalayout = "e-i64:64-i128:128-f80:128"

%pair = type { i8, x86_fp80 }

@pair = global %pair { i8 97, x86_fp80 0xK4000C90FDAA22168C235 }, !dbg !0
@floats = global <{ half, bfloat, float, double, fp128, ppc_fp128 }> <{ half 0xH0001, bfloat 0xR3FC0, float 0x3FB99999A0000000, double 0x7FF0000000000005, fp128 0xL00000000000000003FFF800000000000, ppc_fp128 0xM3FB999999999999ABC5999999999999A }>
@wide = global i130 -680564733841876926926749214863536422912
@text = constant [7 x i8] c"h\C3\A9llo\00"
@table = constant [3 x i16] [i16 1, i16 -2, i16 300]
@lanes = global <4 x i32> splat (i32 9)
@inner = global ptr getelementptr inbounds (i8, ptr @pair, i64 16)
@address = global i64 ptrtoint (ptr @pair to i64)
@rest = global { ptr, i8, i8, [2 x i32] } { ptr null, i8 undef, i8 poison, [2 x i32] zeroinitializer }

; Function Attrs: cold
define i32 @_Z4picki(i32 %n) #0 !dbg !11 {
entry:
    #dbg_value(i32 77, !14, !DIExpression(), !15)
  switch i32 %n, label %other [
    i32 1, label %pair
    i32 2, label %pair
  ], !dbg !15

pair:                                             ; preds = %entry, %entry
  %slot = getelementptr %pair, ptr @pair, i32 %n, !dbg !16
  br label %other, !llvm.loop !18

other:                                            ; preds = %pair, %entry
  %result = phi i32 [ 42, %pair ], [ %n, %entry ]
  %size = call i32 @llvm.abs.i32(i32 %result, i1 false)
  ret i32 %size
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.abs.i32(i32, i1 immarg) #1

attributes #0 = { cold }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!9, !10}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "pair", scope: !2, file: !3, line: 1, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, globals: !4)
!3 = !DIFile(filename: "sample.c", directory: "/src")
!4 = !{!0}
!5 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 256, elements: !7)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !{!8}
!8 = !DISubrange(count: 8)
!9 = !{i32 2, !"Debug Info Version", i32 3}
!10 = !{i32 8, !"PIC Level", i32 2}
!11 = distinct !DISubprogram(name: "pick", scope: !3, file: !3, line: 7, type: !12, spFlags: DISPFlagDefinition, unit: !2)
!12 = !DISubroutineType(types: !13)
!13 = !{!6, !6}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !11, file: !3, line: 7, type: !6)
!15 = !DILocation(line: 8, column: 3, scope: !11)
!16 = !DILocation(line: 3, column: 10, scope: !17, inlinedAt: !15)
!17 = distinct !DISubprogram(name: "helper", scope: !3, file: !3, line: 2, type: !12, spFlags: DISPFlagDefinition, unit: !2)
!18 = distinct !{!18}
