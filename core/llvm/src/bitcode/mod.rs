//! LLVM bitcode from 3.2 on: the bitstream, and the module in it.

pub mod codes;
pub(crate) mod debug_layouts;
mod forms;
pub(crate) mod outline;
pub(crate) mod reader;
mod rules;
pub mod stream;
mod trace;

pub use self::outline::{MAGIC, measure};
pub use self::reader::{read, read_in_shares, trace};
pub use self::trace::Trace;
use crate::diagnostic::Topic;

/// Whether bitcode is read. Each way into its code tests this, so that the linker can leave that code out.
pub const IS_BUILT: bool = cfg!(feature = "bitcode");

pub static TOPICS: &[&Topic] = &[&rules::TOPIC];

/// One module of bitcode.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    /// Its bitstream, in bytes of the file.
    pub range: std::ops::Range<usize>,
    /// Which of the stream's modules it is.
    pub index: usize,
}

/// The strings of a `STRINGS` record, whose blob holds all their lengths and then all their characters.
/// `None` stands for one that does not fit.
pub(crate) fn packed_strings<'a>(operands: &[u64], blob: &'a [u8]) -> impl Iterator<Item = Option<&'a [u8]>> + use<'a> {
    let (count, offset) = if let &[count, offset] = operands { (count, offset) } else { (1, 0) };
    let (lengths, mut characters) = blob.split_at_checked(offset as usize).unwrap_or_default();
    stream::packed_numbers(lengths, count).map(move |length| characters.split_off(..usize::try_from(length?).ok()?))
}
