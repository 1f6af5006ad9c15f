//! The verdict on a file, which most other reports include.

use std::fmt;

use irlens_core::{Analysis, Diagnostic, Fix, Format, Location, Qualifier, Severity, Span};
use serde::Serialize;

use crate::Input;

/// The terms of the verdicts on all modules of a file.
#[derive(Default, Serialize)]
pub struct Terms {
    judged: Vec<String>,
    qualifiers: Vec<Qualifier>,
    /// The releases that accept each module that has errors.
    #[serde(skip_serializing_if = "Option::is_none")]
    accepted_by: Option<Vec<u8>>,
}

impl Terms {
    pub fn add(&mut self, analysis: &Analysis) {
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
    pub fn of(input: &mut Input) -> Self {
        Self::visiting(input, |_| ())
    }

    /// Also lets `visit` see each module, since each is read only once.
    pub fn visiting(input: &mut Input, mut visit: impl FnMut(&Input)) -> Self {
        let mut report = Self::new(input);
        input.all_modules(|input| {
            report.add(input);
            visit(input);
        });
        report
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
