//! Diffs, of which the new side is read: unified ones, and the stages of `-print-changed=diff`.

use std::ops::Range;

use foldhash::HashSet;
use irlens_llvm::text::lexer::{Kind, Lexer};

use super::characters::colour_length;
use super::draft::{Change, Draft};
use super::line::{Line, banner, classify, heading, is_blank_or_comment, is_sure_definition, trim};
use super::{lines, span};
use crate::Span;

/// A stage of a module or of a call graph's cycle has this line in front of each function.
const NEXT_FUNCTION: &str = "*** IR for function ";

#[derive(Default)]
pub(super) struct NewSide {
    pub changes: Vec<Change>,
    /// The uses of values whose definition a pass deleted. A stage does not show the parameters of its function, so
    /// the reader would take these on trust.
    pub dangling: Vec<Span>,
}

#[derive(Clone, Copy, PartialEq)]
enum Region {
    Outside,
    Hunk,
    AfterBanner,
    Stage,
}

pub(super) fn new_side(draft: &Draft<'_>) -> NewSide {
    let (text, mut side, mut region) = (&*draft.text, NewSide::default(), Region::Outside);
    // A colour code in front of a mark has been blanked, but must not pass for the blank of an unchanged line.
    let marked = || {
        lines(text, 0..text.len()).map(|(start, line)| {
            let mut mark = 0;
            while let Some(length) = colour_length(&draft.given[start + mark..]).filter(|it| mark + it <= line.len()) {
                mark += length;
            }
            (start, start + mark, &line[mark..])
        })
    };
    let has_line = |mark| marked().any(|(_, _, line)| line.strip_prefix(mark).is_some_and(is_code));
    let has_no_headings = (has_line('+') && has_line('-')) || text.contains("```diff");
    let mut function = Function::default();
    for (start, mark, line) in marked() {
        let (whole, rest) = (start..mark + line.len(), line.get(1..).unwrap_or_default());
        let is_marked = line.starts_with([' ', '+', '-']) && !line.starts_with("--- ") && !line.starts_with("+++ ");
        if line.starts_with("@@ -") && line.len() >= "... }".len() {
            // The next hunk may lie in another function.
            side.changes.extend([Change::Ignore(whole.clone()), Change::Write(whole, "... }".to_owned())]);
            region = Region::Hunk;
        } else if line.starts_with(NEXT_FUNCTION) {
            side.changes.extend([Change::Ignore(whole.clone()), Change::Write(whole, "}".to_owned())]);
            side.dangling.extend(std::mem::take(&mut function).dangling(text));
            region = Region::Stage;
        } else if line.starts_with("\\ No newline") {
            side.changes.push(Change::Ignore(whole));
        } else if !line.is_empty() {
            region = match region {
                _ if line.starts_with('*') && banner(line).is_some() => Region::AfterBanner,
                _ if !is_marked => Region::Outside,
                Region::AfterBanner if is_sure_definition(trim(line)) => Region::Outside,
                Region::AfterBanner => Region::Stage,
                region => region,
            };
            if region != Region::Stage {
                side.dangling.extend(std::mem::take(&mut function).dangling(text));
            } else if line.starts_with('-') {
                function.old.push(mark + 1..whole.end);
            } else {
                function.new.push(mark + 1..whole.end);
            }
            let is_diff = || {
                matches!(region, Region::Hunk | Region::Stage)
                    || (has_no_headings
                        && (is_code(rest) || is_blank_or_comment(rest) || trim(rest).starts_with(['}', ']', 'i'])))
            };
            match line.as_bytes()[0] {
                b'+' if is_diff() => side.changes.push(Change::Ignore(mark..mark + 1)),
                b'-' if is_diff() => side.changes.push(Change::Ignore(whole)),
                _ => {}
            }
        }
    }
    side.dangling.extend(function.dangling(text));
    side
}

fn is_code(line: &str) -> bool {
    heading(line).is_none() && matches!(classify(line), Line::Definition | Line::Instruction | Line::Label)
}

/// The lines of one function in one stage.
#[derive(Default)]
struct Function {
    /// Those that only the old side has.
    old: Vec<Range<usize>>,
    new: Vec<Range<usize>>,
}

impl Function {
    fn dangling(self, text: &str) -> Vec<Span> {
        let defined = |lines: &[Range<usize>]| -> HashSet<&str> {
            let name = |line: &Range<usize>| text[line.clone()].trim_start().split_once(" = ").map(|(name, _)| name);
            lines.iter().filter_map(name).collect()
        };
        let (mut lost, kept) = (defined(&self.old), defined(&self.new));
        // Numbers shift, so that what was a value's may now be a block's or a parameter's.
        lost.retain(|name| {
            !kept.contains(name) && !name.trim_start_matches('%').starts_with(|c: char| c.is_ascii_digit())
        });
        if lost.is_empty() {
            return Vec::new();
        }
        let tokens = self.new.iter().flat_map(|line| Lexer::new(text, span(line)));
        let uses = tokens.filter(|token| token.kind == Kind::Local && lost.remove(&text[token.span.range()]));
        uses.map(|token| token.span).collect()
    }
}
