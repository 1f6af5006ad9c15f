source_filename = "tour.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm ".text"

%0 = type <{ i8, i32 }>
%"a pair" = type { %0, %inner }
%inner = type { [2 x i16] }

$shared = comdat any

@shared = weak_odr hidden thread_local(localexec) global %"a pair" { %0 <{ i8 -1, i32 2 }>, %inner zeroinitializer }, section "data", comdat, align 16, !dbg !0
@0 = private unnamed_addr constant [4 x i8] c"a\0A\22\00"
@numbers = dso_local global { float, double, half, x86_fp80, fp128, i128 } { float 1.500000e+00, double 0x3EB0C6F7A0B5ED8D, half 0xH3C00, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000, i128 -170141183460469231731687303715884105728 }
@offset = global ptr getelementptr inbounds nuw inrange(-1, 3) (i8, ptr @0, i64 1)
@label = global ptr blockaddress(@flow, %done)
@signed = global ptr ptrauth (ptr @0, i32 1, i64 7)
@far = external addrspace(1) global i8

@other = alias i8, ptr @0

@chosen = ifunc void (), ptr @resolver

declare i32 @personality(...)

declare void @tile(target("tile", i8, 4))

; Function Attrs: allockind("alloc,zeroed") allocsize(0) memory(read, argmem: readwrite)
declare noalias ptr @allocate(i64 noundef, ptr captures(address, ret: address, provenance), float nofpclass(nan pinf)) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #1

; Function Attrs: alignstack(8) uwtable(sync)
define internal ptr @resolver() #2 {
  ret ptr null
}

define fastcc i32 @flow(i32 %n, <4 x float> %v, ptr initializes((0, 4)) %0) personality ptr @personality !dbg !14 {
entry:
  %slot = alloca i32, i32 %n, align 4
    #dbg_declare(ptr %slot, !17, !DIExpression(), !18)
  store atomic volatile i32 %n, ptr %slot syncscope("agent") release, align 4, !dbg !18
  %1 = load i32, ptr %slot, align 4, !range !19, !note !20
    #dbg_value(!DIArgList(i32 %1, i32 %n), !17, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !18)
  %2 = cmpxchg weak ptr %0, i32 %1, i32 0 acq_rel monotonic, align 4
  %3 = atomicrmw umax ptr %0, i32 1 seq_cst, align 4
  %4 = extractvalue { i32, i1 } %2, 0
  %5 = fadd nnan arcp <4 x float> %v, splat (float 2.000000e+00)
  %6 = shufflevector <4 x float> %5, <4 x float> poison, <2 x i32> <i32 1, i32 poison>
  %7 = tail call i32 @llvm.ctpop.i32(i32 %4) #3 [ "tag"(i32 1) ]
  %wide = zext nneg i32 %7 to i64
  call void asm sideeffect "nop", "~{memory}"()
  switch i32 %n, label %done [
    i32 1, label %try
    i32 2, label %8
  ]

8:                                                ; preds = %entry
  indirectbr ptr %0, [label %done]

try:                                              ; preds = %entry
  %9 = invoke ptr @allocate(i64 noundef %wide, ptr null, float 0.000000e+00)
          to label %done unwind label %pad

pad:                                              ; preds = %try
  %10 = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %10

done:                                             ; preds = %try, %8, %entry
  %result = phi i32 [ 0, %entry ], [ 1, %8 ], [ %7, %try ]
  ret i32 %result
}

define void @funclets() personality ptr @personality {
  invoke void @funclets()
          to label %end unwind label %dispatch

dispatch:                                         ; preds = %0
  %s = catchswitch within none [label %handler] unwind label %tidy

handler:                                          ; preds = %dispatch
  %c = catchpad within %s [i32 1]
  catchret from %c to label %end

tidy:                                             ; preds = %dispatch
  %p = cleanuppad within none []
  cleanupret from %p unwind to caller

end:                                              ; preds = %handler, %0
  ret void

dead:                                             ; No predecessors!
  unreachable
}

attributes #0 = { allockind("alloc,zeroed") allocsize(0) memory(read, argmem: readwrite) "family"="heap" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { alignstack=8 uwtable(sync) }
attributes #3 = { cold }

!llvm.dbg.cu = !{!6}
!llvm.module.flags = !{!13}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "shared", scope: null, type: !2, isLocal: false, isDefinition: true)
!2 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !4)
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !{!5}
!5 = !DISubrange(count: 2, lowerBound: 0)
!6 = distinct !DICompileUnit(language: DW_LANG_C11, file: !7, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !8, globals: !12)
!7 = !DIFile(filename: "tour.c", directory: "", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f")
!8 = !{!9}
!9 = !DICompositeType(tag: DW_TAG_enumeration_type, elements: !10)
!10 = !{!11}
!11 = !DIEnumerator(name: "max", value: 18446744073709551615, isUnsigned: true)
!12 = !{!0}
!13 = !{i32 2, !"Debug Info Version", i32 3}
!14 = distinct !DISubprogram(name: "flow", scope: !7, file: !7, line: 3, type: !15, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !6)
!15 = !DISubroutineType(types: !16)
!16 = !{!3, null}
!17 = !DILocalVariable(name: "n", arg: 1, scope: !14, type: !3)
!18 = !DILocation(line: 0, scope: !14)
!19 = !{i32 0, i32 9}
!20 = distinct !{!20, !"self"}
