; LLVM 22 turns the alignment into an attribute, whatever its width.
declare <4 x float> @llvm.masked.load.v4f32.p0(ptr, i32, <4 x i1>, <4 x float>)

define <4 x float> @row(ptr %from, <4 x i1> %lanes) {
  %row = call <4 x float> @llvm.masked.load.v4f32.p0(ptr %from, i64 16, <4 x i1> %lanes, <4 x float> poison)
  ret <4 x float> %row
}
