target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.Payload = type { float, i32 }

define void @as() {
  %1 = alloca %struct.Payload, align 4
  %2 = getelementptr inbounds %struct.Payload, %struct.Payload* %1, i32 0, i32 0
  store float 1.000000e+00, float* %2, align 4, !tbaa !8
  %3 = getelementptr inbounds %struct.Payload, %struct.Payload* %1, i32 0, i32 1
  store i32 2, i32* %3, align 4, !tbaa !12
  call void @dx.op.dispatchMesh.struct.Payload(i32 173, i32 1, i32 1, i32 1, %struct.Payload* nonnull %1)
  ret void
}

declare void @dx.op.dispatchMesh.struct.Payload(i32, i32, i32, i32, %struct.Payload*) #0

attributes #0 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.entryPoints = !{!4}

!0 = !{!"dxc(private) 1.8.0.4597 (fd7e54bcd)"}
!1 = !{i32 1, i32 5}
!2 = !{i32 1, i32 8}
!3 = !{!"as", i32 6, i32 5}
!4 = !{void ()* @as, !"as", null, null, !5}
!5 = !{i32 10, !6}
!6 = !{!7, i32 8}
!7 = !{i32 1, i32 1, i32 1}
!8 = !{!9, !9, i64 0}
!9 = !{!"float", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = !{!13, !13, i64 0}
!13 = !{!"int", !10, i64 0}
