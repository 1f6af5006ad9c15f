//! The replies that help to write text, and to link it to its source.

use std::ops::Range;

pub use irlens_editing::source::SourceFile;
pub use irlens_editing::{Completion, Rewrite, Role};
use serde::{Deserialize, Serialize};

use super::view::Symbol;

/// Ranges in order, each with what replaces it; or a sentence on why there are none.
pub type Edited = Result<Vec<(Range<u32>, String)>, String>;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Completions {
    /// The part of a word that stands before the cursor, which a completion replaces.
    pub typed: Range<u32>,
    /// The best for what has been typed, and of those the best first.
    pub items: Vec<Completion>,
    /// Where a completion's declaration goes.
    pub declare_at: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlined {
    pub symbol: Symbol,
    pub name: Range<u32>,
    /// All of its definition.
    pub whole: Range<u32>,
}
