//! The formats that give each diagnostic one line.

use std::io::{self, Write};

use irlens_core::{Location, Severity};

use super::{full_message, omission, region, severity_name};
use crate::input::Input;
use crate::terminal::{Output, plain};

pub fn short(input: &Input, out: &mut Output) -> io::Result<()> {
    for found in input.diagnostics() {
        let (place, bit) = match found.location {
            Location { line: Some(line), column: Some(column), .. } => (format!(":{line}:{column}"), String::new()),
            Location { bits: Some(bits), .. } => (String::new(), format!(" (at bit {})", bits.start)),
            _ => Default::default(),
        };
        let severity = severity_name(found.severity);
        writeln!(out, "{}{place}: {severity}[{}]: {}{bit}", input.path(), found.code, plain(&found.message))?;
    }
    omission(input).map_or(Ok(()), |omission| writeln!(out, "{}: note: {omission}", input.title()))
}

/// The workflow commands of GitHub Actions.
pub fn github(input: &Input, path: &[u8], out: &mut Output) -> io::Result<()> {
    let file = escape(&plain(&String::from_utf8_lossy(path))).replace(':', "%3A").replace(',', "%2C");
    for found in input.diagnostics() {
        let command = if found.severity == Severity::Note { "notice" } else { severity_name(found.severity) };
        let place = match region(input, found.location) {
            Some([line, column, end_line, end]) if end_line == line => {
                format!(",line={line},col={column},endColumn={end}")
            }
            // GitHub takes no columns for several lines.
            Some([line, _, end_line, _]) => format!(",line={line},endLine={end_line}"),
            None => String::new(),
        };
        writeln!(out, "::{command} file={file}{place},title={}::{}", found.code, escape(&full_message(input, found)))?;
    }
    omission(input).map_or(Ok(()), |omission| writeln!(out, "::notice file={file}::{omission}"))
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}
