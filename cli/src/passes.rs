//! `irlens passes`.

use std::io::{self, Write};

use clap::Args;
use irlens_core::compare::{Extent, Guilt, History, Pass, Passes, Status, Step, Timeline};
use serde::Serialize;

use crate::diff::{counts, write_counterexample, write_rows};
use crate::input::{self, Input};
use crate::terminal::{BAD, BOLD, DIM, Output, count, plain};
use crate::{Outcome, check};

#[derive(Args)]
pub struct Options {
    /// Only the functions whose name, mangled or not, has this in it
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Only the passes whose name has this in it
    #[arg(long, value_name = "NAME")]
    pass: Option<String>,
    /// Show the lines that each pass changed
    #[arg(long)]
    diff: bool,
    /// Also run the dumps, and find the first pass after which the program or a function behaves differently
    #[arg(long)]
    run: bool,
    /// Name the pass that brought in this line of the log
    #[arg(long, value_name = "N", conflicts_with_all = ["function", "pass", "diff", "run"])]
    line: Option<usize>,
}

#[derive(Serialize)]
struct Report<'a> {
    valid: bool,
    #[serde(flatten)]
    timeline: &'a Timeline,
    #[serde(flatten)]
    guilt: Option<&'a Guilt>,
}

pub fn run(input: &mut Input, options: &Options, json: bool, out: &mut Output) -> io::Result<()> {
    let Some(passes) = Passes::of(&input.analysis) else {
        return input::refuse(input, "is no pass log: have `opt` write one with -print-after-all or -print-changed");
    };
    let timeline = passes.timeline();
    let valid = input.analysis.is_file_valid();
    let guilt = options.run.then(|| passes.guilt(&timeline));
    let written = match options.line {
        Some(line) => match offset_of(input.analysis.text(), line).and_then(|at| passes.origin(&timeline, at)) {
            None => return input::refuse(input, &format!("has no instruction on line {line}")),
            Some(origin) => {
                let history = &timeline.functions[origin.function as usize];
                let [added, changed] =
                    [origin.added_by, origin.changed_by].map(|step| Some(&history.steps[step? as usize]));
                write_origin(&timeline, history, [added, changed], json, out)
            }
        },
        None if json => out.json(&Report { valid, timeline: &timeline, guilt: guilt.as_ref() }),
        None => write(passes, &timeline, options, out)
            .and_then(|()| guilt.iter().try_for_each(|it| write_guilt(it, &timeline, out))),
    };
    if let Some(broken) = input.analysis.first_broken_member().filter(|_| !json) {
        input.analysis.select(broken);
    }
    let is_at_fault =
        guilt.is_some_and(|guilt| guilt.first_different.is_some() || guilt.undefined_from_start.is_some());
    input.outcome = if valid && !is_at_fault { Outcome::Valid } else { Outcome::Invalid };
    written?;
    if json { Ok(()) } else { check::complain(input, out) }
}

fn offset_of(text: &str, line: usize) -> Option<u32> {
    let starts = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
    std::iter::once(0).chain(starts).nth(line.checked_sub(1)?)
}

fn write(passes: Passes<'_>, timeline: &Timeline, options: &Options, out: &mut Output) -> io::Result<()> {
    let has = |part: &Option<String>, name: &str| {
        part.as_ref().is_none_or(|it| name.to_lowercase().contains(&it.to_lowercase()))
    };
    let width = timeline.passes.len().to_string().len() + 1;
    for history in &timeline.functions {
        let name = history.demangled.as_ref().unwrap_or(&history.name);
        let steps = history.steps.iter().map(|step| (step, &timeline.passes[step.pass as usize]));
        let steps: Vec<_> = steps.filter(|(_, pass)| has(&options.pass, &pass.name)).collect();
        if steps.is_empty() || !has(&options.function, name) && !has(&options.function, &history.name) {
            continue;
        }
        let sizes = || [history.instructions].into_iter().chain(history.steps.iter().map(|step| step.instructions));
        let (largest, last) = (sizes().max().unwrap_or(0), sizes().next_back().unwrap_or(0));
        writeln!(
            out,
            "{}: {} → {}",
            out.paint(BOLD, plain(name)),
            history.instructions,
            count(last as usize, "instruction")
        )?;
        let name_width = steps.iter().map(|(_, pass)| pass.name.len().min(40)).max().unwrap_or(0);
        for (step, pass) in steps {
            let number = out.paint(DIM, format_args!("{:>width$}", format!("#{}", step.pass + 1)));
            let padding = 12usize.saturating_sub(format!("+{} -{}", step.lines_added, step.lines_removed).len());
            let lines = format!("{}{:padding$}", counts(step.lines_added, step.lines_removed, out), "");
            let bar = "▇".repeat((12 * u64::from(step.instructions)).div_ceil(largest.max(1).into()) as usize);
            let broken = if pass.is_broken { out.paint(BAD, "broken ") } else { String::new() };
            let (name, size) = (plain(&pass.name), step.instructions);
            let line = format!("  {number} {name:name_width$}  {lines}{size:>6} {bar:12} {broken}{}", remark(step));
            writeln!(out, "{}", line.trim_end())?;
            if options.diff && step.lines_added + step.lines_removed > 0 {
                write_rows(&passes.rows(step), 3, out)?;
                writeln!(out)?;
            }
        }
        writeln!(out)?;
    }
    let changed = timeline.passes.iter().filter(|pass| pass.changed).count();
    write!(out, "{changed} of {} changed something", count(timeline.passes.len(), "dump"))?;
    match timeline.passes.iter().filter(|pass| pass.is_broken).count() {
        0 => {}
        broken => write!(out, "; {}", out.paint(BAD, format_args!("{broken} with errors")))?,
    }
    writeln!(out, "{}", if timeline.is_cut { "; the log is cut off in its last dump" } else { "" })?;
    if timeline.functions.iter().flat_map(|history| &history.steps).any(|step| step.extent == Extent::Loop) {
        writeln!(
            out,
            "Loop passes print only their loop. For exact results, add -print-module-scope to the compiler."
        )?;
    }
    Ok(())
}

