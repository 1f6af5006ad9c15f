//! Text as people really save and paste it.
//!
//! Damage is mended in a copy that has the same length, so that one set of offsets serves the text which the user
//! sees and the text which is read. Clean input is neither copied nor changed.

mod characters;
mod demangled;
mod log;
mod plain;
mod surroundings;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::{Diagnostic, Options, Severity, Span};
use irlens_llvm::diagnostic::{Findings, Rule, Topic, rules};
use irlens_llvm::ir::Module;
use irlens_llvm::text;

pub(crate) static TOPICS: &[&Topic] = &[&TOPIC];

rules! {
    "Pasted text";
    /// LLVM reads plain UTF-8 only. Notepad can put a byte order mark in front, and `>` in Windows PowerShell writes
    /// UTF-16. irlens decodes both; save the file as UTF-8 without a mark before LLVM gets it.
    Warning ENCODING "text-encoding" => "\u{FEFF}declare void @f()";
    /// With a release chosen, the verdict is that release's, and no release reads UTF-16 or a byte order mark.
    Error REFUSED_ENCODING "refused-encoding" => "";
    /// Word processors, chat tools and web pages turn quotes into curly ones and spaces into non-breaking ones, and
    /// terminals add colour codes. irlens reads what was meant, but LLVM would refuse the text.
    Warning CHARACTERS "pasted-characters" => "source_filename = “a.c”";
    /// What surrounds the IR is ignored: a Markdown fence and the prose outside it, quotation marks in front of each
    /// line, and the prompts of a shell or a REPL. LLVM would refuse them.
    Note SURROUNDINGS "pasted-surroundings" => "```llvm\ndeclare void @f()\n```";
    /// Compiler Explorer shows names demangled, which is not valid IR. In a fragment they are read as if quoted.
    Note DEMANGLED "demangled-names" => "";
    /// The output of `opt -print-after-all` and its kin is split at each banner, and each dump is checked alone. A
    /// dump of one function is a fragment.
    Note PASS_LOG "pass-log" =>
        "; *** IR Dump After A on f ***\ndeclare void @f()\n; *** IR Dump After B on f ***\ndeclare void @f()";
    /// The first dump of a pass log that has an error names the pass to suspect.
    Warning FIRST_BROKEN "first-broken-dump" =>
        "; *** IR Dump After A on f ***\ndeclare void @f(void)\n; *** IR Dump After B on f ***\ndeclare void @f()";
}

pub(crate) struct Pasted {
    /// The input, decoded. Spans point into it.
    pub text: String,
    /// The same with its damage mended, if it had any. Offsets are the same in both.
    mended: Option<String>,
    /// Whether some bytes were not valid in the input's encoding.
    is_lossy: bool,
    /// The modules in the text: one, unless it is a pass log or has several code blocks.
    pub dumps: Vec<Dump>,
    log: Option<log::Log>,
    demangled: demangled::Names,
    pub skipped: Skipped,
    /// Why LLVM would refuse the text as it is given.
    pub refusals: Vec<Refusal>,
    /// Whether it was seen at a glance to be one module, with nothing to mend.
    is_plain: bool,
}

/// A rule that reports a repair, and why LLVM would refuse the text without it.
#[derive(Clone, Copy)]
pub(crate) struct Refusal {
    pub rule: &'static Rule,
    pub reason: &'static str,
}

static REFUSALS: [Refusal; 4] = [
    Refusal { rule: &ENCODING, reason: "it is not plain UTF-8" },
    Refusal { rule: &CHARACTERS, reason: "it has characters that are no part of IR" },
    Refusal { rule: &SURROUNDINGS, reason: "there is more in it than the IR" },
    Refusal { rule: &DEMANGLED, reason: "its names are demangled" },
];

/// What was not checked.
#[derive(Default)]
pub(crate) struct Skipped {
    /// In order, and apart.
    pub spans: Vec<Span>,
    pub lines: usize,
    pub dumps: usize,
}

pub(crate) struct Dump {
    pub title: String,
    span: Span,
    is_fragment: bool,
}

