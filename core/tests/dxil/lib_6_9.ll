target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%struct.Load = type { float }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%dx.types.HitObject = type { i8* }
%dx.types.ResRet.v2f64 = type { <2 x double>, i32 }
%dx.types.NodeHandle = type { i8* }
%dx.types.NodeInfo = type { i32, i32 }
%dx.types.NodeRecordHandle = type { i8* }
%dx.types.NodeRecordInfo = type { i32, i32 }
%struct.Job = type { i32 }
%struct.RaytracingAccelerationStructure = type { i32 }
%struct.RWByteAddressBuffer = type { i32 }
%Settings = type { <2 x float>, float, [2 x float] }

@"\01?scene@@3URaytracingAccelerationStructure@@A" = external constant %dx.types.Handle, align 4
@"\01?results@@3URWByteAddressBuffer@@A" = external constant %dx.types.Handle, align 4
@"\01?partial@@3PAMA" = external addrspace(3) global [64 x float], align 4
@Settings = external constant %dx.types.Handle

define void @"\01?cast@@YAXXZ"() #0 {
  %1 = load %dx.types.Handle, %dx.types.Handle* @"\01?scene@@3URaytracingAccelerationStructure@@A", align 4
  %2 = load %dx.types.Handle, %dx.types.Handle* @"\01?results@@3URWByteAddressBuffer@@A", align 4
  %3 = load %dx.types.Handle, %dx.types.Handle* @Settings, align 4
  %4 = alloca %struct.Load, align 8
  %5 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %3)
  %6 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 13, i32 36 })
  %7 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %6, i32 0)
  %8 = extractvalue %dx.types.CBufRet.f32 %7, 0
  %9 = extractvalue %dx.types.CBufRet.f32 %7, 1
  %10 = extractvalue %dx.types.CBufRet.f32 %7, 2
  %11 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %6, i32 2)
  %12 = extractvalue %dx.types.CBufRet.f32 %11, 0
  %13 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)
  %14 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %13, %dx.types.ResourceProperties { i32 16, i32 0 })
  %15 = getelementptr inbounds %struct.Load, %struct.Load* %4, i32 0, i32 0
  store float %12, float* %15, align 8
  %16 = call %dx.types.HitObject @dx.op.hitObject_TraceRay.struct.Load(i32 262, %dx.types.Handle %14, i32 0, i32 255, i32 0, i32 1, i32 0, float %8, float %9, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 1.000000e+00, float %10, %struct.Load* nonnull %4)
  %17 = load float, float* %15, align 8
  call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %16, i32 3, i32 2)
  call void @dx.op.barrierByMemoryType(i32 244, i32 1, i32 8)
  %18 = call float @dx.op.hitObject_StateVector.f32(i32 275, %dx.types.HitObject %16, i32 1)
  %19 = call i32 @dx.op.hitObject_LoadLocalRootTableConstant(i32 288, %dx.types.HitObject %16, i32 8)
  %20 = uitofp i32 %19 to float
  %21 = fadd fast float %18, %17
  %22 = fadd fast float %21, %20
  %23 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %2)
  %24 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %23, %dx.types.ResourceProperties { i32 4107, i32 0 })
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %24, i32 0, i32 undef, float %22, float undef, float undef, float undef, i8 1, i32 4)
  ret void
}

define void @query() {
  %1 = load %dx.types.Handle, %dx.types.Handle* @"\01?results@@3URWByteAddressBuffer@@A", align 4
  %2 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %3 = call i32 @dx.op.allocateRayQuery2(i32 258, i32 1024, i32 1)
  %4 = call i1 @dx.op.rayQuery_Proceed.i1(i32 180, i32 %3)
  %5 = uitofp i1 %4 to float
  %6 = getelementptr [64 x float], [64 x float] addrspace(3)* @"\01?partial@@3PAMA", i32 0, i32 %2
  store float %5, float addrspace(3)* %6, align 4, !tbaa !47
  call void @dx.op.barrier(i32 80, i32 9)
  %7 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)
  %8 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %7, %dx.types.ResourceProperties { i32 4107, i32 0 })
  %9 = call %dx.types.ResRet.v2f64 @dx.op.rawBufferVectorLoad.v2f64(i32 303, %dx.types.Handle %8, i32 16, i32 undef, i32 4)
  %10 = extractvalue %dx.types.ResRet.v2f64 %9, 0
  %11 = call <2 x double> @dx.op.tertiary.v2f64(i32 47, <2 x double> %10, <2 x double> %10, <2 x double> %10)
  call void @dx.op.rawBufferVectorStore.v2f64(i32 304, %dx.types.Handle %8, i32 32, i32 undef, <2 x double> %11, i32 4)
  %12 = sub i32 7, %2
  %13 = getelementptr [64 x float], [64 x float] addrspace(3)* @"\01?partial@@3PAMA", i32 0, i32 %12
  %14 = load float, float addrspace(3)* %13, align 4, !tbaa !47
  %15 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)
  %16 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %15, %dx.types.ResourceProperties { i32 4107, i32 0 })
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %16, i32 48, i32 undef, float %14, float undef, float undef, float undef, i8 1, i32 4)
  ret void
}

