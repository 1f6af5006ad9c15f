//! Pass logs: what `-print-after-all`, `-print-before`, `-print-changed` and `-print-on-crash` write.

use super::{Dump, FIRST_BROKEN, LOG_CUT, PASS_LOG, line, lines_with};
use crate::Span;
use irlens_llvm::diagnostic::{Findings, counted};
use irlens_llvm::text::{self, Source};

#[derive(Default)]
pub(super) struct Log {
    /// There are none unless the text is a log.
    pub stages: Vec<Stage>,
    /// The last dump, if the text ends in the middle of it.
    pub cut: Option<Span>,
    pub first_broken: Option<usize>,
    /// The compiler that the first dump of a whole module names. Dumps of functions have no metadata to name it.
    pub producer: Option<String>,
}

/// A banner, and all up to the next.
pub(crate) struct Stage {
    /// Such as `After InstCombinePass on main`.
    pub title: String,
    pub heading: Span,
    /// In the text as given, since a dump that is not checked is blank in the mended one.
    pub body: Span,
    /// The dump that it holds, if that is checked.
    pub member: Option<usize>,
    /// Whether it holds one that is not: machine code, a loop's blocks alone, or one that is cut off.
    pub is_unreadable: bool,
}

/// Whether a text is a log beyond doubt: LLVM would take a single banner for a comment.
pub(super) fn is_log(text: &str) -> bool {
    lines_with(text, "*** IR ").filter(|range| line::banner(&text[range.clone()]).is_some()).nth(1).is_some()
}

impl Log {
    pub fn find_producer(&mut self, text: &str, dumps: &[Dump]) {
        let is_whole = |dump: &&Dump| !dump.is_fragment && !dump.is_excerpt;
        if let Some(dump) = dumps.iter().find(is_whole).filter(|_| !self.stages.is_empty()) {
            let module = text::read(Source { span: dump.span, ..Source::whole(text) }, None, &mut Findings::default());
            self.producer = module.producer().map(|producer| producer.name.into_owned());
        }
    }

    pub fn unreadable(&self) -> usize {
        self.stages.iter().filter(|stage| stage.is_unreadable).count()
    }

    /// What there is to say about the log beside one of its dumps.
    pub fn report(&self, dumps: &[Dump], member: usize, out: &mut Findings) {
        if member == 0 {
            let ending = if dumps.len() > 1 { ", each checked alone" } else { "" };
            let message = format!("this is a pass log with {}{ending}", counted(dumps.len(), "dump"));
            let finding = out.report(&PASS_LOG, message).at(dumps[0].heading, "");
            if let unreadable @ 1.. = self.unreadable().saturating_sub(usize::from(self.cut.is_some())) {
                finding.note(format!("not checked: {} of machine code or of one loop", counted(unreadable, "dump")));
            }
            if let Some(broken @ 1..) = self.first_broken {
                finding.note(format!("the first with an error is number {}, `{}`", broken + 1, dumps[broken].title));
            }
            if let Some(last) = self.stages.last().filter(|_| self.cut.is_some()) {
                out.report(&LOG_CUT, "the log is cut off in the middle of its last dump, which is not checked")
                    .at(last.heading, "");
            }
        }
        if self.first_broken == Some(member) && dumps.len() > 1 {
            self.blame(dumps, member, out);
        }
    }

    fn blame(&self, dumps: &[Dump], member: usize, out: &mut Findings) {
        let (verb, pass, functions) = parts(&dumps[member].title);
        // A pass over another function is no proof that this one was sound.
        let covers = |earlier: &Dump| {
            let (.., shown) = parts(&earlier.title);
            !(earlier.is_fragment || earlier.is_excerpt) || functions.iter().all(|function| shown.contains(function))
        };
        let sound = dumps[..member].iter().rposition(covers);
        let message = match (verb, sound) {
            ("After", Some(_)) => format!("the pass `{pass}` is the first to leave the IR broken"),
            ("After", None) => format!("the IR is broken after `{pass}`, and no earlier dump shows it sound"),
            ("Before", _) => format!("the IR is first broken before `{pass}`: suspect the pass that ran before it"),
            _ => format!("`{}` is the first dump with an error", dumps[member].title),
        };
        let finding = out.report(&FIRST_BROKEN, message).at(dumps[member].heading, "");
        if let Some(sound) = sound {
            finding.at(dumps[sound].heading, "it was still valid here");
            let between = dumps[sound].span.to(dumps[member].span);
            let unchecked = self.stages.iter().filter(|it| it.is_unreadable && between.contains(it.heading.start));
            if let unchecked @ 1.. = unchecked.count() {
                let passes = counted(unchecked, "dump");
                finding.note(format!(
                    "or a pass between the two: {passes} of one loop could not be checked; `-print-module-scope` helps"
                ));
            }
        }
    }
}

/// A title's `After` or `Before`, its pass, and the functions that the pass ran on: `f`, `(f, g)` or `loop %l in
/// function f`.
fn parts(title: &str) -> (&str, &str, Vec<&str>) {
    let (verb, rest) = title.split_once(' ').unwrap_or((title, ""));
    let (pass, unit) = rest.split_once(" on ").unwrap_or((rest, ""));
    let unit = unit.split_once(" in function ").map_or(unit, |(_, function)| function);
    (verb, pass, unit.trim_matches(['(', ')']).split(", ").collect())
}
