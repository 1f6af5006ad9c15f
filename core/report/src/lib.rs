//! What each command says of a file, as values that serialise to its JSON. The command and the npm package both use
//! these, so they cannot disagree.
//!
//! The JSON is promised. This crate's Rust interface is not: use `irlens-core`.

pub mod check;
pub mod diff;
mod input;
pub mod inspect;
pub mod print;
pub mod rows;
pub mod run;
pub mod text;
pub mod versions;

pub use self::input::{Input, Outcome};
