//! Text in columns.

use std::io::{self, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::terminal::{DIM, Output, plain};

const INDENT: &str = "  ";
const GAP: &str = "  ";
const MIN_CUT_WIDTH: usize = 8;

/// Writes rows under their headings, if there are any. Columns in which no row has anything are left out.
/// A table with headings is cut to the terminal's width; a list without them loses nothing.
pub fn write(out: &mut Output, headings: &[String], rows: &[Vec<String>]) -> io::Result<()> {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width_of = |cells: &[String], column: usize| cells.get(column).map_or(0, |cell| plain(cell).width());
    let mut widths: Vec<_> = (0..count)
        .map(|column| match rows.iter().map(|row| width_of(row, column)).max() {
            None | Some(0) => 0,
            Some(width) => width.max(width_of(headings, column)),
        })
        .collect();
    let cuts = !headings.is_empty();
    narrow(&mut widths, out.width.saturating_sub(INDENT.len() + GAP.len() * count));
    if cuts {
        writeln!(out, "{}", out.paint(DIM, line(headings, &widths, cuts)))?;
    }
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row, &widths, cuts)))
}

/// Takes from the widest column until all fit.
fn narrow(widths: &mut [usize], room: usize) {
    widths.iter_mut().for_each(|width| *width = room.max(MIN_CUT_WIDTH).min(*width));
    while widths.iter().sum::<usize>() > room {
        let Some(widest) = widths.iter_mut().filter(|width| **width > MIN_CUT_WIDTH).max() else { return };
        *widest -= 1;
    }
}

fn line(cells: &[String], widths: &[usize], cuts: bool) -> String {
    let mut line = INDENT.to_owned();
    for (cell, &width) in cells.iter().zip(widths).filter(|&(_, &width)| width > 0) {
        let mut cell = plain(cell).into_owned();
        if cuts && cell.width() > width {
            let mut used = 0;
            cell.retain(|character| {
                used += character.width().unwrap_or(0);
                used < width
            });
            cell.push('…');
        }
        line.extend([&cell, &" ".repeat(width.saturating_sub(cell.width())), GAP]);
    }
    line.trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_terminal_cuts_the_widest_column() {
        let mut widths = [3, 40, 0, 10];
        narrow(&mut widths, 24);
        assert_eq!(widths, [3, 11, 0, 10]);
        let cells = ["i8", "日本語のテキストです", "", "@g"].map(str::to_owned);
        assert_eq!(line(&cells, &widths, true), "  i8   日本語のテ…  @g");
    }
}
