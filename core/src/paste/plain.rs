//! Recognises text that is one module and nothing else, without looking inside its functions.

use std::ops::Range;

use memchr::memmem;

use super::line::{heading, is_blank_or_comment, is_gap, is_sure_definition};
use super::{characters, line_around, lines, lines_with};

const DEFINE: &str = "define ";
const BODY_END: &str = "\n}";

/// Whether there is nothing to take apart or to mend. A "no" only means that a closer look is needed.
pub(super) fn is_plain(text: &str) -> bool {
    has_only_definitions(text) && !stretches(text).any(has_damage)
}

/// Runs of whole lines that fit the processor's cache, so that several searches read each from memory only once.
fn stretches(mut text: &str) -> impl Iterator<Item = &str> {
    const BYTES: usize = 16 << 10;
    std::iter::from_fn(move || {
        let stretch;
        (stretch, text) = text.split_at((line_around(text, BYTES.min(text.len())).end + 1).min(text.len()));
        Some(stretch).filter(|stretch| !stretch.is_empty())
    })
}

fn has_damage(text: &str) -> bool {
    characters::has_suspect(text)
        || ["...", "snip"].iter().any(|mark| lines_with(text, mark).any(|line| is_gap(&text[line])))
}

fn has_only_definitions(text: &str) -> bool {
    let body_end = memmem::Finder::new(BODY_END);
    let mut rest = text.trim_start_matches('\n');
    while !rest.is_empty() {
        let mut end = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        let line = &rest[..end];
        if opens_body(line) {
            let Some(length) = body_end.find(&rest.as_bytes()[end..]) else { return false };
            end += length + BODY_END.len();
        } else if line.starts_with("module asm") {
            // Since LLVM 23, the strings follow on lines of their own.
            let strings = rest[end..].split('\n').skip(1).take_while(|next| next.trim_start().starts_with('"'));
            end += strings.map(|string| 1 + string.len()).sum::<usize>();
        } else if !is_sure_definition(line) && !is_remark(line) {
            return false;
        }
        rest = &rest[end + rest.bytes().skip(end).take_while(|&byte| byte == b'\n').count()..];
    }
    true
}

/// Blank, or a comment that heads nothing.
fn is_remark(line: &str) -> bool {
    is_blank_or_comment(line) && heading(line.trim()).is_none()
}

fn opens_body(line: &str) -> bool {
    line.starts_with(DEFINE) && !line.trim_end().ends_with('}')
}

/// Whether plain text is sure to be plain still with `inserted` in place of a range.
pub(super) fn stays_plain(text: &str, replaced: Range<usize>, inserted: &str) -> bool {
    let edited = line_around(text, replaced.start).start..line_around(text, replaced.end).end;
    let new = [&text[edited.start..replaced.start], inserted, &text[replaced.end..edited.end]].concat();
    let old = &text[edited.clone()];
    let is_header = |lines: &str| !lines.contains('\n') && opens_body(lines);
    let keeps_bodies = |text: &str| text.lines().all(|line| !line.starts_with('}') && !line.starts_with(DEFINE));
    if has_damage(&new) {
        false
    } else if keeps_bodies(old) && keeps_bodies(&new) {
        has_only_definitions(&new) || is_in_body(text, edited.start)
    } else {
        (is_header(old) && is_header(&new))
            || (has_only_definitions(old) && has_only_definitions(&new) && !is_in_body(text, edited.start))
    }
}

fn is_in_body(text: &str, line_start: usize) -> bool {
    let before = &text[..line_start];
    let last_end = memmem::rfind(before.as_bytes(), BODY_END.as_bytes()).map_or(0, |end| end + BODY_END.len());
    lines(before, last_end..before.len()).any(|(_, line)| opens_body(line))
}
