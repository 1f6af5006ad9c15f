//! Text as people really save and paste it.
//!
//! [`prepare`] strips the prefix of each line, undoes quoting, and finds the runs of lines that are IR. All of it happens
//! in a copy that has the same length, so that one set of offsets serves the text which the user sees and the text
//! which is read. Clean input is neither copied nor changed.

mod characters;
mod complaint;
pub(crate) mod cut_out;
mod demangled;
mod diff;
mod draft;
mod explain;
mod foreign;
mod line;
mod log;
mod modules;
mod plain;
mod prefix;
mod quoted;
mod runs;
#[cfg(test)]
mod tests;

use std::ops::Range;

use irlens_llvm::diagnostic::{Findings, Place, Rule, Topic, counted, rules};
use irlens_llvm::ir::Module;
use irlens_llvm::text;

use self::draft::{Change, Draft, Skipped};
use self::line::is_blank_or_comment;
pub(crate) use self::log::Stage;
use crate::{Diagnostic, Options, Severity, Span};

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
    /// irlens reads the IR out of what surrounds it: prose, fences, prompts and messages, a prefix in front of each
    /// line, the quotes of a string literal, or the marks of a diff. What it skips is counted in the verdict. LLVM
    /// would refuse the text.
    Note SURROUNDINGS "pasted-surroundings" => "```llvm\ndeclare void @f()\n```";
    /// The text is part of a module: `...` stands for lines that were left out, or instructions lack their `define`.
    /// What it uses but does not define is taken on trust, and so are the paths through such a function.
    Note EXCERPT "excerpt" => "define i8 @f() {\n  ...\n  ret i8 %sum\n}";
    /// The text holds no LLVM IR. It is in another language, such as MLIR, assembly or C, or has only a command or a
    /// tool's messages.
    Error NOT_IR "not-ir" => "#include <stdio.h>";
    /// The text is what LLVM's verifier says of a module, without the module. The note explains the complaint; paste
    /// the function to have its cause shown.
    Error VERIFIER_MESSAGE "verifier-message" => "Instruction does not dominate all uses!\n  %b = add i8 %a, 1";
    /// LLVM prints `<badref>` or `<null operand!>` where IR in memory refers to something that is not there. The pass
    /// or front end that made the IR is at fault.
    Error BROKEN_REFERENCE "broken-reference" => "define i8 @f() {\n  ret i8 <badref>\n}";
    /// Compiler Explorer shows names demangled, which is not valid IR. In a fragment they are read as if quoted.
    Note DEMANGLED "demangled-names" => "";
    /// The output of `opt -print-after-all` and its kin is split at each banner, and each dump is checked alone. A
    /// dump of one function is a fragment.
    Note PASS_LOG "pass-log" =>
        "; *** IR Dump After A on f ***\ndeclare void @f()\n; *** IR Dump After B on f ***\ndeclare void @f()";
    /// The first dump of a pass log that has an error names the pass to suspect.
    Warning FIRST_BROKEN "first-broken-dump" =>
        "; *** IR Dump After A on f ***\ndeclare void @f(void)\n; *** IR Dump After B on f ***\ndeclare void @f()";
    /// A pass log ends inside a dump, as when the compiler was killed or only the start was copied. That dump is not
    /// checked, and its pass is not blamed.
    Warning LOG_CUT "log-cut-off" =>
        "; *** IR Dump After A on f ***\ndeclare void @f()\n; *** IR Dump After B on f ***\ndefine void @f() {";
}

#[derive(Default)]
pub(crate) struct Pasted {
    /// The input, decoded. Spans point into it.
    pub text: String,
    /// The same with its damage mended, if it had any. Offsets are the same in both.
    mended: Option<String>,
    /// Whether it was seen at a glance to be one module, with nothing to mend.
    is_plain: bool,
    /// Whether the IR stood in string literals.
    is_quoted: bool,
    /// The modules in the text: mostly one, and none if it is no IR.
    pub dumps: Vec<Dump>,
    pub skipped: Skipped,
    /// Why LLVM would refuse the text as it is given.
    pub refusals: Vec<Refusal>,
    log: log::Log,
    demangled: demangled::Names,
    /// These two are in order, and are reported with the dump that has them.
    characters: Vec<characters::Repair>,
    dangling: Vec<Span>,
}

