//! The rows of a view, as a table or as JSON.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::rc::Rc;

use irlens_core::view::{Details, MemoryLayout, Row, TreeState, View};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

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

/// A row that knows its columns.
pub struct Record {
    keys: Rc<[String]>,
    module: Option<String>,
    row: Row,
    details: Option<Details>,
}

pub struct Selection {
    pub columns: Vec<String>,
    pub records: Vec<Record>,
    /// How many top-level rows there are, taken or not.
    pub total: usize,
    /// Whether the limit left rows out.
    pub is_cut: bool,
}

impl Query<'_> {
    pub fn run(self, input: &Input) -> Selection {
        let mut state = TreeState::default();
        state.set_filter(self.filter);
        let head = input.analysis.rows(self.view, &state, 0..0);
        let keys: Rc<[_]> = head.columns.iter().map(|name| name.to_lowercase().replace(' ', "_")).collect();
        let mut records = Vec::new();
        let walked = input.analysis.walk(self.view, self.filter, self.depth, |row| {
            if records.len() == self.limit {
                return ControlFlow::Break(());
            }
            let details = self.details.then(|| input.analysis.details(self.view, &state, &row.path)).flatten();
            records.push(Record { keys: keys.clone(), module: input.module_name().map(str::to_owned), row, details });
            ControlFlow::Continue(())
        });
        Selection { columns: head.columns, records, total: head.total as usize, is_cut: walked.is_break() }
    }
}

impl Serialize for Record {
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

impl Selection {
    pub fn write(self, title: &str, out: &mut Output) -> io::Result<()> {
        out.heading(&format!("{title} ({})", self.total))?;
        let (mut table, mut panels) = (Vec::new(), Vec::new());
        for Record { row, details, .. } in self.records {
            panels.extend(details);
            table.push(indented(row));
        }
        if panels.is_empty() {
            table::write(out, &self.columns, &table)?;
        }
        panels.iter().try_for_each(|details| write_details(details, out))?;
        if self.is_cut {
            writeln!(out, "  {}", out.paint(DIM, "… and more: narrow them with --filter, or see all with --limit 0"))?;
        }
        writeln!(out)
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
