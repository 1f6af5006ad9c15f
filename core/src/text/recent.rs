//! A cache in front of the module's strings. Most names are used again within a few lines, and the table of all
//! strings is too large to stay near the processor.

use crate::ir::{Strings, Symbol};

const SLOT_BITS: u32 = 10;

pub struct RecentNames(Box<[(Key, Symbol)]>);

/// The length of a short name, and its two ends, which overlap or meet.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Key(u64, u64, u8);

impl Key {
    #[inline]
    fn of(name: &[u8]) -> Option<Self> {
        let (first, last) = match *name {
            [] => (0, 0),
            [first, ..] if name.len() < 4 => {
                (first.into(), u16::from_le_bytes([name[name.len() / 2], *name.last()?]).into())
            }
            _ if name.len() < 8 => {
                (u32::from_le_bytes(*name.first_chunk()?).into(), u32::from_le_bytes(*name.last_chunk()?).into())
            }
            _ if name.len() <= 16 => {
                (u64::from_le_bytes(*name.first_chunk()?), u64::from_le_bytes(*name.last_chunk()?))
            }
            _ => return None,
        };
        Some(Self(first, last, name.len() as u8))
    }

    #[inline]
    fn slot(self) -> usize {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        ((self.0.wrapping_mul(ODD) ^ self.1).wrapping_mul(ODD) >> (64 - SLOT_BITS)) as usize
    }
}

impl Default for RecentNames {
    fn default() -> Self {
        Self(vec![Default::default(); 1 << SLOT_BITS].into())
    }
}

impl RecentNames {
    #[inline]
    pub fn intern(&mut self, name: &[u8], strings: &mut Strings) -> Symbol {
        let Some(key) = Key::of(name) else { return strings.intern(name) };
        let slot = &mut self.0[key.slot()];
        if slot.0 != key {
            *slot = (key, strings.intern(name));
        }
        slot.1
    }
}
