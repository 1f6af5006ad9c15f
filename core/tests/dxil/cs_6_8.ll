target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%"class.Texture2DMS<float, 0>" = type { float, %"class.Texture2DMS<float, 0>::sample_type" }
%"class.Texture2DMS<float, 0>::sample_type" = type { i32 }
%"class.Buffer<float>" = type { float }
%"class.RWTexture2D<float>" = type { float }
%"class.RWStructuredBuffer<float>" = type { float }
%Settings = type { float }

@"\01?total@@3IA" = external addrspace(3) global i32, align 4

define void @cs() {
  %1 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 1, i32 1, i32 0, i8 1 }, i32 1, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)
  %3 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 2, i32 2, i32 0, i8 0 }, i32 2, i1 false)
  %4 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 1, i32 1, i32 0, i8 0 }, i32 1, i1 false)
  %5 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 2 }, i32 0, i1 false)
  %6 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 13, i32 4 })
  %7 = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %8 = call i32 @dx.op.threadId.i32(i32 93, i32 1)
  %9 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 10, i32 265 })
  %10 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %9, i32 undef)
  %11 = extractvalue %dx.types.Dimensions %10, 0
  %12 = udiv i32 %7, %11
  %13 = atomicrmw add i32 addrspace(3)* @"\01?total@@3IA", i32 %12 seq_cst
  call void @dx.op.barrier(i32 80, i32 9)
  %14 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 4098, i32 265 })
  %15 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %14, i32 undef, i32 %7, i32 %8, i32 undef, i32 undef, i32 undef, i32 undef)
  %16 = extractvalue %dx.types.ResRet.f32 %15, 0
  %17 = load i32, i32 addrspace(3)* @"\01?total@@3IA", align 4, !tbaa !18
  %18 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 10, i32 265 })
  %19 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %18, i32 %17, i32 undef)
  %20 = extractvalue %dx.types.ResRet.f32 %19, 0
  %21 = extractvalue %dx.types.ResRet.f32 %19, 4
  %22 = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 %21)
  %23 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %6, i32 0)
  %24 = extractvalue %dx.types.CBufRet.f32 %23, 0
  %25 = fmul fast float %24, %20
  %26 = fadd fast float %25, %16
  %27 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 36876, i32 4 })
  %28 = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %27, i8 1)
  %29 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4108, i32 4 })
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %29, i32 %28, i32 0, float %26, float undef, float undef, float undef, i8 1, i32 4)
  br i1 %22, label %30, label %34

; <label>:30
  %31 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %4, %dx.types.ResourceProperties { i32 3, i32 265 })
  %32 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %31, i32 1, i32 %7, i32 %8, i32 undef, i32 undef, i32 undef, i32 undef)
  %33 = extractvalue %dx.types.ResRet.f32 %32, 0
  br label %38

; <label>:34
  %35 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4108, i32 4 })
  %36 = call %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %35, i32 0, i32 0, i8 1, i32 4)
  %37 = extractvalue %dx.types.ResRet.f32 %36, 0
  br label %38

; <label>:38
  %39 = phi float [ %33, %30 ], [ %37, %34 ]
  %40 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 4098, i32 265 })
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %40, i32 %7, i32 %8, i32 undef, float %39, float %39, float %39, float %39, i8 15)
  call void @dx.op.barrierByMemoryType(i32 244, i32 1, i32 4)
  %41 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %6, i32 0)
  %42 = extractvalue %dx.types.CBufRet.f32 %41, 0
  %43 = uitofp i32 %7 to float
  %44 = fadd fast float %42, %43
  %45 = call float @dx.op.unary.f32(i32 83, float %44)
  %46 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 4098, i32 265 })
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %46, i32 0, i32 0, i32 undef, float %45, float %45, float %45, float %45, i8 15)
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) #0

declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32) #1

declare void @dx.op.barrier(i32, i32) #2

declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #1

declare void @dx.op.textureStore.f32(i32, %dx.types.Handle, i32, i32, i32, float, float, float, float, i8) #3

declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32) #1

declare i1 @dx.op.checkAccessFullyMapped.i32(i32, i32) #1

declare void @dx.op.rawBufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8, i32) #3

declare %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32, %dx.types.Handle, i32, i32, i8, i32) #1

declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8) #3

declare void @dx.op.barrierByMemoryType(i32, i32, i32) #2

declare float @dx.op.unary.f32(i32, float) #0

declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #1

declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #0

declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1) #0

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { noduplicate nounwind }
attributes #3 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!14}

!0 = !{!"dxc(private) 1.8.0.4597 (fd7e54bcd)"}
!1 = !{i32 1, i32 8}
!2 = !{!"cs", i32 6, i32 8}
!3 = !{!4, !8, !12, null}
!4 = !{!5, !7}
!5 = !{i32 0, %"class.Texture2DMS<float, 0>"* undef, !"", i32 0, i32 1, i32 1, i32 3, i32 0, !6}
!6 = !{i32 0, i32 9}
!7 = !{i32 1, %"class.Buffer<float>"* undef, !"", i32 0, i32 2, i32 1, i32 10, i32 0, !6}
!8 = !{!9, !10}
!9 = !{i32 0, %"class.RWTexture2D<float>"* undef, !"", i32 0, i32 0, i32 1, i32 2, i1 false, i1 false, i1 false, !6}
!10 = !{i32 1, %"class.RWStructuredBuffer<float>"* undef, !"", i32 0, i32 1, i32 1, i32 12, i1 false, i1 true, i1 false, !11}
!11 = !{i32 1, i32 4}
!12 = !{!13}
!13 = !{i32 0, %Settings* undef, !"", i32 0, i32 0, i32 1, i32 4, null}
!14 = !{void ()* @cs, !"cs", null, !3, !15}
!15 = !{i32 0, i64 8589938704, i32 4, !16, i32 23, !17}
!16 = !{i32 8, i32 8, i32 1}
!17 = !{i32 16, i32 64, i32 32}
!18 = !{!19, !19, i64 0}
!19 = !{!"int", !20, i64 0}
!20 = !{!"omnipotent char", !21, i64 0}
!21 = !{!"Simple C/C++ TBAA"}
