//! `irlens inspect`.

use std::cell::RefCell;
use std::io::{self, Write};

use clap::{Args, value_parser};
use irlens_core::view::Summary;
use irlens_report::inspect::{Part, Report, Selection, StructLayout, VIEWS};

use crate::input::Input;
use crate::terminal::{DIM, Output, count};
use crate::{check, rows, shader, table};

/// How many rows a table shows unless more are asked for.
const TABLE_ROWS: usize = 40;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// Show only these parts
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    show: Vec<Part>,
    /// Keep the constants, metadata and types whose row has each of these words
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
    if selection.shows(Part::Types) {
        write_structs(selection.structs(input, TABLE_ROWS), out)?;
    }
    for (_, view, title) in VIEWS.into_iter().filter(|&(part, ..)| selection.shows(part)) {
        rows::write(selection.query(view, TABLE_ROWS), title, input, out)?;
    }
    check::write(input, out)
}

fn write_structs((structs, omitted): (Vec<StructLayout>, usize), out: &mut Output) -> io::Result<()> {
    out.heading(&format!("Types ({})", structs.len() + omitted))?;
    if let Some(whose) = structs.first().and_then(|first| first.assumed_layout) {
        writeln!(out, "  The module gives no data layout, so {whose} is assumed.")?;
    }
    for StructLayout { name, size, align, fields, .. } in structs {
        writeln!(out)?;
        out.heading(&match size.zip(align) {
            Some((size, align)) => format!("  {name}: {}, aligned to {align}", count(size as usize, "byte")),
            None => format!("  {name}: no fixed size"),
        })?;
        let rows = fields.into_iter().enumerate().flat_map(|(index, field)| {
            let row =
                |index, offset: u64, size: u64, ty, name| vec![index, offset.to_string(), size.to_string(), ty, name];
            let padding =
                row(String::new(), field.offset + field.size, field.padding, "(padding)".into(), String::new());
            let own = row(index.to_string(), field.offset, field.size, field.r#type, field.name.unwrap_or_default());
            std::iter::once(own).chain((field.padding > 0).then_some(padding))
        });
        let rows: Vec<_> = rows.collect();
        if !rows.is_empty() {
            table::write(out, &["Field", "Offset", "Size", "Type", "Name"].map(String::from), &rows)?;
        }
    }
    if omitted > 0 {
        writeln!(out, "  {}", out.paint(DIM, "… and more: narrow them with --filter, or see all with --limit 0"))?;
    }
    writeln!(out)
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