pub(crate) fn prepare(bytes: Vec<u8>, options: Options, out: &mut Findings) -> Pasted {
    let (text, is_lossy) = decode(bytes, options, out);
    let whole = Dump { title: String::new(), span: Span::new(0, text.len()), is_fragment: false };
    let is_plain = options.llvm.is_some() || plain::is_plain(&text);
    let mut pasted = Pasted {
        text,
        mended: None,
        is_lossy,
        dumps: vec![whole],
        log: None,
        demangled: Default::default(),
        skipped: Skipped::default(),
        refusals: Vec::new(),
        is_plain,
    };
    if !is_plain {
        surroundings::remove(&mut pasted, out);
        log::split(&mut pasted);
        characters::mend(&mut pasted, out);
        pasted.skipped.spans.sort();
    }
    if options.fragment {
        demangled::replace(&mut pasted, out);
    }
    let is_found = |refusal: &Refusal| out.list.iter().any(|finding| std::ptr::eq(finding.rule, refusal.rule));
    pasted.refusals = REFUSALS.iter().copied().filter(is_found).collect();
    pasted
}

/// The text, and whether some of it could not be decoded. Only a byte order mark makes it other than UTF-8.
fn decode(bytes: Vec<u8>, options: Options, out: &mut Findings) -> (String, bool) {
    let (decoded, what) = match &bytes[..] {
        [0xEF, 0xBB, 0xBF, rest @ ..] => (utf8(rest.to_vec()), "starts with a byte order mark"),
        [0xFF, 0xFE, rest @ ..] => ((utf16(rest, u16::from_le_bytes), false), "is UTF-16"),
        [0xFE, 0xFF, rest @ ..] => ((utf16(rest, u16::from_be_bytes), false), "is UTF-16"),
        _ => return utf8(bytes),
    };
    let (rule, ending) = match options.llvm {
        Some(_) => (&REFUSED_ENCODING, ""),
        None => (&ENCODING, "; irlens has decoded it"),
    };
    out.report(rule, format!("the file {what}, which LLVM cannot read{ending}"))
        .at(Span::default(), "")
        .note("save it as UTF-8 without a byte order mark; have a compiler write it with `-o`, not with `>`");
    decoded
}

fn utf8(bytes: Vec<u8>) -> (String, bool) {
    match String::from_utf8(bytes) {
        Ok(text) => (text, false),
        Err(error) => (String::from_utf8_lossy(error.as_bytes()).into_owned(), true),
    }
}

/// Not encoding_rs, whose tables for other encodings would be an eighth of the page's download.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

impl Pasted {
    pub fn readable(&self) -> &str {
        self.mended.as_deref().unwrap_or(&self.text)
    }

    /// Whether putting `inserted` in place of a span could change how the text is taken apart, or what format it is.
    /// If not, the edited text is again one module that is read as it stands. It costs about as much as the lines of
    /// the edit and of the function around it.
    pub fn may_be_upset_by(&self, replaced: Span, inserted: &str, options: Options) -> bool {
        let text = &self.text;
        // The first line that is no comment tells the format.
        let is_late = lines(text, 0..line_around(text, replaced.start as usize).start)
            .any(|(_, line)| !is_blank_or_comment(line));
        let is_as_given = self.is_plain && !self.is_lossy && self.refusals.is_empty() && !options.fragment;
        !(is_as_given && is_late && (options.llvm.is_some() || plain::stays_plain(text, replaced.range(), inserted)))
    }

    /// Makes an edit that does not upset the text.
    pub fn splice(&mut self, replaced: Span, inserted: &str) {
        self.text.replace_range(replaced.range(), inserted);
        self.dumps[0].span = Span::new(0, self.text.len());
    }

    /// Whether it has nothing but blanks and comments.
    pub fn is_empty(&self) -> bool {
        let text = self.readable();
        text.trim_start().lines().all(is_blank_or_comment)
    }

    pub fn is_log(&self) -> bool {
        self.log.is_some()
    }

    /// In a pass log, the first dump that has an error.
    pub fn first_broken(&self) -> Option<usize> {
        self.log.as_ref()?.first_broken
    }

    pub fn set_first_broken(&mut self, dump: Option<usize>) {
        self.log.iter_mut().for_each(|log| log.first_broken = dump);
    }

