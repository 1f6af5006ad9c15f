//! Ranges in the input.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A half-open range: of UTF-8 bytes in text, or of bits in a binary file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    /// The first position inside the range.
    pub start: u32,
    /// The first position after it.
    pub end: u32,
}

impl Span {
    /// The input limit keeps every byte and bit offset within `u32`.
    #[inline]
    #[doc(hidden)]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The range, for slicing.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    #[doc(hidden)]
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.start) }
    }

    /// Widened to the characters of `text` that it covers in part, as a token of mended text can.
    #[doc(hidden)]
    pub fn to_whole_characters(self, text: &str) -> Span {
        Span::new(text.floor_char_boundary(self.start as usize), text.ceil_char_boundary(self.end as usize))
    }

    #[doc(hidden)]
    #[inline]
    pub fn moved_by(self, distance: i32) -> Span {
        Span { start: self.start.wrapping_add_signed(distance), end: self.end.wrapping_add_signed(distance) }
    }

    /// Whether all of another span is inside it.
    pub fn covers(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

    /// Whether it holds no position.
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    /// Whether a position is inside it.
    pub fn contains(self, position: u32) -> bool {
        self.start <= position && position < self.end
    }
}

/// What an edit did to the offsets of a text.
#[derive(Clone, Copy, Debug)]
pub struct Splice {
    /// In the text as it was.
    pub removed: Span,
    /// How many bytes stand there now.
    pub inserted: u32,
}

impl Splice {
    pub fn growth(self) -> i32 {
        self.inserted as i32 - self.removed.range().len() as i32
    }

    /// Where a span is now. It moves if it stood after the edit.
    #[inline]
    pub fn follow(self, span: Span) -> Span {
        span.moved_by(if span.start >= self.removed.end { self.growth() } else { 0 })
    }
}
