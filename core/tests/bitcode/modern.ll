source_filename = "modern.ll"

module asm "first line"
module asm "second line"

%pair = type { i32, double }
%hidden = type opaque

$shared = comdat largest

@integers = constant { i1, i8, i64, i65, i128 } { i1 true, i8 -128, i64 -9223372036854775808, i65 -2, i128 18446744073709551616 }
@floats = constant { half, bfloat, float, double } { half 0xH3C00, bfloat 0xRBF80, float 1.500000e+00, double 0x7FF8000000000123 }
@extended = constant x86_fp80 0xK4000C90FDAA22168C235, align 16, !dbg !0
@quad = constant fp128 0xL8469898CC51701B84000921FB54442D1
@double_double = constant ppc_fp128 0xM400921FB54442D183CA1A62633145C07
@string = private unnamed_addr constant [3 x i8] c"a\00b"
@c_string = internal constant [6 x i8] c"hello\00", section "text", partition "part"
@data = hidden global [3 x i16] [i16 1, i16 -2, i16 3], comdat($shared)
@lanes = thread_local(initialexec) global <2 x float> <float 1.000000e+00, float 2.000000e+00>
@blank = addrspace(3) global { ptr, i32, i32, %pair } { ptr null, i32 undef, i32 poison, %pair zeroinitializer }
@outside = extern_weak global %hidden, code_model "large"
@expressions = global { ptr, i64, ptr addrspace(1) } { ptr getelementptr inbounds nuw inrange(-2, 4) (i8, ptr @data, i64 2), i64 add nsw (i64 ptrtoint (ptr @later to i64), i64 8), ptr addrspace(1) addrspacecast (ptr @later to ptr addrspace(1)) }
@addresses = global [4 x ptr] [ptr blockaddress(@control, %join), ptr dso_local_equivalent @memory, ptr no_cfi @memory, ptr ptrauth (ptr @later, i32 2, i64 7)]
@later = global i32 0, no_sanitize_address
@0 = global i8 1

@other_name = weak alias i32, ptr @later

@chosen = ifunc void (), ptr @resolver

declare i32 @personality(...)

declare void @sink(ptr byval(%pair) align 8, i8 range(i8 1, 10), ptr captures(none) initializes((0, 4)), ...) #0

define ptr @resolver() {
  ret ptr null
}

define fastcc float @arithmetic(i32 %0, float %1, <2 x i32> %lanes) !dbg !7 {
    #dbg_value(i32 %0, !18, !DIExpression(), !19)
  %3 = add nuw nsw i32 %0, 1, !dbg !19
  %4 = lshr exact i32 %3, 2, !dbg !19
    #dbg_value(!DIArgList(i32 %4, i32 5), !18, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !20)
  %5 = or disjoint i32 %4, 1, !dbg !20
  %6 = uitofp nneg i32 %5 to float
  %7 = fneg nnan float %1
  %8 = fdiv fast float %6, %7
  %9 = icmp samesign ult i32 %0, 9
  %10 = select ninf i1 %9, float %8, float %1
  %11 = insertelement <2 x i32> %lanes, i32 %0, i64 1
  %12 = shufflevector <2 x i32> %11, <2 x i32> splat (i32 4), <3 x i32> <i32 3, i32 poison, i32 0>
  %13 = extractelement <3 x i32> %12, i8 2
  %14 = insertvalue %pair undef, i32 %13, 0
  %15 = extractvalue %pair %14, 1
  %16 = freeze float %10
  ret float %16
}

define void @memory(ptr %p, i64 %n) gc "shadow-stack" {
  %slot = alloca %pair, i64 %n, align 4294967296
  %field = getelementptr nusw %pair, ptr %slot, i64 0, i32 1
  %old = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4, !range !22
  store i32 %old, ptr %field, align 2
  %swap = cmpxchg weak ptr %p, i32 %old, i32 0 acq_rel monotonic, align 4
  %sum = atomicrmw uinc_wrap ptr %p, i32 1 syncscope("singlethread") seq_cst, align 8
  fence release
  %next = va_arg ptr %p, i32
  tail call void (ptr, i8, ptr, ...) @sink(ptr byval(%pair) %p, i8 1, ptr %p, double 0.000000e+00) [ "note"(i32 %sum) ]
  call void asm sideeffect inteldialect "nop", "r"(i32 %next)
  ret void
}

define i32 @control(i32 %n, ptr %target) personality ptr @personality {
entry:
  switch i32 %n, label %loop [
    i32 1, label %jump
    i32 2, label %join
  ]

loop:
  %count = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %count, 1
  %again = icmp slt i32 %more, %n
  br i1 %again, label %loop, label %risky

jump:
  indirectbr ptr %target, [label %join]

risky:
  %got = invoke ptr @resolver()
          to label %join unwind label %pad

pad:
  %thrown = landingpad { ptr, i32 }
          cleanup
          catch ptr @later
          filter [1 x ptr] [ptr @0]
  resume { ptr, i32 } %thrown

join:
  ret i32 %n
}

define void @funclets() personality ptr @personality {
  callbr void asm "", "!i"()
          to label %try [label %done]

try:
  invoke void @chosen()
          to label %done unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup

handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done

cleanup:
  %clean = cleanuppad within none []
  cleanupret from %clean unwind to caller

done:
  unreachable
}

attributes #0 = { nounwind memory(read, argmem: readwrite) uwtable "key"="value" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!6}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "extended", scope: !2, file: !3, line: 3, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4)
!3 = !DIFile(filename: "modern.c", directory: ".", checksumkind: CSK_MD5, checksum: "0123456789abcdef0123456789abcdef")
!4 = !{!0}
!5 = !DIBasicType(name: "long double", size: 128, encoding: DW_ATE_float)
!6 = !{i32 2, !"Debug Info Version", i32 3}
!7 = distinct !DISubprogram(name: "arithmetic", scope: !3, file: !3, line: 5, type: !8, spFlags: DISPFlagDefinition, unit: !2)
!8 = !DISubroutineType(types: !9)
!9 = !{null, !10, !14}
!10 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "sign", size: 32, elements: !11)
!11 = !{!12, !13}
!12 = !DIEnumerator(name: "minus", value: -1)
!13 = !DIEnumerator(name: "huge", value: 18446744073709551615, isUnsigned: true)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !15, size: 256, elements: !16)
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64, dwarfAddressSpace: 0)
!16 = !{!17}
!17 = !DISubrange(count: 4, lowerBound: -1)
!18 = !DILocalVariable(name: "n", arg: 1, scope: !7, file: !3, line: 5, type: !10)
!19 = !DILocation(line: 6, column: 3, scope: !7)
!20 = !DILocation(line: 7, column: 5, scope: !21)
!21 = distinct !DILexicalBlock(scope: !7, file: !3, line: 7)
!22 = !{i32 0, i32 100}
