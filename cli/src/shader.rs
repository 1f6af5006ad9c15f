//! A shader's container, DXIL and SPIR-V properties.

use std::io::{self, Write};

use irlens_core::Analysis;
use irlens_core::dxil::{Block, Field, LayoutMember, LayoutPiece, LayoutRow, Slot};
use unicode_width::UnicodeWidthStr;

use crate::table;
use crate::terminal::{Output, plain, plain_lines};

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
        Block::Layout { title, bytes, members, rows } => {
            writeln!(out, "  {}, {bytes} bytes:", plain(&title))?;
            let columns = ["Offset", "Member", "Type", "Bytes", "Stride", "Padding after"].map(str::to_owned);
            table::write(out, &columns, &members.into_iter().map(member_row).collect::<Vec<_>>())?;
            writeln!(out)?;
            table::write(out, &[], &rows.iter().map(drawn_row).collect::<Vec<_>>())
        }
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

fn member_row(member: LayoutMember) -> Vec<String> {
    let if_any = |bytes: u64| if bytes == 0 { String::new() } else { bytes.to_string() };
    vec![
        member.offset.to_string(),
        "  ".repeat(member.depth as usize) + &member.name.text,
        member.type_name,
        member.bytes.to_string(),
        if_any(member.stride.unwrap_or(0)),
        if_any(member.padding),
    ]
}

/// A row of a buffer, to scale, with dots for padding.
fn drawn_row(row: &LayoutRow) -> Vec<String> {
    const COLUMNS_PER_BYTE: usize = 4;
    let piece = |piece: &LayoutPiece| {
        let width = piece.bytes as usize * COLUMNS_PER_BYTE - 1;
        let label = plain(&piece.label);
        // The end of a path says most.
        let mut tails = label.char_indices().map(|(start, _)| &label[start..]);
        let label = match label.width() > width {
            true => format!("…{}", tails.find(|tail| tail.width() < width).unwrap_or_default()),
            false => label.into_owned(),
        };
        let fill = if piece.member.is_some() { " " } else { "·" };
        format!("|{label}{}", fill.repeat(width - label.width()))
    };
    let count = if row.count > 1 { format!(" {} rows", row.count) } else { String::new() };
    vec![row.offset.to_string(), format!("{}|{count}", String::from_iter(row.pieces.iter().map(piece)))]
}
