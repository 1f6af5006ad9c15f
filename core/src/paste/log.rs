//! Pass logs: what `-print-after-all`, `-print-before` and `-print-changed` write.

use std::ops::Range;

use super::surroundings::is_inside_token;
use super::{
    Dump, FIRST_BROKEN, PASS_LOG, Pasted, is_blank_or_comment, lines, lines_with, starts_as_ir, starts_definition,
};
use crate::Span;
use irlens_llvm::diagnostic::{Findings, counted};

const MARK: &str = "*** IR ";
const MODULE_START: &str = "; ModuleID";

#[derive(Default)]
pub(super) struct Log {
    /// For each dump, its banner or else its first line.
    headings: Vec<Span>,
    /// For each dump, how many before it were unreadable.
    unreadable_before: Vec<usize>,
    /// How many dumps are of machine code or of a loop's blocks alone.
    unreadable: usize,
    pub first_broken: Option<usize>,
}

struct Banner<'t> {
    line: Range<usize>,
    /// Such as `After InstCombinePass on main`.
    title: &'t str,
}

/// `; *** IR Dump After X on f ***`. Older releases leave out the `;`, and machine passes write `#`.
fn banner(text: &str, line: Range<usize>) -> Option<Banner<'_>> {
    let rest = text[line.clone()].trim_start_matches([';', '#', ' ']).strip_prefix(MARK)?;
    let (title, after) = rest.split_once(" ***")?;
    // The dump itself followed on the same line in the oldest releases.
    let end = line.end - after.trim_start_matches(':').len();
    Some(Banner { line: line.start..end, title: title.strip_prefix("Dump ").unwrap_or(title) })
}

pub(super) fn split(pasted: &mut Pasted) {
    let text = pasted.readable();
    let banners: Vec<_> = lines_with(text, MARK).filter_map(|line| banner(text, line)).collect();
    let Some(first) = banners.first() else { return };
    // One banner within a module is just a comment.
    let is_lone_comment = banners.len() == 1 && text[first.line.clone()].starts_with(';');
    if starts_as_ir(text, 0..first.line.start) && (is_lone_comment || is_inside_token(text, first.line.start)) {
        return;
    }
    let mut splitter = Splitter { text, dumps: Vec::new(), log: Log::default() };
    splitter.section(None, 0..first.line.start);
    let ends = banners.iter().skip(1).map(|next| next.line.start).chain([text.len()]);
    for (banner, end) in banners.iter().zip(ends) {
        splitter.section(Some(banner), banner.line.end..end);
    }
    let Splitter { dumps, log, .. } = splitter;
    if !dumps.is_empty() {
        pasted.skipped.dumps = log.unreadable;
        (pasted.dumps, pasted.log) = (dumps, Some(log));
    }
}

struct Splitter<'t> {
    text: &'t str,
    dumps: Vec<Dump>,
    log: Log,
}

