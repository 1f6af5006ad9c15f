//! The reader of LLVM IR as text, from 3.7 to the newest release.
//!
//! It builds the module directly, with no syntax tree between. After a syntax error it goes on at the next line
//! that starts something, and leaves an error value or an unknown entity in place of what it could not read.

mod attributes;
mod body;
mod calls;
mod constants;
mod debug_info;
mod excerpt;
mod expressions;
pub mod floats;
mod globals;
mod head;
mod identifiers;
mod instructions;
pub mod lexer;
mod line;
mod literals;
mod locals;
mod memory;
mod metadata;
mod module;
mod names;
mod newer;
mod numbering;
mod parser;
mod plain;
mod reading;
mod recent;
mod recovery;
pub mod rules;
mod shares;
mod summary;
mod types;
mod typos;
mod use_lists;
mod window;

use self::lexer::{Kind, Lexer};
pub use self::reading::{BYTES_PER_THREAD, Change, Reading};
use crate::Span;
use crate::diagnostic::{Findings, Topic};
use crate::ir::{Module, Origin, Spelling};

pub static TOPICS: &[&Topic] = &[&rules::TOPIC];

/// The text of one module.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    /// The part of the text to read.
    pub span: Span,
    /// Whether what is used but not defined is taken on trust.
    pub is_fragment: bool,
    /// Whether `...` stands for lines that were left out, and instructions may stand outside any function.
    pub is_excerpt: bool,
}

impl<'a> Source<'a> {
    /// All of a text that is one whole module.
    pub fn whole(text: &'a str) -> Self {
        Self { text, span: Span::new(0, text.len()), is_fragment: false, is_excerpt: false }
    }
}

/// Reads a module. It keeps what pointers point to if they are all typed, and the release would.
pub fn read(source: Source<'_>, release: Option<u8>, out: &mut Findings) -> Module {
    let (module, reading) = read_for_edits(source, release);
    reading.report(out);
    module
}

/// The same, with what it takes to read a part again.
pub fn read_for_edits(source: Source<'_>, release: Option<u8>) -> (Module, Reading) {
    const LAST_TO_DEFAULT_TO_POINTEES: u8 = 14;
    const LAST_TO_KEEP_POINTEES: u8 = 15;
    let may_be_typed = match release {
        Some(..=LAST_TO_DEFAULT_TO_POINTEES) => true,
        Some(..=LAST_TO_KEEP_POINTEES) | None => first_pointer_is_typed(source),
        Some(_) => false,
    };
    let is_typed = |(module, _): &(Module, Reading)| matches!(&module.origin, Origin::Text { spellings } if spellings.iter().all(|&(it, _)| it != Spelling::OpaquePointer));
    may_be_typed.then(|| Reading::of(source, true)).filter(is_typed).unwrap_or_else(|| Reading::of(source, false))
}

/// Reads a module as the releases without typed pointers do: `i8*` is another way to write `ptr`.
pub fn read_opaque(source: Source<'_>, out: &mut Findings) -> Module {
    let (module, reading) = Reading::of(source, false);
    reading.report(out);
    module
}

fn first_pointer_is_typed(Source { text, span, .. }: Source<'_>) -> bool {
    let mut pointers = Lexer::new(text, span).filter(|token| match token.kind {
        Kind::Word => &text[token.span.range()] == "ptr",
        kind => kind == Kind::Star,
    });
    pointers.next().is_some_and(|token| token.kind == Kind::Star)
}
