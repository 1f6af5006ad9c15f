//! `irlens check`.

mod excerpts;
mod fix;
mod lines;
mod sarif;

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use clap::{Args, ValueEnum};
use irlens_core::{Diagnostic, Severity};
use irlens_report::check::Report;

pub use self::excerpts::{complain, run, write};
use crate::arguments::Common;
use crate::input::{self, Input};
use crate::terminal::{Look, Output, count, fail};
use crate::{Outcome, batch, explain};

#[derive(Args)]
pub struct Options {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
    /// How to write the diagnostics
    #[arg(long, default_value = "full", conflicts_with = "json")]
    format: Format,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the warnings and notes with this code. Errors always count
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = explain::known_code)]
    allow: Vec<String>,
    /// First make the repairs that are certain, in the files themselves
    #[arg(long)]
    fix: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// With excerpts of the source, and a verdict on each module
    Full,
    /// A line for each, as `file:line:column: error[code]: message`
    Short,
    /// Annotations for GitHub Actions
    Github,
    /// One SARIF 2.1.0 log for all files
    Sarif,
    /// The same as --json
    Json,
}

/// What there is to say of one file.
struct Checked {
    outcome: Outcome,
    warnings: usize,
    /// What --fix did, or why it could not.
    fixing: Result<Option<String>, String>,
    text: Vec<u8>,
    results: Vec<sarif::Finding>,
}

pub fn run_all(options: &Options, out: &mut Output, outcome: &mut Outcome) -> io::Result<()> {
    if options.fix && options.paths.iter().any(|path| path == "-") {
        *outcome = fail("--fix changes files, so it cannot take standard input");
        return Ok(());
    }
    let format = if options.common.json { Format::Json } else { options.format };
    let files = batch::files(&options.paths, batch::ALL_EXTENSIONS, outcome);
    let (mut checked, mut invalid, mut warnings, mut results) = (0, 0, 0, Vec::new());
    let (look, is_alone) = (out.look(), files.len() == 1);
    let work = |path: &Path| check(path, options, format, look, is_alone);
    let written = batch::run(&files, out, work, |file, out| {
        let file = match file {
            Ok(file) => file,
            Err(error) => return out.flush_before(|| *outcome = fail(error)),
        };
        *outcome = file.outcome.max(*outcome);
        (checked, warnings) = (checked + 1, warnings + file.warnings);
        invalid += usize::from(file.outcome == Outcome::Invalid);
        results.extend(file.results);
        match file.fixing {
            Ok(None) => {}
            Ok(Some(done)) => out.flush_before(|| _ = writeln!(io::stderr(), "{done}"))?,
            Err(error) => out.flush_before(|| *outcome = fail(error))?,
        }
        out.write_all(&file.text)
    });
    let written = written.and_then(|()| match format {
        Format::Sarif => out.json(&sarif::log(results, *outcome != Outcome::Failed)),
        Format::Full if options.paths.iter().any(|path| batch::is_folder(path)) => {
            writeln!(out, "{} checked: {invalid} with errors, {}", count(checked, "file"), count(warnings, "warning"))
        }
        _ => Ok(()),
    });
    if options.deny_warnings && warnings > 0 {
        *outcome = Outcome::Invalid.max(*outcome);
        return written.and(out.flush_before(|| _ = fail(format_args!("{} denied", count(warnings, "warning")))));
    }
    written
}

fn check(path: &Path, options: &Options, format: Format, look: Look, is_alone: bool) -> Result<Checked, String> {
    let open = |bytes| input::try_open(path, bytes, &options.common).map(|input| input.allowing(&options.allow));
    let bytes = input::try_read(path)?;
    let (mut input, fixing) = if options.fix { fix::run(path, bytes, open)? } else { (open(bytes)?, Ok(None)) };
    let (mut out, mut results) = (Output::memory(look), Vec::new());
    let written = match format {
        Format::Full => run(&mut input, &mut out),
        Format::Json => out.json(&Report::of(&mut input)),
        Format::Short => input.each_module(|input| lines::short(input, &mut out)),
        Format::Github => input.each_module(|input| lines::github(input, &portable(path), &mut out)),
        Format::Sarif => {
            input.all_modules(|input| results.extend(sarif::findings(input, &portable(path))));
            Ok(())
        }
    };
    written.map_err(|error| error.to_string())?;
    let checked =
        Checked { outcome: input.outcome, warnings: input.warnings(), fixing, text: out.into_bytes(), results };
    if is_alone {
        // Exiting frees it at once; dropping it takes a twentieth of the whole run.
        std::mem::forget(input);
    }
    Ok(checked)
}

/// A path as code hosts know it: with forward slashes, and without `./`.
fn portable(path: &Path) -> Vec<u8> {
    let path: PathBuf = path.components().filter(|&part| part != Component::CurDir).collect();
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    bytes.map(|&byte| if std::path::is_separator(byte.into()) { b'/' } else { byte }).collect()
}

/// Lines and columns in the file itself: where a diagnostic or label starts, and just after its end.
fn region(input: &Input, location: irlens_core::Location) -> Option<[u32; 4]> {
    let (span, line, column) = (location.span?, location.line?, location.column?);
    let marked = input.is_text().then(|| &input.analysis.text()[span.range()])?;
    let (end_line, end_column) = match marked.rsplit_once('\n') {
        Some((before, last)) => (line + 1 + before.matches('\n').count() as u32, 1 + last.chars().count() as u32),
        None => (line, column + marked.chars().count() as u32),
    };
    Some([line, column, end_line, end_column])
}

/// All that a diagnostic says, for where there is no excerpt. The lines of a binary file are those of its listing.
fn full_message(input: &Input, found: &Diagnostic) -> String {
    let module = input.module_name().map(|name| format!("in {name}"));
    let listed =
        found.location.line.filter(|_| !input.is_text()).map(|line| format!("at line {line} of `irlens print`"));
    let notes = found.notes.iter().map(|note| format!("note: {note}"));
    let help = found.fix.iter().map(|fix| format!("help: {}", fix.title));
    let lines = [found.message.clone()].into_iter().chain(module).chain(listed).chain(notes).chain(help);
    Vec::from_iter(lines.map(|line| crate::terminal::plain(&line).into_owned())).join("\n")
}

fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}

/// What a list of diagnostics lacks, if it was cut short.
fn omission(input: &Input) -> Option<String> {
    let omitted = input.analysis.omitted();
    (omitted > 0).then(|| format!("{} not shown", count(omitted, "more diagnostic")))
}
