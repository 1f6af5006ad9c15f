//! LLVM's intrinsics.
