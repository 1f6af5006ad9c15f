//! Characters that editors, chat tools and terminals put in place of plain ones.

use super::draft::Change;
use super::{CHARACTERS, lines_with};
use crate::Span;
use irlens_llvm::diagnostic::{Findings, counted};
use irlens_llvm::text::lexer::{Kind, Lexer};

const ESCAPE: char = '\x1B';
const QUOTES: [char; 5] = ['“', '”', '„', '‟', '″'];

#[derive(Clone, Copy, PartialEq)]
enum Damage {
    Space,
    Quote,
    Dash,
    Ellipsis,
    Colour,
}

impl Damage {
    const ALL: [Self; 5] = [Self::Space, Self::Quote, Self::Dash, Self::Ellipsis, Self::Colour];

    fn of(character: char) -> Option<Self> {
        match character {
            ESCAPE => Some(Self::Colour),
            _ if character.is_ascii() => None,
            '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => Some(Self::Space),
            '–' | '—' | '−' | '‑' => Some(Self::Dash),
            '…' => Some(Self::Ellipsis),
            _ if QUOTES.contains(&character) => Some(Self::Quote),
            _ => character.is_whitespace().then_some(Self::Space),
        }
    }

    /// What it is called, and what irlens makes of it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Space => ("non-breaking or invisible space", "read as plain space"),
            Self::Quote => ("curly-quoted string", "read with straight quotes"),
            Self::Dash => ("typographic dash", "read as `-`"),
            Self::Ellipsis => ("one-character `…`", "read as `...`"),
            Self::Colour => ("terminal colour code", "ignored"),
        }
    }
}

/// A stretch of the text, and what was meant. Padding makes the two as long as each other.
pub(super) struct Repair {
    damage: Damage,
    pub span: Span,
    meant: String,
}

impl Repair {
    pub fn change(&self) -> Change {
        Change::Write(self.span.range(), self.meant.clone())
    }
}

/// The colour codes outside strings and comments. They go before all else, since they hide what a line starts with.
pub(super) fn colours(text: &str) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for line in lines_with(text, "\x1B[") {
        let (mut at, mut is_quoted) = (line.start, false);
        while let Some(offset) = text[at..line.end].find([ESCAPE, '"', ';']) {
            at += offset;
            let length = colour_length(&text[at..]).filter(|_| !is_quoted);
            let span = length.map(|length| Span::new(at, at + length));
            repairs.extend(span.map(|span| Repair { damage: Damage::Colour, span, meant: String::new() }));
            match text.as_bytes()[at] {
                b';' if !is_quoted => break,
                byte => is_quoted ^= byte == b'"',
            }
            at += length.unwrap_or(1);
        }
    }
    repairs
}

/// The length of the colour code that a text starts with. `grep` follows each with one that ends in `K`.
pub(super) fn colour_length(text: &str) -> Option<usize> {
    let parameters = text.strip_prefix("\x1B[")?;
    let rest = parameters.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix(['m', 'K'])?;
    Some(text.len() - rest.len())
}

/// Quick, and true also for what stands harmlessly in a string or a comment.
pub(super) fn has_suspect(text: &str) -> bool {
    const CHUNK: usize = 1024;
    let is_plain = |chunk: &[u8]| chunk.is_ascii() && memchr::memchr(0x1B, chunk).is_none();
    let is_suspect = |at: usize| text.get(at..).and_then(|rest| rest.chars().next()).and_then(Damage::of).is_some();
    let mut chunks = text.as_bytes().chunks(CHUNK).zip((0..).step_by(CHUNK));
    chunks.any(|(chunk, start)| !is_plain(chunk) && (start..start + chunk.len()).any(is_suspect))
}

/// Only what the lexer stumbles over is touched, so strings and comments keep their characters.
pub(super) fn repairs(text: &str, within: Span) -> Vec<Repair> {
    if !has_suspect(&text[within.range()]) {
        return Vec::new();
    }
    let mut lexer = Lexer::new(text, within);
    let mut repairs: Vec<Repair> = Vec::new();
    while let Some(token) = lexer.next() {
        let (start, done) = (token.span.start as usize, repairs.last().map_or(within.start, |last| last.span.end));
        if token.kind == Kind::Invalid
            && let Some(repair) = repair(&text[..within.end as usize], done as usize, start)
        {
            lexer.seek(repair.span.end);
            repairs.push(repair);
        }
    }
    repairs
}

/// A repair for the character at `start`, which reaches back no further than `done`.
fn repair(text: &str, done: usize, start: usize) -> Option<Repair> {
    let character = text.get(start..)?.chars().next()?;
    let (damage, next) = (Damage::of(character)?, start + character.len_utf8());
    let (range, meant) = match damage {
        Damage::Space => (start..next, " ".to_owned()),
        Damage::Dash => (start..next, "-".to_owned()),
        Damage::Ellipsis => (start..next, "...".to_owned()),
        Damage::Colour => (start..start + colour_length(&text[start..])?, String::new()),
        Damage::Quote => {
            // What must touch the opening quote moves along with it.
            let sigil = usize::from(text[done..start].ends_with(['c', '@', '%', '!', '$']));
            let length = text[next..].find(|c| c == '"' || c == '\n' || QUOTES.contains(&c))?;
            let close = text[next + length..].chars().next().filter(|&close| close != '\n')?;
            let meant = format!("{}\"{}\"", &text[start - sigil..start], &text[next..next + length]);
            (start - sigil..next + length + close.len_utf8(), meant)
        }
    };
    Some(Repair { damage, span: Span::new(range.start, range.end), meant })
}

pub(super) fn report(repairs: &[Repair], out: &mut Findings) {
    Damage::ALL.into_iter().for_each(|damage| report_one(damage, repairs, out));
}

fn report_one(damage: Damage, repairs: &[Repair], out: &mut Findings) {
    /// More edits than these are no longer one click in an editor.
    const MOST_EDITS: usize = 10_000;
    let repairs: Vec<_> = repairs.iter().filter(|repair| repair.damage == damage).collect();
    let Some(first) = repairs.first() else { return };
    let (name, treatment) = damage.words();
    let verb = if repairs.len() == 1 { "is" } else { "are" };
    let message = format!("{}, which LLVM would refuse, {verb} {treatment}", counted(repairs.len(), name));
    let finding = out.report(&CHARACTERS, message).at(first.span, if repairs.len() == 1 { "" } else { "the first" });
    if repairs.len() <= MOST_EDITS {
        let title = if damage == Damage::Colour { "Remove the colour codes" } else { "Use plain characters" };
        for repair in repairs {
            finding.fix(title, repair.span, repair.meant.as_str());
        }
    }
}
