//! Diagnostics in full, and the verdict that other commands share with `irlens check`.

use std::collections::HashSet;
use std::io::{self, Write};

use irlens_core::{Diagnostic, QualifierKind, Severity};
use irlens_report::check::Terms;

use crate::input::Input;
use crate::render;
use crate::terminal::{BAD, GOOD, Output, count};

/// A file with more modules than this gets one verdict for all that have nothing to report.
const MAX_LISTED_MODULES: usize = 8;

pub fn run(input: &mut Input, out: &mut Output) -> io::Result<()> {
    if input.module_count() > MAX_LISTED_MODULES || is_broken_log(input) {
        write_many(input, out)
    } else {
        input.each_module(|input| write(input, out))
    }
}

fn is_broken_log(input: &Input) -> bool {
    input.analysis.is_pass_log() && input.module_count() > 1 && input.analysis.first_broken_member().is_some()
}

/// The selected module's diagnostics and verdict.
pub fn write(input: &Input, out: &mut Output) -> io::Result<()> {
    write_some(input, input.diagnostics(), out)?;
    if input.analysis.looks_like_fragment() && !input.is_release_chosen {
        writeln!(out, "This looks like an excerpt. To take what it does not define on trust, add --fragment.")?;
    }
    if let Some(release) = input.analysis.verdict().accepted_by.last().filter(|_| !input.is_release_chosen) {
        writeln!(out, "If it is meant for LLVM {release}, add --llvm {release}.")?;
    }
    Ok(())
}

fn write_some<'a>(input: &Input, shown: impl Iterator<Item = &'a Diagnostic>, out: &mut Output) -> io::Result<()> {
    for diagnostic in shown {
        writeln!(out, "{}\n", render::diagnostic(input, diagnostic, out))?;
    }
    writeln!(out, "{}: {}", input.title(), verdict(input, out))
}

/// A pass log has thousands of dumps, and a fault stays in each one after the pass that made it.
fn write_many(input: &mut Input, out: &mut Output) -> io::Result<()> {
    let is_log = input.analysis.is_pass_log();
    let (mut seen, mut invalid, mut terms) = (HashSet::new(), 0, Terms::default());
    input.each_module(|input| {
        invalid += usize::from(input.error_count() > 0);
        terms.add(&input.analysis);
        let news: Vec<_> = input.diagnostics().filter(|found| !is_log || !seen.contains(&found.message)).collect();
        seen.extend(news.iter().map(|found| found.message.clone()));
        if news.is_empty() { Ok(()) } else { write_some(input, news.into_iter(), out) }
    })?;
    let all = count(input.module_count(), if is_log { "dump" } else { "module" });
    match invalid {
        0 => writeln!(out, "{}: {} ({all}, {terms})", input.name, out.paint(GOOD, "valid")),
        _ => writeln!(out, "{}: {} in {invalid} of {all} ({terms})", input.name, out.paint(BAD, "errors")),
    }
}

/// For commands whose output is something else: says on standard error why they end with status 1.
pub fn complain(input: &Input, out: &mut Output) -> io::Result<()> {
    if input.analysis.is_valid() {
        return Ok(());
    }
    out.flush()?;
    let mut errors = Output::stderr();
    write(input, &mut errors)?;
    errors.flush()
}

fn verdict(input: &Input, out: &Output) -> String {
    let analysis = &input.analysis;
    let mut verdict = match input.error_count() {
        0 => out.paint(GOOD, "valid"),
        errors => out.paint(BAD, count(errors, "error")),
    };
    let warnings = input.diagnostics().filter(|found| found.severity == Severity::Warning).count();
    if warnings > 0 {
        verdict += &format!(", {}", count(warnings, "warning"));
    }
    if analysis.omitted() > 0 {
        verdict += &format!("; {} not shown", count(analysis.omitted(), "diagnostic"));
    }
    let terms = analysis.verdict();
    // Which other releases read it is worth a word only where nothing is left open.
    let is_whole =
        terms.qualifiers.iter().all(|it| matches!(it.kind, QualifierKind::Fragment | QualifierKind::Skipped));
    let readers = analysis.version_summary().filter(|_| is_whole && analysis.is_valid() && !input.is_release_chosen);
    match readers {
        _ if terms.judged.is_empty() => verdict,
        Some(readers) => format!("{verdict} ({terms}; read by {readers})"),
        None => format!("{verdict} ({terms})"),
    }
}
