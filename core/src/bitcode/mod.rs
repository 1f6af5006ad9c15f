//! LLVM bitcode from 3.2 to 22: the bitstream, the module in it, and a view of its records.

pub(crate) mod codes;
mod debug_layouts;
mod outline;
mod provenance;
mod reader;
mod rules;
mod stream;
#[cfg(test)]
mod tests;
mod trace;
mod view;

pub(crate) use self::outline::{MAGIC, measure};
pub(crate) use self::provenance::Provenance;
pub(crate) use self::reader::{read, trace};
pub(crate) use self::trace::Trace;
pub(crate) use self::view::Bitstream;
use crate::diagnostic::Topic;

pub(crate) static TOPICS: &[&Topic] = &[&rules::TOPIC];

/// The strings of a `STRINGS` record, whose blob holds all their lengths and then all their characters.
/// `None` stands for one that does not fit.
fn packed_strings<'a>(operands: &[u64], blob: &'a [u8]) -> impl Iterator<Item = Option<&'a [u8]>> + use<'a> {
    let (count, offset) = if let &[count, offset] = operands { (count, offset) } else { (1, 0) };
    let (lengths, mut characters) = blob.split_at_checked(offset as usize).unwrap_or_default();
    stream::packed_numbers(lengths, count).map(move |length| characters.split_off(..usize::try_from(length?).ok()?))
}
