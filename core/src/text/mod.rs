//! The reader of LLVM IR as text.

pub(crate) mod lexer;

use crate::diagnostic::{Findings, Topic};
use crate::ir::{Module, Origin};
use crate::{Options, Span};

pub(crate) static TOPICS: &[&Topic] = &[];

/// The text of one module.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub text: &'a str,
    /// The part of the text to read.
    pub span: Span,
    /// Whether what is used but not defined is taken on trust.
    pub is_fragment: bool,
    /// Whether each U+FFFD stands for one byte that was not UTF-8.
    pub is_lossy: bool,
}

pub(crate) fn read(_source: Source<'_>, _options: Options, _out: &mut Findings) -> Module {
    Module::new(Origin::Text { spellings: Vec::new() })
}
