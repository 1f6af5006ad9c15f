//! Sorts the lines of a text into runs of IR, what stands aside from them, and the headings between.
//!
//! A line inside a function, a bracket, a string or a comment is always IR, whatever it looks like.

use std::ops::Range;

use super::draft::Change;
use super::line::{
    self, Line, classify, closes_function, code_of, heading, is_blank_or_comment, is_gap, is_sure_definition,
    opens_function, trim,
};
use super::{foreign, lines};

pub(super) const MODULE_START: &str = "; ModuleID";

pub(super) enum Piece<'t> {
    Run(Run<'t>),
    /// One line, or the start of one.
    Aside(Range<usize>, Line<'t>),
    Heading(Range<usize>, Line<'t>),
}

/// Lines of IR with nothing else between them.
#[derive(Default)]
pub(super) struct Run<'t> {
    pub range: Range<usize>,
    /// The names of the functions that it defines.
    pub functions: Vec<&'t str>,
    pub has_module_start: bool,
    /// Whether it defines anything but metadata.
    pub has_definition: bool,
    pub has_metadata: bool,
    /// Its first instruction or label, if no definition comes before that.
    pub loose: Option<Range<usize>>,
    /// Whether a `}` ends those instructions, which shows that they once had a `define`.
    pub has_stray_brace: bool,
    pub gap: Option<Range<usize>>,
    /// Whether it ends inside a function or a bracket.
    pub is_open: bool,
}

impl Run<'_> {
    pub fn has_code(&self) -> bool {
        self.has_definition || self.has_metadata || self.loose.is_some()
    }
}

/// What the next line is part of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Inside {
    #[default]
    Nothing,
    Function,
    /// So many brackets of a definition or of a loose instruction.
    Brackets(usize),
    /// Another language, or a dump that cannot be read, up to the next sure sign of IR.
    Foreign,
}

#[derive(Default)]
struct Sorter<'t> {
    text: &'t str,
    pieces: Vec<Piece<'t>>,
    /// They give each gap the spelling that the reader knows.
    changes: Vec<Change>,
    inside: Inside,
    /// What ends the string or block comment that is open.
    awaited: Option<&'static str>,
    is_log: bool,
    is_mir: bool,
    /// Whether the next line of IR starts a run of its own.
    is_at_break: bool,
    last_code: &'t str,
}

/// A run also ends at each of `breaks`, unless that is inside a function.
pub(super) fn sort<'t>(text: &'t str, breaks: &[usize]) -> (Vec<Piece<'t>>, Vec<Change>) {
    let mut sorter = Sorter { text, ..Sorter::default() };
    let mut breaks = breaks.iter().peekable();
    for (start, line) in lines(text, 0..text.len()).filter(|(_, line)| !line.trim_start().is_empty()) {
        while breaks.next_if(|&&at| at <= start + line.len()).is_some() {
            sorter.is_at_break = sorter.inside != Inside::Function;
        }
        sorter.line(start..start + line.len());
    }
    (sorter.pieces, sorter.changes)
}

impl<'t> Sorter<'t> {
    fn line(&mut self, range: Range<usize>) {
        let line = trim(&self.text[range.clone()]);
        if let Some(closing) = self.awaited {
            self.awaited = self.awaited.filter(|_| line.matches(closing).count().is_multiple_of(2));
            self.run(range);
        } else if let Some(kind) = heading(line).filter(|&kind| self.counts(kind, line)) {
            self.heading(range, kind);
        } else if self.is_mir && self.text[range.clone()].trim_end() == "..." {
            self.heading(range, Line::Divider);
        } else if self.inside == Inside::Function {
            self.inside = if closes_function(line) { Inside::Nothing } else { Inside::Function };
            self.code(range, line);
        } else if matches!(self.inside, Inside::Brackets(_)) && !is_sure_definition(line) {
            self.code(range, line);
        } else {
            self.top_level(range, line);
        }
    }

    /// Inside a function, a heading that is a comment counts only if others have come before it.
    fn counts(&self, kind: Line<'_>, line: &str) -> bool {
        self.inside != Inside::Function || !line.starts_with(';') || (self.is_log && matches!(kind, Line::Banner(_)))
    }

