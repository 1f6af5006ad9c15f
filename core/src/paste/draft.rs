//! The copy of the text in which damage is mended. Each change keeps the length, and so every offset.

use std::borrow::Cow;
use std::ops::Range;

use super::span;
use crate::Span;

/// What was not checked.
#[derive(Default)]
pub(crate) struct Skipped {
    /// In order, and apart.
    pub spans: Vec<Span>,
    pub lines: usize,
    pub dumps: usize,
}

pub(super) enum Change {
    /// Marks that stand among the IR, such as the prefix of a line, are read as blanks.
    Ignore(Range<usize>),
    /// The same for what may be whole lines, which are counted.
    Skip(Range<usize>),
    /// The range is read as this text, with blanks in front if it is shorter.
    Write(Range<usize>, String),
}

pub(super) struct Draft<'t> {
    pub given: &'t str,
    /// It is copied at the first change.
    pub text: Cow<'t, str>,
    pub skipped: Skipped,
}

impl<'t> Draft<'t> {
    pub fn new(given: &'t str) -> Self {
        Self { given, text: given.into(), skipped: Skipped::default() }
    }

    /// Makes the changes, and gives the place of the first.
    pub fn apply(&mut self, changes: impl IntoIterator<Item = Change>) -> Option<Span> {
        let places = changes.into_iter().map(|change| match change {
            Change::Ignore(range) => self.blank(range),
            Change::Skip(range) => {
                self.skipped.lines += self.whole_lines_in(range.clone());
                self.blank(range)
            }
            Change::Write(range, meant) => self.write(range.clone(), &(" ".repeat(range.len() - meant.len()) + &meant)),
        });
        places.filter(|place| !place.is_empty()).min()
    }

    fn whole_lines_in(&self, range: Range<usize>) -> usize {
        let (before, after) = (&self.text[..range.start], &self.text[range.end..]);
        let mut lines = self.text[range].split('\n');
        if !before.is_empty() && !before.ends_with('\n') {
            lines.next();
        }
        if !after.is_empty() && !after.starts_with(['\r', '\n']) {
            lines.next_back();
        }
        lines.filter(|line| !line.trim().is_empty()).count()
    }

    fn blank(&mut self, range: Range<usize>) -> Span {
        if range.is_empty() {
            return span(&range);
        }
        let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
        let blanks: String = self.text[range.clone()].bytes().map(blank).collect();
        self.skipped.spans.push(span(&range).to_whole_characters(self.given));
        self.write(range, &blanks)
    }

    fn write(&mut self, range: Range<usize>, text: &str) -> Span {
        if self.text[range.clone()] != *text {
            self.text.to_mut().replace_range(range.clone(), text);
        }
        span(&range)
    }

    /// The mended text, if it differs, and what was skipped.
    pub fn finish(mut self) -> (Option<String>, Skipped) {
        self.skipped.spans.sort();
        self.skipped.spans.dedup_by(|next, last| {
            let joins = next.start <= last.end || self.given[last.end as usize..next.start as usize].trim().is_empty();
            last.end = if joins { last.end.max(next.end) } else { last.end };
            joins
        });
        (if let Cow::Owned(text) = self.text { Some(text) } else { None }, self.skipped)
    }
}
