//! Converts between the core's byte offsets and the editor's UTF-16 offsets, and finds lines.

use std::ops::Range;

use irlens_core::Span;

use crate::protocol::Place;

/// Counts are kept at about this spacing, so that a look-up or an edit scans little.
const STRIDE: usize = 4096;
const EXCERPT_CONTEXT: usize = 60;
const EXCERPT_PLACE: usize = 120;

/// How much of a text lies before some point in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Counts {
    bytes: u32,
    units: u32,
    lines: u32,
}

impl Counts {
    /// The counts at a later byte of the same text.
    fn advanced_to(self, byte: usize, text: &str) -> Self {
        let between = &text.as_bytes()[self.bytes as usize..byte];
        let units = if between.is_ascii() { between.len() as u32 } else { between.iter().copied().map(units_of).sum() };
        let lines = memchr::memchr_iter(b'\n', between).count() as u32;
        Self { bytes: byte as u32, units: self.units + units, lines: self.lines + lines }
    }
}

/// A character's units are all counted at its first byte.
fn units_of(byte: u8) -> u32 {
    match byte {
        0x80..0xc0 => 0,
        0xf0.. => 2,
        _ => 1,
    }
}

/// The counts at marks along one text. The first is at its start, and the last at its end.
pub struct Index(Vec<Counts>);

impl Index {
    pub fn new(text: &str) -> Self {
        let mut index = Self(vec![Counts::default(); 2]);
        index.edit(Span::default(), text);
        index
    }

    /// Follows the replacement of a span, which gave `text`. It reads only the strides that the edit touched.
    pub fn edit(&mut self, replaced: Span, text: &str) {
        let last = self.0.len() - 1;
        let first = self.0[..last].partition_point(|mark| mark.bytes <= replaced.start) - 1;
        let next = first + 1 + self.0[first + 1..last].partition_point(|mark| mark.bytes < replaced.end);
        let old = self.0[next];
        let end = text.len() - (self.0[last].bytes - old.bytes) as usize;

        let mut new = self.0[first];
        let mut marks = Vec::new();
        // Up to two strides stay whole, or each keystroke would split off a mark of its own.
        while end - new.bytes as usize > 2 * STRIDE {
            new = new.advanced_to(new.bytes as usize + STRIDE, text);
            marks.push(new);
        }
        new = new.advanced_to(end, text);
        for mark in &mut self.0[next..] {
            mark.bytes = mark.bytes - old.bytes + new.bytes;
            mark.units = mark.units - old.units + new.units;
            mark.lines = mark.lines - old.lines + new.lines;
        }
        self.0.splice(first + 1..next, marks);
    }

    /// The last mark that passes a test, which the first must.
    fn last_where(&self, test: impl Fn(&Counts) -> bool) -> Counts {
        self.0[self.0.partition_point(test) - 1]
    }
}

/// A text with its index. Offsets past the end, as a stale one may be, mean the end.
#[derive(Clone, Copy)]
pub struct Offsets<'a> {
    pub text: &'a str,
    pub index: &'a Index,
}

