//! Literal numbers and strings: between their words and their spelling in assembly text.

use num_bigint::{BigInt, BigUint, Sign};

/// Integers wider than this are written as raw words, which keeps decimal conversion cheap.
pub(super) const WIDEST_SPELLED_INTEGER: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NumberType {
    Integer { width: u32, signed: bool },
    Float { width: u32, encoding: Option<u32> },
}

pub(super) const BFLOAT16: u32 = 0;
pub(super) const FLOAT8_E4M3: u32 = 4214;
pub(super) const FLOAT8_E5M2: u32 = 4215;

impl NumberType {
    pub const WORD: NumberType = NumberType::Integer { width: 32, signed: false };
    pub const FLOAT: NumberType = NumberType::Float { width: 32, encoding: None };

    pub fn width(self) -> u32 {
        let (NumberType::Integer { width, .. } | NumberType::Float { width, .. }) = self;
        width
    }

    pub fn word_count(self) -> usize {
        self.width().div_ceil(32).max(1) as usize
    }

    /// What the last word of a literal should be: the bits past the type's width copy the sign, or are zero.
    pub fn extend(self, last: u32) -> u32 {
        let unused = (32 - self.width() % 32) % 32;
        match self {
            NumberType::Integer { signed: true, .. } => ((last << unused) as i32 >> unused) as u32,
            _ => last << unused >> unused,
        }
    }

    /// The bits of a literal, without the padding of its last word.
    pub fn bits(self, words: &[u32]) -> BigUint {
        let bits = BigUint::from_slice(words);
        match bits.bits() > u64::from(self.width()) {
            true => bits & ((BigUint::from(1u8) << self.width()) - 1u8),
            false => bits,
        }
    }

    /// Text that [`NumberType::parse`] turns back into exactly these words, if there is any.
    pub fn spell(self, words: &[u32]) -> Option<String> {
        let &last = words.last()?;
        if words.len() != self.word_count() || self.extend(last) != last || self.width() > WIDEST_SPELLED_INTEGER {
            return None;
        }
        let bits = self.bits(words);
        match self {
            NumberType::Integer { width, signed: true } if (last as i32) < 0 => {
                Some(format!("-{}", (BigUint::from(1u8) << width) - bits))
            }
            NumberType::Integer { .. } => Some(bits.to_string()),
            NumberType::Float { .. } => Some(self.float_format()?.spell(u64::try_from(bits).ok()?)),
        }
    }

    /// Appends the words of `text`, or says what is wrong with it.
    pub fn parse(self, text: &str, out: &mut Vec<u32>) -> Result<(), String> {
        let mut words = match self {
            NumberType::Integer { width, signed } => parse_integer(text, width, signed)?,
            NumberType::Float { width, .. } => {
                let format = self.float_format().ok_or("has a float format that irlens does not know")?;
                let bits = format.parse(text).ok_or(format!("is not a number that a {width}-bit float can hold"))?;
                vec![bits as u32, (bits >> 32) as u32]
            }
        };
        words.resize(self.word_count(), 0);
        if let Some(last) = words.last_mut() {
            *last = self.extend(*last);
        }
        out.extend(words);
        Ok(())
    }

