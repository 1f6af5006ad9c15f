//! `irlens check`, and the verdict that other commands share with it.

use std::collections::HashSet;
use std::fmt;
use std::io::{self, Write};

use irlens_core::{Analysis, Diagnostic, Fix, Format, Location, Qualifier, QualifierKind, Severity, Span};
use serde::Serialize;

use crate::input::Input;
use crate::render;
use crate::terminal::{BAD, GOOD, Output, count};

/// A file with more modules than this gets one verdict for all that have nothing to report.
const MAX_LISTED_MODULES: usize = 8;

pub fn run(input: &mut Input, json: bool, out: &mut Output) -> io::Result<()> {
    if json {
        out.json(&Report::of(input, |_| Ok(()))?)
    } else if input.module_count() > MAX_LISTED_MODULES || is_broken_log(input) {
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

/// The terms of the verdicts on all modules of a file.
#[derive(Default, Serialize)]
struct Terms {
    judged: Vec<String>,
    qualifiers: Vec<Qualifier>,
    /// The releases that accept each module that has errors.
    #[serde(skip_serializing_if = "Option::is_none")]
    accepted_by: Option<Vec<u8>>,
}

impl Terms {
    fn add(&mut self, analysis: &Analysis) {
        let verdict = analysis.verdict();
        if !verdict.judged.is_empty() && !self.judged.contains(&verdict.judged) {
            self.judged.push(verdict.judged);
        }
        let news: Vec<_> = verdict.qualifiers.into_iter().filter(|it| !self.qualifiers.contains(it)).collect();
        self.qualifiers.extend(news);
        if !analysis.is_valid() {
            let releases = self.accepted_by.get_or_insert_with(|| verdict.accepted_by.clone());
            releases.retain(|release| verdict.accepted_by.contains(release));
        }
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.judged.join(" or "))?;
        self.qualifiers.iter().try_for_each(|qualifier| write!(f, "; {}", qualifier.text))
    }
}

/// The verdict on a file, as JSON.
#[derive(Serialize)]
pub struct Report {
    file: String,
    format: Format,
    valid: bool,
    errors: usize,
    omitted: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    llvm: Option<u8>,
    #[serde(flatten)]
    terms: Terms,
    diagnostics: Vec<Finding>,
}

#[derive(Serialize)]
pub struct Finding {
    severity: Severity,
    code: String,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    module: Option<String>,
    #[serde(flatten)]
    place: Place,
    label: String,
    labels: Vec<Label>,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Fix>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dxc_rule: Option<String>,
}

#[derive(Serialize)]
struct Label {
    #[serde(flatten)]
    place: Place,
    message: String,
}

#[derive(Serialize)]
struct Place {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    span: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bit: Option<u32>,
}

impl From<Location> for Place {
    fn from(Location { line, column, span, bits, .. }: Location) -> Self {
        Self { line, column, span, bit: bits.map(|bits| bits.start) }
    }
}

impl Report {
    /// Also lets `visit` see each module, since each is read only once.
    pub fn of(input: &mut Input, mut visit: impl FnMut(&Input) -> io::Result<()>) -> io::Result<Self> {
        let mut report = Self::new(input);
        input.each_module(|input| {
            report.add(input);
            visit(input)
        })?;
        Ok(report)
    }

    /// A report on no module yet.
    fn new(input: &Input) -> Self {
        let (file, format, llvm) = (input.name.clone(), input.analysis.format(), input.analysis.release());
        Self {
            file,
            format,
            valid: true,
            errors: 0,
            omitted: 0,
            llvm,
            terms: Terms::default(),
            diagnostics: Vec::new(),
        }
    }

    /// Adds what a run found. It does not make the file invalid.
    pub fn extend(&mut self, found: Option<Diagnostic>) {
        self.diagnostics.extend(found.map(|found| Finding::new(found, None)));
    }

    /// Adds the selected module.
    fn add(&mut self, input: &Input) {
        let analysis = &input.analysis;
        self.valid &= analysis.is_valid();
        self.terms.add(analysis);
        self.errors += input.error_count();
        self.omitted += analysis.omitted();
        let findings = input.diagnostics().map(|found| Finding::new(found.clone(), input.module_name()));
        self.diagnostics.extend(findings);
    }
}

impl Finding {
    pub fn new(diagnostic: Diagnostic, module: Option<&str>) -> Self {
        let Diagnostic { severity, code, message, location, label, labels, notes, fix, dxc_rule, .. } = diagnostic;
        let labels = labels.into_iter().map(|it| Label { place: it.location.into(), message: it.message }).collect();
        let (module, place) = (module.map(str::to_owned), location.into());
        Self { severity, code, message, module, place, label, labels, notes, fix, dxc_rule }
    }
}
