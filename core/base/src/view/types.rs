//! What the inspector, the editor and the graphs are given.

use serde::{Deserialize, Serialize};

use super::Details;
use crate::Span;

/// A run of bits in a number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BitField {
    /// `sign`, `exponent`, `integer bit` or `mantissa`; the second double of a `ppc_fp128` has `low ` in front.
    pub name: String,
    /// Zeros and ones, most significant first.
    pub bits: String,
    /// What they stand for.
    pub meaning: String,
}

/// How a constant lies in memory under the module's data layout.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MemoryLayout {
    /// Its size in bytes, with the padding at its end.
    pub size: u64,
    /// Its alignment in bytes.
    pub align: u64,
    /// Whether the most significant byte of a number comes first.
    pub big_endian: bool,
    /// Its scalars, strings and padding, by offset. They stop short of `size` in a very large constant.
    pub parts: Vec<MemoryPart>,
}

/// A scalar, a string or padding in memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MemoryPart {
    /// Its first byte.
    pub offset: u64,
    /// Its length in bytes.
    pub size: u64,
    /// The indices that lead to it, such as `.1[2]`.
    pub path: String,
    /// Its type and value. Empty for padding.
    pub value: String,
    /// Whether it is padding.
    pub padding: bool,
    /// Its first bytes in memory order. Empty where they are undefined or left to the linker.
    pub bytes: Vec<u8>,
}

/// What to show over a word in the editor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hover {
    /// The word.
    pub span: Span,
    /// What it means.
    pub details: Details,
}

/// A name that the module defines or declares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Symbol {
    /// The name as written, with its sigil.
    pub name: String,
    /// The name in the source language, if it is mangled.
    pub demangled: Option<String>,
    /// `function`, `declaration`, `variable`, `alias`, `ifunc`, `type` or `metadata`.
    pub kind: String,
    /// The name where it is defined.
    pub span: Span,
}

/// A remark to show inside a line of the editor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// The word that it follows.
    pub span: Span,
    /// The remark.
    pub text: String,
}

/// One of the graphs that an analysis can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GraphKind {
    /// A function's blocks and the branches between them.
    ControlFlow,
    /// A function's blocks, each under its immediate dominator.
    Dominators,
    /// The nodes around a metadata node.
    Metadata,
}

/// A directed graph, small enough to lay out at once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Graph {
    /// The function or node that it is drawn for.
    pub title: String,
    /// The function's name in the source language, if it is mangled.
    #[serde(default)]
    pub demangled: Option<String>,
    /// The nodes, in file order.
    pub nodes: Vec<GraphNode>,
    /// The edges.
    pub edges: Vec<GraphEdge>,
    /// The index of the node at the cursor.
    pub focus: Option<u32>,
    /// How many nodes lie outside the neighbourhood that is drawn.
    pub omitted: u32,
    /// What the marked path shows, if there is one.
    pub caption: Option<String>,
}

/// A block or a metadata node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GraphNode {
    /// Its name.
    pub title: String,
    /// A few short lines of its content.
    pub lines: Vec<String>,
    /// Its place in the text.
    pub span: Option<Span>,
    /// How many of its edges lead to or from nodes that are left out.
    pub hidden_edges: u32,
    /// It is a block that no path from the entry reaches.
    pub unreachable: bool,
    /// It is on the path that reaches a use and skips the definition.
    pub on_path: bool,
    /// It holds the definition that the path skips.
    pub skipped: bool,
}

/// A branch or a reference.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GraphEdge {
    /// The index of the node that it leaves.
    pub from: u32,
    /// The index of the node that it enters.
    pub to: u32,
    /// The condition or the field. May be empty.
    pub label: String,
    /// It is on the path that reaches a use and skips the definition.
    pub on_path: bool,
}

#[doc(hidden)]
impl MemoryLayout {
    pub fn new(size: u64, align: u64, big_endian: bool, parts: Vec<MemoryPart>) -> Self {
        Self { size, align, big_endian, parts }
    }
}

#[doc(hidden)]
impl MemoryPart {
    pub fn value(offset: u64, size: u64, path: String, value: String, bytes: Vec<u8>) -> Self {
        Self { offset, size, path, value, padding: false, bytes }
    }

    pub fn padding(offset: u64, size: u64) -> Self {
        Self { offset, size, path: String::new(), value: String::new(), padding: true, bytes: Vec::new() }
    }
}

#[doc(hidden)]
impl Hover {
    pub fn new(span: Span, details: Details) -> Self {
        Self { span, details }
    }
}

#[doc(hidden)]
impl Symbol {
    pub fn new(name: String, demangled: Option<String>, kind: &str, span: Span) -> Self {
        Self { name, demangled, kind: kind.to_owned(), span }
    }
}

#[doc(hidden)]
impl Hint {
    pub fn new(span: Span, text: String) -> Self {
        Self { span, text }
    }
}

#[doc(hidden)]
impl Graph {
    pub fn new(title: String, focus: Option<u32>, omitted: u32) -> Self {
        Self { title, focus, omitted, ..Self::default() }
    }
}

#[doc(hidden)]
impl GraphNode {
    pub fn new(title: String, lines: Vec<String>, span: Option<Span>) -> Self {
        Self { title, lines, span, ..Self::default() }
    }
}

#[doc(hidden)]
impl GraphEdge {
    pub fn new(from: u32, to: u32, label: String, on_path: bool) -> Self {
        Self { from, to, label, on_path }
    }
}
