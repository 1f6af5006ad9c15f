//! The reader of LLVM IR as text, from 3.7 to the newest release.
//!
//! It builds the module directly, with no syntax tree between. After a syntax error it goes on at the next line
//! that starts something, and leaves an error value or an unknown entity in place of what it could not read.

mod attributes;
mod body;
mod calls;
mod constants;
mod debug_info;
mod expressions;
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
mod numbering;
mod parser;
mod plain;
mod recent;
mod recovery;
pub mod rules;
mod short_cuts;
mod summary;
mod types;
mod use_lists;
mod window;

use self::lexer::{Kind, Lexer};
use self::parser::Parser;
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
    /// Whether each U+FFFD stands for one byte that was not UTF-8.
    pub is_lossy: bool,
}

impl<'a> Source<'a> {
    /// All of a text that is one whole module.
    pub fn whole(text: &'a str) -> Self {
        Self { text, span: Span::new(0, text.len()), is_fragment: false, is_lossy: false }
    }
}

/// Reads a module. It keeps what pointers point to if they are all typed, and the release would.
pub fn read(source: Source<'_>, release: Option<u8>, out: &mut Findings) -> Module {
    const LAST_TO_DEFAULT_TO_POINTEES: u8 = 14;
    const LAST_TO_KEEP_POINTEES: u8 = 15;
    let may_be_typed = match release {
        Some(..=LAST_TO_DEFAULT_TO_POINTEES) => true,
        Some(..=LAST_TO_KEEP_POINTEES) | None => first_pointer_is_typed(source),
        Some(_) => false,
    };
    if may_be_typed {
        let mut attempt = out.clone();
        let module = Parser::new(source, true, &mut attempt).module();
        let Origin::Text { spellings } = &module.origin else { return module };
        if spellings.iter().all(|&(spelling, _)| spelling != Spelling::OpaquePointer) {
            *out = attempt;
            return module;
        }
    }
    read_opaque(source, out)
}

/// Reads a module as the releases without typed pointers do: `i8*` is another way to write `ptr`.
pub fn read_opaque(source: Source<'_>, out: &mut Findings) -> Module {
    Parser::new(source, false, out).module()
}

fn first_pointer_is_typed(Source { text, span, .. }: Source<'_>) -> bool {
    let mut pointers = Lexer::new(text, span).filter(|token| match token.kind {
        Kind::Word => &text[token.span.range()] == "ptr",
        kind => kind == Kind::Star,
    });
    pointers.next().is_some_and(|token| token.kind == Kind::Star)
}
