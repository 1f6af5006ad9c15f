//! The rows of a view, as a table or as JSON.

use std::cell::RefCell;
use std::io::{self, Write};
use std::ops::ControlFlow;

use irlens_core::view::{Details, MemoryLayout, Row, Rows, TreeState, View};
use serde::Serialize;
use serde::ser::{SerializeMap, SerializeSeq, Serializer};

use crate::input::Input;
use crate::table;
use crate::terminal::{DIM, Output, plain};

/// Which rows to take.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub view: View,
    pub filter: &'a str,
    pub depth: usize,
    pub limit: usize,
    pub details: bool,
}

/// The rows of every module as a JSON array, of which each is written as soon as it is found.
pub struct Records<'a, 'i> {
    pub input: &'a RefCell<&'i mut Input>,
    pub query: Query<'a>,
}

struct Record<'a> {
    keys: &'a [String],
    module: Option<&'a str>,
    row: Row,
    details: Option<Details>,
}

impl Query<'_> {
    /// The columns and the number of top-level rows.
    pub fn head(self, input: &Input) -> Rows {
        input.analysis.rows(self.view, &self.state(), 0..0)
    }

    fn state(self) -> TreeState {
        let mut state = TreeState::default();
        state.set_filter(self.filter);
        state
    }

    /// Visits the rows, and says whether the limit left some out.
    fn each<E>(self, input: &Input, mut visit: impl FnMut(Row, Option<Details>) -> Result<(), E>) -> Result<bool, E> {
        let (state, mut left) = (self.state(), 0..self.limit);
        let walked = input.analysis.walk(self.view, self.filter, self.depth, |row| {
            if left.next().is_none() {
                return ControlFlow::Break(Ok(true));
            }
            let details = self.details.then(|| input.analysis.details(self.view, &state, &row.path)).flatten();
            visit(row, details).map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)
        });
        walked.break_value().unwrap_or(Ok(false))
    }

    /// Writes a table, unless the view does not apply.
    pub fn write(self, title: &str, input: &Input, out: &mut Output) -> io::Result<()> {
        let head = self.head(input);
        if head.columns.is_empty() {
            return Ok(());
        }
        out.heading(&format!("{title} ({})", head.total))?;
        let mut rows = Vec::new();
        let is_cut = self.each(input, |row, details| match details {
            Some(details) => write_details(&details, out),
            None => {
                rows.push(indented(row));
                Ok(())
            }
        })?;
        if !self.details {
            table::write(out, &head.columns, &rows)?;
        }
        if is_cut {
            writeln!(out, "  {}", out.paint(DIM, "… and more: narrow them with --filter, or see all with --limit 0"))?;
        }
        writeln!(out)
    }
}

impl Serialize for Records<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut array = serializer.serialize_seq(None)?;
        self.input.borrow_mut().each_module(|input| {
            let (keys, module) = (&self.query.head(input).keys, input.module_name());
            self.query
                .each(input, |row, details| array.serialize_element(&Record { keys, module, row, details }))
                .map(drop)
        })?;
        array.end()
    }
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.keys.iter().zip(&self.row.cells).try_for_each(|(key, cell)| map.serialize_entry(key, cell))?;
        map.serialize_entry("depth", &self.row.path.len())?;
        map.serialize_entry("children", &self.row.children)?;
        map.serialize_entry("cycle", &self.row.cycle)?;
        map.serialize_entry("origin", &self.row.origin)?;
        self.module.iter().try_for_each(|module| map.serialize_entry("module", module))?;
        self.details.iter().try_for_each(|details| map.serialize_entry("details", details))?;
        map.end()
    }
}

fn indented(Row { path, mut cells, cycle, .. }: Row) -> Vec<String> {
    if let Some(first) = cells.first_mut() {
        *first = format!("{}{first}{}", "  ".repeat(path.len() - 1), if cycle { " (cycle)" } else { "" });
    }
    cells
}

fn write_details(details: &Details, out: &mut Output) -> io::Result<()> {
    writeln!(out)?;
    out.heading(&format!("  {}", details.title))?;
    if !details.help.is_empty() {
        writeln!(out, "    {}", plain(&details.help))?;
    }
    let row =
        |cells: &[&str]| cells.iter().enumerate().map(|(at, cell)| ["  ", ""][at.min(1)].to_owned() + cell).collect();
    for section in &details.sections {
        let mut rows: Vec<_> = section.entries.iter().map(|entry| row(&[&entry.label, &entry.value])).collect();
        rows.extend((section.omitted > 0).then(|| row(&["…", &format!("and {} more", section.omitted)])));
        write_part(&section.title, &rows, out)?;
    }
    let fields: Vec<_> = details.bit_fields.iter().map(|field| row(&[&field.name, &field.bits])).collect();
    write_part("Bit fields", &fields, out)?;
    details.memory.iter().try_for_each(|memory| write_memory(memory, out))
}

fn write_part(title: &str, rows: &[Vec<String>], out: &mut Output) -> io::Result<()> {
    if !title.is_empty() && !rows.is_empty() {
        writeln!(out, "    {}", out.paint(DIM, format_args!("{}:", plain(title))))?;
    }
    table::write(out, &[], rows)
}

fn write_memory(memory: &MemoryLayout, out: &mut Output) -> io::Result<()> {
    const SHOWN_BYTES: usize = 16;
    let rows = memory.parts.iter().map(|part| {
        let bytes: Vec<_> = part.bytes.iter().take(SHOWN_BYTES).map(|byte| format!("{byte:02x}")).collect();
        let bytes = bytes.join(" ") + if part.bytes.len() > SHOWN_BYTES { " …" } else { "" };
        let value = if part.padding { "padding" } else { &part.value };
        vec![format!("  {}..{}", part.offset, part.offset + part.size), part.path.clone(), value.to_owned(), bytes]
    });
    write_part(if memory.big_endian { "Memory, big-endian" } else { "Memory" }, &rows.collect::<Vec<_>>(), out)
}