#[derive(Default)]
pub(crate) struct Dump {
    pub title: String,
    span: Span,
    /// Its banner, or else its start.
    heading: Span,
    is_fragment: bool,
    is_excerpt: bool,
    /// The first `...` in it, and the first instruction outside a function.
    gap: Option<Span>,
    loose: Option<Span>,
}

/// A rule that reports a repair, and why LLVM would refuse the text without it.
#[derive(Clone, Copy)]
pub(crate) struct Refusal {
    pub rule: &'static Rule,
    pub reason: &'static str,
}

pub(crate) fn prepare(bytes: Vec<u8>, options: Options, out: &mut Findings) -> Pasted {
    let text = decode(bytes, options, out);
    let whole = Dump { span: Span::new(0, text.len()), ..Dump::default() };
    let mut pasted = Pasted { is_plain: plain::is_plain(&text), dumps: vec![whole], ..Pasted::default() };
    let mut draft = Draft::new(&text);
    if !pasted.is_plain && options.llvm.is_none() {
        pasted.take_apart(&mut draft, out);
    } else if !pasted.is_plain && log::is_log(&text) {
        // A chosen release repairs nothing, but each dump of a log is still a module of its own.
        pasted.read_new_side(&mut draft);
        pasted.find_modules(&mut draft, &[], out);
    }
    if options.fragment {
        pasted.demangled = demangled::replace(&mut draft, &pasted.dumps, out);
    }
    (pasted.mended, pasted.skipped) = draft.finish();
    pasted.skipped.dumps = pasted.log.unreadable();
    pasted.refusals = pasted.reasons_to_refuse(out);
    Pasted { text, ..pasted }
}

impl Pasted {
    fn take_apart(&mut self, draft: &mut Draft<'_>, out: &mut Findings) {
        self.characters = characters::colours(&draft.text);
        draft.apply(self.characters.iter().map(characters::Repair::change));
        if !irlens_spirv::is_assembly(&draft.text) {
            let diff = self.read_new_side(draft);
            // A quoted mail may in turn hold a log.
            let mut strip = || draft.apply(prefix::strip(&draft.text));
            let prefix = strip().inspect(|_| _ = strip());
            let (unquoting, strings) = quoted::unquote(&draft.text);
            self.is_quoted = draft.apply(unquoting).is_some();
            let quote = strings.first().map(|&start| Span::new(start - 1, start));
            let skipped = self.find_modules(draft, &strings, out);
            if !self.dumps.is_empty() {
                // In a log these are expected, and have a note of their own.
                let [diff, skipped] = [diff, skipped].map(|place| place.filter(|_| !self.is_log()));
                let lines = counted(draft.skipped.lines, "line");
                let steps = [
                    (diff, "the new side of the diff is read"),
                    (prefix, "the prefix of each line is ignored"),
                    (quote, "the IR is read out of its string"),
                    (skipped, &*format!("what is not IR is skipped ({lines})")),
                ];
                report_surroundings(&steps, self.dumps.len() > 1 && !self.is_log(), out);
            }
        }
        if self.is_log() {
            // `-print-changed=cdiff` colours each dump.
            self.characters.clear();
        }
        let repairs: Vec<_> = self.dumps.iter().flat_map(|dump| characters::repairs(&draft.text, dump.span)).collect();
        draft.apply(repairs.iter().map(characters::Repair::change));
        self.characters.extend(repairs);
        self.characters.sort_by_key(|repair| repair.span);
    }

    /// Gives the place of the first mark of a diff.
    fn read_new_side(&mut self, draft: &mut Draft<'_>) -> Option<Span> {
        let side = diff::new_side(draft);
        self.dangling = side.dangling;
        draft.apply(side.changes)
    }

