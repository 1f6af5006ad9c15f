//! Problems, as editors show them.

use irlens_service::protocol::{Problem, Report, Severity};
use lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Uri};

use crate::buffer::Buffer;

pub fn of_report(uri: &Uri, buffer: &Buffer, report: &Report) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<_> = report.problems.iter().map(|problem| of_problem(uri, buffer, problem)).collect();
    if report.omitted > 0 {
        diagnostics.push(on_file(DiagnosticSeverity::INFORMATION, format!("{} more are not shown", report.omitted)));
    }
    // One module of a file is read at a time.
    for &other in report.broken_modules.iter().filter(|&&other| other != report.module) {
        let message = format!("module {} has errors too: {}", other + 1, report.modules[other as usize]);
        diagnostics.push(on_file(DiagnosticSeverity::ERROR, message));
    }
    diagnostics
}

pub fn of_problem(uri: &Uri, buffer: &Buffer, problem: &Problem) -> Diagnostic {
    let severity = match problem.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::INFORMATION,
    };
    let mut labels = problem.labels.iter();
    let own = problem.place.as_ref().and_then(|_| labels.next()).map(|(_, label)| label);
    let lines = [&problem.message].into_iter().chain(own).chain(&problem.notes).filter(|line| !line.is_empty());
    let related = labels.map(|(place, message)| DiagnosticRelatedInformation {
        location: Location::new(uri.clone(), buffer.range(&place.range)),
        message: message.clone(),
    });
    Diagnostic {
        range: problem.place.as_ref().map(|place| buffer.range(&place.range)).unwrap_or_default(),
        code: Some(NumberOrString::String(problem.code.clone())),
        related_information: Some(related.collect()),
        ..on_file(severity, lines.map(String::as_str).collect::<Vec<_>>().join("\n"))
    }
}

/// With no diagnostic at all, the file would look valid.
pub fn unchecked(cause: &str) -> Diagnostic {
    on_file(DiagnosticSeverity::ERROR, format!("this file was not checked\n{cause}"))
}

fn on_file(severity: DiagnosticSeverity, message: String) -> Diagnostic {
    Diagnostic { severity: Some(severity), source: Some("irlens".to_owned()), message, ..Diagnostic::default() }
}
