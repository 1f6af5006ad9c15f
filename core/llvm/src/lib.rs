//! LLVM IR: its model, its readers and printer, its verifier, and the views of it.
//!
//! This crate has no promised interface: use `irlens-core`.

// Each module uses only those above it.

pub mod ir;

pub mod diagnostic;

pub mod intrinsics;
pub mod newer;
pub mod printf;

pub mod bitcode;
pub mod text;

pub mod locate;
pub mod print;

pub mod pitfalls;
pub mod verify;

pub mod versions;

pub mod passes;
pub mod view;

use irlens_base::diagnostic::Severity;
use irlens_base::{Span, Splice, limits};
