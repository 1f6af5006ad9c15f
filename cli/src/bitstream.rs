//! `irlens bitstream`.

use std::cell::RefCell;
use std::io::{self, Write};
use std::ops::ControlFlow;

use clap::{Args, value_parser};
use irlens_core::view::{Row, View};
use irlens_report::rows::{Query, Records};
use serde::Serialize;

use crate::input::{self, Input};
use crate::terminal::{DIM, Output, plain};
use crate::{check, table};

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// Keep the blocks and records whose row has each of these words
    #[arg(long, value_name = "WORDS", default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    filter: String,
    /// Open blocks down to this level [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    depth: Option<u8>,
}

#[derive(Serialize)]
struct Report<'a, 'i> {
    #[serde(flatten)]
    verdict: irlens_report::check::Report,
    blocks: Vec<BlockSize>,
    entries: Records<'a, 'i>,
}

#[derive(Serialize)]
struct BlockSize {
    name: String,
    bits: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    module: Option<String>,
}

pub fn run(input: &mut Input, options: &Options, json: bool, out: &mut Output) -> io::Result<()> {
    if input.analysis.is_valid() && input.analysis.bits_by_block().is_empty() {
        return input::refuse(input, "holds no bitcode, so it has no bitstream");
    }
    let depth = options.depth.map_or(usize::MAX, usize::from);
    let query = Query { view: View::Bitstream, filter: &options.filter, depth, limit: usize::MAX, details: false };
    if !json {
        return input.each_module(|input| write(input, query, out));
    }
    let mut blocks = Vec::new();
    let verdict = irlens_report::check::Report::visiting(input, |input| {
        let size = |(name, bits)| BlockSize { name, bits, module: input.module_name().map(str::to_owned) };
        blocks.extend(input.analysis.bits_by_block().into_iter().map(size));
    });
    out.json(&Report { verdict, blocks, entries: Records { input: &RefCell::new(input), query } })
}

/// Millions of rows are written as they come, so they are not lined up in columns.
fn write(input: &Input, query: Query<'_>, out: &mut Output) -> io::Result<()> {
    let sizes = input.analysis.bits_by_block();
    if !sizes.is_empty() {
        out.heading(&format!("{:>10}  {}", "Bit", input.title()))?;
        let visit = |row| write_row(&row, out).map_or_else(ControlFlow::Break, ControlFlow::Continue);
        input.analysis.walk(query.view, query.filter, query.depth, visit).break_value().map_or(Ok(()), Err)?;
        writeln!(out)?;
        write_sizes(sizes, out)?;
    }
    check::complain(input, out)
}

fn write_row(row: &Row, out: &mut Output) -> io::Result<()> {
    let cell = |column: usize| plain(row.cells.get(column).map_or("", String::as_str));
    let bit = row.origin.bits.map_or_else(String::new, |bits| bits.start.to_string());
    write!(out, "{bit:>10}  {}{}", "  ".repeat(row.path.len() - 1), cell(0))?;
    if !cell(1).is_empty() {
        write!(out, " {}", cell(1))?;
    }
    if !cell(3).is_empty() {
        write!(out, " {}", out.paint(DIM, format_args!("({})", cell(3))))?;
    }
    if !cell(2).is_empty() {
        write!(out, "  ; {}", cell(2))?;
    }
    writeln!(out)
}

fn write_sizes(sizes: Vec<(String, u64)>, out: &mut Output) -> io::Result<()> {
    let total = sizes.iter().map(|(_, bits)| bits).sum::<u64>().max(1) as f64;
    let row = |(name, bits): (String, u64)| {
        vec![name, format!("{:>9}", bits.div_ceil(8)), format!("{:5.1}%", 100.0 * bits as f64 / total)]
    };
    out.heading("Where the bytes go")?;
    let headings = ["Block", "    Bytes", " Share"].map(str::to_owned);
    table::write(out, &headings, &sizes.into_iter().map(row).collect::<Vec<_>>())
}
