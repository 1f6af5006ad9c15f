//! The top level of a stream: where its modules and their string tables lie.

use std::ops::Range;

use super::codes::{identification, module, string_table, symbol_table};
use super::stream::{Cursor, Entry, Record};

pub const MAGIC: &[u8; 4] = b"BC\xC0\xDE";

/// Where the entries begin, after the magic number.
pub(crate) const FIRST_BIT: u64 = 32;

/// Archivers pad their members, so LLVM overlooks a tail this short.
pub(crate) const PADDING_BYTES: u64 = 8;

/// The blocks at the top of the stream, by id and bits, up to the first thing that is not one.
fn top_blocks(stream: &[u8]) -> impl Iterator<Item = (u32, Range<u64>)> {
    let (mut cursor, mut record) = (Cursor::new(stream, FIRST_BIT), Record::default());
    std::iter::from_fn(move || {
        let Ok(Entry::Block(id)) = cursor.next(&mut record) else { return None };
        let bits = record.bits.start..cursor.block_end();
        cursor.leave_block();
        Some((id, bits))
    })
}

pub struct Extent {
    /// The length of the stream in bytes, without whatever follows its last block.
    pub length: usize,
    pub modules: usize,
}

/// Measures the stream at the start of `bytes`.
pub fn measure(bytes: &[u8]) -> Extent {
    let start = Extent { length: MAGIC.len(), modules: 0 };
    top_blocks(bytes).fold(start, |extent, (id, bits)| Extent {
        length: (bits.end / 8).min(bytes.len() as u64) as usize,
        modules: extent.modules + usize::from(id == module::BLOCK),
    })
}

/// Where one module lies in its stream.
#[derive(Default)]
pub(crate) struct Outline<'a> {
    /// Where its identification block begins, or else the module's own.
    pub(crate) start: u64,
    /// The names of its globals, and the byte at which they begin. Several modules may share them.
    pub(crate) string_table: Option<(&'a [u8], usize)>,
    /// The block after the module that the end of the stream cuts through, and where it begins.
    pub(crate) cut: Option<(u32, u64)>,
    /// Where bytes that are no block begin, if the module is the last.
    pub(crate) trailing: Option<u64>,
    pub(crate) is_whole_file: bool,
}

/// A stream inside a container may be padded with any number of zeros. One that is a file of its own may not.
pub(crate) fn outline(stream: &[u8], index: usize, is_whole_file: bool) -> Outline<'_> {
    let mut outline = Outline { start: FIRST_BIT, ..Outline::default() };
    let (mut modules, mut end) = (0, FIRST_BIT);
    let mut previous = None;
    let stream_end = stream.len() as u64 * 8;
    for (id, bits) in top_blocks(stream) {
        let is_identified = id == module::BLOCK && previous == Some(identification::BLOCK);
        if modules == index && matches!(id, identification::BLOCK | module::BLOCK) && !is_identified {
            outline.start = bits.start;
        }
        if modules > index && id == string_table::BLOCK && outline.string_table.is_none() {
            outline.string_table = blob(stream, bits.start);
        }
        if modules > index && matches!(id, string_table::BLOCK | symbol_table::BLOCK) && bits.end > stream_end {
            outline.cut = Some((id, bits.start));
        }
        modules += usize::from(id == module::BLOCK);
        (previous, end) = (Some(id), bits.end);
    }
    let tail =
        stream.get((end / 8) as usize..).filter(|_| modules == index + 1 && end < stream_end).unwrap_or_default();
    let is_long = tail.len() as u64 > PADDING_BYTES;
    let is_surplus = match is_whole_file {
        true => is_long || !tail.len().is_multiple_of(4),
        false => is_long && tail.iter().any(|&byte| byte != 0),
    };
    outline.trailing = is_surplus.then_some(end);
    outline.is_whole_file = is_whole_file;
    outline
}

/// The first blob in the block that begins at `start`, and its first byte.
fn blob(stream: &[u8], start: u64) -> Option<(&[u8], usize)> {
    let (mut cursor, mut record) = (Cursor::new(stream, start), Record::default());
    while cursor.next(&mut record).ok()? != Entry::End {
        if let Some(blob) = record.blob {
            return Some((blob, (record.bits.end / 8) as usize - blob.len().next_multiple_of(4)));
        }
    }
    None
}