    fn float_format(self) -> Option<FloatFormat> {
        let NumberType::Float { width, encoding } = self else { return None };
        let exponent = match (width, encoding) {
            (8, Some(FLOAT8_E4M3)) => 4,
            (16, None) | (8, Some(FLOAT8_E5M2)) => 5,
            (32, None) | (16, Some(BFLOAT16)) => 8,
            (64, None) => 11,
            _ => return None,
        };
        Some(FloatFormat { exponent, fraction: width - 1 - exponent })
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    text.strip_prefix('-').map_or((false, text.strip_prefix('+').unwrap_or(text)), |digits| (true, digits))
}

fn strip_hex(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

/// Decimal and octal give the value; hexadecimal gives the bits, so `0xff` fits a signed byte.
fn parse_integer(text: &str, width: u32, signed: bool) -> Result<Vec<u32>, String> {
    if width == 0 || width > WIDEST_SPELLED_INTEGER {
        return Err(format!("has a type of {width} bits: write its words as `!0x...`"));
    }
    let out_of_range =
        || format!("does not fit {} {width}-bit integer", if signed { "a signed" } else { "an unsigned" });
    let (negative, digits) = split_sign(text);
    let (digits, radix) =
        strip_hex(digits).map_or((digits, if digits.starts_with('0') { 8 } else { 10 }), |hex| (hex, 16));
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err("is not an integer".to_owned());
    }
    if digits.trim_start_matches('0').len() > width as usize {
        return Err(out_of_range());
    }
    let magnitude = BigUint::parse_bytes(digits.as_bytes(), radix).unwrap_or_default();
    let value = BigInt::from_biguint(if negative { Sign::Minus } else { Sign::Plus }, magnitude);
    let modulus = BigInt::from(1) << width;
    let (low, high): (BigInt, BigInt) = match signed {
        true => (-(&modulus >> 1u8), if radix == 16 { modulus.clone() } else { &modulus >> 1u8 }),
        false => (BigInt::ZERO, modulus.clone()),
    };
    if value < low || value >= high {
        return Err(out_of_range());
    }
    Ok(((value + &modulus) % modulus).magnitude().to_u32_digits())
}

/// A binary float, by the widths of its fields.
///
/// Assembly text has no words for infinity and NaN. It writes them as hexadecimal floats whose exponent is one
/// past the largest, so here the top exponent is read like any other.
#[derive(Clone, Copy)]
struct FloatFormat {
    exponent: u32,
    fraction: u32,
}

const DOUBLE: FloatFormat = FloatFormat { exponent: 11, fraction: 52 };

impl FloatFormat {
    fn width(self) -> u32 {
        1 + self.exponent + self.fraction
    }

    fn bias(self) -> i64 {
        (1 << (self.exponent - 1)) - 1
    }

    /// The magnitude where finite numbers end. E4M3 has no infinity, and spends only its last pattern on NaN.
    fn overflow(self) -> u64 {
        if self.exponent == 4 { 0x7f } else { ((1 << self.exponent) - 1) << self.fraction }
    }

    /// The magnitude as `significand * 2^power`.
    fn split(self, bits: u64) -> (u64, i64) {
        let field = (bits >> self.fraction & ((1 << self.exponent) - 1)) as i64;
        let significand = bits & ((1 << self.fraction) - 1) | u64::from(field != 0) << self.fraction;
        (significand, field.max(1) - self.bias() - i64::from(self.fraction))
    }

    /// The bits of `significand * 2^power`, rounded towards zero as Khronos's assembler does.
    fn join(self, significand: u64, power: i64) -> Option<u64> {
        let Some(top) = significand.checked_ilog2() else { return Some(0) };
        let field = (i64::from(top) + power + self.bias()).max(1);
        if field >= 1 << self.exponent {
            return None;
        }
        let shift = power - (field - self.bias() - i64::from(self.fraction));
        let aligned =
            if shift >= 0 { significand << shift } else { significand.unbounded_shr((-shift).min(64) as u32) };
        Some((((field - 1) as u64) << self.fraction) + aligned)
    }

    fn parse(self, text: &str) -> Option<u64> {
        let (negative, digits) = split_sign(text);
        if !digits.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            return None;
        }
        let magnitude = match strip_hex(digits) {
            Some(hex) => parse_hex_float(hex).and_then(|(significand, power)| self.join(significand, power))?,
            None => self.parse_decimal(digits).filter(|&bits| bits < self.overflow())?,
        };
        Some(magnitude | u64::from(negative) << (self.width() - 1))
    }

    fn parse_decimal(self, digits: &str) -> Option<u64> {
        if self.width() == 64 {
            return digits.parse().ok().map(f64::to_bits);
        }
        let (significand, power) = DOUBLE.split(f64::from(digits.parse::<f32>().ok()?).to_bits());
        self.join(significand, power)
    }