define void @send() {
  %1 = call %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32 247, i32 0)
  %2 = call %dx.types.NodeHandle @dx.op.annotateNodeHandle(i32 249, %dx.types.NodeHandle %1, %dx.types.NodeInfo { i32 6, i32 4 })
  %3 = call %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32 238, %dx.types.NodeHandle %2, i32 1, i1 true)
  %4 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %3, %dx.types.NodeRecordInfo { i32 38, i32 4 })
  %5 = call %struct.Job addrspace(6)* @dx.op.getNodeRecordPtr.struct.Job(i32 239, %dx.types.NodeRecordHandle %4, i32 0)
  %6 = getelementptr %struct.Job, %struct.Job addrspace(6)* %5, i32 0, i32 0
  store i32 5, i32 addrspace(6)* %6, align 4
  call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %4)
  ret void
}

define void @coarse() #1 {
  ret void
}

define void @fine() #1 {
  ret void
}

define void @"\01?factors@@YA?AUFactors@@XZ"() {
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.000000e+00)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0, float 1.000000e+00)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 2, i8 0, float 1.000000e+00)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 1, i32 0, i8 0, float 1.000000e+00)
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #1

declare void @dx.op.storePatchConstant.f32(i32, i32, i32, i8, float) #0

declare %struct.Job addrspace(6)* @dx.op.getNodeRecordPtr.struct.Job(i32, %dx.types.NodeRecordHandle, i32) #1

declare void @dx.op.maybeReorderThread(i32, %dx.types.HitObject, i32, i32) #0

declare void @dx.op.barrierByMemoryType(i32, i32, i32) #2

declare void @dx.op.rawBufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8, i32) #0

declare float @dx.op.hitObject_StateVector.f32(i32, %dx.types.HitObject, i32) #1

declare i32 @dx.op.hitObject_LoadLocalRootTableConstant(i32, %dx.types.HitObject, i32) #3

declare void @dx.op.barrier(i32, i32) #2

declare %dx.types.ResRet.v2f64 @dx.op.rawBufferVectorLoad.v2f64(i32, %dx.types.Handle, i32, i32, i32) #3

declare void @dx.op.rawBufferVectorStore.v2f64(i32, %dx.types.Handle, i32, i32, <2 x double>, i32) #0

declare <2 x double> @dx.op.tertiary.v2f64(i32, <2 x double>, <2 x double>, <2 x double>) #1

declare %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32, %dx.types.NodeHandle, i32, i1) #0

declare void @dx.op.outputComplete(i32, %dx.types.NodeRecordHandle) #0

declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #3

declare i32 @dx.op.allocateRayQuery2(i32, i32, i32) #0

declare %dx.types.HitObject @dx.op.hitObject_TraceRay.struct.Load(i32, %dx.types.Handle, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, %struct.Load*) #0

declare i1 @dx.op.rayQuery_Proceed.i1(i32, i32) #0

declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #1

declare %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32, %dx.types.NodeRecordHandle, %dx.types.NodeRecordInfo) #1

declare %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32, i32) #1

declare %dx.types.NodeHandle @dx.op.annotateNodeHandle(i32, %dx.types.NodeHandle, %dx.types.NodeInfo) #1

declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle) #3

