//! What the readers of irlens share. It knows no format.
//!
//! This crate has no promised interface: use `irlens-core`.

pub mod diagnostic;
pub mod flow;
pub mod limits;
mod span;
pub mod threads;
pub mod view;

pub use self::span::{Span, Splice};
