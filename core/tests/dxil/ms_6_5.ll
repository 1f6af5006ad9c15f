target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.Payload = type { float, i32 }

define void @ms() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %2 = call %struct.Payload* @dx.op.getMeshPayload.struct.Payload(i32 170)
  call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
  %3 = getelementptr inbounds %struct.Payload, %struct.Payload* %2, i32 0, i32 0
  %4 = load float, float* %3, align 4, !tbaa !17
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0, float %4, i32 %1)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float %4, i32 %1)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 2, float %4, i32 %1)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float %4, i32 %1)
  call void @dx.op.storePrimitiveOutput.f32(i32 172, i32 0, i32 0, i8 0, float 1.000000e+00, i32 0)
  call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)
  ret void
}

declare void @dx.op.emitIndices(i32, i32, i32, i32, i32) #0

declare %struct.Payload* @dx.op.getMeshPayload.struct.Payload(i32) #1

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #2

declare void @dx.op.storeVertexOutput.f32(i32, i32, i32, i8, float, i32) #0

declare void @dx.op.storePrimitiveOutput.f32(i32, i32, i32, i8, float, i32) #0

declare void @dx.op.setMeshOutputCounts(i32, i32, i32) #0

attributes #0 = { nounwind }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind readnone }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.viewIdState = !{!4}
!dx.entryPoints = !{!5}

!0 = !{!"dxc(private) 1.8.0.4597 (fd7e54bcd)"}
!1 = !{i32 1, i32 5}
!2 = !{i32 1, i32 8}
!3 = !{!"ms", i32 6, i32 5}
!4 = !{[3 x i32] [i32 0, i32 4, i32 1]}
!5 = !{void ()* @ms, !"ms", !6, null, !14}
!6 = !{null, !7, !11}
!7 = !{!8}
!8 = !{i32 0, !"SV_Position", i8 9, i8 3, !9, i8 4, i32 1, i8 4, i32 0, i8 0, !10}
!9 = !{i32 0}
!10 = !{i32 3, i32 15}
!11 = !{!12}
!12 = !{i32 0, !"SHADE", i8 9, i8 0, !9, i8 1, i32 1, i8 1, i32 0, i8 0, !13}
!13 = !{i32 3, i32 1}
!14 = !{i32 9, !15}
!15 = !{!16, i32 3, i32 1, i32 2, i32 8}
!16 = !{i32 3, i32 1, i32 1}
!17 = !{!18, !18, i64 0}
!18 = !{!"float", !19, i64 0}
!19 = !{!"omnipotent char", !20, i64 0}
!20 = !{!"Simple C/C++ TBAA"}
