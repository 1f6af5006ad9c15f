//! Puts an alignment into words, and marks what differs within a changed line.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use irlens_base::Span;

use crate::align::Alignment;
use crate::hash::hash;
use crate::report::{Line, Piece, Role, Row, Status};
use crate::sequence;
use crate::subject::{Depth, Handle, Subject, Written};
use crate::tokens::tokens;

/// A longer stretch of a line is shown by its two ends.
const MAX_PIECE_BYTES: usize = 400;
/// How many definitions are shown under one row.
const MAX_DEFINITIONS: usize = 4;

/// A subject, and where the lines of its text start.
pub struct Side<'a> {
    pub subject: Box<dyn Subject<'a> + 'a>,
    line_ends: Option<Vec<u32>>,
}

impl<'a> Side<'a> {
    pub fn new(subject: impl Subject<'a> + 'a) -> Self {
        Self { subject: Box::new(subject), line_ends: None }
    }

    fn line_of(&mut self, span: Span) -> u32 {
        let text = self.subject.text().as_bytes();
        let ends = self.line_ends.get_or_insert_with(|| memchr::memchr_iter(b'\n', text).map(|at| at as u32).collect());
        ends.partition_point(|&end| end < span.start) as u32 + 1
    }
}

/// All the lines of an item, side by side with those of its partner.
pub fn rows(sides: &mut [Side<'_>; 2], items: [Option<Handle>; 2], depth: Depth) -> Vec<Row> {
    let outlines = [0, 1].map(|at| items[at].map(|item| sides[at].subject.outline(item, depth)).unwrap_or_default());
    let alignment = Alignment::new(outlines.each_ref());
    let names = [0, 1].map(|side| {
        let spelled = |(&key, name)| {
            let class = alignment.partners.class(side, name).map_or_else(|| hash((side, name)), u64::from);
            Some((sides[side].subject.spell(items[side]?, key), class))
        };
        outlines[side].keys.iter().zip(0..).filter_map(spelled).collect()
    });
    let mut writer = Writer { sides, depth, names, shown: HashSet::default(), rows: Vec::new() };
    for (status, lines) in alignment.rows() {
        let places = [0, 1].map(|side| lines[side].map(|at| outlines[side].lines[at].place));
        let written = [0, 1].map(|side| Some(writer.sides[side].subject.written(items[side]?, places[side]?)));
        let role = places[1].or(places[0]).map_or(Role::Line, |place| place.role());
        match written {
            [Some(before), Some(after)] if status == Status::Changed => writer.changed(role, [before, after]),
            [before, after] => {
                let [before, after] = [(0, before), (1, after)].map(|(side, written)| {
                    let written = writer.tidy(side, written?);
                    Some(writer.line(side, &written, &[]))
                });
                writer.rows.push(Row { status, role, before, after });
            }
        }
    }
    writer.rows
}

struct Writer<'s, 'a> {
    sides: &'s mut [Side<'a>; 2],
    depth: Depth,
    /// For each side, by spelling, a number that a name shares only with its partner.
    names: [HashMap<String, u64>; 2],
    /// The pairs of definitions that have a row already.
    shown: HashSet<[Span; 2]>,
    rows: Vec<Row>,
}

struct Token {
    range: Range<usize>,
    /// Equal for tokens that mean the same.
    key: u64,
    definition: Option<Span>,
}

