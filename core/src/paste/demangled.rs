//! Demangled names, as Compiler Explorer shows them: `@geo::area(int, int)(i32 %w, i32 %h)`.
//!
//! There is no room for quotes, so the reader gets a plain name of the same length, and the module gets the real one
//! back afterwards.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::draft::{Change, Draft};
use super::{DEMANGLED, Dump, lines};
use crate::Span;
use irlens_llvm::diagnostic::Findings;
use irlens_llvm::ir::{Module, Name, is_name_byte};

/// From each stand-in to the name that it stands for.
#[derive(Default)]
pub(super) struct Names(HashMap<Vec<u8>, String>);

impl Names {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn restore(&self, module: &mut Module) {
        if self.0.is_empty() {
            return;
        }
        for id in module.globals.ids() {
            if let Some(real) = self.0.get(module.name_bytes(module.globals[id].name)) {
                module.globals[id].name = Name::Text(module.strings.intern(real.as_bytes()));
            }
        }
        for id in module.comdats.ids() {
            if let Some(real) = self.0.get(module.bytes(module.comdats[id].name)) {
                module.comdats[id].name = module.strings.intern(real.as_bytes());
            }
        }
    }

    /// A plain name that is as long as the written one, and that stands for nothing else.
    fn add(&mut self, written: &str) -> String {
        let plain = |byte: u8| if is_name_byte(byte) { char::from(byte) } else { '_' };
        let mut stand_in: String = written.bytes().map(plain).collect();
        if self.0.contains_key(stand_in.as_bytes()) {
            let serial = format!(".{:x}", self.0.len());
            let kept = stand_in.len().saturating_sub(serial.len());
            stand_in.replace_range(kept.., &serial[serial.len() - (stand_in.len() - kept)..]);
        }
        self.0.insert(stand_in.clone().into_bytes(), written.trim_matches('"').to_owned());
        stand_in
    }
}

#[inline(never)]
pub(super) fn replace(draft: &mut Draft<'_>, dumps: &[Dump], out: &mut Findings) -> Names {
    let text = &*draft.text;
    let mut names = Names::default();
    let mut stand_ins = HashMap::<&str, String>::default();
    let mut edits = Vec::new();
    for dump in dumps {
        let mut defined = HashSet::default();
        for mention in mentions(text, dump.span.range()) {
            let written = &text[mention.range.clone()];
            // Several symbols can demangle alike, as the variants of a constructor do.
            let is_namesake =
                mention.is_definition && !defined.insert(&text[mention.range.start - 1..mention.range.end]);
            if is_namesake {
                edits.push((mention.range, names.add(written)));
            } else if !written.starts_with('"') {
                edits.push((mention.range, stand_ins.entry(written).or_insert_with(|| names.add(written)).clone()));
            }
        }
    }
    if let Some((first, _)) = edits.first() {
        out.report(&DEMANGLED, "names are demangled here, which LLVM would refuse; they are read as if quoted")
            .at(Span::new(first.start - 1, first.end), "");
    }
    draft.apply(edits.into_iter().map(|(range, stand_in)| Change::Write(range, stand_in)));
    names
}

pub(super) fn defines_unquoted(line: &str) -> bool {
    // Half-typed IR can look like a parameter list, but not like a path.
    let is_sure = |name: &str| !name.starts_with('"') && (name.contains("::") || name.ends_with(')'));
    mentions_in_line(0, line).into_iter().any(|mention| mention.is_definition && is_sure(&line[mention.range]))
}

struct Mention {
    /// Without the sigil.
    range: Range<usize>,
    is_definition: bool,
}

fn mentions(text: &str, within: Range<usize>) -> impl Iterator<Item = Mention> {
    let with_globals = lines(text, within).filter(|(_, line)| memchr::memchr2(b'@', b'$', line.as_bytes()).is_some());
    with_globals.flat_map(|(start, line)| mentions_in_line(start, line))
}

fn mentions_in_line(offset: usize, line: &str) -> Vec<Mention> {
    let bytes = line.as_bytes();
    let mut found = Vec::new();
    let (mut at, mut depth) = (0, 0);
    // The keyword whose function is still to come.
    let mut keyword = None;
    while let Some(&byte) = bytes.get(at) {
        let (start, next) = (at, at + 1);
        at = match byte {
            b';' => break,
            b'"' => string_end(bytes, at),
            b'@' | b'$' => {
                let function = if depth == 0 && byte == b'@' { keyword.take() } else { None };
                let end = name_end(line, next, function.is_some());
                if is_demangled(&line[next..end]) {
                    let is_definition = matches!(function, Some("define" | "declare")) || start == 0;
                    found.push(Mention { range: offset + next..offset + end, is_definition });
                }
                end
            }
            b'(' | b')' => {
                depth += if byte == b'(' { 1 } else { -1 };
                next
            }
            _ if is_name_byte(byte) || byte == b'%' => {
                let end = word_end(bytes, next);
                if let word @ ("define" | "declare" | "call" | "invoke" | "callbr") = &line[start..end] {
                    keyword = Some(word);
                }
                end
            }
            _ => next,
        };
    }
    found
}

