//! Turns findings into diagnostics, with lines, columns and bits.

use super::Analysis;
use crate::diagnostic::{Finding, Place, Repair};
use crate::sort::Sort;
use crate::{Diagnostic, Edit, Fix, Label, Location, Span, locate};

impl Analysis {
    /// Where a place is, without its line and column.
    pub(crate) fn locate(&self, place: Place) -> Location {
        let (span, bits) = match place {
            Place::Text(span) => (Some(span), None),
            Place::Bits(bits) => (None, Some(bits)),
            Place::Both { text, bits } => (Some(text), Some(bits)),
            Place::In(entity, part) => match (self.module(), self.text_map()) {
                (Some(module), Some(map)) => (
                    locate::span(module, map, self.readable_text(), entity, part),
                    self.trace().and_then(|trace| trace.map.span(entity)),
                ),
                _ => (None, None),
            },
        };
        Location { span: span.map(|span| whole_characters(self.text(), span)), bits, ..Location::default() }
    }

    /// The diagnostics for some findings, in the order of their places.
    pub(crate) fn resolve<'a>(&self, findings: impl Iterator<Item = &'a Finding>) -> Vec<Diagnostic> {
        let mut diagnostics: Vec<_> = findings.map(|finding| self.diagnostic(finding)).collect();
        diagnostics.order_by(|diagnostic| {
            let Location { span, bits, .. } = diagnostic.location;
            (span.map(|span| span.start), bits.map(|bits| bits.start))
        });
        diagnostics.dedup_by(|a, b| (a.location, &a.message) == (b.location, &b.message));
        let locations = diagnostics.iter_mut().flat_map(|Diagnostic { location, labels, .. }| {
            std::iter::once(location).chain(labels.iter_mut().map(|label| &mut label.location))
        });
        self.number_lines(locations);
        diagnostics
    }

    fn diagnostic(&self, finding: &Finding) -> Diagnostic {
        let label =
            |(place, message): &(Place, String)| Label { location: self.locate(*place), message: plain(message) };
        let mut labels = finding.labels.iter().map(label).filter(|label| label.location != Location::default());
        let (location, label) = labels.next().map(|first| (first.location, first.message)).unwrap_or_default();
        Diagnostic {
            severity: finding.severity,
            code: finding.rule.code.to_owned(),
            message: plain(&finding.message),
            location,
            label,
            labels: labels.collect(),
            notes: finding.notes.iter().map(|note| plain(note)).collect(),
            fix: finding.fix.as_ref().and_then(|repair| self.fix(repair)),
            dxc_rule: finding.dxc_rule.map(str::to_owned),
        }
    }

    fn fix(&self, repair: &Repair) -> Option<Fix> {
        let edit = |(place, text): &(Place, String)| Some(Edit { span: self.locate(*place).span?, text: text.clone() });
        let mut edits = repair.edits.iter().map(edit).collect::<Option<Vec<_>>>()?;
        edits.order_by(|edit| edit.span);
        edits.dedup_by_key(|edit| edit.span);
        Some(Fix { title: plain(&repair.title), edits })
    }

    /// Fills in lines and columns in one pass over the text.
    pub(crate) fn number_lines<'a>(&self, locations: impl Iterator<Item = &'a mut Location>) {
        let mut located: Vec<_> = locations.filter_map(|location| Some((location.span?, location))).collect();
        if located.is_empty() {
            return;
        }
        located.order_by(|(span, _)| span.start);
        let text = self.text();
        let (mut offset, mut line, mut column) = (0, 1, 1);
        for (span, location) in located {
            let span = whole_characters(text, span);
            let mut passed = &text[offset..span.start as usize];
            if let Some(last) = memchr::memrchr(b'\n', passed.as_bytes()) {
                line += memchr::memchr_iter(b'\n', passed.as_bytes()).count() as u32;
                (column, passed) = (1, &passed[last + 1..]);
            }
            column += passed.chars().count() as u32;
            offset = span.start as usize;
            *location = Location { span: Some(span), line: Some(line), column: Some(column), bits: location.bits };
        }
    }
}

/// A token of mended text can cover part of the character that it replaced.
fn whole_characters(text: &str, span: Span) -> Span {
    Span::new(text.floor_char_boundary(span.start as usize), text.ceil_char_boundary(span.end as usize))
}

/// Messages quote the input, which must not reach a terminal as escape codes.
fn plain(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
