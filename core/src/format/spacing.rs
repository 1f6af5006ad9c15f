//! Which tokens on one line of LLVM IR have a space between them.

use irlens_llvm::ir::{Flags, FloatKind, FloatPredicate, IntPredicate, Opcode};
use irlens_llvm::text::lexer::Kind;

use crate::Span;

#[derive(Clone, Copy)]
pub(super) struct Lexeme<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub span: Span,
}

/// How the inside of a pair of brackets is spaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bracket {
    /// `(a, b)`.
    Plain,
    /// `{ a, b }`.
    Padded,
    /// With no space around this separator: `(a,b)`.
    Without(Kind),
    /// Those of a `switch`, which have a line each.
    Cases,
}

/// A space is always safe, so this denies it only where the two tokens cannot run together.
pub(super) fn is_spaced(left: Lexeme<'_>, right: Lexeme<'_>, within: Option<Bracket>) -> bool {
    let (is_first, is_last) = (left.kind.nesting() > 0, right.kind.nesting() < 0);
    if is_first || is_last {
        return within == Some(Bracket::Padded) && !(is_first && is_last);
    }
    match (left.kind, right.kind) {
        (_, Kind::Comma | Kind::Star) | (Kind::Bang, Kind::String | Kind::OpenBrace) => false,
        (one, other) if [one, other].into_iter().any(|kind| within == Some(Bracket::Without(kind))) => false,
        // An attribute, as in `"key"="value"` and `{ alignstack=8 }`.
        (Kind::String, Kind::Equals) => false,
        (Kind::Equals, _) if within.is_some() => false,
        (_, Kind::Equals) => within.is_none(),
        (Kind::Word, Kind::String) => left.text != "c",
        (Kind::Word, Kind::OpenParen) => is_type(left.text) || starts_expression(left.text),
        (Kind::Global | Kind::String | Kind::MetadataName | Kind::Record, Kind::OpenParen) => false,
        _ => true,
    }
}

/// Whether a word can be the result of a function type.
fn is_type(word: &str) -> bool {
    let is_sized = word.strip_prefix(['i', 'b']).is_some_and(|bits| bits.parse::<u32>().is_ok());
    is_sized
        || FloatKind::from_name(word).is_some()
        || matches!(word, "void" | "ptr" | "token" | "label" | "metadata" | "x86_mmx" | "x86_amx")
}

/// Whether a word can stand before the operands of a constant expression.
fn starts_expression(word: &str) -> bool {
    Opcode::from_name(word).is_some()
        || Flags::from_keyword(word).is_some()
        || IntPredicate::from_name(word).is_some()
        || FloatPredicate::from_name(word).is_some()
        || matches!(word, "splat" | "ptrauth")
}
