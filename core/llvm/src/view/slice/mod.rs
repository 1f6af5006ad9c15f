//! A small part of a module that still gives one of its diagnostics.
//!
//! The slice is cut from the text, not printed from the model, so that a syntax error survives.

mod cut;
mod function;
mod items;
mod rewrite;
mod skeleton;

use self::cut::Cut;
use self::items::Items;
use super::Document;
use crate::Span;

/// How much a cut keeps of what the diagnostic does not point at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    /// As the next, but functions keep their debug info, without which some faults are none.
    Located,
    /// As the next, but unmarked places lose their attribute groups, types their members and nodes their long strings.
    Marks,
    /// Only the marked instructions are real. Stand-ins take the place of what they use, and of the paths between them.
    Skeleton,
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

impl Document<'_> {
    /// Parts of the text that keep the marked places, each larger than the one before. `marks` are in order.
    pub fn slices(self, marks: &[Span]) -> impl Iterator<Item = String> {
        use Depth::*;
        self.cuts(marks, &[Blocks, Bare, Scopes, Functions, Metadata, Everything])
    }

    /// For when those are too long: texts that have little but the marked lines.
    pub fn skeletons(self, marks: &[Span]) -> impl Iterator<Item = String> {
        self.cuts(marks, &[Depth::Skeleton, Depth::Marks, Depth::Located])
    }

    fn cuts(self, marks: &[Span], depths: &[Depth]) -> impl Iterator<Item = String> {
        let items = Items::new(self);
        depths.iter().map(move |&depth| Cut::new(&items, marks, depth).text())
    }
}
