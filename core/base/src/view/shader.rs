//! A shader's properties, ready to be shown: the page and the terminal draw these and know nothing of DXIL.

mod layout;

use serde::{Deserialize, Serialize};

pub use self::layout::{LaidMember, LaidParts, LaidType, LayoutMember, LayoutPiece, LayoutRow};
use crate::Span;

/// A heading and what stands under it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Section {
    /// The heading.
    pub title: String,
    /// From top to bottom.
    pub blocks: Vec<Block>,
}

/// One piece of a [`Section`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Block {
    /// A sentence or two.
    Note(String),
    /// Named values.
    Fields(Vec<Field>),
    /// A table, never without rows.
    Table {
        /// Its caption. May be empty.
        title: String,
        /// The heading of each column.
        columns: Vec<String>,
        /// A cell for each column.
        rows: Vec<Vec<Cell>>,
    },
    /// How a signature is packed into registers of four components.
    Packing {
        /// Its caption.
        title: String,
        /// How many registers there are.
        rows: u32,
        /// The elements. Each lies within the grid, but in a faulty signature they may overlap.
        slots: Vec<Slot>,
    },
    /// Text whose lines matter, such as embedded HLSL.
    Source {
        /// Its caption.
        title: String,
        /// The text.
        text: String,
    },
    /// A buffer, member by member.
    Layout {
        /// Its caption.
        title: String,
        /// Its size, or that of one element of a structured buffer.
        bytes: u64,
        /// In the order of their offsets, each struct before its own members.
        members: Vec<LayoutMember>,
        /// The picture of its bytes.
        rows: Vec<LayoutRow>,
    },
}

/// A named value, perhaps with parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Field {
    /// The name.
    pub label: String,
    /// The value.
    pub value: Cell,
    /// Its parts.
    pub children: Vec<Field>,
}

/// A value, and where it is written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cell {
    /// The value.
    pub text: String,
    /// The operand that it comes from, in the analysis's text.
    pub span: Option<Span>,
}

/// The rectangle that an element of a signature fills.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slot {
    /// The element's semantic.
    pub label: String,
    /// Its first register.
    pub row: u32,
    /// Its first component, from 0 for `x`.
    pub col: u32,
    /// How many registers it covers.
    pub rows: u32,
    /// How many components it covers.
    pub cols: u32,
    /// Whether the pipeline gives the element its meaning, as for `SV_Position`.
    pub system_value: bool,
    /// The element's metadata, in the analysis's text.
    pub span: Option<Span>,
}

#[doc(hidden)]
impl Section {
    pub fn new(title: impl Into<String>, blocks: Vec<Block>) -> Self {
        Self { title: title.into(), blocks }
    }
}

#[doc(hidden)]
impl Block {
    /// `None` if there are no rows.
    pub fn table(title: &str, columns: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Option<Self> {
        let rows: Vec<_> = rows.into_iter().collect();
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        (!rows.is_empty()).then(|| Self::Table { title: title.to_owned(), columns, rows })
    }
}

#[doc(hidden)]
impl Slot {
    pub fn new(label: Cell, [row, col]: [u32; 2], [rows, cols]: [u32; 2], system_value: bool) -> Self {
        Self { label: label.text, row, col, rows, cols, system_value, span: label.span }
    }
}

#[doc(hidden)]
impl Field {
    pub fn new(label: impl Into<String>, value: impl Into<Cell>) -> Self {
        Self { label: label.into(), value: value.into(), children: Vec::new() }
    }

    pub fn with(self, children: impl IntoIterator<Item = Field>) -> Self {
        Self { children: children.into_iter().collect(), ..self }
    }
}

#[doc(hidden)]
impl Cell {
    pub fn new(text: impl ToString, span: Option<Span>) -> Self {
        Self { text: text.to_string(), span }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, span: None }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
