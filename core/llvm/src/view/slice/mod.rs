//! A small part of a module that still gives one of its diagnostics.
//!
//! The slice is cut from the text, not printed from the model, so that a syntax error survives.

mod cut;
mod function;
mod items;
mod rewrite;

use self::cut::Cut;
use self::items::Items;
use super::Document;
use crate::Span;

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

impl Document<'_> {
    /// Parts of the text that keep the marked places, each larger than the one before. `marks` are in order.
    pub fn slices(self, marks: &[Span]) -> impl Iterator<Item = String> {
        let items = Items::new(self);
        Depth::ALL.into_iter().map(move |depth| Cut::new(&items, marks, depth).text())
    }
}
