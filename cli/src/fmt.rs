//! `irlens fmt`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use irlens_core::format::{self, Unformattable};
use serde::Serialize;

use crate::arguments::Common;
use crate::rewrite::{self, Encoding};
use crate::terminal::{Look, Output, fail};
use crate::{Outcome, batch, check, input};

#[derive(Args)]
pub struct Options {
    /// Files and folders to change in place, or `-` to go from standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing; name the files that are not laid out, and exit with 1 if there is one
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
struct Report {
    file: String,
    /// Whether the layout was not right already.
    changed: bool,
    /// Why the file was left as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<String>,
    /// For standard input.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip)]
    outcome: Outcome,
    #[serde(skip)]
    diagnostics: Vec<u8>,
    /// What becomes of standard input. It is passed on whole if it is refused, so that a filter loses nothing.
    #[serde(skip)]
    piped: Vec<u8>,
}

pub fn run(options: &Options, out: &mut Output, outcome: &mut Outcome) -> io::Result<()> {
    if options.common.module.is_some() {
        *outcome = fail("fmt lays out whole files, so it takes no --module");
        return Ok(());
    }
    let files = batch::files(&options.paths, batch::TEXT_EXTENSIONS, outcome);
    let look = Output::stderr().look();
    let finish = |report: Result<Report, String>, out: &mut Output| {
        *outcome = report.as_ref().map_or_else(fail, |report| report.outcome).max(*outcome);
        report.map_or(Ok(()), |report| write(&report, options, out))
    };
    batch::run(&files, out, |path| lay_out(path, options, look), finish)
}

fn lay_out(path: &Path, options: &Options, look: Look) -> Result<Report, String> {
    let old = input::try_read(path)?;
    let mut input = input::try_open(path, old.clone(), &options.common)?;
    let laid_out = format::text(&input.analysis);
    let mut diagnostics = Output::memory(look);
    if laid_out == Err(Unformattable::Unreadable) {
        check::run(&mut input, &mut diagnostics).map_err(|error| error.to_string())?;
    }
    let new = laid_out
        .as_ref()
        .map_err(ToString::to_string)
        .and_then(|text| Ok(Encoding::of(&old, input.analysis.text())?.encode(text)));
    let changed = new.as_ref().is_ok_and(|new| *new != old);
    let is_piped = path == "-" && !options.check;
    if let (Ok(new), true) = (&new, changed && !is_piped && !options.check) {
        rewrite::replace(path, new)?;
    }
    let outcome = match &new {
        Ok(_) if changed && options.check => Outcome::Invalid,
        Ok(_) => Outcome::Valid,
        Err(_) if input.outcome == Outcome::Invalid => Outcome::Invalid,
        Err(_) => Outcome::Failed,
    };
    Ok(Report {
        file: input.name,
        changed,
        refused: new.as_ref().err().cloned(),
        text: laid_out.ok().filter(|_| is_piped && new.is_ok()),
        outcome,
        diagnostics: diagnostics.into_bytes(),
        piped: if is_piped { new.unwrap_or(old) } else { Vec::new() },
    })
}

fn write(report: &Report, options: &Options, out: &mut Output) -> io::Result<()> {
    if options.common.json {
        return out.json(report);
    }
    out.write_file(&report.piped)?;
    if let Some(reason) = &report.refused {
        out.flush()?;
        let mut errors = Output::stderr();
        errors.write_all(&report.diagnostics)?;
        errors.flush()?;
        fail(format_args!("{} is left as it is, since {reason}", report.file));
    } else if report.changed && report.text.is_none() {
        writeln!(out, "{}: {}", report.file, if options.check { "not laid out" } else { "laid out" })?;
    }
    Ok(())
}