    /// Gives the place of the first line that is skipped.
    fn find_modules(&mut self, draft: &mut Draft<'_>, breaks: &[usize], out: &mut Findings) -> Option<Span> {
        let alive2 = foreign::alive2_report(&draft.text);
        let first_line = alive2.as_ref().map(|report| line_around(&draft.text, report.start));
        let report = draft.apply(alive2.map(Change::Skip));
        let (pieces, gaps) = runs::sort(&draft.text, breaks);
        let found = modules::assemble(&draft.text, &pieces);
        if found.dumps.is_empty() {
            if modules::report_absence(&pieces, first_line, out) {
                (self.dumps, draft.skipped) = Default::default();
            }
            return None;
        }
        draft.apply(gaps);
        let skipped = draft.apply(found.changes);
        (self.dumps, self.log) = (found.dumps, found.log);
        self.log.find_producer(&draft.text, &self.dumps);
        // All else is blank or a comment by now, and typing there should count.
        if let [only] = &mut self.dumps[..] {
            only.span = Span::new(0, draft.text.len());
        }
        report.or(skipped)
    }

    fn reasons_to_refuse(&self, found: &Findings) -> Vec<Refusal> {
        let is_found = |rule| found.list.iter().any(|finding| std::ptr::eq(finding.rule, rule));
        let reasons = [
            (&ENCODING, is_found(&ENCODING), "it is not plain UTF-8"),
            (&CHARACTERS, !self.characters.is_empty(), "it has characters that are no part of IR"),
            (&SURROUNDINGS, is_found(&SURROUNDINGS), "there is more in it than the IR"),
            (&EXCERPT, self.dumps.iter().any(|dump| dump.gap.or(dump.loose).is_some()), "it is an excerpt"),
            (&PASS_LOG, self.is_log() && self.mended.is_some(), "it is a pass log"),
            (&DEMANGLED, !self.demangled.is_empty(), "its names are demangled"),
        ];
        reasons.into_iter().filter(|&(_, holds, _)| holds).map(|(rule, _, reason)| Refusal { rule, reason }).collect()
    }
}

/// One note for all that was done, each step with the first place that needed it.
fn report_surroundings(steps: &[(Option<Span>, &str)], has_several: bool, out: &mut Findings) {
    let Some(first) = steps.iter().filter_map(|&(place, _)| place).min() else { return };
    let taken = steps.iter().filter(|(place, _)| place.is_some()).map(|&(_, step)| step);
    let taken: Vec<_> = taken.chain(has_several.then_some("each module is checked alone")).collect();
    out.report(&SURROUNDINGS, taken.join("; ")).at(first, "");
}

