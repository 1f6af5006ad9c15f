//! Reads, verifies and explains LLVM IR, bitcode, DXIL and SPIR-V.

pub mod view;
