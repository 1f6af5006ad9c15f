//! A small part of a module that still gives one of its diagnostics. Each cut is checked by analysing it.

use irlens_llvm::view::Document;

use crate::permalink::{CHAT_LIMIT, Permalink};
use crate::{Diagnostic, Severity};

/// What a link needs beside its text: the page's address and the settings.
const ADDRESS_CHARS: usize = 150;

/// How well a text stands for the original. Any that has a merit gives a diagnostic with the same code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// The message differs where it quotes what was cut, such as a path or a name that it suggests.
    has_same_message: bool,
    has_no_new_error: bool,
}

/// `diagnose` gives the diagnostics of a text, and `all` are those of the whole document.
pub(crate) fn slice(
    document: Document<'_>,
    diagnostic: &Diagnostic,
    all: &[Diagnostic],
    diagnose: impl Fn(&str) -> Vec<Diagnostic>,
) -> Option<String> {
    let is_new_error =
        |found: &Diagnostic| found.severity == Severity::Error && all.iter().all(|known| known.code != found.code);
    let merit = |text: &str| {
        let sliced = diagnose(text);
        let alike = sliced.iter().filter(|found| found.code == diagnostic.code);
        let has_same_message = alike.map(|found| found.message == diagnostic.message).max()?;
        Some(Merit { has_same_message, has_no_new_error: !sliced.iter().any(is_new_error) })
    };
    let places = std::iter::once(diagnostic.location).chain(diagnostic.labels.iter().map(|label| label.location));
    let mut marks: Vec<_> = places.filter_map(|place| place.span).collect();
    // Functions tend to come before the nodes that they bring in.
    marks.sort();
    if marks.is_empty() {
        return None;
    }
    let mut best: Option<(Merit, String)> = None;
    for text in document.slices(&marks) {
        let Some(merit) = merit(&text).filter(|merit| best.as_ref().is_none_or(|(best, _)| merit > best)) else {
            continue;
        };
        best = Some((merit, text));
        if merit.has_same_message && merit.has_no_new_error {
            break;
        }
    }
    // The real lines around a fault say more than stand-ins do, so they go only if the link is too long for them.
    let (_, mut shortest) = best?;
    let mut skeletons = document.skeletons(&marks);
    while Permalink::new(shortest.as_str()).encode().len() + ADDRESS_CHARS > CHAT_LIMIT
        && let Some(text) = skeletons.next()
    {
        if text.len() < shortest.len() && merit(&text).is_some_and(|merit| merit.has_no_new_error) {
            shortest = text;
        }
    }
    Some(shortest)
}
