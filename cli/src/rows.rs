//! The rows of a view, as a table.

use std::io::{self, Write};

use irlens_core::view::{Details, MemoryLayout, Row};
use irlens_report::rows::Query;

use crate::input::Input;
use crate::table;
use crate::terminal::{DIM, Output, plain};

/// A table needs all its rows to size its columns, so a longer one is written as several.
const PAGE_ROWS: usize = 10_000;

/// Writes a table, unless the view does not apply.
pub fn write(query: Query<'_>, title: &str, input: &Input, out: &mut Output) -> io::Result<()> {
    let head = query.head(input);
    if head.columns.is_empty() {
        return Ok(());
    }
    out.heading(&format!("{title} ({})", head.total))?;
    let mut rows = Vec::new();
    let is_cut = query.each(input, |row, details| match details {
        Some(details) => write_details(&details, out),
        None => {
            if rows.len() == PAGE_ROWS {
                table::write(out, &head.columns, &std::mem::take(&mut rows))?;
            }
            rows.push(indented(row));
            Ok(())
        }
    })?;
    if !query.details {
        table::write(out, &head.columns, &rows)?;
    }
    if is_cut {
        writeln!(out, "  {}", out.paint(DIM, "… and more: narrow them with --filter, or see all with --limit 0"))?;
    }
    writeln!(out)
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
