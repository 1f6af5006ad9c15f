//! The requests that ask about a document and change nothing.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::view::{GraphKind, TreeState, View};
use super::{AnyRequest, Cover, Request, Span, Spot, compare, editing, replies, run, shader, view};

/// Hands every question, with its reply, to another macro. A new one takes a row here and an `impl Answer`.
macro_rules! for_each_question {
    ($macro:ident) => {
        $macro! {
            /// The range of a span.
            Locate { span: Span } -> Range<u32>;
            /// A window onto a tree.
            Rows { view: View, state: TreeState, window: Range<u32> } -> view::Rows;
            /// The row with this index in full, with its uses from this one on.
            Inspect { view: View, state: TreeState, index: u32, first_use: u32 } -> Option<replies::Inspected>;
            /// The tree opened down to the row for a spot, and that row's index.
            Reveal { view: View, state: TreeState, spot: Spot } -> Option<(TreeState, u32)>;
            Hover { cursor: u32 } -> Option<(Range<u32>, view::Details)>;
            Definition { cursor: u32 } -> Option<Span>;
            References { cursor: u32 } -> replies::References;
            Symbols { query: String } -> Vec<view::Symbol>;
            /// What to draw into the lines on show.
            Annotations { range: Range<u32> } -> replies::Annotations;
            /// The name at a cursor, without its sigil, if it can be renamed.
            Renamable { cursor: u32 } -> Option<Range<u32>>;
            Rename { cursor: u32, name: String } -> editing::Edited;
            /// Those that apply at a cursor, with their titles.
            Rewrites { cursor: u32 } -> Vec<(editing::Rewrite, String)>;
            Rewrite { rewrite: editing::Rewrite, cursor: u32 } -> editing::Edited;
            Format {} -> editing::Edited;
            Complete { cursor: u32 } -> editing::Completions;
            /// Those on the lines that a range touches.
            Tokens { range: Range<u32> } -> Vec<(Range<u32>, editing::Role)>;
            /// These three are for a client that takes everything at once.
            Outline {} -> Vec<editing::Outlined>;
            Folds {} -> Vec<Range<u32>>;
            Mentions { cursor: u32 } -> Vec<Range<u32>>;
            /// `None` unless the debug info has a file with this name.
            SourceFile { name: String } -> Option<editing::SourceFile>;
            /// The line of the file with this path that the instruction at a cursor comes from.
            SourceLine { path: String, cursor: u32 } -> Option<u32>;
            SourceInstructions { path: String, line: u32 } -> Vec<Range<u32>>;
            /// The runs of lines that are only debug info.
            DebugLines {} -> Vec<Range<u32>>;
            Graph { kind: GraphKind, spot: Spot } -> Option<view::Graph>;
            /// The rule with this code.
            Explain { code: String } -> Option<replies::Rule>;
            Summary {} -> Option<view::Summary>;
            Shader {} -> Vec<shader::Section>;
            Versions {} -> Option<replies::Versions>;
            /// The first of the functions that can be run, with `@main` and the one named among them.
            Entries { wanted: String } -> Vec<run::Entry>;
            /// What differs from the older version, or why that cannot be said. `None` if there is no such version.
            Changes { debug_info: bool } -> Option<Result<compare::Changes, String>>;
            ChangeRows { kind: compare::Kind, name: String, debug_info: bool, shows_all: bool } -> Option<Vec<compare::Shown>>;
            Trial { function: String } -> Option<compare::Trial>;
            Timeline {} -> Option<compare::Timeline>;
            StepRows { function: u32, step: u32, shows_all: bool } -> Option<Vec<compare::Shown>>;
            InLog { spot: Spot } -> Option<compare::InLog>;
            /// This may take many seconds, so it is for a service of its own.
            Guilt {} -> Option<compare::Guilt>;
            Sizes { by_group: bool, order: compare::SizeOrder, is_reversed: bool } -> Option<compare::SizeTable>;
            ByteMap {} -> replies::ByteMap;
            Bytes { window: Range<u32> } -> replies::Bytes;
            /// A permalink to the input, or a sentence on why there is none.
            Link { cover: Cover, with_baseline: bool } -> Result<String, String>;
            /// A permalink to the part of the input that gives the problem with this index.
            SliceLink { cover: Cover, problem: u32 } -> Result<replies::SliceLink, String>;
        }
    };
}
pub(crate) use for_each_question;

macro_rules! declare {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $ty:ty),* } -> $reply:ty;)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum AnyQuestion {
            $($name($name)),*
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            pub struct $name {
                $(pub $field: $ty),*
            }

            impl Request for $name {
                type Reply = $reply;
            }

            impl From<$name> for AnyRequest {
                fn from(question: $name) -> Self {
                    Self::Ask(AnyQuestion::$name(question))
                }
            }
        )*
    };
}

for_each_question!(declare);
