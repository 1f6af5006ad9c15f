target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%struct.Payload = type { float, i32 }
%struct.BuiltInTriangleIntersectionAttributes = type { <2 x float> }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.NodeRecordHandle = type { i8* }
%dx.types.NodeRecordInfo = type { i32, i32 }
%struct.RaytracingAccelerationStructure = type { i32 }
%"class.RWBuffer<unsigned int>" = type { i32 }

@"\01?scene@@3URaytracingAccelerationStructure@@A" = external constant %dx.types.Handle, align 4
@"\01?counts@@3V?$RWBuffer@I@@A" = external constant %dx.types.Handle, align 4

define void @"\01?bounce@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z"(%struct.Payload* noalias nocapture %load, %struct.BuiltInTriangleIntersectionAttributes* nocapture readnone %hit) #0 {
  %1 = load %dx.types.Handle, %dx.types.Handle* @"\01?scene@@3URaytracingAccelerationStructure@@A", align 4
  %2 = alloca %struct.Payload, align 8
  %3 = getelementptr inbounds %struct.Payload, %struct.Payload* %2, i32 0, i32 0
  %4 = getelementptr inbounds %struct.Payload, %struct.Payload* %load, i32 0, i32 0
  %5 = load float, float* %4, align 4
  store float %5, float* %3, align 8
  %6 = getelementptr inbounds %struct.Payload, %struct.Payload* %2, i32 0, i32 1
  %7 = getelementptr inbounds %struct.Payload, %struct.Payload* %load, i32 0, i32 1
  %8 = load i32, i32* %7, align 4
  store i32 %8, i32* %6, align 4
  %9 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)
  %10 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %9, %dx.types.ResourceProperties { i32 16, i32 0 })
  call void @dx.op.traceRay.struct.Payload(i32 157, %dx.types.Handle %10, i32 0, i32 1, i32 0, i32 1, i32 0, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, %struct.Payload* nonnull %2)
  %11 = load float, float* %3, align 8
  store float %11, float* %4, align 4
  %12 = load i32, i32* %6, align 4
  store i32 %12, i32* %7, align 4
  ret void
}

define internal fastcc float @"\01?slope@@YAMM@Z"(float %x) #1 {
  %1 = call float @dx.op.unary.f32(i32 83, float %x)
  ret float %1
}

define void @spread() {
  %1 = load %dx.types.Handle, %dx.types.Handle* @"\01?counts@@3V?$RWBuffer@I@@A", align 4
  %2 = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %3 = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)
  %4 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %3, %dx.types.NodeRecordInfo { i32 97, i32 8 })
  %5 = call %struct.Payload addrspace(6)* @dx.op.getNodeRecordPtr.struct.Payload(i32 239, %dx.types.NodeRecordHandle %4, i32 0)
  %6 = getelementptr %struct.Payload, %struct.Payload addrspace(6)* %5, i32 0, i32 0
  %7 = load float, float addrspace(6)* %6, align 4
  %8 = call fastcc float @"\01?slope@@YAMM@Z"(float %7)
  %9 = fptoui float %8 to i32
  %10 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)
  %11 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %10, %dx.types.ResourceProperties { i32 4106, i32 261 })
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %11, i32 %2, i32 undef, i32 %9, i32 %9, i32 %9, i32 %9, i8 15)
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) #2

declare %struct.Payload addrspace(6)* @dx.op.getNodeRecordPtr.struct.Payload(i32, %dx.types.NodeRecordHandle, i32) #2

declare void @dx.op.traceRay.struct.Payload(i32, %dx.types.Handle, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, %struct.Payload*) #0

declare float @dx.op.unary.f32(i32, float) #2

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #0

declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #2

declare %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32, i32) #2

declare %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32, %dx.types.NodeRecordHandle, %dx.types.NodeRecordInfo) #2

declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle) #3

attributes #0 = { nounwind }
attributes #1 = { noinline nounwind }
attributes #2 = { nounwind readnone }
attributes #3 = { nounwind readonly }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.typeAnnotations = !{!10}
!dx.entryPoints = !{!21, !23, !26}

!0 = !{!"dxc(private) 1.8.0.4597 (fd7e54bcd)"}
!1 = !{i32 1, i32 8}
!2 = !{!"lib", i32 6, i32 8}
!3 = !{!4, !7, null, null}
!4 = !{!5}
!5 = !{i32 0, %struct.RaytracingAccelerationStructure* bitcast (%dx.types.Handle* @"\01?scene@@3URaytracingAccelerationStructure@@A" to %struct.RaytracingAccelerationStructure*), !"scene", i32 0, i32 0, i32 1, i32 16, i32 0, !6}
!6 = !{i32 0, i32 4}
!7 = !{!8}
!8 = !{i32 0, %"class.RWBuffer<unsigned int>"* bitcast (%dx.types.Handle* @"\01?counts@@3V?$RWBuffer@I@@A" to %"class.RWBuffer<unsigned int>"*), !"counts", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !9}
!9 = !{i32 0, i32 5}
!10 = !{i32 1, void (%struct.Payload*, %struct.BuiltInTriangleIntersectionAttributes*)* @"\01?bounce@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", !11, float (float)* @"\01?slope@@YAMM@Z", !16, void ()* @spread, !20}
!11 = !{!12, !14, !15}
!12 = !{i32 1, !13, !13}
!13 = !{}
!14 = !{i32 2, !13, !13}
!15 = !{i32 0, !13, !13}
!16 = !{!17, !19}
!17 = !{i32 1, !18, !13}
!18 = !{i32 7, i32 9}
!19 = !{i32 0, !18, !13}
!20 = !{!15}
!21 = !{null, !"", null, !3, !22}
!22 = !{i32 0, i64 8589934592}
!23 = !{void (%struct.Payload*, %struct.BuiltInTriangleIntersectionAttributes*)* @"\01?bounce@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", !"\01?bounce@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", null, null, !24}
!24 = !{i32 8, i32 10, i32 6, i32 8, i32 7, i32 8, i32 5, !25}
!25 = !{i32 0}
!26 = !{void ()* @spread, !"spread", null, null, !27}
!27 = !{i32 8, i32 15, i32 13, i32 1, i32 15, !28, i32 16, i32 -1, i32 18, !29, i32 20, !30, i32 4, !33, i32 5, !25}
!28 = !{!"spread", i32 0}
!29 = !{i32 2, i32 1, i32 1}
!30 = !{!31}
!31 = !{i32 1, i32 97, i32 2, !32}
!32 = !{i32 0, i32 8, i32 2, i32 4}
!33 = !{i32 4, i32 1, i32 1}
