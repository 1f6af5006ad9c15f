//! IR inside the string literals of another language: C, C++, Rust, Python, Julia or JSON.

use std::ops::Range;

use super::draft::Change;
use super::line::{Line, classify, is_sure_definition, trim};
use super::lines;

struct Literal {
    /// With its quotes.
    whole: Range<usize>,
    content: Range<usize>,
    has_escapes: bool,
    /// Whether it is of the one-line sort, of which several make up one string.
    joins: bool,
}

/// The changes that leave only what the strings with IR stand for, and where each of those starts.
pub(super) fn unquote(text: &str) -> (Vec<Change>, Vec<usize>) {
    let literals: Vec<_> = std::iter::successors(literal(text, 0), |last| literal(text, last.whole.end)).collect();
    let (mut changes, mut starts, mut done) = (Vec::new(), Vec::new(), 0);
    let mut outside = Vec::new();
    for string in literals.chunk_by(|a, b| are_one_string(text, a, b)) {
        let (first, last) = (&string[0], &string[string.len() - 1]);
        // The shortest IR, `ret void`, has a blank in it.
        if !text[first.content.start..last.content.end].contains(' ') || text[..first.whole.start].ends_with(['c', '!'])
        {
            continue;
        }
        let meant = decode(text, string);
        if holds_ir(&meant) {
            outside.push(done..first.content.start);
            starts.push(first.content.start);
            changes.extend(string.windows(2).map(|pair| Change::Ignore(pair[0].content.end..pair[1].content.start)));
            changes.push(Change::Write(first.content.start..last.content.end, meant));
            done = last.content.end;
        }
    }
    outside.push(done..text.len());
    // Then the strings are IR's own, or prose quotes a line of it.
    let has_bare_ir = |range: &Range<usize>| lines(text, range.clone()).any(|(_, line)| is_ir(line));
    if starts.is_empty() || outside.iter().any(has_bare_ir) {
        return Default::default();
    }
    let ends: Vec<_> = outside[1..].iter().filter(|range| !range.is_empty()).map(|range| range.start).collect();
    changes.extend(outside.into_iter().map(Change::Skip));
    // The closing quote ends the last line.
    changes.extend(ends.into_iter().map(|end| Change::Write(end..end + 1, "\n".to_owned())));
    (changes, starts)
}

fn is_ir(line: &str) -> bool {
    let line = trim(line);
    is_sure_definition(line) || (line.starts_with('%') && matches!(classify(line), Line::Instruction))
}

fn holds_ir(string: &str) -> bool {
    string.lines().any(|line| is_ir(line) || (trim(line).starts_with("ret ") && string.contains('\n')))
}

/// Adjacent literals, a sum of them, or a list with one line of IR in each.
fn are_one_string(text: &str, first: &Literal, second: &Literal) -> bool {
    let between = &text[first.whole.end..second.whole.start];
    let is_list = || {
        between.contains('\n')
            && !text[first.content.clone()].ends_with("\\n")
            && !text[second.whole.end..].starts_with(':')
    };
    let operator = between.trim_matches(|c: char| c.is_whitespace() || c == '\\');
    first.joins && second.joins && (matches!(operator, "" | "+" | "*" | "<<") || (operator == "," && is_list()))
}