/// Only a byte order mark makes the text other than UTF-8.
fn decode(bytes: Vec<u8>, options: Options, out: &mut Findings) -> String {
    let (decoded, what) = match &bytes[..] {
        [0xEF, 0xBB, 0xBF, rest @ ..] => (utf8(rest.to_vec()), "starts with a byte order mark"),
        [0xFF, 0xFE, rest @ ..] => (utf16(rest, u16::from_le_bytes), "is UTF-16"),
        [0xFE, 0xFF, rest @ ..] => (utf16(rest, u16::from_be_bytes), "is UTF-16"),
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

/// LLVM takes any byte in a string or a name. One that is not UTF-8 becomes the escape that LLVM has for it.
fn utf8(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut text = String::new();
        for chunk in error.as_bytes().utf8_chunks() {
            text += chunk.valid();
            // A lone backslash stood for itself, and must not join the escape.
            let backslashes = chunk.valid().len() - chunk.valid().trim_end_matches('\\').len();
            if backslashes % 2 == 1 && !chunk.invalid().is_empty() {
                text.push('\\');
            }
            text.extend(chunk.invalid().iter().map(|byte| format!("\\{byte:02X}")));
        }
        text
    })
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
        let is_as_given = self.is_plain && self.refusals.is_empty() && !options.fragment;
        !(is_as_given && is_late && plain::stays_plain(text, replaced.range(), inserted))
    }

    /// Makes an edit that does not upset the text.
    pub fn splice(&mut self, replaced: Span, inserted: &str) {
        self.text.replace_range(replaced.range(), inserted);
        self.dumps[0].span = Span::new(0, self.text.len());
    }

    /// Whether it has nothing but blanks and comments.
    pub fn is_empty(&self) -> bool {
        self.text.trim_start().lines().all(is_blank_or_comment)
    }

    /// Why the text cannot be laid out: what is read is not what is written, but for its encoding.
    pub fn reason_to_keep(&self) -> Option<&'static str> {
        let refusal = self.refusals.iter().find(|refusal| !std::ptr::eq(refusal.rule, &ENCODING));
        let is_mended = self.readable() != self.text;
        refusal.map(|refusal| refusal.reason).or(is_mended.then_some("there is more in it than the IR"))
    }

    pub fn is_log(&self) -> bool {
        !self.log.stages.is_empty()
    }

    /// Each banner of a pass log, in order.
    pub fn stages(&self) -> &[Stage] {
        &self.log.stages
    }

    /// Whether a pass log ends in the middle of a dump.
    pub fn is_cut(&self) -> bool {
        self.log.cut.is_some()
    }

    /// In a pass log, the first dump that has an error.
    pub fn first_broken(&self) -> Option<usize> {
        self.log.first_broken
    }

    pub fn set_first_broken(&mut self, dump: Option<usize>) {
        self.log.first_broken = dump;
    }

    /// Says what was mended in a dump, and where it stands in its log.
    pub fn report_dump(&self, member: usize, out: &mut Findings) {
        let dump = &self.dumps[member];
        characters::report(within(&self.characters, dump.span, |repair| repair.span), out);
        for &name in within(&self.dangling, dump.span, |&name| name) {
            let message =
                format!("`{}` is still used, but its definition has been deleted", &self.readable()[name.range()]);
            out.report(&text::rules::UNDEFINED_LOCAL, message).at(name, "");
        }
        if let Some(gap) = dump.gap {
            out.report(&EXCERPT, "lines are left out here, so what is missing is taken on trust").at(gap, "");
        } else if let Some(first) = dump.loose {
            out.report(&EXCERPT, "these instructions are read as part of a function; what they lack is taken on trust")
                .at(first, "");
        }
        if self.is_log() {
            self.log.report(&self.dumps, member, out);
        }
    }

    /// Puts what has been read and found, from the finding `first` on, in terms of the text as it is given.
    pub fn restore(&self, module: &mut Module, first: usize, out: &mut Findings) {
        self.demangled.restore(module);
        module.header.producer = self.log.producer.as_ref().map(|name| module.strings.intern(name.as_bytes()));
        explain::syntax_errors(self.readable(), first, out);
        let Some(mended) = &self.mended else { return };
        // An edit must not undo a prefix or an escape, nor need one.
        let fits = |(place, text): &(Place, String)| match *place {
            _ if self.is_quoted && text.contains(['"', '\\', '\n']) => false,
            Place::Text(span) => self.text.get(span.range()) == mended.get(span.range()),
            _ => !self.is_quoted,
        };
        for finding in &mut out.list[first..] {
            finding.fix.take_if(|repair| !repair.edits.iter().all(fits));
        }
    }

    pub fn source(&self, options: Options) -> text::Source<'_> {
        let &Dump { span, is_fragment, is_excerpt, .. } = &self.dumps[options.member];
        let is_fragment = options.fragment || is_fragment || is_excerpt;
        text::Source { text: self.readable(), span, is_fragment, is_excerpt }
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

fn span(range: &Range<usize>) -> Span {
    Span::new(range.start, range.end)
}

/// Those of some things, which are in order, that start within a span.
fn within<T>(all: &[T], span: Span, place: impl Fn(&T) -> Span) -> &[T] {
    let before = |offset| all.partition_point(|item| place(item).start < offset);
    &all[before(span.start)..before(span.end)]
}
