//! The forms in which any format is shown. Spans are UTF-8 byte ranges, and strings come from the input.

pub mod number;
mod rows;
mod searches;
pub mod shader;
pub mod tree;
mod types;

pub use self::rows::{Details, Entry, Origin, Position, Row, Rows, Section, TreeState, View};
pub use self::searches::Searches;
use self::tree::RowSource;
pub use self::types::{
    BitField, Graph, GraphEdge, GraphKind, GraphNode, Hint, Hover, MemoryLayout, MemoryPart, Symbol,
};
use crate::Span;

/// How many uses of one thing are listed at a time.
pub const LISTED_USES: u32 = 100;

/// What tables and editors ask of a module, whatever its format. `Analysis` says what each answer means.
pub trait Views {
    /// `None` if the view does not apply.
    fn rows(&self, view: View) -> Option<Box<dyn RowSource + '_>>;

    fn hover(&self, _offset: u32) -> Option<Hover> {
        None
    }

    fn definition(&self, _offset: u32) -> Option<Span> {
        None
    }

    fn references(&self, _offset: u32) -> Vec<Span> {
        Vec::new()
    }

    fn symbols(&self, _query: &str, _limit: usize) -> Vec<Symbol> {
        Vec::new()
    }

    fn folds(&self, _window: Span) -> Vec<Span> {
        Vec::new()
    }

    fn hints(&self, _window: Span) -> Vec<Hint> {
        Vec::new()
    }

    fn graph(&self, _kind: GraphKind, _offset: u32) -> Option<Graph> {
        None
    }
}
