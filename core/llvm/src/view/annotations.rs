//! What the editor adds to the lines on show: folds and inline hints.

use super::Document;
use super::Hint;
use super::number::Float;
use crate::Span;
use crate::ir::FloatKind;
use crate::text::floats::hexadecimal_value;
use crate::text::lexer::Kind;

/// The function bodies and blocks that can be folded away, of those that start within `window`.
pub(super) fn folds(document: Document<'_>, window: Span) -> Vec<Span> {
    let mut folds = Vec::new();
    let on_show =
        document.map().bodies.iter().filter(|(_, map)| map.whole.start <= window.end && window.start <= map.whole.end);
    for (function, map) in on_show {
        folds.push(Span { start: map.whole.start + 1, end: map.whole.end.saturating_sub(1) });
        let Some(body) = document.module.globals[function].body() else { continue };
        folds.extend(body.blocks.iter().filter_map(|(id, block)| {
            let label =
                map.blocks.get(id.index()).filter(|label| window.start <= label.end && label.start <= window.end)?;
            let first =
                document.tokens(Span { end: u32::MAX, ..label }).next().filter(|token| token.kind == Kind::Label)?;
            Some(Span { start: first.span.end, end: map.insts.get(block.last()?.index())?.end })
        }));
    }
    folds
        .retain(|&fold| window.start <= fold.start && fold.start <= window.end && document.source(fold).contains('\n'));
    folds.sort();
    folds
}

/// The decimal value of each hexadecimal float within `window`.
pub(super) fn hints(document: Document<'_>, window: Span) -> Vec<Hint> {
    let mut hints = Vec::new();
    let mut last_type = FloatKind::Double;
    for token in document.tokens(document.lines_of(window)).take_while(|token| token.span.start < window.end) {
        let word = document.spelling(token);
        if token.kind == Kind::Float && token.span.end > window.start {
            let float = hexadecimal_value(word, last_type).map(|(kind, bits)| Float::new(kind.format(), bits));
            hints.extend(float.map(|float| Hint::new(token.span, float.to_string())));
        }
        last_type = FloatKind::from_name(word).unwrap_or(last_type);
    }
    hints
}