impl<'a> Writer<'_, 'a> {
    /// A changed row, and under it the definitions of what is marked in it.
    fn changed(&mut self, role: Role, written: [Written<'a>; 2]) {
        let mut pending = self.mark(role, written);
        let limit = self.rows.len() + MAX_DEFINITIONS;
        while let Some(spans) = pending.pop().filter(|_| self.rows.len() < limit) {
            if self.shown.insert(spans) {
                let written = [0, 1].map(|side| Written::at(self.sides[side].subject.text(), Some(spans[side])));
                pending.extend(self.mark(Role::Definition, written));
            }
        }
    }

    /// Adds a changed row. Gives the definitions of the marked tokens that face each other, the first last.
    fn mark(&mut self, role: Role, written: [Written<'a>; 2]) -> Vec<[Span; 2]> {
        let [before, after] = written;
        let written = [self.tidy(0, before), self.tidy(1, after)];
        let tokens = [0, 1].map(|side| self.tokens(side, &written[side].text));
        let lengths = tokens.each_ref().map(Vec::len);
        let (mut marks, mut definitions, mut next) = ([Vec::new(), Vec::new()], Vec::new(), [0, 0]);
        for ends in sequence::pair(lengths, &[&|side, at| tokens[side][at].key]).into_iter().chain([lengths]) {
            let runs = [0, 1].map(|side| &tokens[side][next[side]..ends[side]]);
            for (run, marks) in runs.iter().zip(&mut marks) {
                marks.extend(run.first().zip(run.last()).map(|(first, last)| first.range.start..last.range.end));
            }
            let [old, new] = runs.map(|run| run.iter().filter_map(|token| token.definition));
            definitions.extend(old.zip(new).map(<[Span; 2]>::from));
            next = ends.map(|end| end + 1);
        }
        let [before, after] = [0, 1].map(|side| Some(self.line(side, &written[side], &marks[side])));
        self.rows.push(Row { status: Status::Changed, role, before, after });
        definitions.reverse();
        definitions
    }

    fn tokens(&mut self, side: usize, text: &str) -> Vec<Token> {
        let ranges: Vec<_> = tokens(text).collect();
        let word = |at: usize| ranges.get(at).map_or("", |range| &text[range.clone()]);
        // The name that a line defines is never what differs in it, and neither is a node's mention of itself.
        let defined = (0..2).find(|&at| word(at + 1) == "=" && word(at).starts_with(['%', '@', '!', '#']));
        let token = |(at, range): (usize, &Range<usize>)| {
            let name = self.names[side].get(word(at));
            let is_local = name.is_some() && word(at).starts_with('%');
            let is_defined = defined.is_some_and(|defined| at == defined || !is_local && word(at) == word(defined));
            let referent = if is_local { None } else { self.sides[side].subject.referent(word(at), self.depth) };
            let (key, definition) = match (name, referent) {
                _ if is_defined => (0, None),
                (None, None) => (hash(word(at)), None),
                (name, None) => (hash(name), None),
                (name, Some(referent)) => (hash((name, referent.digest)), referent.definition),
            };
            Token { range: range.clone(), key, definition }
        };
        ranges.iter().enumerate().map(token).collect()
    }

    /// Leaves out the debug info that was not compared: attachments, and the places in a loop's node.
    fn tidy(&mut self, side: usize, mut written: Written<'a>) -> Written<'a> {
        if self.depth == Depth::DebugInfo || !written.text.contains('!') {
            return written;
        }
        let ranges: Vec<_> = tokens(&written.text).collect();
        let word = |at: usize| &written.text[ranges[at].clone()];
        let cut = |at: usize| {
            let kept = match (word(at - 2), word(at - 1)) {
                (",", "!dbg") => at.checked_sub(3)?,
                (_, "!dbg") => at - 2,
                _ if !self.sides[side].subject.is_debug_info(word(at)) => return None,
                (",", kind) if kind.starts_with('!') => at.checked_sub(3)?,
                (_, ",") if word(0).starts_with('!') => at - 2,
                _ => return None,
            };
            Some(ranges[kept].end..ranges[at].end)
        };
        let cuts: Vec<_> = (2..ranges.len()).filter(|&at| is_node(word(at))).filter_map(cut).collect();
        if cuts.is_sorted_by(|first, second| first.end <= second.start) {
            cuts.into_iter().rev().for_each(|cut| written.text.to_mut().replace_range(cut, ""));
        }
        written
    }

    fn line(&mut self, side: usize, written: &Written<'_>, marks: &[Range<usize>]) -> Line {
        let (text, mut pieces, mut next) = (&written.text, Vec::new(), 0);
        for mark in marks.iter().cloned().chain(std::iter::once(text.len()..text.len())) {
            for (range, marked) in [(next..mark.start, false), (mark.clone(), true)] {
                if !range.is_empty() {
                    pieces.push(Piece { text: shortened(&text[range]).replace("\r\n", "\n"), marked });
                }
            }
            next = mark.end;
        }
        Line { pieces, span: written.span, line: written.span.map(|span| self.sides[side].line_of(span)) }
    }
}

fn is_node(token: &str) -> bool {
    token.strip_prefix('!').is_some_and(|number| number.parse::<u32>().is_ok())
}

fn shortened(text: &str) -> Cow<'_, str> {
    if text.len() <= MAX_PIECE_BYTES {
        return text.into();
    }
    let (head, tail) = (MAX_PIECE_BYTES / 2, text.len() - MAX_PIECE_BYTES / 4);
    format!("{} … {}", &text[..text.floor_char_boundary(head)], &text[text.ceil_char_boundary(tail)..]).into()
}
