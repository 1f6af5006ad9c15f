; Written by hand: no released compiler has shader model 6.10.
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.LinAlgMatrix.a = type { i8* }
%dx.types.LinAlgMatrix.b = type { i8* }
%dx.types.LinAlgMatrix.sum = type { i8* }
%dx.types.LinAlgMatrix.own = type { i8* }
%struct.RWByteAddressBuffer = type { i32 }

define void @cs() {
  %bound = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)
  %buffer = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %bound, %dx.types.ResourceProperties { i32 4107, i32 0 })
  %wave = call i32 @dx.op.getGroupWaveIndex(i32 -2147483647)
  %a = call %dx.types.LinAlgMatrix.a @dx.op.linAlgFillMatrix.a.i32(i32 -2147483636, i32 %wave)
  %b = call %dx.types.LinAlgMatrix.b @dx.op.linAlgFillMatrix.b.i32(i32 -2147483636, i32 2)
  %sum = call %dx.types.LinAlgMatrix.sum @dx.op.linAlgMatrixMultiply.sum.a.b(i32 -2147483625, %dx.types.LinAlgMatrix.a %a, %dx.types.LinAlgMatrix.b %b)
  call void @dx.op.linAlgMatrixStoreToDescriptor.sum(i32 -2147483628, %dx.types.LinAlgMatrix.sum %sum, %dx.types.Handle %buffer, i32 0, i32 64, i32 1, i32 256)
  %own = call %dx.types.LinAlgMatrix.own @dx.op.linAlgMatrixLoadFromDescriptor.own(i32 -2147483634, %dx.types.Handle %buffer, i32 0, i32 32, i32 0, i32 128)
  %row = call <4 x float> @dx.op.linAlgMatVecMul.v4f32.own.v8f32(i32 -2147483623, %dx.types.LinAlgMatrix.own %own, i1 true, <8 x float> zeroinitializer, i32 9)
  ret void
}

declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1)
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare i32 @dx.op.getGroupWaveIndex(i32)
declare %dx.types.LinAlgMatrix.a @dx.op.linAlgFillMatrix.a.i32(i32, i32)
declare %dx.types.LinAlgMatrix.b @dx.op.linAlgFillMatrix.b.i32(i32, i32)
declare %dx.types.LinAlgMatrix.sum @dx.op.linAlgMatrixMultiply.sum.a.b(i32, %dx.types.LinAlgMatrix.a, %dx.types.LinAlgMatrix.b)
declare void @dx.op.linAlgMatrixStoreToDescriptor.sum(i32, %dx.types.LinAlgMatrix.sum, %dx.types.Handle, i32, i32, i32, i32)
declare %dx.types.LinAlgMatrix.own @dx.op.linAlgMatrixLoadFromDescriptor.own(i32, %dx.types.Handle, i32, i32, i32, i32)
declare <4 x float> @dx.op.linAlgMatVecMul.v4f32.own.v8f32(i32, %dx.types.LinAlgMatrix.own, i1, <8 x float>, i32)

!dx.targetTypes = !{!10, !11, !12, !13}
!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 10}
!1 = !{!"cs", i32 6, i32 10}
!2 = !{void ()* @cs, !"cs", null, !{null, !{!3}, null, null}, !{i32 0, i64 8589934608, i32 4, !{i32 32, i32 1, i32 1}}}
!3 = !{i32 0, %struct.RWByteAddressBuffer* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
; The type, its components, rows, columns, use and scope.
!10 = !{%dx.types.LinAlgMatrix.a undef, i32 9, i32 16, i32 8, i32 0, i32 1}
!11 = !{%dx.types.LinAlgMatrix.b undef, i32 9, i32 8, i32 32, i32 1, i32 1}
!12 = !{%dx.types.LinAlgMatrix.sum undef, i32 9, i32 16, i32 32, i32 2, i32 1}
!13 = !{%dx.types.LinAlgMatrix.own undef, i32 9, i32 4, i32 8, i32 0, i32 0}
