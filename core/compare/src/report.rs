//! The results of a comparison, as plain data.

use irlens_base::Span;
use serde::{Deserialize, Serialize};

/// What differs between two modules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diff {
    /// The gravest kind of difference.
    pub verdict: Verdict,
    /// By [`Kind`], then changed before added before removed, then in the order of the file.
    pub changes: Vec<Change>,
    /// How many defined functions are the same in both.
    pub unchanged_functions: u32,
    /// Whether an input has errors, so that only what could be read of it was compared.
    pub is_partial: bool,
}

/// How far two modules differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// At most in names, numbering, order and format.
    Same,
    /// In debug info alone. Unless that was asked for, no change is listed.
    OnlyDebugInfo,
    /// In metadata alone, such as `!tbaa` or the module's flags.
    OnlyMetadata,
    /// In code, data or a shader's properties.
    Different,
}

/// A function, or another thing at the top level of a module, that is not the same in both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// What it is.
    pub kind: Kind,
    /// Never [`Status::Same`].
    pub status: Status,
    /// Its name in the newer module, or else in the older, without `@` or `%`.
    pub name: String,
    /// Its name in the older module, if that is another.
    pub old_name: Option<String>,
    /// The source name behind a Rust or C++ symbol.
    pub demangled: Option<String>,
    /// How many lines are new or changed.
    pub lines_added: u32,
    /// How many lines are gone or changed.
    pub lines_removed: u32,
    /// What each module knows it by.
    #[doc(hidden)]
    pub ids: [Option<u32>; 2],
}

/// The things that are compared, in the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// A shader's bindings, signatures or entry properties.
    Property,
    /// The triple, the data layout or module-level assembly; in SPIR-V, capabilities and the like.
    Target,
    /// A function with a body.
    Function,
    /// A function without one.
    Declaration,
    /// A variable, an alias or an ifunc.
    Global,
    /// A named struct.
    Type,
    /// Named metadata.
    Metadata,
    /// A unit, type or subprogram of the debug info.
    DebugInfo,
}

/// What became of a thing or a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It is in both, perhaps with other names in it.
    Same,
    /// It is in both, and differs.
    Changed,
    /// It is only in the newer.
    Added,
    /// It is only in the older.
    Removed,
}

/// Two lines side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// How they compare.
    pub status: Status,
    /// What they are.
    pub role: Role,
    /// `None` if the row was added.
    pub before: Option<Line>,
    /// `None` if the row was removed.
    pub after: Option<Line>,
}

/// What a row holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Role {
    /// The head of a function, or the one line of a global.
    Head,
    /// The label that starts a block.
    Label,
    /// An instruction, or any other line.
    Line,
    /// The definition of something that is marked in the row above, such as `#0` or `!7`. It is not counted.
    Definition,
}

/// One side of a row. An instruction such as `switch` has line breaks in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// Its text, without indentation. Ignored debug locations are left out, and long stretches are cut with `…`.
    pub pieces: Vec<Piece>,
    /// Where it stands in its analysis's text.
    pub span: Option<Span>,
    /// The line that `span` starts on, counting from 1.
    pub line: Option<u32>,
}

/// A stretch of a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// The text.
    pub text: String,
    /// Whether it is what differs. Only a changed row has such pieces.
    pub marked: bool,
}

impl Line {
    /// The pieces, joined.
    pub fn text(&self) -> String {
        self.pieces.iter().map(|piece| piece.text.as_str()).collect()
    }
}

impl Diff {
    /// The verdict in words, such as `2 functions changed, 1 added; 40 are the same`.
    pub fn summary(&self) -> String {
        let summary = match self.verdict {
            Verdict::Same => "no difference".to_owned(),
            Verdict::OnlyDebugInfo => "only debug info differs".to_owned(),
            Verdict::OnlyMetadata => "only metadata differs".to_owned(),
            Verdict::Different => self.counts(),
        };
        if self.is_partial { summary + ", in what could be read" } else { summary }
    }

    fn counts(&self) -> String {
        let functions = || self.changes.iter().filter(|change| change.kind == Kind::Function);
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let mut parts = Vec::new();
        for (status, verb) in [(Status::Changed, "changed"), (Status::Added, "added"), (Status::Removed, "removed")] {
            match functions().filter(|change| change.status == status).count() {
                0 => {}
                count if parts.is_empty() => parts.push(format!("{count} function{} {verb}", plural(count))),
                count => parts.push(format!("{count} {verb}")),
            }
        }
        match self.unchanged_functions {
            _ if parts.is_empty() => parts.push("no function changed".to_owned()),
            0 => {}
            count => parts.push(format!("{count} the same")),
        }
        match self.changes.len() - functions().count() {
            0 => parts.join(", "),
            count => format!("{}; {count} other change{}", parts.join(", "), plural(count)),
        }
    }
}
