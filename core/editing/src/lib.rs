//! What an editor needs beyond the core's views: renaming, completion, colours, hints and links to source lines.
//!
//! All of it works on text that is half typed. Spans count bytes of the analysis's text.
//!
//! This crate has no promised interface: use `irlens-core`.

mod address;
mod completion;
mod debug_types;
mod hints;
mod layout;
mod locals;
mod names;
mod outline;
mod rename;
pub mod source;
mod tokens;

use irlens_core::Span;
use serde::{Deserialize, Serialize};

pub use self::completion::{Completion, Completions, complete};
pub use self::hints::{hints, hover};
pub use self::layout::{FieldLayout, StructLayout, struct_layouts};
pub use self::locals::{Rewrite, renumber, rewrite, rewrites_at};
pub use self::outline::{folds, outline};
pub use self::rename::{name_at, rename};
pub use self::tokens::tokens;

/// Spans in order, each with what replaces it.
pub type Edits = Vec<(Span, String)>;

/// What a word stands for. It chooses a token's colour and a completion's icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Keyword,
    Attribute,
    Type,
    Function,
    Global,
    Parameter,
    Local,
    Block,
    Metadata,
    Field,
    Enumerant,
    Number,
    String,
    Comment,
}

impl From<irlens_spirv::editing::Role> for Role {
    fn from(role: irlens_spirv::editing::Role) -> Self {
        use irlens_spirv::editing::Role as Id;
        match role {
            Id::Type => Self::Type,
            Id::Function => Self::Function,
            Id::Parameter => Self::Parameter,
            Id::Block => Self::Block,
            Id::Global => Self::Global,
            Id::Local => Self::Local,
        }
    }
}

/// The whole lines that a span lies on, without the last line break.
fn lines_of(text: &str, span: Span) -> Span {
    let (text, end) = (text.as_bytes(), text.len().min(span.end as usize));
    let start = memchr::memrchr(b'\n', &text[..end.min(span.start as usize)]).map_or(0, |at| at + 1);
    Span::new(start, memchr::memchr2(b'\r', b'\n', &text[end..]).map_or(text.len(), |at| end + at))
}

fn at(offset: u32) -> Span {
    Span { start: offset, end: offset }
}

fn line_break(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}
