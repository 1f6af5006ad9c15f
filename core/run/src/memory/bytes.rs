//! The contents of an object.

use std::ops::Range;

use crate::Cell;
use crate::value::{damage, mask};

/// Room after the end, so that any offset can be read and written as a whole word.
const SLACK: usize = 8;
/// Buffers up to this size are kept for the next object in the slot.
const KEPT_BYTES: usize = 128;

/// Each byte has what a [`Cell`] has: bits, undefined bits and a mark.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Bytes {
    bits: Vec<u8>,
    undef: Vec<u8>,
    /// Empty while all are zero, as they stay in plain data.
    marks: Vec<u32>,
}

#[inline(always)]
fn word_at(bytes: &[u8], offset: usize) -> u64 {
    bytes[offset..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word))
}

#[inline(always)]
fn merge_word(bytes: &mut [u8], offset: usize, word: u64, mask: u64) {
    let merged = word_at(bytes, offset) & !mask | word & mask;
    bytes[offset..offset + 8].copy_from_slice(&merged.to_le_bytes());
}

impl Bytes {
    /// Becomes `size` undefined bytes.
    #[inline]
    pub fn reset(&mut self, size: usize) {
        self.bits.clear();
        self.undef.clear();
        self.marks.clear();
        self.bits.resize(size + SLACK, 0);
        self.undef.resize(size + SLACK, u8::MAX);
    }

    #[inline]
    pub fn release(&mut self) {
        if self.bits.capacity() > KEPT_BYTES {
            *self = Self::default();
        }
    }

    /// `None` if a bit under the mask is undefined.
    #[inline(always)]
    pub fn word(&self, offset: usize, len: usize, mask: u64) -> Option<Cell> {
        (word_at(&self.undef, offset) & mask == 0).then_some(())?;
        let mark = match self.marks.get(offset..offset + len) {
            Some([first, rest @ ..]) if rest.iter().all(|mark| mark == first) => *first,
            _ => 0,
        };
        // A byte that has undefined bits beside the mask has an origin for its mark, and no object.
        Some(Cell { bits: word_at(&self.bits, offset) & mask, undef: 0, mark: if mask & 0x80 == 0 { 0 } else { mark } })
    }

    #[inline(always)]
    pub fn set_word(&mut self, offset: usize, len: usize, cell: Cell) {
        let mask = mask(8 * len as u32);
        merge_word(&mut self.bits, offset, cell.bits, mask);
        merge_word(&mut self.undef, offset, cell.undef, mask);
        if cell.mark != 0 || !self.marks.is_empty() {
            self.marks_mut()[offset..offset + len].fill(cell.mark);
        }
        if !cell.is_defined() && cell.mark != 0 {
            (offset..offset + len).filter(|&at| self.undef[at] == 0).for_each(|at| self.marks[at] = 0);
        }
    }

    fn marks_mut(&mut self) -> &mut [u32] {
        self.marks.resize(self.bits.len(), 0);
        &mut self.marks
    }

    pub fn byte(&self, offset: usize) -> Cell {
        let mark = self.marks.get(offset).copied().unwrap_or(0);
        Cell { bits: self.bits[offset].into(), undef: self.undef[offset].into(), mark }
    }

    /// Up to eight bytes in any state, of which the lowest `width` bits count.
    pub fn read(&self, offset: usize, width: u32, big_endian: bool) -> Cell {
        let len = width.div_ceil(8) as usize;
        let bytes: smallvec::SmallVec<[Cell; 8]> = (offset..offset + len).map(|at| self.byte(at)).collect();
        let order = |word: u64| if big_endian { word.swap_bytes() >> (64 - 8 * len) } else { word } & mask(width);
        let (bits, undef) = (order(word_at(&self.bits, offset)), order(word_at(&self.undef, offset)));
        match damage(&bytes) {
            Some(byte) if byte.is_poison() => Cell::poison(byte.mark),
            Some(byte) => Cell { bits, undef, mark: if undef == 0 { 0 } else { byte.mark } },
            None if bytes.iter().all(|byte| byte.mark == bytes[0].mark) => Cell { bits, undef, mark: bytes[0].mark },
            None => Cell::new(bits),
        }
    }

    pub fn write(&mut self, offset: usize, len: usize, cell: Cell, big_endian: bool) {
        let order = |word: u64| if big_endian { word.swap_bytes() >> (64 - 8 * len) } else { word };
        self.set_word(offset, len, Cell { bits: order(cell.bits), undef: order(cell.undef), ..cell });
    }

    /// Sets each byte to the lowest of `cell`.
    pub fn fill(&mut self, range: Range<usize>, cell: Cell) {
        self.bits[range.clone()].fill(cell.bits as u8);
        self.undef[range.clone()].fill(cell.undef as u8);
        let mark = if cell.undef as u8 == 0 { 0 } else { cell.mark };
        if mark != 0 || !self.marks.is_empty() {
            self.marks_mut()[range].fill(mark);
        }
    }

    pub fn set_plain(&mut self, offset: usize, bytes: &[u8]) {
        self.fill(offset..offset + bytes.len(), Cell::new(0));
        self.bits[offset..offset + bytes.len()].copy_from_slice(bytes);
    }

    /// The bits alone.
    pub fn plain(&self, range: Range<usize>) -> &[u8] {
        &self.bits[range]
    }

    pub fn first_undefined(&self, range: Range<usize>) -> Option<usize> {
        range.into_iter().find(|&at| self.undef[at] != 0)
    }

    /// A copy of a part, to be pasted.
    pub fn cut(&self, range: Range<usize>) -> Self {
        let marks = self.marks.get(range.clone()).filter(|marks| marks.iter().any(|&mark| mark != 0));
        let marks = marks.unwrap_or_default().to_vec();
        Self { bits: self.bits[range.clone()].to_vec(), undef: self.undef[range].to_vec(), marks }
    }

    pub fn paste(&mut self, offset: usize, part: &Self) {
        let range = offset..offset + part.bits.len();
        self.bits[range.clone()].copy_from_slice(&part.bits);
        self.undef[range.clone()].copy_from_slice(&part.undef);
        if !part.marks.is_empty() {
            self.marks_mut()[range].copy_from_slice(&part.marks);
        } else if let Some(marks) = self.marks.get_mut(range) {
            marks.fill(0);
        }
    }
}