fn is_demangled(name: &str) -> bool {
    name.contains(['(', '<', '[']) || name.contains("::") || name.contains(" for ")
}

fn word_end(bytes: &[u8], start: usize) -> usize {
    start + bytes[start..].iter().take_while(|&&byte| is_name_byte(byte)).count()
}

fn string_end(bytes: &[u8], quote: usize) -> usize {
    memchr::memchr(b'"', &bytes[quote + 1..]).map_or(bytes.len(), |length| quote + length + 2)
}

/// Where a name ends. The last parentheses of a function's hold the parameters or arguments of the IR.
fn name_end(line: &str, start: usize, is_function: bool) -> usize {
    if line[start..].starts_with('"') {
        return string_end(line.as_bytes(), start);
    }
    let (mut end, mut last_group) = (start, None);
    while let Some(next) = part_end(line, start, end, last_group.is_some()) {
        last_group = line[end..].starts_with('(').then_some(end).or(last_group);
        end = next;
    }
    match last_group {
        Some(group) if is_function && !line[end..].starts_with('(') => group,
        _ if is_demangled(&line[start..end]) => end,
        _ => word_end(line.as_bytes(), start),
    }
}

/// The end of the next piece of the name that has run from `start` to `at`.
fn part_end(line: &str, start: usize, at: usize, has_parameters: bool) -> Option<usize> {
    /// What can follow a plain name in IR.
    const KEYWORDS: [&str; 7] = ["to", "unwind", "personality", "prefix", "prologue", "catch", "filter"];
    /// Longer ones first.
    const OPERATORS: &str = "<=> <<= >>= ->* () [] << >> <= >= == != && || ++ -- -> += -= *= /= %= &= |= ^= \
                             < > = ! + * / % & | ^ ~ ,";
    let (bytes, before, rest) = (line.as_bytes(), &line[start..at], &line[at..]);
    let starting = |options: &[&str]| options.iter().find(|option| rest.starts_with(**option)).map(|it| at + it.len());
    if before.ends_with("operator-") || before.ends_with("operator") {
        let symbol = OPERATORS.split(' ').find(|symbol| rest.starts_with(symbol));
        if let Some(end) =
            symbol.map(|symbol| at + symbol.len()).or_else(|| starting(&[" new[]", " delete[]", "\"\" "]))
        {
            return Some(end + usize::from(line[end..].starts_with(" <")));
        }
    }
    match *bytes.get(at)? {
        b'(' => group_end(bytes, at, b')'),
        b'<' => group_end(bytes, at, b'>'),
        b'{' if before.ends_with("::") => group_end(bytes, at, b'}'),
        b'[' if rest.starts_with("[abi:") => group_end(bytes, at, b']'),
        b':' => starting(&["::~", "::"]),
        b'*' | b'&' if !has_parameters => Some(at + 1),
        b' ' if rest.starts_with(" [clone ") => group_end(bytes, at + 1, b']'),
        b' ' if rest.starts_with(" (.") || rest.starts_with(" (anonymous") => group_end(bytes, at + 1, b')'),
        b' ' if before.ends_with("operator") || before.ends_with("thunk") => Some(at + 1),
        b' ' if has_parameters && !before.ends_with(['>', '*', '&']) => starting(&[" const", " volatile", " &&", " &"]),
        b' ' => {
            let word = &line[at + 1..word_end(bytes, at + 1)];
            let is_word = word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && !KEYWORDS.contains(&word);
            (is_word && at > start).then_some(at + 1)
        }
        byte if is_name_byte(byte) => Some(word_end(bytes, at)),
        _ => None,
    }
}

/// The position after the bracket that closes the one at `open`.
fn group_end(bytes: &[u8], open: usize, close: u8) -> Option<usize> {
    /// Searching on for a bracket that never closes would make a long line cost its square.
    const LONGEST: usize = 1 << 16;
    let (mut at, mut depth) = (open, 0);
    while at - open < LONGEST {
        match *bytes.get(at)? {
            b'"' if close == b')' => at = string_end(bytes, at) - 1,
            // The arrow of a Rust function type.
            b'>' if bytes[at - 1] == b'-' => {}
            byte if byte == bytes[open] => depth += 1,
            byte if byte == close && depth == 1 => return Some(at + 1),
            byte if byte == close => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    None
}
