//! `irlens inspect`.

use std::cell::RefCell;
use std::io::{self, Write};

use clap::{Args, value_parser};
use irlens_core::view::Summary;
use irlens_report::inspect::{Part, Report, Selection, VIEWS};

use crate::input::Input;
use crate::terminal::{Output, count};
use crate::{check, rows, shader, table};

/// How many rows a table shows unless more are asked for.
const TABLE_ROWS: usize = 40;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// Show only these parts
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    show: Vec<Part>,
    /// Keep the constants and metadata whose row has each of these words
    #[arg(long, value_name = "WORDS", default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    filter: String,
    /// Show at most this many rows of each table; 0 is all [default: 40, or all in JSON]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Open aggregates, expressions and nodes down to this level
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    depth: u8,
    /// Decode each row in full: bit fields, memory layout, fields and users
    #[arg(long)]
    details: bool,
}

pub fn run(input: &mut Input, options: Options, json: bool, out: &mut Output) -> io::Result<()> {
    let Options { show, filter, limit, depth, details } = options;
    let selection = Selection { show, filter, limit, depth, details };
    if json {
        return out.json(&Report::of(&RefCell::new(input), &selection));
    }
    input.each_module(|input| write(input, &selection, out))
}

fn write(input: &Input, selection: &Selection, out: &mut Output) -> io::Result<()> {
    if let Some(summary) = input.analysis.summary().filter(|_| selection.shows(Part::Summary)) {
        out.heading(&input.title())?;
        table::write(out, &[], &summary_rows(summary))?;
        writeln!(out)?;
    }
    if selection.shows(Part::Shader) {
        shader::write(&input.analysis, out)?;
    }
    for (_, view, title) in VIEWS.into_iter().filter(|&(part, ..)| selection.shows(part)) {
        rows::write(selection.query(view, TABLE_ROWS), title, input, out)?;
    }
    check::write(input, out)
}

fn summary_rows(summary: Summary) -> Vec<Vec<String>> {
    let functions = format!("{} defined, {} declared", summary.defined_functions.len(), summary.declarations);
    let globals = format!("{}, {} aliases or ifuncs", count(summary.variables, "variable"), summary.aliases);
    let rows = [
        ("Producer", summary.producer),
        ("Source", summary.source_filename),
        ("Target", summary.triple),
        ("Data layout", summary.data_layout),
        ("Functions", Some(functions)),
        ("Instructions", Some(summary.instructions.to_string())),
        ("Globals", Some(if summary.aliases == 0 { count(summary.variables, "variable") } else { globals })),
    ];
    rows.into_iter().filter_map(|(label, value)| Some(vec![label.to_owned(), value?])).collect()
}
