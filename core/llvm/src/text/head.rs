//! The first bytes of a token as one number, which tells keywords apart and gives short numbers without a loop.

/// The first eight bytes of a token, the first lowest, and zeros after a shorter one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head(u64);

impl Head {
    /// A token that is shorter than this is all in its head.
    pub const LEN: usize = 8;

    #[inline(always)]
    pub const fn of(token: &[u8]) -> Self {
        let len = if token.len() < Self::LEN { token.len() } else { Self::LEN };
        let mut bytes = [0; Self::LEN];
        bytes.split_at_mut(len).0.copy_from_slice(token.split_at(len).0);
        Self(u64::from_le_bytes(bytes))
    }

    /// The head of the token of `len` bytes, at least one, that starts this window on the text.
    #[inline(always)]
    pub fn cut(window: [u8; Self::LEN], len: usize) -> Self {
        Self(u64::from_le_bytes(window) & u64::MAX >> (8 * Self::LEN.saturating_sub(len)))
    }

    /// The value of a short token that is all digits.
    #[inline(always)]
    pub fn number(self) -> Option<u32> {
        let (number, _, 0) = leading_number(self.0.to_le_bytes())? else { return None };
        Some(number)
    }

    /// The 7 of `%7` or `!7`.
    #[inline(always)]
    pub fn number_after_sigil(self) -> Option<u32> {
        let [_, b'0'..=b'9', .., 0] = self.0.to_le_bytes() else { return None };
        Self(self.0 >> 8).number()
    }
}

/// The value of the one to seven digits that start a window, how many they are, and the byte after them.
#[inline(always)]
pub fn leading_number(window: [u8; 8]) -> Option<(u32, u32, u8)> {
    const EACH: u64 = u64::MAX / 0xFF;
    let values = u64::from_le_bytes(window) ^ (EACH * b'0' as u64);
    // The top bit of each byte that is over 9. A carry only spoils bytes after the first such.
    let others = (values.wrapping_add(EACH * (0x80 - 10)) | values) & (EACH * 0x80);
    let len @ 1..8 = others.trailing_zeros() / 8 else { return None };
    // Neighbouring digits are joined into pairs, then fours, then the whole.
    let digits = values << (64 - 8 * len);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    let number = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
    Some((number as u32, len, (u64::from_le_bytes(window) >> (8 * len)) as u8))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn numbers_are_those_that_std_reads(token in "[0-9]{0,9}[/:a%é]?[0-9]?") {
            let expected = token.parse().ok().filter(|_| token.len() < Head::LEN);
            prop_assert_eq!(Head::of(token.as_bytes()).number(), expected);
            let named = Head::of(format!("%{token}").as_bytes()).number_after_sigil();
            prop_assert_eq!(named, expected.filter(|_| token.len() + 1 < Head::LEN));
        }
    }
}