fn write_guilt(guilt: &Guilt, timeline: &Timeline, out: &mut Output) -> io::Result<()> {
    writeln!(out)?;
    if let Some(fault) = &guilt.undefined_from_start {
        return writeln!(
            out,
            "The first dump already has undefined behaviour, so no pass is to blame: {}",
            plain(fault)
        );
    }
    let Some((index, counterexample)) = guilt.first_different.zip(guilt.counterexample.as_ref()) else {
        match &guilt.program_obstacle {
            Some(obstacle) => writeln!(out, "The program as a whole was not compared: {}.", plain(obstacle))?,
            None => writeln!(out, "The program does the same in the dumps that were run.")?,
        }
        let changes = count(guilt.compared as usize, "change");
        return writeln!(
            out,
            "No difference in {changes} of a function; {} more could not be compared.",
            guilt.not_compared
        );
    };
    let pass = &timeline.passes[index as usize];
    let name = format!("#{} {} on {}", index + 1, plain(&pass.name), plain(&pass.on));
    writeln!(out, "The first difference is after {}:", out.paint(BAD, name))?;
    write_counterexample(counterexample, out)?;
    if guilt.is_shared {
        writeln!(
            out,
            "It may be the work of a loop pass just before. To tell, add -print-module-scope to the compiler."
        )?;
    }
    if guilt.had_choice {
        writeln!(out, "The program depends on something that the IR leaves open, so both results may be allowed.")?;
    }
    if let Some(doubt) = &guilt.doubt {
        writeln!(out, "The program {doubt}, so the pass may be innocent.")?;
    }
    Ok(())
}

fn remark(step: &Step) -> &'static str {
    match (step.status, step.extent) {
        (Status::Added, Extent::Shared) => "made it, or an earlier pass did",
        (Status::Removed, Extent::Shared) => "deleted it, or an earlier pass did",
        (Status::Added, _) => "made it",
        (Status::Removed, _) => "deleted it",
        (_, Extent::Shared) => "with the loop passes before it",
        (_, Extent::Hidden) => "deleted a loop",
        _ if step.lines_added + step.lines_removed == 0 => "only names, order or metadata",
        (_, Extent::Loop) => "in a loop",
        _ => "",
    }
}

#[derive(Serialize)]
struct Origin<'a> {
    function: &'a str,
    added_by: Option<Numbered<'a>>,
    changed_by: Option<Numbered<'a>>,
}

#[derive(Serialize)]
struct Numbered<'a> {
    index: u32,
    extent: Extent,
    #[serde(flatten)]
    pass: &'a Pass,
}

fn write_origin(
    timeline: &Timeline,
    history: &History,
    steps: [Option<&Step>; 2],
    json: bool,
    out: &mut Output,
) -> io::Result<()> {
    let numbered =
        |step: &Step| Numbered { index: step.pass, extent: step.extent, pass: &timeline.passes[step.pass as usize] };
    let [added_by, changed_by] = steps.map(|step| step.map(numbered));
    if json {
        return out.json(&Origin { function: &history.name, added_by, changed_by });
    }
    let name = |Numbered { index, extent, pass }| {
        let doubt =
            if extent == Extent::Shared { ", or by a pass before it that the log shows only in part" } else { "" };
        format!("#{} {} on {}{doubt}", index + 1, plain(&pass.name), plain(&pass.on))
    };
    match added_by {
        Some(pass) => writeln!(out, "brought in by {}", name(pass))?,
        None => writeln!(out, "there since the first dump of {}", plain(&history.name))?,
    }
    changed_by.map_or(Ok(()), |pass| writeln!(out, "last changed by {}", name(pass)))
}
