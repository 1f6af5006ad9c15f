//! What a format must offer to be compared.

use std::borrow::Cow;

use irlens_base::Span;

use crate::outline::{Outline, Place};
use crate::report::Kind;

/// How much counts as a difference. Each takes in those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Code,
    Metadata,
    DebugInfo,
}

/// What a subject knows one of its items by.
#[derive(Clone, Copy)]
pub struct Handle {
    pub kind: Kind,
    pub id: u32,
}

/// Something at the top level of a module.
pub struct Item {
    pub handle: Handle,
    pub name: String,
    /// The part of the name that another build would share, if that is not all of it. It may be empty.
    pub stem: Option<String>,
}

impl Item {
    pub fn new(kind: Kind, id: usize, name: impl Into<String>) -> Self {
        Self { handle: Handle { kind, id: id as u32 }, name: name.into(), stem: None }
    }
}

/// The text of a line, and where it is written.
pub struct Written<'a> {
    pub text: Cow<'a, str>,
    pub span: Option<Span>,
}

/// What a token such as `@g`, `#0` or `!7` stands for.
pub struct Referent {
    pub digest: u64,
    /// Where it is defined, if its name alone does not say how it differs.
    pub definition: Option<Span>,
}

/// One side of a comparison.
pub trait Subject<'a> {
    /// What spans point into. For a binary file, asking for it prints the listing.
    fn text(&self) -> &'a str;

    fn items(&mut self, depth: Depth) -> Vec<Item>;

    /// Whether an item that was listed counts. It is asked once all items before it have been outlined.
    fn is_used(&self, _item: Handle) -> bool {
        true
    }

    /// Empty if there is no such item, or nothing of it counts at this depth.
    fn outline(&mut self, item: Handle, depth: Depth) -> Outline;

    fn written(&self, item: Handle, place: Place) -> Written<'a>;

    /// How the text spells one of [`Outline::keys`].
    fn spell(&self, item: Handle, key: u64) -> String;

    /// Whether a token such as `!7` stands for debug info.
    fn is_debug_info(&mut self, _token: &str) -> bool {
        false
    }

    /// `None` for a token that stands for itself.
    fn referent(&mut self, _token: &str, _depth: Depth) -> Option<Referent> {
        None
    }
}

impl<'a> Written<'a> {
    pub fn at(text: &'a str, span: Option<Span>) -> Self {
        let span = span.map(|span| span.to_whole_characters(text));
        Self { text: span.and_then(|span| text.get(span.range())).unwrap_or_default().into(), span }
    }
}
