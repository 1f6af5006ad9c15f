//! What a log shows, as plain data.

use irlens_base::Span;
use serde::{Deserialize, Serialize};

use super::listing::Version;
use crate::report::Status;

/// What each pass of a log did to each function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timeline {
    /// One for each dump, in order.
    pub passes: Vec<Pass>,
    /// In the order in which they first appear.
    pub functions: Vec<History>,
    /// Whether the log ends in the middle of its last dump. What is left of that is not compared.
    pub is_cut: bool,
}

/// One run of a pass, and its dump.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pass {
    /// Such as `InstCombinePass`.
    pub name: String,
    /// What it ran on, as the banner says: a function, `(f, g)`, `[module]` or `loop %l in function f`.
    pub on: String,
    /// Whether it changed anything. The first dump of a log has nothing to be compared with.
    pub changed: bool,
    /// Whether the dump is from before it ran.
    pub is_before: bool,
    /// Whether the dump is of the whole module.
    pub is_module: bool,
    /// Whether the dump has an error.
    pub is_broken: bool,
    /// The banner, in the analysis's text.
    pub heading: Span,
    /// All from there to the next banner.
    pub body: Span,
    /// Which of the analysis's members the dump is. Loops and machine code are not checked, and are none.
    pub member: Option<usize>,
}

/// The passes that changed one function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct History {
    /// Without `@`.
    pub name: String,
    /// The source name behind a Rust or C++ symbol.
    pub demangled: Option<String>,
    /// How many it had before the first step.
    pub instructions: u32,
    /// In order. The passes between two steps left it alone.
    pub steps: Vec<Step>,
    /// Where it is first seen, in the analysis's text.
    pub span: Span,
}

/// What one pass did to one function. If no line was added or removed, it changed only names, the order of uses,
/// metadata or debug info, or the log does not show what it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// A position in [`Timeline::passes`].
    pub pass: u32,
    /// Whether it changed the function, made it or deleted it.
    pub status: Status,
    /// How much the log shows of it.
    pub extent: Extent,
    /// How many lines are new or changed.
    pub lines_added: u32,
    /// How many lines are gone or changed.
    pub lines_removed: u32,
    /// How many the function has afterwards. After a loop pass it is an estimate.
    pub instructions: u32,
    /// Where the result stands in the analysis's text, if it is shown.
    pub span: Option<Span>,
    pub(super) versions: [Version; 2],
}

/// How much a log shows of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Extent {
    /// The whole function before and after.
    Function,
    /// The blocks of one loop.
    Loop,
    /// Nothing: the pass deleted the loop that would have been printed.
    Hidden,
    /// The whole function, with the work of this pass and of earlier ones that the log does not show in full.
    Shared,
}

/// The passes that made a line what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// A position in [`Timeline::functions`].
    pub function: u32,
    /// The step that brought the line in, by its position in [`History::steps`]. `None` if it was there from the start.
    pub added_by: Option<u32>,
    /// The last step since then that changed an operand, a flag or an attribute of it.
    pub changed_by: Option<u32>,
}

impl Timeline {
    /// The pass whose banner or dump has this offset in it.
    pub fn pass_at(&self, offset: u32) -> Option<usize> {
        let index = self.passes.partition_point(|pass| pass.heading.start <= offset).checked_sub(1)?;
        (offset <= self.passes[index].body.end).then_some(index)
    }
}
