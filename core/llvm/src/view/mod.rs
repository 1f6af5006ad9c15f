//! What tables, graphs and editors show of a module. All of it is worked out on demand.

mod annotations;
mod bitstream;
mod constants;
mod document;
pub mod glossary;
mod graph;
mod hover;
mod metadata;
mod navigation;
mod places;
mod slice;
mod strings;
mod summary;
mod symbols;
mod uses;

use irlens_base::view::{
    Details, Entry, Graph, GraphEdge, GraphKind, GraphNode, Hint, Hover, MemoryLayout, MemoryPart, Origin, Section,
    Symbol, number, tree,
};

pub use self::bitstream::Bitstream;
pub use self::document::{Cache, Document, Written};
pub use self::summary::Summary;
pub use self::symbols::{demangle, demangle_path};