impl Offsets<'_> {
    fn counts(self, byte: u32) -> Counts {
        let byte = self.text.floor_char_boundary(byte as usize);
        self.index.last_where(|mark| mark.bytes as usize <= byte).advanced_to(byte, self.text)
    }

    pub fn cursor(self, byte: u32) -> u32 {
        self.counts(byte).units
    }

    pub fn range(self, span: Span) -> Range<u32> {
        self.cursor(span.start)..self.cursor(span.end)
    }

    /// The same as [`Self::range`], but quicker for many spans that mostly come in order.
    pub fn ascending(self) -> impl FnMut(Span) -> Range<u32> {
        let mut last = Counts::default();
        move |span| {
            let [start, end] = [span.start, span.end].map(|byte| {
                let is_near = byte.checked_sub(last.bytes).is_some_and(|distance| (distance as usize) < STRIDE);
                let boundary = self.text.floor_char_boundary(byte as usize).max(last.bytes as usize);
                last = if is_near { last.advanced_to(boundary, self.text) } else { self.counts(byte) };
                last.units
            });
            start..end
        }
    }

    pub fn byte(self, cursor: u32) -> u32 {
        let Counts { bytes, mut units, .. } = self.index.last_where(|mark| mark.units <= cursor);
        let rest = &self.text.as_bytes()[bytes as usize..];
        let within = rest.iter().position(|&byte| {
            units += units_of(byte);
            units > cursor
        });
        bytes + within.unwrap_or(rest.len()) as u32
    }

    pub fn span(self, range: Range<u32>) -> Span {
        Span { start: self.byte(range.start), end: self.byte(range.end.max(range.start)) }
    }

    pub fn place(self, span: Span) -> Place {
        let text = self.text;
        let start = text.floor_char_boundary(span.start as usize);
        let line_start = memchr::memrchr(b'\n', &text.as_bytes()[..start]).map_or(0, |newline| newline + 1);
        let line_end = memchr::memchr(b'\n', &text.as_bytes()[start..]).map_or(text.len(), |length| start + length);
        let end = text.floor_char_boundary((span.end as usize).clamp(start, line_end.min(start + EXCERPT_PLACE)));
        let from = text.floor_char_boundary(line_start.max(start.saturating_sub(EXCERPT_CONTEXT)));
        let to = text.floor_char_boundary(line_end.min(end + EXCERPT_CONTEXT));
        let ellipsis = |cut| if cut { "…" } else { "" };
        let excerpt = [
            [ellipsis(from > line_start), text[from..start].trim_start()].concat(),
            text[start..end].to_owned(),
            [&text[end..to], ellipsis(to < line_end)].concat(),
        ];
        let here = self.counts(span.start);
        let column = here.units - self.cursor(line_start as u32) + 1;
        Place { range: self.range(span), span, line: here.lines + 1, column, excerpt }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 32, ..ProptestConfig::default() })]

        #[test]
        fn every_mark_stays_true_through_edits(
            edits in prop::collection::vec((0..40_000u32, 0..9000u32, "[aé€😀\n]{0,9}", 1..2000usize), 1..12),
        ) {
            let (mut text, mut index) = (String::new(), Index::new(""));
            for (start, length, piece, copies) in edits {
                let span = Offsets { text: &text, index: &index }.span(start..start + length);
                text.replace_range(span.range(), &piece.repeat(copies));
                index.edit(span, &text);

                prop_assert_eq!(index.0.last().unwrap().bytes as usize, text.len());
                for pair in index.0.windows(2) {
                    prop_assert_eq!(pair[0].advanced_to(pair[1].bytes as usize, &text), pair[1]);
                    prop_assert!((pair[1].bytes - pair[0].bytes) as usize <= 2 * STRIDE);
                }
            }
        }
    }

    #[test]
    fn converts_both_ways_across_strides() {
        let text = "aé€😀\n".repeat(1000);
        let offsets = Offsets { text: &text, index: &Index::new(&text) };
        let (mut cursor, mut ascending) = (0, offsets.ascending());
        for (byte, character) in text.char_indices() {
            let span = Span::new(byte, byte + 7);
            assert_eq!(ascending(span), offsets.range(span));
            assert_eq!((offsets.cursor(byte as u32), offsets.byte(cursor)), (cursor, byte as u32));
            cursor += character.len_utf16() as u32;
        }
        assert_eq!((offsets.cursor(u32::MAX), offsets.byte(u32::MAX)), (cursor, text.len() as u32));
    }

    #[test]
    fn a_place_has_its_line_column_and_excerpt() {
        let text = format!("; 😀\n  é %x{}\nnext", "-".repeat(100));
        let place = Offsets { text: &text, index: &Index::new(&text) }.place(Span { start: 12, end: 14 });
        assert_eq!((place.range, place.line, place.column), (9..11, 2, 5));
        assert_eq!(place.excerpt, ["é ".to_owned(), "%x".to_owned(), "-".repeat(60) + "…"]);
    }
}
