//! What the page and its worker say to each other, and the worker's side of it.
//!
//! The page uses only [`protocol`], so its binary holds no reader.

mod answers;
mod offsets;
pub mod protocol;
mod report;
mod session;

pub use session::Session;
