//! Diagnostics with excerpts of the source.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use irlens_core::{Diagnostic, Location, Severity};

use crate::input::Input;
use crate::terminal::{Output, is_unsafe, plain};

/// How much of a very long line is kept on either side of a mark, and of the mark itself.
const CONTEXT_BYTES: usize = 200;
/// Marks further apart than this get an excerpt each, so that the cost does not follow the file's size.
const EXCERPT_BYTES: usize = 4096;

/// A place to underline.
struct Mark<'a> {
    range: Range<usize>,
    line: usize,
    kind: AnnotationKind,
    label: &'a str,
}

impl<'a> Mark<'a> {
    /// Only the first line of a place is underlined.
    fn new(text: &str, location: Location, kind: AnnotationKind, label: &'a str) -> Option<Self> {
        let Range { start, end } = location.span?.range();
        let marked = &text[start..end.min(text.floor_char_boundary(start + CONTEXT_BYTES))];
        let end = start + marked.find(['\r', '\n']).unwrap_or(marked.len());
        Some(Self { range: start..end, line: location.line? as usize, kind, label })
    }

    fn annotation(&self, excerpt_start: usize) -> Annotation<'a> {
        let annotation = self.kind.span(self.range.start - excerpt_start..self.range.end - excerpt_start);
        annotation.label((!self.label.is_empty()).then(|| plain(self.label)))
    }
}

pub fn diagnostic(input: &Input, diagnostic: &Diagnostic, out: &Output) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    render(input, diagnostic, level, out)
}

/// What only some releases refuse is named after them, and is no error.
pub fn obstacle(input: &Input, diagnostic: &Diagnostic, name: &str, out: &Output) -> String {
    render(input, diagnostic, Level::WARNING.with_name(name), out)
}

fn render<'a>(input: &Input, diagnostic: &'a Diagnostic, level: Level<'a>, out: &Output) -> String {
    // An excerpt names its own place, unless its line is cut and so its columns are wrong.
    let origin = match diagnostic.location {
        Location { column: Some(column), .. } if column as usize <= CONTEXT_BYTES => None,
        Location { line: Some(line), column: Some(column), .. } => {
            Some(Origin::path(input.path()).line(line as usize).char_column(column as usize))
        }
        _ => Some(Origin::path(input.path())),
    };
    let fix = diagnostic.fix.as_ref().map(|fix| Level::HELP.message(plain(&fix.title)));
    let group = Group::with_title(level.primary_title(plain(&diagnostic.message)).id(&diagnostic.code))
        .elements(origin)
        .elements(excerpts(input, diagnostic))
        .elements(notes(diagnostic).map(|note| Level::NOTE.message(plain(&note).into_owned())))
        .elements(fix);
    let renderer = if out.has_color { Renderer::styled() } else { Renderer::plain() };
    renderer.term_width(out.width).render(&[group])
}

/// What the excerpts cannot show: places in a binary file, and the diagnostic's own notes.
fn notes(diagnostic: &Diagnostic) -> impl Iterator<Item = String> {
    let in_bits = |location: Location, label: &str| {
        let bit = location.bits?.start;
        let separator = if label.is_empty() { "" } else { ": " };
        Some(format!("at bit {bit} (byte {:#x}){separator}{label}", bit / 8))
    };
    let primary = in_bits(diagnostic.location, if diagnostic.location.span.is_none() { &diagnostic.label } else { "" });
    let unlisted = diagnostic.labels.iter().filter(|label| label.location.span.is_none());
    (primary.into_iter())
        .chain(unlisted.filter_map(move |label| in_bits(label.location, &label.message)))
        .chain(diagnostic.notes.iter().cloned())
        .chain(diagnostic.dxc_rule.iter().map(|rule| format!("DXC's validator calls this rule {rule}")))
}

fn excerpts<'a>(input: &Input, diagnostic: &'a Diagnostic) -> Vec<Snippet<'a, Annotation<'a>>> {
    let primary = (diagnostic.location, AnnotationKind::Primary, &diagnostic.label);
    let others = diagnostic.labels.iter().map(|label| (label.location, AnnotationKind::Context, &label.message));
    let in_text = std::iter::once(primary).chain(others).filter(|(location, ..)| location.span.is_some());
    let mut marks: Vec<_> =
        in_text.filter_map(|(location, kind, label)| Mark::new(input.analysis.text(), location, kind, label)).collect();
    marks.sort_by_key(|mark| mark.range.start);
    let near = |a: &Mark<'_>, b: &Mark<'_>| b.range.start - a.range.start < EXCERPT_BYTES;
    let mut groups: Vec<_> = marks.chunk_by(near).collect();
    groups.sort_by_key(|marks| marks.iter().all(|mark| mark.kind != AnnotationKind::Primary));
    groups.into_iter().map(|marks| excerpt(input.analysis.text(), marks).path(input.path())).collect()
}

fn excerpt<'a>(text: &str, marks: &[Mark<'a>]) -> Snippet<'a, Annotation<'a>> {
    let first = marks[0].range.start;
    let last = marks.iter().map(|mark| mark.range.end).max().unwrap_or(first);
    let before = &text[text.ceil_char_boundary(first.saturating_sub(CONTEXT_BYTES))..first];
    let after = &text[last..text.floor_char_boundary(last + CONTEXT_BYTES)];
    let start = first - before.rsplit('\n').next().unwrap_or_default().len();
    let end = last + after.find('\n').map_or(after.len(), |at| at + 1);
    let source: String = text[start..end].chars().map(stand_in).collect();
    Snippet::source(source).line_start(marks[0].line).annotations(marks.iter().map(|mark| mark.annotation(start)))
}

/// The renderer draws the ASCII controls itself. Others are replaced by a character of as many bytes.
fn stand_in(character: char) -> char {
    match character.len_utf8() {
        2 if is_unsafe(character) => '¿',
        3 if is_unsafe(character) => '\u{FFFD}',
        _ => character,
    }
}
