//! Puts runs of IR together as modules, and decides which of the doubtful lines between them are skipped.

use std::ops::Range;

use foldhash::HashSet;
use irlens_llvm::diagnostic::Findings;

use super::draft::Change;
use super::foreign::{self, Language};
use super::line::Line;
use super::log::{Log, Stage};
use super::runs::{Piece, Run};
use super::{Dump, NOT_IR, span};

#[derive(Default)]
pub(super) struct Modules {
    pub dumps: Vec<Dump>,
    pub log: Log,
    pub changes: Vec<Change>,
}

/// Runs that are read together.
struct Module<'t> {
    range: Range<usize>,
    functions: HashSet<&'t str>,
    /// What its runs have, taken together.
    all: Run<'t>,
}

pub(super) fn assemble(text: &str, pieces: &[Piece<'_>]) -> Modules {
    let mut modules = Modules::default();
    let has_complaint = pieces.iter().any(|piece| matches!(piece, Piece::Aside(_, Line::Complaint(_))));
    let mut sections = pieces.chunk_by(|_, next| !matches!(next, Piece::Heading(..))).peekable();
    while let Some(section) = sections.next() {
        let (heading, body) = match section {
            [Piece::Heading(range, kind), body @ ..] => (Some((range, *kind)), body),
            body => (None, body),
        };
        let mut found = modules.section(body, has_complaint);
        let is_banner = matches!(heading, Some((_, Line::Banner(_))));
        if is_banner && sections.peek().is_none() && !modules.dumps.is_empty() {
            modules.log.cut = found.pop_if(|last| last.all.is_open).map(|last| span(&last.range));
            modules.changes.extend(modules.log.cut.map(|cut| Change::Ignore(cut.range())));
        }
        if let Some((range, kind)) = heading {
            modules.heading(text, range, kind, body, !found.is_empty());
        }
        let is_dumped =
            is_banner || body.iter().any(|it| matches!(it, Piece::Aside(_, Line::Trace | Line::Complaint(_))));
        for (index, module) in found.into_iter().enumerate() {
            let title = match heading {
                Some((_, Line::Banner(title) | Line::Part(title))) if index == 0 => title,
                Some((_, Line::Banner(_))) => "Output",
                _ => "",
            };
            let is_stage = is_banner && index == 0;
            let heading =
                heading.filter(|_| is_stage).map_or(module.range.start..module.range.start, |it| it.0.clone());
            modules.dumps.push(module.into_dump(title, heading, is_dumped, is_stage));
        }
    }
    modules.name_the_rest(pieces.iter().any(|piece| matches!(piece, Piece::Heading(_, Line::Fence(_)))));
    modules
}

impl Modules {
    /// The modules between two headings.
    fn section<'t>(&mut self, body: &[Piece<'t>], has_complaint: bool) -> Vec<Module<'t>> {
        let is_sure = |piece: &Piece<'_>| matches!(piece, Piece::Aside(_, kind) if !matches!(kind, Line::Scrap | Line::Doubtful | Line::Label));
        // Where nothing else shows that there is more than IR, a stray line is a mistake in it.
        let keeps_scraps =
            !body.iter().any(is_sure) && body.iter().any(|it| matches!(it, Piece::Run(run) if run.has_code()));
        let mut found: Vec<Module<'_>> = Vec::new();
        let mut is_after_aside = false;
        for piece in body {
            let scrap;
            let run = match piece {
                // The verifier quotes the instructions and nodes that it complains of.
                Piece::Run(run) if has_complaint && is_after_aside && run.has_code() && !run.has_definition => {
                    self.changes.push(Change::Skip(run.range.clone()));
                    continue;
                }
                Piece::Run(run) => run,
                Piece::Aside(range, _) if keeps_scraps => {
                    scrap = Run { range: range.clone(), ..Run::default() };
                    &scrap
                }
                Piece::Aside(range, _) | Piece::Heading(range, _) => {
                    self.changes.push(Change::Skip(range.clone()));
                    is_after_aside = true;
                    continue;
                }
            };
            match found.last_mut() {
                Some(last) if last.goes_on_with(run, is_after_aside) => last.add(run),
                _ => found.push(Module::of(run)),
            }
            is_after_aside = false;
        }
        found.retain(|module| module.all.has_code());
        found
    }

    fn heading(&mut self, text: &str, range: &Range<usize>, kind: Line<'_>, body: &[Piece<'_>], has_module: bool) {
        let is_comment = text[range.clone()].trim_start().starts_with(';');
        let Line::Banner(title) = kind else {
            return self.changes.extend((!is_comment).then(|| Change::Skip(range.clone())));
        };
        self.changes.extend((!is_comment).then(|| Change::Ignore(range.clone())));
        let is_unreadable = !has_module
            && (self.log.cut.is_some() || body.iter().any(|piece| matches!(piece, Piece::Aside(_, Line::Foreign(_)))));
        if is_unreadable {
            // It counts as a dump, not as so many lines.
            let own = self.changes.iter_mut().rev().skip(usize::from(!is_comment));
            for change in own.take_while(|change| matches!(change, Change::Skip(it) if it.start >= range.end)) {
                if let Change::Skip(lines) = change {
                    *change = Change::Ignore(lines.clone());
                }
            }
        }
        let end = body.last().map_or(range.end, |piece| piece.range().end);
        self.log.stages.push(Stage {
            title: title.to_owned(),
            heading: span(range),
            body: span(&(range.end..end)),
            member: has_module.then_some(self.dumps.len()),
            is_unreadable,
        });
    }

    fn name_the_rest(&mut self, has_fences: bool) {
        let (has_several, is_log) = (self.dumps.len() > 1, !self.log.stages.is_empty());
        let first_banner = self.log.stages.first().map_or(0, |stage| stage.heading.start);
        for (number, dump) in (1..).zip(&mut self.dumps).filter(|(_, dump)| has_several && dump.title.is_empty()) {
            dump.title = match (is_log && dump.span.start < first_banner, has_fences) {
                (true, _) => "Before the first banner".to_owned(),
                (_, true) => format!("code block {number}"),
                _ => format!("module {number}"),
            };
        }
    }
}

