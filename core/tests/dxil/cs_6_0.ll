target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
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
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %3 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 2, i1 false)
  %4 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 1, i1 false)
  %5 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %6 = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %7 = call i32 @dx.op.threadId.i32(i32 93, i32 1)
  %8 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %3, i32 undef)
  %9 = extractvalue %dx.types.Dimensions %8, 0
  %10 = udiv i32 %6, %9
  %11 = atomicrmw add i32 addrspace(3)* @"\01?total@@3IA", i32 %10 seq_cst
  call void @dx.op.barrier(i32 80, i32 9)
  %12 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %2, i32 undef, i32 %6, i32 %7, i32 undef, i32 undef, i32 undef, i32 undef)
  %13 = extractvalue %dx.types.ResRet.f32 %12, 0
  %14 = load i32, i32 addrspace(3)* @"\01?total@@3IA", align 4, !tbaa !18
  %15 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %3, i32 %14, i32 undef)
  %16 = extractvalue %dx.types.ResRet.f32 %15, 0
  %17 = extractvalue %dx.types.ResRet.f32 %15, 4
  %18 = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 %17)
  %19 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %5, i32 0)
  %20 = extractvalue %dx.types.CBufRet.f32 %19, 0
  %21 = fmul fast float %20, %16
  %22 = fadd fast float %21, %13
  %23 = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %1, i8 1)
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %1, i32 %23, i32 0, float %22, float undef, float undef, float undef, i8 1)
  br i1 %18, label %24, label %27

; <label>:24
  %25 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %4, i32 1, i32 %6, i32 %7, i32 undef, i32 undef, i32 undef, i32 undef)
  %26 = extractvalue %dx.types.ResRet.f32 %25, 0
  br label %30

; <label>:27
  %28 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 0, i32 0)
  %29 = extractvalue %dx.types.ResRet.f32 %28, 0
  br label %30

; <label>:30
  %31 = phi float [ %26, %24 ], [ %29, %27 ]
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %2, i32 %6, i32 %7, i32 undef, float %31, float %31, float %31, float %31, i8 15)
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) #0

declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32) #1

declare void @dx.op.barrier(i32, i32) #2

declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #1

declare void @dx.op.textureStore.f32(i32, %dx.types.Handle, i32, i32, i32, float, float, float, float, i8) #3

declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32) #1

declare i1 @dx.op.checkAccessFullyMapped.i32(i32, i32) #1

declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8) #3

declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #1

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1

declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #3

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { noduplicate nounwind }
attributes #3 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!15}

!0 = !{!"dxc(private) 1.8.0.4597 (fd7e54bcd)"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{!5, !9, !13, null}
!5 = !{!6, !8}
!6 = !{i32 0, %"class.Texture2DMS<float, 0>"* undef, !"", i32 0, i32 1, i32 1, i32 3, i32 0, !7}
!7 = !{i32 0, i32 9}
!8 = !{i32 1, %"class.Buffer<float>"* undef, !"", i32 0, i32 2, i32 1, i32 10, i32 0, !7}
!9 = !{!10, !11}
!10 = !{i32 0, %"class.RWTexture2D<float>"* undef, !"", i32 0, i32 0, i32 1, i32 2, i1 false, i1 false, i1 false, !7}
!11 = !{i32 1, %"class.RWStructuredBuffer<float>"* undef, !"", i32 0, i32 1, i32 1, i32 12, i1 false, i1 true, i1 false, !12}
!12 = !{i32 1, i32 4}
!13 = !{!14}
!14 = !{i32 0, %Settings* undef, !"", i32 0, i32 0, i32 1, i32 4, null}
!15 = !{void ()* @cs, !"cs", null, !4, !16}
!16 = !{i32 0, i64 4112, i32 4, !17}
!17 = !{i32 8, i32 8, i32 1}
!18 = !{!19, !19, i64 0}
!19 = !{!"int", !20, i64 0}
!20 = !{!"omnipotent char", !21, i64 0}
!21 = !{!"Simple C/C++ TBAA"}
