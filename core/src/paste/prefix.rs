//! What stands in front of each line: a time stamp, the name of a logger, a line number, or the `>` of a mail.
//!
//! There is no list of such prefixes. The first line of IR that has something in front of it gives the pattern.

use super::draft::Change;
use super::line::{Line, classify, closes_function, is_sure_definition, opens_function, trim};
use super::lines;

/// No prefix is longer.
const LONGEST: usize = 200;

/// A prefix, in which any digits stand for any others, and any blanks for any others or none.
#[derive(Clone, Copy)]
struct Pattern<'t>(&'t str);

impl Pattern<'_> {
    fn is_quotation(self) -> bool {
        self.0.bytes().all(|byte| matches!(byte, b'>' | b' '))
    }

    /// How long the prefix of a line is, if it has this one.
    fn length_in(self, line: &str) -> Option<usize> {
        if self.is_quotation() {
            let marks = line[..line.len() - line.trim_start_matches(['>', ' ']).len()].trim_end();
            return (!marks.is_empty()).then_some(marks.len());
        }
        let is_digit = |c: char| c.is_ascii_digit();
        let (mut wanted, mut rest) = (self.0.trim(), line);
        while let Some(next) = wanted.chars().next() {
            rest = rest.trim_start();
            (wanted, rest) = if is_digit(next) {
                (wanted.trim_start_matches(is_digit), rest.strip_prefix(is_digit)?.trim_start_matches(is_digit))
            } else {
                (&wanted[next.len_utf8()..], rest.strip_prefix(next)?)
            };
            wanted = wanted.trim_start();
        }
        let is_apart = !self.0.ends_with(char::is_whitespace) || rest.chars().next().is_none_or(char::is_whitespace);
        is_apart.then_some(line.len() - rest.len())
    }
}

pub(super) fn strip(text: &str) -> Vec<Change> {
    let Some(pattern) = pattern(text) else { return Vec::new() };
    let (mut changes, mut lines_of_ir) = (Vec::new(), 0);
    let mut is_in_function = false;
    for (start, line) in outside_bare_functions(text) {
        let whole = start..start + line.len();
        if let Some(length) = pattern.length_in(line) {
            let rest = &line[length..];
            if lines_of_ir < 2 && (is_in_function || matches!(classify(rest), Line::Definition | Line::Instruction)) {
                lines_of_ir += 1;
            }
            is_in_function = if is_in_function { !closes_function(rest) } else { starts_function(rest) };
            changes.push(Change::Ignore(start..start + length));
        } else if is_annotation(line) || (is_in_function && matches!(classify(line), Line::Prose | Line::Trace)) {
            // What lacks the prefix is no line of the function, but a remark between its lines.
            changes.push(Change::Skip(whole));
        } else if trim(line) == "." && line.len() >= "...".len() {
            // FileCheck leaves lines out in this way.
            changes.push(Change::Write(whole, "...".to_owned()));
        }
    }
    if lines_of_ir >= 2 || pattern.is_quotation() { changes } else { Vec::new() }
}

fn starts_function(line: &str) -> bool {
    trim(line).starts_with("define") && opens_function(line)
}

/// The lines that are not part of a function without a prefix.
fn outside_bare_functions(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut is_in_function = false;
    lines(text, 0..text.len()).filter(move |(_, line)| {
        let was_in_function = is_in_function;
        is_in_function = if is_in_function { !closes_function(line) } else { starts_function(line) };
        !was_in_function && !is_in_function
    })
}

fn pattern(text: &str) -> Option<Pattern<'_>> {
    let has_bare_ir = lines(text, 0..text.len()).any(|(_, line)| is_sure_definition(trim(line)));
    let samples = |is_start: fn(&str) -> bool| {
        let mut patterns = outside_bare_functions(text).filter_map(|(_, line)| in_front(line, is_start));
        // Beside IR without a prefix, `// ` and `# ` are meant as comments, which LLVM refuses.
        patterns.find(|it| !has_bare_ir || it.is_quotation() || it.0.contains(|c: char| c.is_ascii_digit()))
    };
    let starts_definition = |rest: &str| rest.starts_with("; ModuleID") || is_sure_definition(rest);
    let starts_instruction = |rest: &str| rest.starts_with('%') && matches!(classify(rest), Line::Instruction);
    samples(starts_definition).or_else(|| if has_bare_ir { None } else { samples(starts_instruction) })
}

/// What a line has in front of its IR.
fn in_front(line: &str, is_start: fn(&str) -> bool) -> Option<Pattern<'_>> {
    let line = &line[..line.floor_char_boundary(2 * LONGEST)];
    let indent = line.len() - line.trim_start().len();
    if line[indent..].starts_with(['@', '%', '!', '$', '^']) || is_sure_definition(&line[indent..]) {
        return None;
    }
    let mut is_in_word = false;
    for (at, character) in line.char_indices().take_while(|&(at, _)| at <= LONGEST) {
        if at > indent && !is_in_word && is_start(&line[at..]) {
            return Some(Pattern(&line[..at]));
        }
        if matches!(character, '"' | ';' | '`') {
            break;
        }
        is_in_word = character.is_alphabetic() || matches!(character, '_' | '@' | '%');
    }
    None
}

/// FileCheck marks a line of its input with one such as `check:9'0   X~~~~ error: no match found`.
fn is_annotation(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_place = |(_, place): (&str, &str)| place.trim_start_matches("imp").starts_with(|c: char| c.is_ascii_digit());
    line.starts_with(|c: char| c.is_ascii_lowercase())
        && words.next().and_then(|word| word.split_once(':')).is_some_and(is_place)
        && words.next().is_none_or(|marks| marks.starts_with(['X', '^', '~', '!', '?']) || marks == "with")
}
