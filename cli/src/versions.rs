//! `irlens versions`.

use std::io::{self, Write};

use irlens_core::versions::{self, Obstacle};
use serde::Serialize;

use crate::check::{self, Finding};
use crate::input::Input;
use crate::render;
use crate::terminal::{BAD, GOOD, Output, count, plain};

#[derive(Default, Serialize)]
struct Report {
    file: String,
    valid: bool,
    /// The releases that read every module.
    accepts: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    accepts_repaired: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    producer: Option<String>,
    obstacles: Vec<Blocker>,
    omitted: usize,
}

#[derive(Serialize)]
struct Blocker {
    refused_by: Vec<u8>,
    history: String,
    #[serde(flatten)]
    finding: Finding,
}

pub fn run(input: &mut Input, json: bool, out: &mut Output) -> io::Result<()> {
    if input.analysis.is_valid() && input.analysis.release().is_none() {
        return input.refuse("holds no LLVM module, so no release of LLVM applies");
    }
    if json {
        return out.json(&report(input)?);
    }
    input.each_module(|input| match input.analysis.versions() {
        Some(report) => write(input, report, out),
        None => check::complain(input, out),
    })
}

fn report(input: &mut Input) -> io::Result<Report> {
    let file = input.name.clone();
    let mut all = Report { file, valid: true, ..Report::default() };
    let mut accepts: Option<Vec<u8>> = None;
    input.each_module(|input| -> io::Result<()> {
        all.valid &= input.analysis.is_valid();
        let report = input.analysis.versions();
        let here = report.as_ref().map_or(&[][..], |report| &report.accepts);
        accepts.get_or_insert_with(|| here.to_vec()).retain(|release| here.contains(release));
        let Some(report) = report else { return Ok(()) };
        if let Some(here) = &report.accepts_repaired {
            all.accepts_repaired.get_or_insert_with(|| here.clone()).retain(|release| here.contains(release));
        }
        all.producer = all.producer.take().or(report.producer);
        all.omitted += report.omitted;
        all.obstacles.extend(report.obstacles.into_iter().map(
            |Obstacle { refused_by, history, diagnostic, .. }| Blocker {
                refused_by,
                history,
                finding: Finding::new(diagnostic, input.module_name()),
            },
        ));
        Ok(())
    })?;
    Ok(Report { accepts: accepts.unwrap_or_default(), ..all })
}

/// The strip comes last, where a long list of obstacles leaves the eye.
fn write(input: &Input, report: versions::Report, out: &mut Output) -> io::Result<()> {
    for obstacle in &report.obstacles {
        let stops = format!("stops LLVM {}", ranges(&obstacle.refused_by));
        writeln!(out, "{}\n", render::obstacle(input, &obstacle.diagnostic, &stops, out))?;
    }
    if report.omitted > 0 {
        writeln!(out, "{} more like these not shown\n", report.omitted)?;
    }
    out.heading(&format!("{}: read by {}", input.title(), report.summary))?;
    report.producer.iter().try_for_each(|producer| writeln!(out, "  written by {}", plain(producer)))?;
    for release in report.releases {
        let obstacles = report.obstacles.iter().filter(|obstacle| obstacle.refused_by.contains(&release)).count();
        let verdict = match report.accepts.contains(&release) {
            true => out.paint(GOOD, "yes"),
            false => format!("{}   {}", out.paint(BAD, "no"), count(obstacles, "obstacle")),
        };
        writeln!(out, "  LLVM {release}  {verdict}")?;
    }
    Ok(())
}

/// `14 to 16, 19`.
fn ranges(releases: &[u8]) -> String {
    let range = |run: &[u8]| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    };
    releases.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(", ")
}