    fn heading(&mut self, range: Range<usize>, kind: Line<'t>) {
        const IR: [&str; 12] =
            ["", "llvm", "ll", "ir", "llvm-ir", "llvmir", "diff", "text", "txt", "console", "mir", "spirv"];
        let line = &self.text[range.clone()];
        let after = line::banner(line.trim_start()).map_or("", |(_, after)| after);
        self.is_log |= matches!(kind, Line::Banner(_));
        self.is_mir |= line.trim_end() == "--- |";
        self.inside = match kind {
            Line::Fence(language) if !IR.contains(&&*language.to_ascii_lowercase()) => Inside::Foreign,
            _ => Inside::Nothing,
        };
        self.pieces.push(Piece::Heading(range.start..range.end - after.len(), kind));
        if !after.trim().is_empty() {
            self.top_level(range.end - after.len()..range.end, trim(after));
        }
    }

    fn top_level(&mut self, range: Range<usize>, line: &'t str) {
        let is_loop = self.is_log && (line.starts_with("; Preheader:") || line.starts_with("; Loop:"));
        let kind = match classify(line) {
            Line::Comment if is_loop => Line::Foreign(&foreign::LOOP),
            _ if self.is_quoted_by_message(range.end) => Line::Trace,
            Line::Definition
                if self.inside == Inside::Foreign && !is_sure_definition(line) && !opens_function(line) =>
            {
                Line::Scrap
            }
            Line::Label if self.is_before_instruction(range.end) => Line::Instruction,
            Line::Label if !self.is_in_loose_run() => Line::Prose,
            kind => kind,
        };
        let is_foreign = self.inside == Inside::Foreign;
        match kind {
            Line::Comment if line.starts_with(MODULE_START) => {
                self.is_at_break |= self.is_log;
                self.inside = Inside::Nothing;
                self.run(range).has_module_start = true;
            }
            Line::Definition => self.definition(range, line),
            Line::Divider => self.heading(range, kind),
            Line::Foreign(_) => {
                self.inside = Inside::Foreign;
                self.pieces.push(Piece::Aside(range, kind));
            }
            Line::Comment | Line::Blank if !is_foreign => _ = self.run(range),
            Line::Instruction | Line::Label if !is_foreign => {
                let run = self.run(range.clone());
                if !run.has_definition || run.gap.is_some() {
                    run.loose.get_or_insert(range.clone());
                }
                self.code(range, line);
            }
            Line::Gap if !is_foreign => self.code(range, line),
            // The end of a hunk, or of a function in a stage of a log.
            _ if !is_foreign && line == "... }" => _ = self.run(range.clone()).gap.get_or_insert(range),
            _ if !is_foreign && (line.starts_with("/*") || (self.is_log && line == "}" && !self.follows_code())) => {
                self.code(range, line)
            }
            Line::Doubtful if !is_foreign && self.follows_code() => {
                self.run(range.clone()).has_stray_brace |= line.starts_with('}');
                self.code(range, line);
            }
            _ => self.aside(range, kind),
        }
    }

    /// A message may run straight into the IR, as in `Read function definition:define double @f() {`.
    fn aside(&mut self, range: Range<usize>, kind: Line<'t>) {
        let line = &self.text[range.clone()];
        let start = ["define ", "declare ", MODULE_START].iter().filter_map(|start| line.find(start)).min();
        let is_code = |&at: &usize| {
            let (before, code) = (line[..at].trim(), code_of(&line[at..]));
            let is_whole = code.is_empty()
                || (is_sure_definition(code) && (code.ends_with(['{', '}', ')']) || code.contains(") #")));
            before.ends_with([':', ']', '>']) && !before.starts_with(['#', '/']) && is_whole
        };
        match start.filter(is_code) {
            Some(at) => {
                self.pieces.push(Piece::Aside(range.start..range.start + at, Line::Trace));
                self.top_level(range.start + at..range.end, trim(&line[at..]));
            }
            None => self.pieces.push(Piece::Aside(range, kind)),
        }
    }

    fn definition(&mut self, range: Range<usize>, line: &'t str) {
        let is_metadata = line.starts_with('!');
        // Instructions that a message quotes may stand right in front of the function that has them.
        self.is_at_break |= !is_metadata
            && matches!(self.pieces.last(), Some(Piece::Run(run)) if !run.has_definition && run.loose.is_some() && !run.has_stray_brace && run.gap.is_none());
        self.inside = if opens_function(line) { Inside::Function } else { Inside::Nothing };
        let run = self.run(range.clone());
        *(if is_metadata { &mut run.has_metadata } else { &mut run.has_definition }) = true;
        if line.starts_with("define") {
            run.functions.extend(line.split_once('@').and_then(|(_, rest)| rest.split('(').next()));
        }
        self.code(range, line);
    }

