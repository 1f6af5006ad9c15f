//! The symbols of a module in the order of the text, each with all of its definition.

use irlens_core::view::Symbol;
use irlens_core::{Analysis, Span};

use crate::lines_of;

pub fn outline(analysis: &Analysis) -> Vec<(Symbol, Span)> {
    let text = analysis.text();
    let mut folds = analysis.folds(Span::new(0, text.len()));
    folds.sort();
    let mut symbols = analysis.symbols("", usize::MAX);
    symbols.sort_by_key(|symbol| symbol.span);
    let starts = symbols.iter().skip(1).map(|next| next.span.start).chain([u32::MAX]).collect::<Vec<_>>();
    let with_extent = |(symbol, next): (Symbol, u32)| {
        // The first fold after a function's name is its body, unless that is all on one line.
        let body = folds.get(folds.partition_point(|fold| fold.start < symbol.span.end));
        let body = body.filter(|body| symbol.kind == "function" && body.start < next);
        let extent = lines_of(text, symbol.span.to(*body.unwrap_or(&symbol.span)));
        (symbol, extent)
    };
    symbols.into_iter().zip(starts).map(with_extent).collect()
}