attributes #0 = { nounwind }
attributes #1 = { nounwind readnone }
attributes #2 = { noduplicate nounwind }
attributes #3 = { nounwind readonly }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.typeAnnotations = !{!11}
!dx.dxrPayloadAnnotations = !{!17}
!dx.entryPoints = !{!20, !22, !25, !33, !36, !39}

!0 = !{!"dxcoob 1.9.2602.17 (21d28f727)"}
!1 = !{i32 1, i32 9}
!2 = !{!"lib", i32 6, i32 9}
!3 = !{!4, !7, !9, null}
!4 = !{!5}
!5 = !{i32 0, %struct.RaytracingAccelerationStructure* bitcast (%dx.types.Handle* @"\01?scene@@3URaytracingAccelerationStructure@@A" to %struct.RaytracingAccelerationStructure*), !"scene", i32 -1, i32 -1, i32 1, i32 16, i32 0, !6}
!6 = !{i32 0, i32 4}
!7 = !{!8}
!8 = !{i32 0, %struct.RWByteAddressBuffer* bitcast (%dx.types.Handle* @"\01?results@@3URWByteAddressBuffer@@A" to %struct.RWByteAddressBuffer*), !"results", i32 -1, i32 -1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!9 = !{!10}
!10 = !{i32 0, %Settings* bitcast (%dx.types.Handle* @Settings to %Settings*), !"Settings", i32 -1, i32 -1, i32 1, i32 36, null}
!11 = !{i32 1, void ()* @"\01?cast@@YAXXZ", !12, void ()* @coarse, !12, void ()* @fine, !12, void ()* @"\01?factors@@YA?AUFactors@@XZ", !15, void ()* @query, !15, void ()* @send, !15}
!12 = !{!13}
!13 = !{i32 1, !14, !14}
!14 = !{}
!15 = !{!16}
!16 = !{i32 0, !14, !14}
!17 = !{i32 0, %struct.Load undef, !18}
!18 = !{!19}
!19 = !{i32 0, i32 515}
!20 = !{null, !"", null, !3, !21}
!21 = !{i32 0, i64 8623489040}
!22 = !{void ()* @"\01?cast@@YAXXZ", !"\01?cast@@YAXXZ", null, null, !23}
!23 = !{i32 8, i32 7, i32 5, !24}
!24 = !{i32 0}
!25 = !{void ()* @coarse, !"coarse", !26, null, !31}
!26 = !{null, null, !27}
!27 = !{!28, !30}
!28 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !29, i8 0, i32 3, i8 1, i32 0, i8 3, null}
!29 = !{i32 0, i32 1, i32 2}
!30 = !{i32 1, !"SV_InsideTessFactor", i8 9, i8 26, !24, i8 0, i32 1, i8 1, i32 3, i8 0, null}
!31 = !{i32 8, i32 3, i32 3, !32, i32 5, !24}
!32 = !{void ()* @"\01?factors@@YA?AUFactors@@XZ", i32 1, i32 3, i32 2, i32 1, i32 3, float 6.400000e+01}
!33 = !{void ()* @fine, !"fine", !26, null, !34}
!34 = !{i32 8, i32 3, i32 3, !35, i32 5, !24}
!35 = !{void ()* @"\01?factors@@YA?AUFactors@@XZ", i32 1, i32 3, i32 2, i32 2, i32 3, float 6.400000e+01}
!36 = !{void ()* @query, !"query", null, null, !37}
!37 = !{i32 8, i32 5, i32 4, !38, i32 5, !24}
!38 = !{i32 8, i32 1, i32 1}
!39 = !{void ()* @send, !"send", null, null, !40}
!40 = !{i32 8, i32 15, i32 13, i32 3, i32 15, !41, i32 16, i32 -1, i32 21, !42, i32 4, !46, i32 5, !24}
!41 = !{!"send", i32 0}
!42 = !{!43}
!43 = !{i32 1, i32 6, i32 2, !44, i32 3, i32 0, i32 0, !45}
!44 = !{i32 0, i32 4, i32 2, i32 4}
!45 = !{!"jobs", i32 0}
!46 = !{i32 1, i32 1, i32 1}
!47 = !{!48, !48, i64 0}
!48 = !{!"float", !49, i64 0}
!49 = !{!"omnipotent char", !50, i64 0}
!50 = !{!"Simple C/C++ TBAA"}
