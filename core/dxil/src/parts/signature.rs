//! The parts that list a signature register by register, such as `ISG1` and the older `ISGN`.

use super::{records, string, words};
use crate::names::{self, Names};
use crate::present::components;
use crate::{Block, Cell, Slot};

/// The codes of each signature's part, the newest first.
pub(crate) const CODES: [(&str, &[&str]); 3] =
    [("Inputs", &["ISG1", "ISGN"]), ("Outputs", &["OSG1", "OSG5", "OSGN"]), ("Patch constants", &["PSG1", "PCSG"])];

const COMPONENT_TYPES: Names = &["", "u32", "i32", "f32", "u16", "i16", "f16", "u64", "i64", "f64"];
const REGISTERS: u32 = 32;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub semantic: String,
    pub index: u32,
    /// All ones if it takes none.
    pub register: u32,
    pub mask: u32,
    pub stream: u32,
    is_system_value: bool,
    component_type: u32,
}

pub(crate) fn read(code: &str, body: &[u8]) -> Option<Vec<Row>> {
    let [count, offset] = words(body, 0)?;
    // Later versions put the stream first, and then add the minimum precision at the end.
    let size = match code.as_bytes().last()? {
        b'1' => 32,
        b'5' => 28,
        _ => 24,
    };
    let row = |record: &[u8]| {
        let has_stream = size > 24;
        let [name, index, system_value, component_type, register, masks] =
            words(record, if has_stream { 4 } else { 0 })?;
        let stream = if has_stream { words::<1>(record, 0)?[0] } else { 0 };
        let semantic = string(body, name)?;
        let is_system_value = system_value != 0 || semantic.to_ascii_uppercase().starts_with("SV_");
        Some(Row { semantic, index, register, mask: masks & 0xf, stream, is_system_value, component_type })
    };
    records(body, offset, count, size)?.map(row).collect()
}

/// A table, and a picture of the registers.
pub(crate) fn blocks(title: &str, rows: &[Row]) -> Vec<Block> {
    let cells = |row: &Row| {
        let stream = if row.stream == 0 { String::new() } else { format!(" in stream {}", row.stream) };
        let register = match row.register {
            u32::MAX => "none".to_owned(),
            register => format!("{register}.{}{stream}", components(row.mask, 0)),
        };
        let ty = names::name(COMPONENT_TYPES, row.component_type).unwrap_or("unknown");
        [row.semantic.clone(), row.index.to_string(), format!("{ty} × {}", row.mask.count_ones()), register]
            .map(Cell::from)
            .into()
    };
    let slot = |row: &Row| {
        let label = if row.index == 0 { row.semantic.clone() } else { format!("{}{}", row.semantic, row.index) };
        Slot::new(
            label.into(),
            [row.register, row.mask.trailing_zeros()],
            [1, row.mask.count_ones()],
            row.is_system_value,
        )
    };
    let slots: Vec<_> =
        rows.iter().filter(|row| row.register < REGISTERS && row.mask != 0 && row.stream == 0).map(slot).collect();
    let height = slots.iter().map(|slot| slot.row + 1).max();
    let table = Block::table(title, &["Semantic", "Index", "Type", "Register"], rows.iter().map(cells));
    table
        .into_iter()
        .chain(height.map(|rows| Block::Packing { title: format!("{title} in registers"), rows, slots }))
        .collect()
}
