//! `irlens inspect`.

use std::cell::RefCell;
use std::io::{self, Write};

use clap::{Args, ValueEnum, value_parser};
use irlens_core::view::{Summary, View};
use serde::Serialize;
use serde_json::Value;

use crate::input::Input;
use crate::rows::{Query, Records};
use crate::terminal::{Output, count};
use crate::{check, shader, table};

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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    Summary,
    Shader,
    Constants,
    Metadata,
}

const VIEWS: [(Part, View, &str); 2] =
    [(Part::Constants, View::Constants, "Constants"), (Part::Metadata, View::Metadata, "Metadata")];

impl Options {
    fn shows(&self, part: Part) -> bool {
        self.show.is_empty() || self.show.contains(&part)
    }

    fn query(&self, view: View, default_limit: usize) -> Query<'_> {
        let limit = self.limit.map_or(default_limit, |limit| if limit == 0 { usize::MAX } else { limit });
        Query { view, filter: &self.filter, depth: self.depth.into(), limit, details: self.details }
    }
}

pub fn run(input: &mut Input, options: &Options, json: bool, out: &mut Output) -> io::Result<()> {
    if !json {
        return input.each_module(|input| write(input, options, out));
    }
    let mut contents = Contents::default();
    let verdict = check::Report::of(input, |input| contents.add(input, options))?;
    let input = &RefCell::new(input);
    let records = |index: usize| {
        contents.has_rows[index].then(|| Records { input, query: options.query(VIEWS[index].1, usize::MAX) })
    };
    out.json(&Report { verdict, constants: records(0), metadata: records(1), contents })
}

fn write(input: &Input, options: &Options, out: &mut Output) -> io::Result<()> {
    if let Some(summary) = input.analysis.summary().filter(|_| options.shows(Part::Summary)) {
        out.heading(&input.title())?;
        table::write(out, &[], &summary_rows(summary))?;
        writeln!(out)?;
    }
    if options.shows(Part::Shader) {
        shader::write(&input.analysis, out)?;
    }
    for (_, view, title) in VIEWS.into_iter().filter(|&(part, ..)| options.shows(part)) {
        options.query(view, TABLE_ROWS).write(title, input, out)?;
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

#[derive(Serialize)]
struct Report<'a, 'i> {
    #[serde(flatten)]
    verdict: check::Report,
    #[serde(flatten)]
    contents: Contents,
    #[serde(skip_serializing_if = "Option::is_none")]
    constants: Option<Records<'a, 'i>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metadata: Option<Records<'a, 'i>>,
}

#[derive(Default, Serialize)]
struct Contents {
    /// Of several modules, the first one's strings and the sum of the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    module: Option<Summary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    modules: Vec<Member>,
    #[serde(flatten)]
    shader: serde_json::Map<String, Value>,
    /// For each of [`VIEWS`], whether it is asked for and applies to some module.
    #[serde(skip)]
    has_rows: [bool; 2],
}

#[derive(Serialize)]
struct Member {
    name: String,
    #[serde(flatten)]
    summary: Summary,
}

impl Contents {
    fn add(&mut self, input: &Input, options: &Options) -> io::Result<()> {
        if let Some(summary) = input.analysis.summary().filter(|_| options.shows(Part::Summary)) {
            let member = input.module_name().map(|name| Member { name: name.to_owned(), summary: summary.clone() });
            self.modules.extend(member);
            match &mut self.module {
                Some(total) => add_up(total, summary),
                None => self.module = Some(summary),
            }
        }
        if self.shader.is_empty() && options.shows(Part::Shader) {
            self.shader = shader::json(&input.analysis)?;
        }
        for (has_rows, (part, view, _)) in self.has_rows.iter_mut().zip(VIEWS) {
            *has_rows = *has_rows || (options.shows(part) && !options.query(view, 0).head(input).columns.is_empty());
        }
        Ok(())
    }
}

fn add_up(total: &mut Summary, other: Summary) {
    total.defined_functions.extend(other.defined_functions);
    total.declarations += other.declarations;
    total.variables += other.variables;
    total.aliases += other.aliases;
    total.instructions += other.instructions;
    total.metadata_nodes += other.metadata_nodes;
}
