//! The views, as a user of the public API meets them.

mod editor;
mod graphs;
mod slices;
mod tables;

use irlens_core::view::Details;
use irlens_core::{Analysis, Options, Span, analyze};

const SAMPLE: &str = include_str!("data/sample.ll");
const SAMPLE_BITCODE: &[u8] = include_bytes!("data/sample.bc");

fn open(input: impl AsRef<[u8]>) -> Analysis {
    analyze(input.as_ref(), Options::default())
}

/// The sample as text and as bitcode.
fn samples() -> [Analysis; 2] {
    [open(SAMPLE), open(SAMPLE_BITCODE)]
}

/// Where the `|` in a piece of the text stands.
fn cursor(analysis: &Analysis, marked: &str) -> u32 {
    let start = analysis.text().find(&marked.replace('|', "")).unwrap_or_else(|| panic!("no `{marked}` in the text"));
    (start + marked.find('|').unwrap()) as u32
}

fn text(analysis: &Analysis, span: Span) -> &str {
    &analysis.text()[span.range()]
}

/// The title, the help, and each entry on a line.
fn lines(details: &Details) -> String {
    let entries = details.sections.iter().flat_map(|section| &section.entries);
    let entries: String = entries.map(|entry| format!("{}: {}\n", entry.label, entry.value)).collect();
    format!("{}\n{}\n{entries}", details.title, details.help)
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected `{wanted}` in:\n{text}");
}
