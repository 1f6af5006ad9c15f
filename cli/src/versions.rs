//! `irlens versions`.

use std::io::{self, Write};

use irlens_core::versions;
use irlens_report::versions::{refusal, report};

use crate::check;
use crate::input::{self, Input};
use crate::render;
use crate::terminal::{BAD, GOOD, Output, count, plain};

pub fn run(input: &mut Input, json: bool, out: &mut Output) -> io::Result<()> {
    if let Some(reason) = refusal(input) {
        return input::refuse(input, reason);
    }
    if json {
        return out.json(&report(input));
    }
    input.each_module(|input| match input.analysis.versions() {
        Some(report) => write(input, report, out),
        None => check::complain(input, out),
    })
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
