//! A cache in front of a table of strings. Most names are used again within a few lines, and a hit takes no hashing,
//! no probing and no trip to the string itself.

use crate::ir::Symbol;

const SLOT_BITS: u32 = 9;

pub struct RecentNames(Box<[(Key, Symbol); 1 << SLOT_BITS]>);

/// A bare name of at most 16 bytes, with zeros after it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Key(u64, u64);

impl Key {
    /// The name of `len` bytes, at least one, that starts this window on the text.
    #[inline(always)]
    pub fn cut(window: [u8; 16], len: usize) -> Option<Self> {
        let name = u128::from_le_bytes(window) & u128::MAX >> (8 * window.len().checked_sub(len)?);
        Some(Self(name as u64, (name >> 64) as u64))
    }
}

impl Default for RecentNames {
    fn default() -> Self {
        Self(Box::new([Default::default(); _]))
    }
}

impl RecentNames {
    /// The symbol that was last given for a name, unless it is older than `first`; or else the one that `intern` gives.
    #[inline(always)]
    pub fn get_or(&mut self, key: Key, first: usize, intern: impl FnOnce() -> Symbol) -> Symbol {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let slot = &mut self.0[((key.0 ^ key.1.rotate_left(29)).wrapping_mul(ODD) >> (64 - SLOT_BITS)) as usize];
        if slot.0 != key || slot.1.index() < first {
            *slot = (key, intern());
        }
        slot.1
    }
}
