//! What the service replies with, beyond the core's own views.

use std::ops::Range;

use irlens_core::{Severity, Span};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opened {
    pub report: Report,
    /// The file is the editor's text as it stands, so none is attached.
    pub verbatim: bool,
}

/// The verdict, and what the page needs to know whichever tab is open.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Such as "LLVM bitcode".
    pub format: String,
    pub language: Language,
    /// A module was read, whatever its faults.
    pub has_module: bool,
    /// It is DXIL or SPIR-V, or on its way to be DXIL.
    pub is_shader: bool,
    /// The editor shows a listing that was made from the input.
    pub binary: bool,
    pub bytes: u32,
    /// Such as "LLVM 19 to 22".
    pub releases: Option<String>,
    /// The names of a container's modules.
    pub modules: Vec<String>,
    /// Which of them was read.
    pub module: u32,
    /// Those of several that have an error.
    pub broken_modules: Vec<u32>,
    /// Whose verdict it is on the module that was read, and what it leaves open: "as LLVM 23; as a fragment".
    pub terms: String,
    /// Some of the input was skipped, repaired or not understood.
    pub is_in_doubt: bool,
    /// If the module has errors, the newest other release that accepts it.
    pub accepted_by: Option<u8>,
    pub errors: u32,
    pub warnings: u32,
    pub problems: Vec<Problem>,
    /// Problems past the limit, which are only counted.
    pub omitted: u32,
    /// Missing definitions are the only errors.
    pub looks_like_fragment: bool,
    pub is_pass_log: bool,
    pub has_debug_info: bool,
}

/// What a link holds, beside its attachment.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Linked {
    pub cover: super::Cover,
    /// The name and length of the older version.
    pub baseline: Option<(String, u32)>,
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
    pub bits: Option<Span>,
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
pub struct Inspected {
    pub row: super::view::Row,
    pub details: super::view::Details,
    /// The details end in a list of uses, and more of them follow.
    pub has_more_uses: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub explanation: String,
    pub example: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct SliceLink {
    pub fragment: String,
    /// All that the link holds.
    pub text: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct References {
    /// The first of them.
    pub places: Vec<Place>,
    pub total: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Annotations {
    pub hints: Vec<(u32, String)>,
    pub folds: Vec<Range<u32>>,
    /// Text that belongs to no module, and was not checked.
    pub skipped: Vec<Range<u32>>,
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

/// Some bytes of a bitstream.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Bytes {
    pub start: u32,
    pub bytes: Vec<u8>,
}
