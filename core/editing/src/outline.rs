//! The symbols and folds of a whole module. Editors ask for both after every edit.

use irlens_core::view::Symbol;
use irlens_core::{Analysis, Span};

use crate::lines_of;

/// A longer text has tens of thousands of blocks, and listing them would hold up its diagnostics.
const MAX_BYTES_WITH_BLOCKS: usize = 1_000_000;

/// In the order of the text, each with all of its definition.
pub fn outline(analysis: &Analysis) -> Vec<(Symbol, Span)> {
    let (text, bodies) = (analysis.text(), bodies(analysis));
    let mut symbols = analysis.symbols("", usize::MAX);
    symbols.sort_by_key(|symbol| symbol.span);
    let with_extent = |symbol: Symbol| {
        let body = bodies.get(bodies.partition_point(|body| body.start < symbol.span.end));
        let extent = body.filter(|_| symbol.kind == "function").map_or(symbol.span, |&body| symbol.span.to(body));
        (symbol, lines_of(text, extent))
    };
    symbols.into_iter().map(with_extent).collect()
}

pub fn folds(analysis: &Analysis) -> Vec<Span> {
    let length = analysis.text().len();
    if length <= MAX_BYTES_WITH_BLOCKS { analysis.folds(Span::new(0, length)) } else { bodies(analysis) }
}

/// The folds of functions alone, in order.
fn bodies(analysis: &Analysis) -> Vec<Span> {
    let inside = |body: Span| Span { start: body.start + 1, end: body.end.saturating_sub(1).max(body.start + 1) };
    let mut folds = match analysis.document() {
        Some(document) => document.map().bodies.iter().map(|(_, body)| inside(body.whole)).collect(),
        None => analysis.folds(Span::new(0, analysis.text().len())),
    };
    folds.sort_by_key(|fold| fold.start);
    folds.dedup_by(|inner, outer| outer.covers(*inner));
    folds
}
