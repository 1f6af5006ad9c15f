//! Comparing: two modules, the dumps of a log, and sizes.

mod behaviour;
mod diff;
mod passes;
mod sizes;

use irlens_core::compare::{Line, Row, Status};
use irlens_core::{Analysis, Options, analyze};

fn read(input: impl Into<Vec<u8>>) -> Analysis {
    analyze(input, Options::default())
}

/// The lines that differ, each after a `-` or a `+`, with what is marked between `«` and `»`.
fn differing(rows: &[Row]) -> Vec<String> {
    let show = |sign: char, line: &Option<Line>| {
        let pieces = line.as_ref()?.pieces.iter();
        let pieces = pieces.map(|piece| if piece.marked { format!("«{}»", piece.text) } else { piece.text.clone() });
        Some(format!("{sign} {}", pieces.collect::<String>()))
    };
    let rows = rows.iter().filter(|row| row.status != Status::Same);
    rows.flat_map(|row| [show('-', &row.before), show('+', &row.after)]).flatten().collect()
}