    /// Adds a line that is IR, and notes what it leaves open.
    fn code(&mut self, range: Range<usize>, line: &'t str) {
        // Not the `...` of a variadic function whose parameters have a line each.
        if is_gap(line) && !self.last_code.ends_with([',', '(']) {
            let is_in_list = self.last_code.ends_with('[')
                || (self.last_code.starts_with('i')
                    && self.last_code.contains(", label ")
                    && !self.last_code.contains(']'));
            let is_in_list = is_in_list || matches!(self.inside, Inside::Brackets(_));
            self.changes.push(Change::Write(range.clone(), if is_in_list { "" } else { "..." }.to_owned()));
            self.run(range.clone()).gap.get_or_insert(range);
            return;
        }
        if line == "... }" {
            self.inside = Inside::Nothing;
            self.run(range.clone()).gap.get_or_insert(range.clone());
        }
        if !is_blank_or_comment(line) {
            self.last_code = line;
        }
        // In a paste, a lone quote is likelier to be a slip than the start of a string of several lines.
        let may_span_lines = self.pieces.len() <= 1;
        if self.inside != Inside::Function || memchr::memchr2(b'"', b'*', line.as_bytes()).is_some() {
            let open = if let Inside::Brackets(open) = self.inside { open } else { 0 };
            let (open, awaited) = left_open(line, open);
            self.awaited = awaited.filter(|&closing| may_span_lines || closing == "*/");
            if self.inside != Inside::Function {
                self.inside = if open > 0 { Inside::Brackets(open) } else { Inside::Nothing };
            }
        }
        self.run(range).is_open = self.inside != Inside::Nothing;
    }

    /// The current run, extended over a line.
    fn run(&mut self, range: Range<usize>) -> &mut Run<'t> {
        if std::mem::take(&mut self.is_at_break) || !matches!(self.pieces.last(), Some(Piece::Run(_))) {
            self.pieces.push(Piece::Run(Run { range: range.clone(), ..Run::default() }));
        }
        let Some(Piece::Run(run)) = self.pieces.last_mut() else { unreachable!("a run has just been added") };
        run.range.end = range.end;
        run
    }

    fn follows_code(&self) -> bool {
        matches!(self.pieces.last(), Some(Piece::Run(run)) if run.has_code())
    }

    fn is_in_loose_run(&self) -> bool {
        matches!(self.pieces.last(), Some(Piece::Run(run)) if run.loose.is_some() && !run.has_stray_brace)
    }

    fn lines_after(&self, line_end: usize) -> impl Iterator<Item = &'t str> + use<'t> {
        lines(self.text, line_end..self.text.len()).skip(1).map(|(_, line)| line)
    }

    fn is_before_instruction(&self, line_end: usize) -> bool {
        let next = self.lines_after(line_end).find(|line| !is_blank_or_comment(line));
        next.is_some_and(|line| matches!(classify(line), Line::Instruction | Line::Gap))
    }

    /// `llvm-as` shows the line that it stumbled over, with a caret under it.
    fn is_quoted_by_message(&self, line_end: usize) -> bool {
        let is_caret = |line: &str| {
            line.starts_with(['^', '~']) && line.contains('^') && line.bytes().all(|byte| b"^~ ".contains(&byte))
        };
        matches!(self.pieces.last(), Some(Piece::Aside(..)))
            && self.lines_after(line_end).next().is_some_and(|line| is_caret(line.trim()))
    }
}

/// How many brackets are open after a line, and what would end the string or block comment that is.
fn left_open(line: &str, mut open: usize) -> (usize, Option<&'static str>) {
    let (mut bytes, mut awaited) = (line.as_bytes(), None::<&str>);
    while let [first, rest @ ..] = bytes {
        match (awaited, first) {
            (Some(closing), _) => awaited = awaited.filter(|_| !bytes.starts_with(closing.as_bytes())),
            (_, b';') => break,
            (_, b'"') => awaited = Some("\""),
            (_, b'/') if rest.starts_with(b"*") => awaited = Some("*/"),
            (_, b'(' | b'[' | b'{') => open += 1,
            (_, b')' | b']' | b'}') => open = open.saturating_sub(1),
            _ => {}
        }
        bytes = rest;
    }
    (open, awaited)
}
