//! Diagnostics, as users get them.

use serde::{Deserialize, Serialize};

use crate::{Severity, Span};

/// Where something is. A binary file has a place in its listing, in its bits, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Location {
    /// Bytes of [`Analysis::text`](crate::Analysis::text).
    pub span: Option<Span>,
    /// The line on which the span starts, from 1.
    pub line: Option<u32>,
    /// The character of that line at which the span starts, from 1.
    pub column: Option<u32>,
    /// Bits of a binary file.
    pub bits: Option<Span>,
}

/// Something that irlens has to say about the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How grave it is.
    pub severity: Severity,
    /// The stable code of its [`Rule`](crate::Rule).
    pub code: String,
    /// What is wrong, with code between backticks. It holds no control characters.
    pub message: String,
    /// Where it is.
    pub location: Location,
    /// A few words on that place. May be empty.
    pub label: String,
    /// Related places.
    pub labels: Vec<Label>,
    /// Background and advice.
    pub notes: Vec<String>,
    /// A repair that is certain to be right.
    pub fix: Option<Fix>,
    /// The id of the matching rule of DXC's validator.
    pub dxc_rule: Option<String>,
}

/// A place that helps to explain a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Label {
    /// Where it is.
    pub location: Location,
    /// What it has to do with the diagnostic.
    pub message: String,
}

/// Edits that remove the cause of a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, as a button would say it.
    pub title: String,
    /// In order, and not overlapping.
    pub edits: Vec<Edit>,
}

/// The replacement of a range of the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edit {
    /// What goes.
    pub span: Span,
    /// What comes in its place.
    pub text: String,
}

impl Edit {
    /// The text with some edits made, which are in order and do not overlap.
    ///
    /// # Panics
    ///
    /// If they are not, or do not start and end between characters of the text.
    pub fn apply<'e>(edits: impl IntoIterator<Item = &'e Edit>, text: &str) -> String {
        let (mut edited, mut done) = (String::with_capacity(text.len()), 0);
        for edit in edits {
            edited.extend([&text[done..edit.span.start as usize], &edit.text]);
            done = edit.span.end as usize;
        }
        edited + &text[done..]
    }
}
