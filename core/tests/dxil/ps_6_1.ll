target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.Texture2D<float>" = type { float, %"class.Texture2D<float>::mips_type" }
%"class.Texture2D<float>::mips_type" = type { i32 }
%struct.SamplerState = type { i32 }
%struct.SamplerComparisonState = type { i32 }

define void @ps() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 1, i32 1, i1 false)
  %3 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  %4 = call float @dx.op.loadInput.f32(i32 4, i32 2, i32 0, i8 0, i32 undef)
  %5 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %6 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 1, i32 undef)
  %7 = call i32 @dx.op.coverage.i32(i32 91)
  %8 = call %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32 61, %dx.types.Handle %1, %dx.types.Handle %3, float %5, float %6, float undef, float undef, i32 1, i32 2, i32 undef, float 1.000000e+00, float undef)
  %9 = extractvalue %dx.types.ResRet.f32 %8, 0
  %10 = call float @dx.op.evalCentroid.f32(i32 89, i32 2, i32 0, i8 0)
  %11 = call %dx.types.ResRet.f32 @dx.op.sampleCmp.f32(i32 64, %dx.types.Handle %1, %dx.types.Handle %2, float %5, float %6, float undef, float undef, i32 0, i32 0, i32 undef, float %10, float undef)
  %12 = extractvalue %dx.types.ResRet.f32 %11, 0
  %13 = fadd fast float %12, %9
  %14 = call i32 @dx.op.attributeAtVertex.i32(i32 137, i32 4, i32 0, i8 0, i8 1)
  %15 = add i32 %14, %7
  call void @dx.op.storeOutput.i32(i32 5, i32 2, i32 0, i8 0, i32 %15)
  %16 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %1, %dx.types.Handle %3, float %5, float %6, float undef, float undef, i32 0, i32 0, i32 0)
  %17 = extractvalue %dx.types.ResRet.f32 %16, 0
  %18 = call float @dx.op.calculateLOD.f32(i32 81, %dx.types.Handle %1, %dx.types.Handle %3, float %5, float %6, float undef, i1 true)
  %19 = fadd fast float %18, %17
  %20 = call float @dx.op.unary.f32(i32 16, float %4)
  %21 = fadd fast float %19, %20
  %22 = call float @dx.op.unary.f32(i32 15, float %13)
  %23 = fadd fast float %21, %22
  %24 = call float @dx.op.unary.f32(i32 23, float %13)
  %25 = fadd fast float %23, %24
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %13)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %25)
  ret void
}

declare i32 @dx.op.coverage.i32(i32) #0

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32) #1

declare %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float) #2

declare %dx.types.ResRet.f32 @dx.op.sampleCmp.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float) #2

declare float @dx.op.unary.f32(i32, float) #0

declare float @dx.op.evalCentroid.f32(i32, i32, i32, i8) #0

declare i32 @dx.op.attributeAtVertex.i32(i32, i32, i32, i8, i8) #0

declare %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32) #2

declare float @dx.op.calculateLOD.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, i1) #2

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { nounwind readonly }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.viewIdState = !{!11}
!dx.entryPoints = !{!12}

!0 = !{!"dxc(private) 1.8.0.4597 (fd7e54bcd)"}
!1 = !{i32 1, i32 1}
!2 = !{i32 1, i32 8}
!3 = !{!"ps", i32 6, i32 1}
!4 = !{!5, null, null, !8}
!5 = !{!6}
!6 = !{i32 0, %"class.Texture2D<float>"* undef, !"", i32 0, i32 0, i32 1, i32 2, i32 0, !7}
!7 = !{i32 0, i32 9}
!8 = !{!9, !10}
!9 = !{i32 0, %struct.SamplerState* undef, !"", i32 0, i32 0, i32 1, i32 0, null}
!10 = !{i32 1, %struct.SamplerComparisonState* undef, !"", i32 0, i32 1, i32 1, i32 1, null}
!11 = !{[16 x i32] [i32 14, i32 1, i32 0, i32 0, i32 0, i32 0, i32 1, i32 1, i32 1, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0]}
!12 = !{void ()* @ps, !"ps", !13, !4, !30}
!13 = !{!14, !26, null}
!14 = !{!15, !17, !19, !21, !23, !24, !25}
!15 = !{i32 0, !"SV_Position", i8 9, i8 3, !16, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!16 = !{i32 0}
!17 = !{i32 1, !"UV", i8 9, i8 0, !16, i8 2, i32 1, i8 2, i32 1, i8 0, !18}
!18 = !{i32 3, i32 3}
!19 = !{i32 2, !"FOG", i8 9, i8 0, !16, i8 2, i32 1, i8 1, i32 1, i8 2, !20}
!20 = !{i32 3, i32 1}
!21 = !{i32 3, !"BANDS", i8 9, i8 0, !22, i8 2, i32 2, i8 1, i32 1, i8 3, null}
!22 = !{i32 0, i32 1}
!23 = !{i32 4, !"ID", i8 5, i8 0, !16, i8 1, i32 1, i8 1, i32 3, i8 0, null}
!24 = !{i32 5, !"SV_IsFrontFace", i8 5, i8 13, !16, i8 1, i32 1, i8 1, i32 3, i8 1, null}
!25 = !{i32 6, !"SV_Barycentrics", i8 9, i8 28, !16, i8 2, i32 1, i8 3, i32 -1, i8 -1, null}
!26 = !{!27, !28, !29}
!27 = !{i32 0, !"SV_Target", i8 9, i8 16, !16, i8 0, i32 1, i8 1, i32 0, i8 0, !20}
!28 = !{i32 1, !"SV_Depth", i8 9, i8 17, !16, i8 0, i32 1, i8 1, i32 -1, i8 -1, !20}
!29 = !{i32 2, !"SV_StencilRef", i8 5, i8 20, !16, i8 0, i32 1, i8 1, i32 -1, i8 -1, !20}
!30 = !{i32 0, i64 4196352}
