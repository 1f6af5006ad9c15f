; dialect: 22
define void @vectors(<4 x i8> %v, <vscale x 2 x i8> %s) vscale_range(2, 4) {
  call i8 @llvm.vector.reduce.add(<4 x i8> %v)
  call i8 @llvm.vector.reduce.fmax(<4 x i8> %v)
;                                           ^^ error[vector-intrinsic-type]: `llvm.vector.reduce.fmax` needs a vector of floating-point numbers, but this is `<4 x i8>`
  call <2 x i8> @llvm.vector.extract(<4 x i8> %v, i64 2)
  call <2 x i8> @llvm.vector.extract(<4 x i8> %v, i64 4)
;                                                     ^ error[vector-intrinsic-index]: at index 4, `<2 x i8>` reaches past the end of `<4 x i8>`
  call <2 x i16> @llvm.vector.extract(<4 x i8> %v, i64 0)
;                ^^^^^^^^^^^^^^^^^^^^ error[vector-intrinsic-type]: `llvm.vector.extract` needs one element type, but `<4 x i8>` and `<2 x i16>` differ
  call <vscale x 2 x i8> @llvm.vector.insert(<vscale x 2 x i8> %s, <4 x i8> %v, i64 4)
  call <vscale x 2 x i8> @llvm.vector.insert(<vscale x 2 x i8> %s, <4 x i8> %v, i64 2)
;                                                                                   ^ error[vector-intrinsic-index]: the index of `llvm.vector.insert` must be a multiple of 4, the length of `<4 x i8>`, but it is 2
  call <vscale x 2 x i8> @llvm.vector.splice.left(<vscale x 2 x i8> %s, <vscale x 2 x i8> %s, i32 3)
  call <4 x i8> @llvm.vector.splice.right(<4 x i8> %v, <4 x i8> %v, i32 4)
  call <4 x i8> @llvm.vector.splice.left(<4 x i8> %v, <4 x i8> %v, i32 4)
;                                                                      ^ error[vector-intrinsic-index]: the index of `llvm.vector.splice.left` must be from 0 to 3, since `<4 x i8>` has 4 lanes, but it is 4
  call <4 x i1> @llvm.experimental.vector.match(<4 x i8> %v, <vscale x 2 x i8> %s, <4 x i1> poison)
;                                                                              ^^ error[vector-intrinsic-type]: `llvm.experimental.vector.match` searches for a fixed number of values, but `<vscale x 2 x i8>` is scalable
  call <3 x i8> @llvm.vector.partial.reduce.add(<3 x i8> poison, <4 x i8> %v)
;                                                                         ^^ error[vector-intrinsic-type]: the input of `llvm.vector.partial.reduce.add` must have a multiple of the accumulator's 3 lanes, but it has 4
  call <4 x i4> @llvm.stepvector()
;               ^^^^^^^^^^^^^^^^ error[vector-intrinsic-type]: `llvm.stepvector` gives integers of at least 8 bits, so it cannot return `<4 x i4>`
  call <4 x i8> @llvm.get.active.lane.mask(i32 0, i32 4)
;               ^^^^^^^^^^^^^^^^^^^^^^^^^^ error[vector-intrinsic-type]: `llvm.get.active.lane.mask` must return a vector of `i1`, not `<4 x i8>`
  call i32 @llvm.experimental.get.vector.length(i32 4, i32 0, i1 false)
;                                                          ^ error[vector-intrinsic-index]: the vectorization factor of `llvm.experimental.get.vector.length` must be positive, but it is 0
  ret void
}

define void @matrices(<6 x float> %m, ptr %p) {
  call <4 x float> @llvm.matrix.multiply(<6 x float> %m, <6 x float> %m, i32 2, i32 3, i32 2)
  call <6 x float> @llvm.matrix.multiply(<6 x float> %m, <6 x float> %m, i32 2, i32 3, i32 2)
;                  ^^^^^^^^^^^^^^^^^^^^^ error[matrix-shape]: the result of `llvm.matrix.multiply` is a 2 by 2 matrix, which needs 4 lanes, but it is `<6 x float>`
  call <4 x float> @llvm.matrix.multiply(<6 x float> %m, <4 x float> poison, i32 2, i32 3, i32 2)
;                  ^^^^^^^^^^^^^^^^^^^^^ error[matrix-shape]: the second operand of `llvm.matrix.multiply` is a 3 by 2 matrix, which needs 6 lanes, but it is `<4 x float>`
  call <4 x i32> @llvm.matrix.multiply(<6 x float> %m, <6 x float> %m, i32 2, i32 3, i32 2)
;                ^^^^^^^^^^^^^^^^^^^^^ error[matrix-shape]: `llvm.matrix.multiply` needs one element type, but `<4 x i32>` and `<6 x float>` differ
  call <4 x ptr> @llvm.matrix.transpose(<4 x ptr> poison, i32 2, i32 2)
;                ^^^^^^^^^^^^^^^^^^^^^^ error[matrix-shape]: the result of `llvm.matrix.transpose` must be a matrix of numbers, but it is `<4 x ptr>`
  call <6 x float> @llvm.matrix.column.major.load(ptr %p, i64 3, i1 false, i32 3, i32 2)
  call void @llvm.matrix.column.major.store(<6 x float> %m, ptr %p, i64 2, i1 false, i32 3, i32 2)
;                                                                       ^ error[matrix-shape]: the stride of `llvm.matrix.column.major.store` is 2, so columns of 3 rows would overlap
  ret void
}
