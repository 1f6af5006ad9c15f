//! What the page and `irlens inspect` show of an analysis.
//!
//! Views are computed on demand. Spans are UTF-8 byte ranges into the analysis's text, and strings
//! come from the input: whoever shows them must treat them as text.

mod annotations;
mod constants;
mod glossary;
mod graph;
mod hover;
mod metadata;
mod navigation;
pub(crate) mod number;
mod places;
mod rows;
mod slice;
mod summary;
mod symbols;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
mod trees;
mod types;
mod uses;

use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;

pub(crate) use self::places::entity_at;
pub use self::rows::{Details, Entry, Origin, Position, Row, Rows, Section, TreeState, View};
pub use self::summary::Summary;
pub use self::types::{
    BitField, Graph, GraphEdge, GraphKind, GraphNode, Hint, Hover, MemoryLayout, MemoryPart, Symbol,
};
use crate::Span;
use crate::ir::Entity;
use crate::ir::layout::{DataLayout, Sizes};

/// A filter, and the rows that it keeps.
type Search = (String, Arc<[tree::Node]>);

/// What views have worked out about the selected module. Checking a module fills in none of it.
#[derive(Default)]
pub(crate) struct Cache {
    constants: OnceLock<constants::Index>,
    metadata: OnceLock<metadata::Index>,
    sizes: OnceLock<(DataLayout, Sizes)>,
    symbols: OnceLock<Vec<symbols::Candidate>>,
    /// Where the elements of long tuples are written.
    long_lists: Mutex<HashMap<Entity, Vec<Span>>>,
    searches: Mutex<HashMap<View, Search>>,
}