    /// Says where a dump stands in its log.
    pub fn report_dump(&self, dump: usize, out: &mut Findings) {
        if let Some(log) = &self.log {
            log.report(&self.dumps, dump, out);
        }
    }

    /// Gives back the demangled names that were replaced for the reader.
    pub fn restore_names(&self, module: &mut Module) {
        self.demangled.restore(module);
    }

    pub fn source(&self, options: Options) -> text::Source<'_> {
        let dump = &self.dumps[options.member];
        let is_fragment = options.fragment || dump.is_fragment;
        text::Source { text: self.readable(), span: dump.span, is_fragment, is_lossy: self.is_lossy }
    }

    /// Overwrites a range with text of the same length.
    fn mend(&mut self, range: Range<usize>, replacement: &str) {
        debug_assert_eq!(range.len(), replacement.len());
        self.mended.get_or_insert_with(|| self.text.clone()).replace_range(range, replacement);
    }

    /// Overwrites a range with spaces, but for its line ends.
    fn blank(&mut self, range: Range<usize>) {
        let filled =
            lines(self.readable(), range.clone()).filter(|(_, line)| !line.trim_matches(['>', ' ']).is_empty());
        self.skipped.lines += filled.count();
        self.skipped.spans.extend(Some(Span::new(range.start, range.end)).filter(|span| !span.is_empty()));
        let bytes = self.readable()[range.clone()].bytes();
        let blanks: String = bytes.map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        self.mend(range, &blanks);
    }

    /// Whether the only errors are things that the text does not define, or demangled names.
    pub fn looks_like_fragment(&self, diagnostics: &[Diagnostic]) -> bool {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        if errors.clone().all(|error| error.code == "undefined-name") {
            return true;
        }
        // A demangled name is an error on its line, so the rest of the text need not be searched.
        let (text, mut line) = (self.readable(), 0..0);
        for start in errors.filter_map(|error| Some(error.location.span?.start as usize)) {
            if !line.contains(&start) {
                line = line_around(text, start);
                if demangled::defines_unquoted(&text[line.clone()]) {
                    return true;
                }
            }
        }
        false
    }
}

/// Each line within a range, without its end, and where it starts.
fn lines(text: &str, within: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
    text[within.clone()].split_inclusive('\n').scan(within.start, |next, line| {
        Some((std::mem::replace(next, *next + line.len()), line.trim_end_matches(['\n', '\r'])))
    })
}

/// The line that has a position in it, without its `\n`.
fn line_around(text: &str, position: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(position);
    let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
    start..memchr::memchr(b'\n', after).map_or(text.len(), |end| position + end)
}

/// The lines that have a mark in them.
fn lines_with<'t>(text: &'t str, mark: &'t str) -> impl Iterator<Item = Range<usize>> {
    let finder = memchr::memmem::Finder::new(mark);
    let from = move |start: usize| Some(line_around(text, start + finder.find(&text.as_bytes()[start..])?));
    std::iter::successors(from(0), move |line| from(line.end))
}

fn is_banner(line: &str) -> bool {
    line.contains("*** IR ")
}

fn is_gap(line: &str) -> bool {
    line.trim() == "..."
}

/// Whether a line could start something at the top level of a module.
fn starts_definition(line: &str) -> bool {
    const KEYWORDS: [&str; 8] =
        ["define ", "declare ", "attributes #", "target ", "source_filename", "module asm", "uselistorder", "deplibs"];
    let line = line.trim_start();
    (line.starts_with(['@', '!', '$', '^']) && line.contains('='))
        || (line.starts_with('%') && line.contains("= type"))
        || KEYWORDS.iter().any(|keyword| line.starts_with(keyword))
}

fn is_blank_or_comment(line: &str) -> bool {
    line.trim_start().bytes().next().is_none_or(|first| first == b';')
}

/// Whether the first thing in a range, comments aside, is the start of a definition.
fn starts_as_ir(text: &str, within: Range<usize>) -> bool {
    lines(text, within).map(|(_, line)| line).find(|line| !is_blank_or_comment(line)).is_some_and(starts_definition)
}
