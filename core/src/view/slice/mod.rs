//! A small part of a module that still gives one of its diagnostics.
//!
//! The slice is cut from the text, not printed from the model, so that a syntax error survives. The
//! barest cut is tried first, and each is checked by analysing it.

mod cut;
mod function;
mod items;
mod rewrite;

use self::cut::Cut;
use self::items::Items;
use super::places::Document;
use crate::sort::Sort;
use crate::{Analysis, Diagnostic, Options, Severity, analyze};

/// How much a cut keeps of what the diagnostic does not point at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    /// As the next, but a very long function also loses the branches and blocks that marked places do not need.
    Blocks,
    /// Other globals become declarations. Only marked places keep their metadata, and a long function only the
    /// instructions that they need.
    Bare,
    /// Functions keep their own attachments even if no node is marked; debug info is cut down to scopes.
    Scopes,
    /// Marked functions are whole, and so is named metadata; debug info loses its lists.
    Functions,
    /// Nothing that is reached is changed, but for the bodies of other functions.
    Metadata,
    /// Nothing that is reached is changed.
    Everything,
}

impl Depth {
    const ALL: [Self; 6] = [Self::Blocks, Self::Bare, Self::Scopes, Self::Functions, Self::Metadata, Self::Everything];
}

impl Analysis {
    /// A small module, as text, that still gives the diagnostic at `index` of [`Self::diagnostics`].
    /// `None` if no part of the text gives it, as for damage to a binary file.
    pub fn slice(&self, index: usize) -> Option<String> {
        let diagnostic = self.diagnostics().get(index)?;
        let places = std::iter::once(diagnostic.location).chain(diagnostic.labels.iter().map(|label| label.location));
        let mut marks: Vec<_> = places.filter_map(|place| place.span).collect();
        // Functions tend to come before the nodes that they bring in.
        marks.order();
        let items = Items::new(Document::of(self).filter(|_| !marks.is_empty())?);
        let mut best: Option<((bool, bool), String)> = None;
        for depth in Depth::ALL {
            let text = Cut::new(&items, &marks, depth).text();
            let sliced = analyze(text.clone(), Options { member: 0, ..self.options });
            // The message differs where it quotes what was cut, such as a name that it suggests. And where an older
            // release reads the slice, the error comes back quoted in a warning.
            let is_alike =
                |found: &&Diagnostic| found.code == diagnostic.code || found.message.ends_with(&diagnostic.message);
            let alike = sliced.diagnostics().iter().filter(is_alike);
            let Some(is_exact) = alike.map(|found| found.message == diagnostic.message).max() else { continue };
            let is_quiet = !sliced.diagnostics().iter().any(|found| self.is_new_error(found));
            if is_exact && is_quiet {
                return Some(text);
            }
            if best.as_ref().is_none_or(|(merit, _)| (is_exact, is_quiet) > *merit) {
                best = Some(((is_exact, is_quiet), text));
            }
        }
        best.map(|(_, text)| text)
    }

    fn is_new_error(&self, found: &Diagnostic) -> bool {
        found.severity == Severity::Error && !self.diagnostics().iter().any(|known| known.code == found.code)
    }
}
