//! Turns findings into diagnostics, with lines, columns and bits.

use irlens_llvm::diagnostic::{Finding, Place, Repair};
use irlens_llvm::view::Document;

use crate::{Diagnostic, Edit, Fix, Label, Location};

/// What the places of findings point into.
#[derive(Clone, Copy)]
pub(crate) struct Resolver<'a> {
    /// Without one, findings have offsets for places.
    pub document: Option<Document<'a>>,
    /// The text, if there is no document.
    pub text: &'a str,
    pub lines: Option<&'a LineCounts>,
}

/// How many lines end before each stretch of a text, so that its modules do not each count from the top.
pub(crate) struct LineCounts(Vec<u32>);

impl LineCounts {
    const STRETCH: usize = 1024;

    pub fn of(text: &str) -> Self {
        let totals = text.as_bytes().chunks(Self::STRETCH).scan(0, |total, stretch| {
            *total += line_ends(stretch);
            Some(*total)
        });
        Self(std::iter::once(0).chain(totals).collect())
    }

    fn before(&self, text: &str, offset: usize) -> u32 {
        let stretch = offset / Self::STRETCH;
        self.0[stretch] + line_ends(&text.as_bytes()[stretch * Self::STRETCH..offset])
    }
}

fn line_ends(bytes: &[u8]) -> u32 {
    memchr::memchr_iter(b'\n', bytes).count() as u32
}

impl<'a> Resolver<'a> {
    fn text(self) -> &'a str {
        self.document.map_or(self.text, Document::text)
    }

    /// Where a place is, without its line and column.
    fn locate(self, place: Place) -> Location {
        let (span, bits) = match (place, self.document) {
            (Place::Text(span), _) => (Some(span), None),
            (Place::Bits(bits), _) => (None, Some(bits)),
            (Place::Both { text, bits }, _) => (Some(text), Some(bits)),
            (Place::In(..), Some(document)) => {
                let origin = document.locate(place);
                (origin.span, origin.bits)
            }
            (Place::In(..), None) => (None, None),
        };
        Location { span: span.map(|span| span.to_whole_characters(self.text())), bits, ..Location::default() }
    }

    /// The diagnostics for some findings, in the order of their places.
    pub(crate) fn resolve<'f>(self, findings: impl Iterator<Item = &'f Finding>) -> Vec<Diagnostic> {
        let mut diagnostics: Vec<_> = findings.map(|finding| self.diagnostic(finding)).collect();
        diagnostics.sort_by_key(|diagnostic| {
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

    fn diagnostic(self, finding: &Finding) -> Diagnostic {
        let label =
            |(place, message): &(Place, String)| Label { location: self.locate(*place), message: plain(message) };
        let mut labels = finding.labels.iter().map(label).filter(|label| label.location != Location::default());
        let (location, label) = labels.next().map(|first| (first.location, first.message)).unwrap_or_default();
        Diagnostic {
            severity: finding.severity,
            code: finding.rule.code().to_owned(),
            message: plain(&finding.message),
            location,
            label,
            labels: labels.collect(),
            notes: finding.notes.iter().map(|note| plain(note)).collect(),
            fix: finding.fix.as_ref().and_then(|repair| self.fix(repair)),
            dxc_rule: finding.dxc_rule.map(str::to_owned),
        }
    }

    fn fix(self, repair: &Repair) -> Option<Fix> {
        let edit = |(place, text): &(Place, String)| {
            let mut span = self.locate(*place).span?;
            // A word that is removed takes one of its two spaces along.
            let is_space = |at: u32| self.text().as_bytes().get(at as usize) == Some(&b' ');
            span.end += u32::from(text.is_empty() && is_space(span.start.wrapping_sub(1)) && is_space(span.end));
            Some(Edit { span, text: text.clone() })
        };
        let mut edits = repair.edits.iter().map(edit).collect::<Option<Vec<_>>>()?;
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by_key(|edit| edit.span);
        Some(Fix { title: plain(&repair.title), edits })
    }

    /// Fills in lines and columns in one pass over the text.
    fn number_lines<'l>(self, locations: impl Iterator<Item = &'l mut Location>) {
        let mut located: Vec<_> = locations.filter_map(|location| Some((location.span?, location))).collect();
        if located.is_empty() {
            return;
        }
        located.sort_by_key(|(span, _)| span.start);
        let text = self.text();
        let (mut offset, mut line, mut column) = (0, 1, 1);
        for (span, location) in located {
            let mut passed = &text[offset..span.start as usize];
            if let Some(last) = memchr::memrchr(b'\n', passed.as_bytes()) {
                let counted = self.lines.map(|lines| 1 + lines.before(text, span.start as usize));
                line = counted.unwrap_or_else(|| line + line_ends(passed.as_bytes()));
                (column, passed) = (1, &passed[last + 1..]);
            }
            column += passed.chars().count() as u32;
            offset = span.start as usize;
            *location = Location { span: Some(span), line: Some(line), column: Some(column), bits: location.bits };
        }
    }
}

/// Messages quote the input, which must not reach a terminal as escape codes.
fn plain(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
