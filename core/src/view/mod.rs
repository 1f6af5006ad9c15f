//! What the page and `irlens inspect` show of an analysis.
//!
//! Views are computed on demand. Spans are UTF-8 byte ranges into the analysis's text, and strings
//! come from the input: whoever shows them must treat them as text.

pub(crate) mod number;
mod rows;
mod summary;
pub(crate) mod tree;
mod types;

pub use rows::{Details, Entry, Origin, Position, Row, Rows, Section, TreeState, View};
pub use summary::Summary;
pub use types::{BitField, Graph, GraphEdge, GraphKind, GraphNode, Hint, Hover, MemoryLayout, MemoryPart, Symbol};

#[derive(Default)]
pub(crate) struct Cache {}
