//! The names of operations, beside their numbers in a listing.

use irlens_base::Span;
use irlens_base::view::Hint;
use irlens_llvm::text::lexer::Kind;
use irlens_llvm::view::Document;

use crate::operation_name;

/// The name of each operation that is called within `window`.
pub fn hints(document: Document<'_>, window: Span) -> Vec<Hint> {
    let mut hints = Vec::new();
    let mut awaits_opcode = false;
    for token in document.tokens(document.lines_of(window)).take_while(|token| token.span.start < window.end) {
        let word = document.spelling(token);
        if awaits_opcode && token.kind == Kind::Int && token.span.end > window.start {
            hints.extend(word.parse().ok().and_then(operation_name).map(|name| Hint::new(token.span, name.to_owned())));
        }
        let leads_to_first_argument = matches!(token.kind, Kind::OpenParen | Kind::Word);
        awaits_opcode = word.starts_with("@dx.op.") || (awaits_opcode && leads_to_first_argument);
    }
    hints
}