impl<'t> Module<'t> {
    fn of(run: &Run<'t>) -> Self {
        let mut module = Self { range: run.range.clone(), functions: HashSet::default(), all: Run::default() };
        module.add(run);
        module
    }

    /// Prose may interrupt a module, but what defines a function again is another version of it.
    fn goes_on_with(&self, run: &Run<'_>, is_after_aside: bool) -> bool {
        let is_another = run.has_module_start
            || (run.loose.is_some() && is_after_aside)
            || run.functions.iter().any(|name| self.functions.contains(name));
        !is_another || !self.all.has_code()
    }

    fn add(&mut self, run: &Run<'t>) {
        let all = &mut self.all;
        self.range.end = run.range.end;
        self.functions.extend(&run.functions);
        all.has_module_start |= run.has_module_start;
        all.has_definition |= run.has_definition;
        all.has_metadata |= run.has_metadata;
        all.has_stray_brace |= run.has_stray_brace;
        all.loose = all
            .loose
            .take()
            .or(run.loose.clone().filter(|_| run.gap.is_some() || self.functions.len() == run.functions.len()));
        all.gap = all.gap.take().or(run.gap.clone());
        all.is_open = run.is_open;
    }

    fn into_dump(self, title: &str, heading: Range<usize>, is_dumped: bool, is_stage: bool) -> Dump {
        let Run { loose, gap, has_stray_brace, has_definition, has_module_start, .. } = self.all;
        // Among whole definitions, instructions and a `}` are a function that has lost its first line.
        let loose = loose.filter(|_| !(has_stray_brace && has_definition));
        Dump {
            title: title.to_owned(),
            span: span(&self.range),
            heading: span(&heading),
            is_fragment: is_dumped && !has_module_start,
            is_excerpt: gap.is_some() || loose.is_some(),
            gap: gap.as_ref().map(span),
            loose: loose.as_ref().map(span).filter(|_| !is_stage),
        }
    }
}

impl Piece<'_> {
    fn range(&self) -> Range<usize> {
        match self {
            Self::Run(Run { range, .. }) | Self::Aside(range, _) | Self::Heading(range, _) => range.clone(),
        }
    }
}

/// Says what a text without a module is. If that cannot be told, it gives `false`, and the reader has the word.
pub(super) fn report_absence(pieces: &[Piece<'_>], alive2: Option<Range<usize>>, out: &mut Findings) -> bool {
    let asides = || {
        pieces.iter().enumerate().filter_map(|(index, piece)| match piece {
            Piece::Aside(range, kind) | Piece::Heading(range, kind) => Some((index, range.clone(), *kind)),
            Piece::Run(_) => None,
        })
    };
    let complaints = asides().filter_map(|(index, range, kind)| match kind {
        Line::Complaint(complaint) => Some((index, range, complaint)),
        _ => None,
    });
    let languages =
        asides().filter_map(|(_, range, kind)| if let Line::Foreign(it) = kind { Some((range, it)) } else { None });
    let likeliest = |best: (_, &'static Language), next: (_, &'static Language)| {
        if foreign::is_likelier(next.1, best.1) { next } else { best }
    };
    let first = pieces.first().map_or(0..0, Piece::range);
    if let Some(line) = alive2 {
        foreign::ALIVE2.report(line.clone(), line, out);
    } else if let Some((index, line, complaint)) = complaints.min_by_key(|(.., complaint)| !complaint.names_a_fault()) {
        let loose = |piece: &Piece<'_>| if let Piece::Run(run) = piece { run.loose.clone() } else { None };
        complaint.report(line, pieces[index..].iter().find_map(loose).or_else(|| pieces.iter().find_map(loose)), out);
    } else if let Some((sign, language)) = languages.reduce(likeliest) {
        language.report(first, sign, out);
    } else if let Some(what) = asides().find_map(|(.., kind)| describe(kind)) {
        out.report(&NOT_IR, format!("there is no IR here, only {what}"))
            .at(span(&first), "")
            .note("`clang -S -emit-llvm a.c -o -` prints IR; without `-o -` it goes to the file `a.ll`");
    } else {
        return false;
    }
    true
}

fn describe(kind: Line<'_>) -> Option<&'static str> {
    match kind {
        Line::Prompt => Some("a prompt and its command"),
        Line::Trace => Some("a tool's messages"),
        Line::Banner(_) => Some("the banners of a pass log"),
        Line::Gap => Some("a mark for lines that were left out"),
        _ => None,
    }
}
