//! The messages between the page and the worker.
//!
//! Each travels as postcard, beside an *attachment*: the bytes of a document, which so never enter the page's memory.
//!
//! A *span* counts UTF-8 bytes, as the core does; the page only ever hands one back. A *range* or *cursor* counts
//! UTF-16 units, as the editor does. Only the worker converts.

use std::ops::Range;

use irlens_core::dxil::Section;
use irlens_core::view::{Details, Graph, GraphKind, Origin, Row, Rows, Summary, Symbol, TreeState, View};
use irlens_core::{Severity, Span};
use serde::{Deserialize, Serialize};

/// What the user has chosen about how the input is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub llvm: Option<u8>,
    pub fragment: bool,
    /// With none, the first; in a pass log, the first that is broken.
    pub module: Option<u32>,
}

/// All that a link or a draft keeps beside the input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cover {
    pub name: String,
    pub settings: Settings,
    pub tab: String,
}

/// What the user is looking at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Spot {
    Cursor(u32),
    Origin(Origin),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Analyses the attached file. The reply's attachment is the text for the editor.
    Open(Settings),
    /// Puts the attached text in place of a range, or of everything, and analyses the result.
    Edit(Option<Range<u32>>, Settings),
    /// The reply's attachment is the link's input.
    ReadLink(String),
    /// A link to the input, or to the part of it that gives the problem with this index.
    MakeLink(Cover, Option<u32>),
    Ask(Question),
}

/// A question about the current analysis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// The range of a span.
    Locate(Span),
    Rows(View, TreeState, Range<u32>),
    /// The row with this index, in full.
    Inspect(View, TreeState, u32),
    Reveal(View, TreeState, Spot),
    Hover(u32),
    Definition(u32),
    References(u32),
    Symbols(String),
    Annotations(Range<u32>),
    Graph(GraphKind, Spot),
    /// The rule with this code.
    Explain(String),
    Summary,
    Shader,
    Versions,
    ByteMap,
    Bytes(Range<u32>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// The question has no answer for this input.
    Nothing,
    /// Why not, as a sentence.
    Refused(String),
    Report(Report),
    Cover(Cover),
    Link(Link),
    Range(Range<u32>),
    Rows(Rows),
    Inspected(Row, Details),
    Revealed(TreeState, u32),
    Hover(Range<u32>, Details),
    Definition(Span),
    /// The first places, and how many there are.
    References(Vec<Place>, u32),
    Symbols(Vec<Symbol>),
    Annotations(Annotations),
    Graph(Graph),
    Rule(Rule),
    Summary(Summary),
    Shader(Vec<Section>),
    Versions(Versions),
    ByteMap(ByteMap),
    /// Bytes of a bitstream, from an offset.
    Bytes(u32, Vec<u8>),
}

/// The verdict, and what the page needs to know whichever tab is open.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Such as "LLVM bitcode".
    pub format: String,
    pub language: Language,
    /// The editor shows a listing that was made from the input.
    pub binary: bool,
    /// The file that was opened is the editor's text as it stands, so none is attached.
    pub verbatim: bool,
    pub bytes: u32,
    /// Such as "LLVM 19 to 22".
    pub releases: Option<String>,
    /// The names of a container's modules.
    pub modules: Vec<String>,
    /// Which of them was read.
    pub module: u32,
    pub errors: u32,
    pub warnings: u32,
    pub problems: Vec<Problem>,
    /// Problems past the limit, which are only counted.
    pub omitted: u32,
    /// Missing definitions are the only errors.
    pub looks_like_fragment: bool,
}

/// Whose rules gave the verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    Llvm,
    Dxil,
    Spirv,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    pub code: String,
    pub dxc_rule: Option<String>,
    pub message: String,
    pub place: Option<Place>,
    pub bit: Option<u32>,
    /// Each place with its remark, `place` first.
    pub labels: Vec<(Place, String)>,
    pub notes: Vec<String>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub span: Span,
    pub range: Range<u32>,
    pub line: u32,
    pub column: u32,
    /// The line, cut down if long: before the place, the place itself, and after it.
    pub excerpt: [String; 3],
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub title: String,
    /// Ranges, and what replaces them.
    pub edits: Vec<(Range<u32>, String)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub explanation: String,
    pub example: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub fragment: String,
    /// The text in a link to one problem.
    pub slice: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Annotations {
    pub hints: Vec<(u32, String)>,
    pub folds: Vec<Range<u32>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Versions {
    /// Every release that is judged, oldest first.
    pub releases: Vec<u8>,
    pub accepts: Vec<u8>,
    pub summary: String,
    pub producer: Option<String>,
    pub obstacles: Vec<Obstacle>,
    /// Uses of obstacles past the limit, which are only counted.
    pub omitted: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Obstacle {
    pub refused_by: Vec<u8>,
    /// When it arrived or left.
    pub history: String,
    /// It bounds the range of releases that read the input.
    pub is_evidence: bool,
    pub problem: Problem,
}

/// Where the bytes of a bitstream go.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct ByteMap {
    pub bytes: u32,
    /// Kinds of block with their bits, largest first.
    pub shares: Vec<(String, u64)>,
}

/// The origin of something that is known only by its span.
pub fn origin_of(span: Span) -> Origin {
    let mut origin = Origin::default();
    origin.span = Some(span);
    origin
}
