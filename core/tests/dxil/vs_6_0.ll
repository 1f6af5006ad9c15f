target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @vs() {
  %1 = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %3 = uitofp i32 %1 to float
  %4 = fadd fast float %2, %3
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %4)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %4)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %4)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %4)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %4)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 1, float %4)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 2, float %4)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 3, float %4)
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 0, float %4)
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 1, float %4)
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 2, float %4)
  %5 = fptoui float %4 to i32
  call void @dx.op.storeOutput.i32(i32 5, i32 3, i32 0, i8 0, i32 %5)
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) #0

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.viewIdState = !{!4}
!dx.entryPoints = !{!5}

!0 = !{!"dxc(private) 1.8.0.4597 (fd7e54bcd)"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"vs", i32 6, i32 0}
!4 = !{[7 x i32] [i32 5, i32 13, i32 6143, i32 0, i32 0, i32 0, i32 6143]}
!5 = !{void ()* @vs, !"vs", !6, null, !19}
!6 = !{!7, !12, null}
!7 = !{!8, !11}
!8 = !{i32 0, !"X", i8 9, i8 0, !9, i8 0, i32 1, i8 1, i32 0, i8 0, !10}
!9 = !{i32 0}
!10 = !{i32 3, i32 1}
!11 = !{i32 1, !"SV_VertexID", i8 5, i8 1, !9, i8 0, i32 1, i8 1, i32 1, i8 0, !10}
!12 = !{!13, !15, !16, !18}
!13 = !{i32 0, !"SV_Position", i8 9, i8 3, !9, i8 4, i32 1, i8 4, i32 0, i8 0, !14}
!14 = !{i32 3, i32 15}
!15 = !{i32 1, !"SV_ClipDistance", i8 9, i8 6, !9, i8 2, i32 1, i8 4, i32 1, i8 0, !14}
!16 = !{i32 2, !"SV_CullDistance", i8 9, i8 7, !9, i8 2, i32 1, i8 3, i32 2, i8 0, !17}
!17 = !{i32 3, i32 7}
!18 = !{i32 3, !"SV_RenderTargetArrayIndex", i8 5, i8 4, !9, i8 1, i32 1, i8 1, i32 3, i8 0, !10}
!19 = !{i32 0, i64 512}