    fn spell(self, bits: u64) -> String {
        let sign = if bits >> (self.width() - 1) == 1 { "-" } else { "" };
        let (significand, power) = self.split(bits);
        let Some(top) = significand.checked_ilog2() else { return format!("{sign}0") };
        let is_normal = top == self.fraction && bits & (u64::MAX >> (65 - self.width())) < self.overflow();
        match self.width() {
            32 if is_normal => format!("{:?}", f32::from_bits(bits as u32)),
            64 if is_normal => format!("{:?}", f64::from_bits(bits)),
            _ => {
                let fraction = format!(".{:016x}", significand.unbounded_shl(64 - top));
                format!(
                    "{sign}0x1{}p{:+}",
                    fraction.trim_end_matches('0').trim_end_matches('.'),
                    power + i64::from(top)
                )
            }
        }
    }
}

/// Reads `1.8p+3` as a significand and a power of two. Digits past 60 bits are dropped.
fn parse_hex_float(text: &str) -> Option<(u64, i64)> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (mut significand, mut power) = (0u64, i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64);
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if significand >> 60 == 0 { significand = significand << 4 | digit } else { power += 4 }
    }
    (whole.len() + fraction.len() > 0).then_some((significand, power))
}

/// How many of `words` a string takes, its terminating zero included.
pub(super) fn string_word_count(words: &[u32]) -> Option<usize> {
    words.iter().position(|word| word.to_le_bytes().contains(&0)).map(|last| last + 1)
}

pub(super) fn string(words: &[u32]) -> String {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

pub(super) fn push_string(text: &str, out: &mut Vec<u32>) {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(text.len() / 4 * 4 + 4, 0);
    out.extend(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const HALF: NumberType = NumberType::Float { width: 16, encoding: None };
    const BYTE: NumberType = NumberType::Integer { width: 8, signed: true };

    fn parse(ty: NumberType, text: &str) -> Option<Vec<u32>> {
        let mut words = Vec::new();
        ty.parse(text, &mut words).ok().map(|()| words)
    }

    #[test]
    fn integers_are_range_checked_and_sign_extended() {
        assert_eq!(parse(BYTE, "-128"), Some(vec![0xffff_ff80]));
        assert_eq!(parse(BYTE, "0xff"), Some(vec![0xffff_ffff]));
        assert_eq!(parse(BYTE, "128"), None);
        assert_eq!(parse(NumberType::WORD, "-1"), None);
        assert_eq!(parse(NumberType::WORD, "1_0"), None);
    }

    #[test]
    fn floats_reach_infinity_only_in_hexadecimal() {
        assert_eq!(parse(HALF, "65504"), Some(vec![0x7bff]));
        assert_eq!(parse(HALF, "65536"), None);
        assert_eq!(parse(HALF, "-0x1p+16"), Some(vec![0xfc00]));
        assert_eq!(parse(HALF, "0x1p-24"), Some(vec![1]));
        assert_eq!(parse(NumberType::FLOAT, "0x1.8p+128"), Some(vec![0x7fc0_0000]));
        assert_eq!(parse(NumberType::FLOAT, "inf"), None);
    }

    proptest! {
        #[test]
        fn every_literal_reads_back_from_its_spelling(low: u32, high: u32, width in 1..=64u32, signed: bool) {
            let floats = [(8, Some(FLOAT8_E4M3)), (8, Some(FLOAT8_E5M2)), (16, Some(BFLOAT16)), (16, None), (32, None), (64, None)];
            let floats = floats.map(|(width, encoding)| NumberType::Float { width, encoding });
            for ty in floats.into_iter().chain([NumberType::Integer { width, signed }]) {
                let words = if ty.width() > 32 { vec![low, ty.extend(high)] } else { vec![ty.extend(low)] };
                prop_assert_eq!(parse(ty, &ty.spell(&words).unwrap()), Some(words));
            }
        }
    }
}
