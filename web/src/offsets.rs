//! Converts between the core's byte offsets and the editor's UTF-16 offsets, and finds lines.

use std::ops::Range;

use irlens_core::Span;

use crate::protocol::Place;

/// Counts are kept at this spacing, so that a look-up scans little and an edit recounts at memory speed.
const STRIDE: usize = 4096;
const EXCERPT_CONTEXT: usize = 60;
const EXCERPT_PLACE: usize = 120;

#[derive(Clone, Copy, Default)]
struct Counts {
    units: u32,
    lines: u32,
}

impl Counts {
    fn after(self, bytes: &[u8]) -> Self {
        let units = if bytes.is_ascii() { bytes.len() as u32 } else { bytes.iter().copied().map(units_of).sum() };
        Self { units: self.units + units, lines: self.lines + memchr::memchr_iter(b'\n', bytes).count() as u32 }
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

/// The counts before each stride of one text.
pub struct Index(Vec<Counts>);

impl Index {
    pub fn new(text: &str) -> Self {
        let mut counts = Counts::default();
        let mut marks = vec![counts];
        for stride in text.as_bytes().chunks_exact(STRIDE) {
            counts = counts.after(stride);
            marks.push(counts);
        }
        Self(marks)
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
        self.index.0[byte / STRIDE].after(&self.text.as_bytes()[byte - byte % STRIDE..byte])
    }

    pub fn cursor(self, byte: u32) -> u32 {
        self.counts(byte).units
    }

    pub fn range(self, span: Span) -> Range<u32> {
        self.cursor(span.start)..self.cursor(span.end)
    }

    pub fn byte(self, cursor: u32) -> u32 {
        let stride = self.index.0.partition_point(|mark| mark.units <= cursor) - 1;
        let mut units = self.index.0[stride].units;
        let rest = &self.text.as_bytes()[stride * STRIDE..];
        let within = rest.iter().position(|&byte| {
            units += units_of(byte);
            units > cursor
        });
        (stride * STRIDE + within.unwrap_or(rest.len())) as u32
    }

    pub fn span(self, range: Range<u32>) -> Span {
        Span { start: self.byte(range.start), end: self.byte(range.end) }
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
    use super::*;

    #[test]
    fn converts_both_ways_across_strides() {
        let text = "aé€😀\n".repeat(1000);
        let offsets = Offsets { text: &text, index: &Index::new(&text) };
        let mut cursor = 0;
        for (byte, character) in text.char_indices() {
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
