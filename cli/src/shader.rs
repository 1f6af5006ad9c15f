//! A shader's container, DXIL and SPIR-V properties.

use std::io::{self, Write};

use irlens_core::Analysis;
use irlens_core::dxil::{Block, Field, Slot};
use serde_json::{Map, Value, to_value};

use crate::table;
use crate::terminal::{Output, plain, plain_lines};

/// The keys that apply to the input.
pub fn json(analysis: &Analysis) -> io::Result<Map<String, Value>> {
    let parts = [
        ("container", to_value(analysis.container())?),
        ("dxil", to_value(analysis.dxil())?),
        ("spirv", to_value(analysis.spirv())?),
    ];
    Ok(parts.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.to_owned(), value)).collect())
}

pub fn write(analysis: &Analysis, out: &mut Output) -> io::Result<()> {
    for section in analysis.shader_sections() {
        out.heading(&section.title)?;
        for block in section.blocks {
            write_block(block, out)?;
            writeln!(out)?;
        }
    }
    Ok(())
}

fn write_block(block: Block, out: &mut Output) -> io::Result<()> {
    if let Block::Table { title, .. } | Block::Packing { title, .. } | Block::Source { title, .. } = &block
        && !title.is_empty()
    {
        writeln!(out, "  {}:", plain(title))?;
    }
    match block {
        Block::Note(note) => writeln!(out, "  {}", plain(&note)),
        Block::Fields(fields) => table::write(out, &[], &field_rows(fields, "")),
        Block::Table { columns, rows, .. } => {
            let rows: Vec<_> = rows.into_iter().map(|row| row.into_iter().map(|cell| cell.text).collect()).collect();
            table::write(out, &columns, &rows)
        }
        Block::Packing { rows, slots, .. } => {
            let rows: Vec<_> = (0..rows).map(|row| register(row, &slots)).collect();
            table::write(out, &["Register", "x", "y", "z", "w"].map(str::to_owned), &rows)
        }
        Block::Source { text, .. } => plain_lines(&text).lines().try_for_each(|line| writeln!(out, "    {line}")),
        _ => Ok(()),
    }
}

fn field_rows(fields: Vec<Field>, indent: &str) -> Vec<Vec<String>> {
    let rows = |field: Field| {
        let row = vec![format!("{indent}{}", field.label), field.value.text];
        std::iter::once(row).chain(field_rows(field.children, &format!("{indent}  ")))
    };
    fields.into_iter().flat_map(rows).collect()
}

/// What each component of a register holds.
fn register(row: u32, slots: &[Slot]) -> Vec<String> {
    let component = |col: u32| {
        let covers = |slot: &&Slot| {
            (slot.row..slot.row + slot.rows).contains(&row) && (slot.col..slot.col + slot.cols).contains(&col)
        };
        let labels: Vec<_> = slots.iter().filter(covers).map(|slot| slot.label.as_str()).collect();
        if labels.is_empty() { "-".to_owned() } else { labels.join(" and ") }
    };
    std::iter::once(row.to_string()).chain((0..4).map(component)).collect()
}
