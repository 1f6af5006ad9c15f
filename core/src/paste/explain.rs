//! Syntax errors that have a story: what LLVM prints for IR that is already broken, and the syntax of long ago.

use irlens_llvm::diagnostic::{Finding, Findings, Place};
use irlens_llvm::text::rules::{EXPECTED_TOKEN, UNKNOWN_KEYWORD};

use super::BROKEN_REFERENCE;
use crate::Span;

/// What LLVM prints in place of something that it cannot find, and why.
const PLACEHOLDERS: [(&str, &str); 4] = [
    (
        "<badref>",
        "a value or block that is in no function: it was erased or never inserted, or it belongs to another function",
    ),
    ("<null operand!>", "an operand that is missing: it was never set, or the value was deleted while still in use"),
    ("<temporary!>", "a metadata node that was never finished: call `DIBuilder::finalize` before the module is used"),
    (
        "<cannot get addrspace!>",
        "the address space of a call that is in no module: it was never inserted, or was erased",
    ),
];

const OLD_SYNTAX: &str = "this is the syntax of LLVM 3.6 and older, which no later release reads: compile the source \
                          again, or assemble it with such a release and open the bitcode";

/// Rewords the findings from `first` on.
pub(super) fn syntax_errors(text: &str, first: usize, out: &mut Findings) {
    let is_syntax =
        |it: &&mut Finding| [&EXPECTED_TOKEN, &UNKNOWN_KEYWORD].iter().any(|&rule| std::ptr::eq(rule, it.rule));
    for finding in out.list[first..].iter_mut().filter(is_syntax) {
        let Some(&(Place::Text(span), _)) = finding.labels.first() else { continue };
        let (start, line) = near(text, span.start as usize);
        let found = |&(placeholder, meaning): &(&'static str, &'static str)| {
            Some((start + line.find(placeholder)?, placeholder, meaning))
        };
        if let Some((at, placeholder, meaning)) = PLACEHOLDERS.iter().filter_map(found).min() {
            finding.rule = &BROKEN_REFERENCE;
            finding.message = format!("`{placeholder}` is how LLVM prints {meaning}");
            finding.labels = vec![(Span::new(at, at + placeholder.len()).into(), String::new())];
            finding.notes = vec!["the fault is in the code that built or changed this IR, not in its text".to_owned()];
            finding.fix = None;
        } else if is_old_syntax(line, &finding.message) {
            finding.note(OLD_SYNTAX);
        } else if line.trim() == "#0:"
            || line.match_indices("%#").any(|(at, _)| line[at + 2..].starts_with(|c: char| c.is_ascii_digit()))
        {
            finding.note("this is how Alive2 writes numbered values and blocks; paste the function that it was given");
        }
    }
}

/// The line around a position, as far as it is near, and where that starts.
fn near(text: &str, position: usize) -> (usize, &str) {
    const REACH: usize = 500;
    let from = text.ceil_char_boundary(position.saturating_sub(REACH));
    let window = &text[from..text.floor_char_boundary(position + REACH)];
    let line = super::line_around(window, position - from);
    (from + line.start, &window[line])
}

/// Until 3.7, `load` and `getelementptr` named only the pointer's type, and until 3.6 nodes had the type `metadata`.
fn is_old_syntax(line: &str, message: &str) -> bool {
    let first_operand = |opcode| line.split_once(opcode).and_then(|(_, rest)| rest.split(',').next());
    let has_value =
        |operand: &str| ["* %", "* @", "* getelementptr", "* bitcast", "* null"].iter().any(|it| operand.contains(it));
    let names_no_type = ["load ", "getelementptr "].into_iter().filter_map(first_operand).any(has_value);
    (names_no_type && message.starts_with("expected `,`")) || line.contains("= metadata !")
}
