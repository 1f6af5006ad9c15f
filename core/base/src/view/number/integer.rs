//! Integers of any width.

use num_bigint::{BigInt, BigUint, Sign};

use crate::view::Entry;

/// Digits take quadratic time and nobody reads millions of them, so longer numbers are only described.
const MAX_SPELLED_BITS: u64 = 1 << 14;

pub struct Integer {
    width: u32,
    bits: BigUint,
}

impl Integer {
    /// The low `width` bits of `words`, which come least significant first.
    pub fn new(width: u32, words: &[u64]) -> Self {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        Self::wrapping(width, &BigInt::from_bytes_le(Sign::Plus, &bytes))
    }

    /// `value` in two's complement.
    pub fn wrapping(width: u32, value: &BigInt) -> Self {
        let fits = value.sign() != Sign::Minus && value.bits() <= u64::from(width);
        let bits = if fits { value.clone() } else { value & ((BigInt::from(1) << width) - 1) };
        Self { width, bits: bits.into_parts().1 }
    }

    pub fn signed(&self) -> String {
        match self.width.checked_sub(1) {
            Some(sign) if self.bits.bit(sign.into()) => {
                format!("-{}", spell(&((BigUint::from(1u8) << self.width) - &self.bits), 10))
            }
            _ => self.unsigned(),
        }
    }

    pub fn unsigned(&self) -> String {
        spell(&self.bits, 10)
    }

    /// With leading zeros up to the width, for the widths that machines have.
    pub fn hex(&self) -> String {
        let digits = if self.width <= 128 { self.width.div_ceil(4) as usize } else { 0 };
        let prefix = if self.bits.bits() > MAX_SPELLED_BITS { "" } else { "0x" };
        format!("{prefix}{:0>digits$}", spell(&self.bits, 16))
    }

    /// Its bytes up to the last that is not zero, least significant first.
    pub fn bytes(&self) -> Vec<u8> {
        self.bits.to_bytes_le()
    }

    pub fn entries(&self) -> Vec<Entry> {
        let mut entries = vec![
            Entry::new("Signed", self.signed()),
            Entry::new("Unsigned", self.unsigned()),
            Entry::new("Hex", self.hex()),
        ];
        if let (1..=64, Ok(bits)) = (self.width, u64::try_from(&self.bits)) {
            let digit =
                |bit: u32| [if bits >> bit & 1 == 1 { "1" } else { "0" }, if bit.is_multiple_of(8) { " " } else { "" }];
            let binary: String = (0..self.width).rev().flat_map(digit).collect();
            entries.push(Entry::new("Binary", binary.trim_end()));
            if self.width == 8 && (bits as u8).is_ascii_graphic() {
                entries.push(Entry::new("Character", char::from(bits as u8)));
            }
        }
        entries
    }
}

fn spell(number: &BigUint, radix: u32) -> String {
    match number.bits() {
        bits if bits > MAX_SPELLED_BITS => format!("(a number of {bits} bits)"),
        _ => number.to_str_radix(radix),
    }
}
