; dialect: 22
define void @vectors(<4 x i8> %v, <vscale x 2 x i8> %s) vscale_range(2, 4) {
  call i8 @llvm.vector.reduce.add(<4 x i8> %v)
  call i8 @llvm.vector.reduce.fmax(<4 x i8> %v)
;                                           ^^ error[vector-intrinsic-type]
  call <2 x i8> @llvm.vector.extract(<4 x i8> %v, i64 2)
  call <2 x i8> @llvm.vector.extract(<4 x i8> %v, i64 4)
;                                                     ^ error[vector-intrinsic-index]
  call <2 x i16> @llvm.vector.extract(<4 x i8> %v, i64 0)
;                ^^^^^^^^^^^^^^^^^^^^ error[vector-intrinsic-type]
  call <vscale x 2 x i8> @llvm.vector.insert(<vscale x 2 x i8> %s, <4 x i8> %v, i64 4)
  call <vscale x 2 x i8> @llvm.vector.insert(<vscale x 2 x i8> %s, <4 x i8> %v, i64 2)
;                                                                                   ^ error[vector-intrinsic-index]
  call <vscale x 2 x i8> @llvm.vector.splice.left(<vscale x 2 x i8> %s, <vscale x 2 x i8> %s, i32 3)
  call <4 x i8> @llvm.vector.splice.right(<4 x i8> %v, <4 x i8> %v, i32 4)
  call <4 x i8> @llvm.vector.splice.left(<4 x i8> %v, <4 x i8> %v, i32 4)
;                                                                      ^ error[vector-intrinsic-index]
  call <4 x i1> @llvm.experimental.vector.match(<4 x i8> %v, <vscale x 2 x i8> %s, <4 x i1> poison)
;                                                                              ^^ error[vector-intrinsic-type]
  call <3 x i8> @llvm.vector.partial.reduce.add(<3 x i8> poison, <4 x i8> %v)
;                                                                         ^^ error[vector-intrinsic-type]
  call <4 x i4> @llvm.stepvector()
;               ^^^^^^^^^^^^^^^^ error[vector-intrinsic-type]
  call <4 x i8> @llvm.get.active.lane.mask(i32 0, i32 4)
;               ^^^^^^^^^^^^^^^^^^^^^^^^^^ error[vector-intrinsic-type]
  call i32 @llvm.experimental.get.vector.length(i32 4, i32 0, i1 false)
;                                                          ^ error[vector-intrinsic-index]
  ret void
}

define void @matrices(<6 x float> %m, ptr %p) {
  call <4 x float> @llvm.matrix.multiply(<6 x float> %m, <6 x float> %m, i32 2, i32 3, i32 2)
  call <6 x float> @llvm.matrix.multiply(<6 x float> %m, <6 x float> %m, i32 2, i32 3, i32 2)
;                  ^^^^^^^^^^^^^^^^^^^^^ error[matrix-shape]
  call <4 x float> @llvm.matrix.multiply(<6 x float> %m, <4 x float> poison, i32 2, i32 3, i32 2)
;                  ^^^^^^^^^^^^^^^^^^^^^ error[matrix-shape]
  call <4 x i32> @llvm.matrix.multiply(<6 x float> %m, <6 x float> %m, i32 2, i32 3, i32 2)
;                ^^^^^^^^^^^^^^^^^^^^^ error[matrix-shape]
  call <4 x ptr> @llvm.matrix.transpose(<4 x ptr> poison, i32 2, i32 2)
;                ^^^^^^^^^^^^^^^^^^^^^^ error[matrix-shape]
  call <6 x float> @llvm.matrix.column.major.load(ptr %p, i64 3, i1 false, i32 3, i32 2)
  call void @llvm.matrix.column.major.store(<6 x float> %m, ptr %p, i64 2, i1 false, i32 3, i32 2)
;                                                                       ^ error[matrix-shape]
  ret void
}
