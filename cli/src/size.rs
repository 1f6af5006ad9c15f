//! `irlens size`.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use irlens_core::compare::{Size, Sizes, file_sizes, module_sizes};
use serde::Serialize;

use crate::arguments::Common;
use crate::input;
use crate::terminal::{Output, count, fail};
use crate::{Outcome, check, table};

#[derive(Args)]
pub struct Options {
    /// The input, or `-` for standard input
    file: PathBuf,
    /// A newer build of it, to show the growth
    newer: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    /// What the largest rows are the largest in
    #[arg(long, value_name = "KEY", default_value = "instructions")]
    sort: Order,
    /// Only the functions whose name has this in it
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// How many rows each table has at most; JSON has all
    #[arg(long, value_name = "N", default_value = "40")]
    top: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    Instructions,
    Copies,
    Name,
}

#[derive(Serialize)]
struct Report<'a> {
    valid: bool,
    #[serde(flatten)]
    sizes: &'a Sizes,
}

pub fn run(options: &Options, out: &mut Output, outcome: &mut Outcome) -> io::Result<()> {
    let mut measured = Vec::new();
    for path in std::iter::once(&options.file).chain(&options.newer) {
        match measure(path, &options.common, out, outcome)? {
            Some(sizes) => measured.push(sizes),
            None => return Ok(()),
        }
    }
    let mut sizes = if let [older, newer] = &measured[..] { newer.since(older) } else { measured.remove(0) };
    sizes.functions.retain(|size| options.function.as_ref().is_none_or(|part| size.name.contains(part)));
    for rows in [&mut sizes.groups, &mut sizes.functions] {
        match options.sort {
            Order::Instructions => {}
            Order::Copies => rows.sort_by_key(|it| Reverse(it.growth.map_or(it.copies, |it| it.copies.unsigned_abs()))),
            Order::Name => rows.sort_by(|a, b| a.name.cmp(&b.name)),
        }
    }
    if options.common.json {
        return out.json(&Report { valid: *outcome == Outcome::Valid, sizes: &sizes });
    }
    if options.function.is_none() && sizes.groups.iter().any(|group| !group.name.is_empty()) {
        write(&sizes.groups, "Crate or namespace", &sizes.total, options.top, out)?;
    }
    write(&sizes.functions, "Function", &sizes.total, options.top, out)?;
    let Size { instructions, copies, growth, .. } = sizes.total;
    let [more, more_copies] =
        growth.map(|it| [it.instructions, it.copies].map(|by| format!(" ({by:+})"))).unwrap_or_default();
    writeln!(
        out,
        "{}{more} in {}{more_copies}",
        count(instructions as usize, "instruction"),
        count(copies as usize, "function")
    )
}

/// `None` once it has said why there are none.
fn measure(path: &Path, common: &Common, out: &mut Output, outcome: &mut Outcome) -> io::Result<Option<Sizes>> {
    let mut input = match input::read(path).and_then(|bytes| input::open(path, bytes, common)) {
        Ok(input) => input,
        Err(failure) => {
            *outcome = failure;
            return Ok(None);
        }
    };
    if input.module_count() > 1 && input.analysis.bytes().is_empty() {
        *outcome = fail(format_args!("{} has {} modules: choose one with --module", input.name, input.module_count()));
        return Ok(None);
    }
    let sizes = if common.module.is_some() { module_sizes(&input.analysis) } else { file_sizes(&mut input.analysis) };
    input.each_module(|input| check::complain(input, out))?;
    if sizes.is_none() && input.outcome == Outcome::Valid {
        input::refuse(&mut input, "has no LLVM IR to measure")?;
    }
    *outcome = input.outcome.max(*outcome);
    Ok(sizes)
}

fn write(sizes: &[Size], heading: &str, total: &Size, top: usize, out: &mut Output) -> io::Result<()> {
    let sizes: Vec<_> = sizes.iter().filter(|size| size.growth.is_none_or(|it| it != Default::default())).collect();
    if sizes.is_empty() {
        return Ok(());
    }
    let headings = ["Instructions", "Growth", "Share", "Copies", "Growth", heading];
    let row = |size: &&Size| {
        let share = 100.0 * size.instructions as f64 / total.instructions.max(1) as f64;
        let [more, more_copies] =
            size.growth.map(|it| [it.instructions, it.copies].map(|by| format!("{by:>+6}"))).unwrap_or_default();
        let name = if size.name.is_empty() { "(none)" } else { &size.name };
        let (instructions, copies) = (format!("{:>12}", size.instructions), format!("{:>6}", size.copies));
        vec![instructions, more, format!("{share:>4.1}%"), copies, more_copies, name.to_owned()]
    };
    table::write(out, &headings.map(str::to_owned), &sizes.iter().take(top).map(row).collect::<Vec<_>>())?;
    if sizes.len() > top {
        writeln!(out, "  … and {} more; see --top", sizes.len() - top)?;
    }
    writeln!(out)
}
