//! A small part of a module that still gives one of its diagnostics. The barest cut is tried first, and each is checked
//! by analysing it.

use irlens_llvm::view::Document;

use crate::{Diagnostic, Severity};

/// `diagnose` gives the diagnostics of a text, and `all` are those of the whole document.
pub(crate) fn slice(
    document: Document<'_>,
    diagnostic: &Diagnostic,
    all: &[Diagnostic],
    diagnose: impl Fn(&str) -> Vec<Diagnostic>,
) -> Option<String> {
    let is_new_error =
        |found: &Diagnostic| found.severity == Severity::Error && all.iter().all(|known| known.code != found.code);
    let places = std::iter::once(diagnostic.location).chain(diagnostic.labels.iter().map(|label| label.location));
    let mut marks: Vec<_> = places.filter_map(|place| place.span).collect();
    // Functions tend to come before the nodes that they bring in.
    marks.sort();
    if marks.is_empty() {
        return None;
    }
    let mut best: Option<((bool, bool), String)> = None;
    for text in document.slices(&marks) {
        let sliced = diagnose(&text);
        // The message differs where it quotes what was cut, such as a name that it suggests.
        let alike = sliced.iter().filter(|found| found.code == diagnostic.code);
        let Some(is_exact) = alike.map(|found| found.message == diagnostic.message).max() else { continue };
        let is_quiet = !sliced.iter().any(is_new_error);
        if is_exact && is_quiet {
            return Some(text);
        }
        if best.as_ref().is_none_or(|(merit, _)| (is_exact, is_quiet) > *merit) {
            best = Some(((is_exact, is_quiet), text));
        }
    }
    best.map(|(_, text)| text)
}
