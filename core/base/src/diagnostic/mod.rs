//! Rules, and what readers and rules report.

mod findings;
mod releases;
mod rule;
mod suggest;

use serde::{Deserialize, Serialize};

pub use self::{findings::*, releases::*, rule::*, suggest::*};
use crate::Span;
pub use crate::rules;

/// How grave a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The input is invalid.
    Error,
    /// The input is valid, but probably not what was meant.
    Warning,
    /// Something worth knowing.
    Note,
}

/// What a label points at, in a format that has no model to name things by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Bytes of the document's text.
    Text(Span),
    /// Bits of a binary file.
    Bits(Span),
    /// The same thing in a binary file and in its listing.
    Both { text: Span, bits: Span },
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self::Text(span)
    }
}
