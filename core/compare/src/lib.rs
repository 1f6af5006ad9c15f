//! What changed between two modules, what each pass of a log did, and where the instructions of a module come from.
//!
//! Each format is a [`Subject`]: it lists its items, and reduces each to an outline, in which names and numbering
//! play no part. All that follows is the same for every format. Items are matched, those whose outlines differ are
//! aligned, and only the rows that someone asks for are put into words.
//!
//! This crate has no promised interface: use `irlens-core`.

// Each module uses only those above it.

pub mod report;

mod hash;
mod outline;
mod sequence;
mod tokens;

mod align;
mod subject;

mod matching;
mod rows;

mod llvm;
mod properties;
mod spirv;

pub mod behaviour;

mod comparison;
pub mod log;
pub mod pair;
pub mod sizes;

pub use self::comparison::Comparison;
