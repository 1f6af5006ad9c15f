//! Reads fields of any width, a machine word at a time.

use super::Fault;

/// A position in a run of bytes, counted in bits.
///
/// Bits past the end read as zero, so a caller checks for the end once a record and not once a field.
#[derive(Clone, Copy)]
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    pub(super) position: u64,
}

/// How many bits one unaligned load is sure to give.
const WINDOW: u32 = 56;

impl<'a> Bits<'a> {
    pub(super) fn new(bytes: &'a [u8], position: u64) -> Self {
        Self { bytes, position }
    }

    pub(super) fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    pub(super) fn end(&self) -> u64 {
        self.bytes.len() as u64 * 8
    }

    #[inline(always)]
    fn peek(&self) -> u64 {
        let byte = (self.position / 8) as usize;
        let word = match self.bytes.get(byte..).and_then(<[u8]>::first_chunk) {
            Some(word) => u64::from_le_bytes(*word),
            None => last_word(self.bytes, byte),
        };
        word >> (self.position % 8)
    }

    /// A field of at most 32 bits.
    #[inline(always)]
    pub(super) fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += u64::from(width);
        value
    }

    /// A number in chunks of 1 to 32 bits, where the top bit of each says that another follows.
    #[inline(always)]
    pub(super) fn variable(&mut self, width: u32) -> Result<u64, Fault> {
        let more = 1 << (width - 1);
        let mut word = self.peek();
        let mut value = word & (more - 1);
        let (mut used, mut shift) = (width, width - 1);
        while word & more != 0 {
            if used + width > WINDOW {
                let (value, position) = self.long_variable(width)?;
                self.position = position;
                return Ok(value);
            }
            word >>= width;
            value |= (word & (more - 1)) << shift;
            used += width;
            shift += width - 1;
        }
        self.position += u64::from(used);
        Ok(value)
    }

    /// Takes a copy and returns the new position, so that the hot caller's copy can stay in registers.
    #[cold]
    fn long_variable(mut self, width: u32) -> Result<(u64, u64), Fault> {
        let more = 1 << (width - 1);
        let mut value = 0;
        for shift in (0..u64::BITS).step_by(width.max(2) as usize - 1) {
            let chunk = self.fixed(width);
            value |= (chunk & (more - 1)) << shift;
            if chunk & more == 0 {
                return Ok((value, self.position));
            }
        }
        Err(Fault::NumberTooLong)
    }

    pub(super) fn align_to_word(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }
}

#[cold]
fn last_word(bytes: &[u8], from: usize) -> u64 {
    bytes.iter().skip(from).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}