impl Splitter<'_> {
    /// What stands between two banners: a dump, and perhaps messages or the tool's own output after it.
    fn section(&mut self, banner: Option<&Banner<'_>>, within: Range<usize>) {
        let mut heading = banner.map(|banner| (banner.title.to_owned(), banner.line.clone()));
        let mut start = within.start;
        loop {
            let (end, has_definition) = self.end_of_ir(start..within.end);
            let first_line = lines(self.text, start..end).find(|(_, line)| !line.is_empty());
            match (heading.take(), first_line) {
                (Some((title, line)), _) if has_definition => self.add(title, line, start..end),
                (None, Some((at, line))) if has_definition => {
                    let title = if banner.is_some() { "Output" } else { "Before the first banner" };
                    self.add(title.to_owned(), at..at + line.len(), start..end);
                }
                (Some(_), _) => self.log.unreadable += usize::from(self.has_code(start..within.end)),
                _ => {}
            }
            let mut rest = lines(self.text, end..within.end);
            match rest.find(|&(at, line)| at > start && line.starts_with(MODULE_START)) {
                Some((next, _)) => start = next,
                None => return,
            }
        }
    }

    /// Where the IR stops, and whether there is more than comments before that.
    fn end_of_ir(&self, within: Range<usize>) -> (usize, bool) {
        let (mut is_in_function, mut has_definition) = (false, false);
        for (start, line) in lines(self.text, within.clone()) {
            if has_definition && line.starts_with(MODULE_START) {
                return (start, true);
            } else if is_in_function {
                is_in_function = line.trim() != "}";
            } else if starts_definition(line) {
                is_in_function = line.trim_start().starts_with("define ") && !line.trim_end().ends_with('}');
                has_definition = true;
            } else if !is_blank_or_comment(line) {
                return (start, has_definition);
            }
        }
        (within.end, has_definition)
    }

    fn has_code(&self, within: Range<usize>) -> bool {
        lines(self.text, within).any(|(_, line)| line.starts_with("# Machine code") || line.starts_with("; Loop:"))
    }

    fn add(&mut self, title: String, heading: Range<usize>, range: Range<usize>) {
        let mut opening = lines(self.text, range.clone()).take_while(|(_, line)| is_blank_or_comment(line));
        let is_fragment = !opening.any(|(_, line)| line.starts_with(MODULE_START));
        self.dumps.push(Dump { title, span: Span::new(range.start, range.end), is_fragment });
        self.log.unreadable_before.push(self.log.unreadable);
        self.log.headings.push(Span::new(heading.start, heading.end));
    }
}

impl Log {
    /// What there is to say about the log beside one of its dumps.
    pub fn report(&self, dumps: &[Dump], member: usize, out: &mut Findings) {
        if member == 0 {
            let message = format!("this is a pass log with {}, each checked alone", counted(dumps.len(), "dump"));
            let finding = out.report(&PASS_LOG, message).at(self.headings[0], "");
            if self.unreadable > 0 {
                finding
                    .note(format!("not checked: {} of machine code or of one loop", counted(self.unreadable, "dump")));
            }
            if let Some(broken @ 1..) = self.first_broken {
                finding.note(format!("the first with an error is number {}, `{}`", broken + 1, dumps[broken].title));
            }
        }
        if self.first_broken == Some(member) && dumps.len() > 1 {
            self.blame(dumps, member, out);
        }
    }

    fn blame(&self, dumps: &[Dump], member: usize, out: &mut Findings) {
        let (verb, pass, unit) = parts(&dumps[member].title);
        // A pass over another function is no proof that this one was sound.
        let covers = |earlier: &Dump| !earlier.is_fragment || parts(&earlier.title).2 == unit;
        let sound = dumps[..member].iter().rposition(covers);
        let message = match (verb, sound) {
            ("After", Some(_)) => format!("the pass `{pass}` is the first to leave the IR broken"),
            ("After", None) => format!("the IR is broken after `{pass}`, and no earlier dump shows it sound"),
            ("Before", _) => format!("the IR is first broken before `{pass}`: suspect the pass that ran before it"),
            _ => format!("`{}` is the first dump with an error", dumps[member].title),
        };
        let finding = out.report(&FIRST_BROKEN, message).at(self.headings[member], "");
        if let Some(sound) = sound {
            finding.at(self.headings[sound], "it was still valid here");
            if let unchecked @ 1.. = self.unreadable_before[member] - self.unreadable_before[sound] {
                let passes = counted(unchecked, "dump");
                finding.note(format!(
                    "or a pass between the two: {passes} of one loop could not be checked; `-print-module-scope` helps"
                ));
            }
        }
    }
}

/// A title's `After` or `Before`, its pass, and what the pass ran on.
fn parts(title: &str) -> (&str, &str, &str) {
    let (verb, rest) = title.split_once(' ').unwrap_or((title, ""));
    let (pass, unit) = rest.split_once(" on ").unwrap_or((rest, ""));
    (verb, pass, unit)
}