/// The next literal that starts at or after a position.
fn literal(text: &str, mut from: usize) -> Option<Literal> {
    loop {
        let open = from + memchr::memchr2(b'"', b'\'', &text.as_bytes()[from..])?;
        let (before, quote, after) = (&text[..open], &text[open..=open], &text[open + 1..]);
        let until = |opening: usize, closing: &str, has_escapes, joins| {
            let start = open + opening;
            let end = end_of(text, start, closing, has_escapes, joins)?;
            Some(Literal { whole: open..text.len().min(end + closing.len()), content: start..end, has_escapes, joins })
        };
        let prefix = before.trim_end_matches('#');
        let is_raw = prefix
            .strip_suffix('r')
            .or(prefix.strip_suffix("raw"))
            .is_some_and(|it| !it.ends_with(char::is_alphanumeric));
        let delimiter = after.bytes().take(17).position(|byte| byte == b'(').filter(|_| before.ends_with('R'));
        let opens_ir = ["define ", "declare ", "; ModuleID", "\\n"].iter().any(|start| after.starts_with(start));
        let found = if after.starts_with(&quote.repeat(2)) {
            until(3, &quote.repeat(3), !is_raw, false)
        } else if quote == "'" {
            opens_ir.then(|| until(1, quote, true, true)).flatten()
        } else if let Some(length) = delimiter {
            until(length + 2, &format!("){}\"", &after[..length]), false, false)
        } else if is_raw {
            until(1, &format!("\"{}", &before[prefix.len()..]), false, false)
        } else {
            let may_span_lines =
                (opens_ir || after.starts_with(['\r', '\n'])) && before.trim_end().ends_with(['=', '(']);
            until(1, quote, true, true).or_else(|| may_span_lines.then(|| until(1, quote, true, false)).flatten())
        };
        if found.is_some() {
            return found;
        }
        from = open + 1;
    }
}

/// Where the closing quote stands. A literal of several lines may lack it, since the paste may have stopped short.
fn end_of(text: &str, start: usize, closing: &str, has_escapes: bool, is_one_line: bool) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), start);
    while let Some(rest @ [first, ..]) = bytes.get(at..) {
        match first {
            _ if rest.starts_with(closing.as_bytes()) => return Some(at),
            b'\n' if is_one_line => return None,
            b'\\' if has_escapes => at += if rest.starts_with(b"\\\r\n") { 3 } else { 2 },
            _ => at += 1,
        }
    }
    Some(text.len())
}

/// What the literals of one string stand for, padded so that each token stays about where it is written.
fn decode(text: &str, string: &[Literal]) -> String {
    let origin = string[0].content.start;
    let mut meant = Padded::default();
    let mut end = origin;
    for literal in string {
        if text[end..literal.content.start].contains(',') {
            meant.push('\n', end - origin);
        }
        let mut rest = &text[literal.content.clone()];
        while let Some(first) = rest.chars().next() {
            let escape = rest.strip_prefix('\\').filter(|_| literal.has_escapes).and_then(escape);
            let (character, length) = escape.unwrap_or((Some(first), first.len_utf8()));
            if let Some(character) = character {
                meant.push(character, literal.content.end - rest.len() - origin);
            }
            rest = &rest[length..];
        }
        end = literal.content.end;
    }
    meant.pad_to(end - origin);
    meant.text
}

/// What an escape stands for, and its length with the backslash. Others, such as `\00`, are left for LLVM.
fn escape(after: &str) -> Option<(Option<char>, usize)> {
    Some(match after.chars().next()? {
        'n' => (Some('\n'), 2),
        't' => (Some('\t'), 2),
        'r' => (Some('\r'), 2),
        'u' => (Some(char::from_u32(u32::from_str_radix(after.get(1..5)?, 16).ok()?)?), 6),
        '\n' => (None, 2),
        '\r' if after.starts_with("\r\n") => (None, 3),
        same @ ('"' | '\'' | '\\' | '$' | '/' | '%') => (Some(same), 2),
        _ => return None,
    })
}

/// Decoded text falls behind its source with each escape, and catches up between two tokens.
#[derive(Default)]
struct Padded {
    text: String,
    is_in_string: bool,
}

impl Padded {
    fn push(&mut self, character: char, written_at: usize) {
        let is_boundary = |c: char| c.is_ascii_whitespace() || matches!(c, '(' | ')' | ',');
        if !self.is_in_string && (is_boundary(character) || self.text.ends_with(is_boundary)) {
            self.pad_to(written_at);
        }
        self.is_in_string = character != '\n' && self.is_in_string != (character == '"');
        self.text.push(character);
    }

    fn pad_to(&mut self, length: usize) {
        self.text.extend(std::iter::repeat_n(' ', length - self.text.len()));
    }
}
