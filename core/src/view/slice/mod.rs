//! A small part of a module that still gives one of its diagnostics.
//!
//! The slice is cut from the text, not printed from the model, so that a syntax error survives. The
//! barest cut is tried first, and each is checked by analysing it.

mod cut;
mod items;
mod rewrite;

use self::cut::Cut;
use self::items::Items;
use super::places::Document;
use crate::{Analysis, Diagnostic, Options, Severity, analyze};

/// How much a cut keeps of what the diagnostic does not point at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    /// Other globals become declarations. Only marked places keep their metadata, and a long function only the
    /// instructions that they need.
    Bare,
    /// Functions keep their own attachments; debug info is cut down to scopes.
    Scopes,
    /// Marked functions are whole, and so is named metadata; debug info loses its lists.
    Functions,
    /// Nothing that is reached is changed, but for the bodies of other functions.
    Metadata,
    /// Nothing that is reached is changed.
    Everything,
}

impl Analysis {
    /// A small module, as text, that still gives the diagnostic at `index` of [`Self::diagnostics`].
    /// `None` if no part of the text gives it, as for damage to a binary file.
    pub fn slice(&self, index: usize) -> Option<String> {
        let diagnostic = self.diagnostics().get(index)?;
        let places = std::iter::once(diagnostic.location).chain(diagnostic.labels.iter().map(|label| label.location));
        let marks: Vec<_> = places.filter_map(|place| place.span).collect();
        let items = Items::new(Document::of(self).filter(|_| !marks.is_empty())?);
        let mut noisy = None;
        for depth in [Depth::Bare, Depth::Scopes, Depth::Functions, Depth::Metadata, Depth::Everything] {
            let text = Cut::new(&items, &marks, depth).text();
            let sliced = analyze(text.clone(), Options { member: 0, ..self.options });
            if !sliced.diagnostics().iter().any(|found| is_same(found, diagnostic)) {
                continue;
            }
            if !sliced.diagnostics().iter().any(|found| self.is_new_error(found)) {
                return Some(text);
            }
            noisy.get_or_insert(text);
        }
        noisy
    }

    fn is_new_error(&self, found: &Diagnostic) -> bool {
        found.severity == Severity::Error && !self.diagnostics().iter().any(|known| known.code == found.code)
    }
}

fn is_same(a: &Diagnostic, b: &Diagnostic) -> bool {
    (a.severity, &a.code, &a.message) == (b.severity, &b.code, &b.message)
}
