//! What a tree of rows is made of. Constants, metadata and the bitstream all take this form.

use serde::{Deserialize, Serialize};

use super::{BitField, MemoryLayout};
use crate::Span;

/// One of the trees of rows that an analysis can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum View {
    /// Every constant of an LLVM or SPIR-V module; aggregates and expressions open into their parts.
    Constants,
    /// Named metadata, then every node; a node opens into its operands.
    Metadata,
    /// The blocks and records of bitcode.
    Bitstream,
}

/// How a tree is filtered and which rows are open. It is plain data that outlives any one analysis.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TreeState {
    pub(super) filter: String,
    /// Sorted.
    pub(super) open: Vec<Vec<u32>>,
}

impl TreeState {
    /// The text that top-level rows must contain.
    pub fn filter(&self) -> &str {
        &self.filter
    }

    /// Keeps the rows that contain each word of `filter`, in any case. A new filter closes all rows.
    pub fn set_filter(&mut self, filter: &str) {
        if self.filter != filter {
            *self = Self { filter: filter.to_owned(), open: Vec::new() };
        }
    }

    /// Opens or closes the row with this [`Row::path`].
    pub fn set_open(&mut self, path: &[u32], open: bool) {
        match (self.find(path), open) {
            (Err(at), true) => self.open.insert(at, path.to_vec()),
            (Ok(at), false) => _ = self.open.remove(at),
            _ => {}
        }
    }

    /// Where a path stands among the open ones, or else where it would.
    pub(super) fn find(&self, path: &[u32]) -> Result<usize, usize> {
        self.open.binary_search_by(|other| other.as_slice().cmp(path))
    }
}

/// A point in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Position {
    /// A byte offset into the text.
    Text(u32),
    /// A bit offset into a binary input.
    Bit(u32),
}

/// Where something is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// Its bytes in the text.
    pub span: Option<Span>,
    /// Its bits in a binary input.
    pub bits: Option<Span>,
}

/// A window onto a tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rows {
    /// The heading of each cell. There are none if the view does not apply to the input.
    pub columns: Vec<String>,
    /// For each column, a name for programs, which stays when its heading changes.
    #[serde(default)]
    pub keys: Vec<String>,
    /// How many rows show in the whole tree, as it is filtered and opened.
    pub total: u32,
    /// The index of the first of `rows`.
    pub start: u32,
    /// The rows in the window.
    pub rows: Vec<Row>,
}

/// One line of a tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The row's index among its siblings, after that of each ancestor. Its length is the row's depth.
    pub path: Vec<u32>,
    /// One short line of text for each column.
    pub cells: Vec<String>,
    /// How many rows it opens into.
    pub children: u32,
    /// Whether its children show.
    pub open: bool,
    /// The row stands for the same thing as one of its ancestors, so it does not open.
    pub cycle: bool,
    /// Where it is written.
    pub origin: Origin,
}

/// All that is known about one row, or about the thing under the pointer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Details {
    /// The thing itself, as code.
    pub title: String,
    /// A sentence on what it is, with code in backticks. May be empty.
    pub help: String,
    /// Its properties and uses.
    pub sections: Vec<Section>,
    /// The fields of a float, most significant first.
    pub bit_fields: Vec<BitField>,
    /// How an aggregate lies in memory.
    pub memory: Option<MemoryLayout>,
}

/// A list of properties or places.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Section {
    /// The heading. May be empty.
    pub title: String,
    /// The list.
    pub entries: Vec<Entry>,
    /// How many more entries were left out.
    pub omitted: u32,
}

/// A property or a place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The property's name.
    pub label: String,
    /// Its value.
    pub value: String,
    /// Where choosing the entry leads.
    pub origin: Origin,
}

// The types are open to new fields, so other crates of irlens cannot name them all in a literal.

#[doc(hidden)]
impl Origin {
    pub fn new(span: Option<Span>, bits: Option<Span>) -> Self {
        Self { span, bits }
    }
}

#[doc(hidden)]
impl Details {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn with_sections(self, sections: impl IntoIterator<Item = Section>) -> Self {
        Self { sections: sections.into_iter().collect(), ..self }
    }
}

#[doc(hidden)]
impl Section {
    pub fn omitting(self, omitted: u32) -> Self {
        Self { omitted, ..self }
    }

    pub fn new(title: impl Into<String>, entries: Vec<Entry>) -> Self {
        Self { title: title.into(), entries, omitted: 0 }
    }
}

#[doc(hidden)]
impl Entry {
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), origin: Origin::default() }
    }

    pub fn at(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }
}
