//! Floating-point literals.

use num_bigint::BigUint;

use crate::ir::FloatKind;

/// `float` and `double` are decimal where a few digits give the value exactly; all else is in hexadecimal.
pub(super) fn literal(kind: FloatKind, low: u64, high: u64, release: u8) -> String {
    let bits = match kind {
        FloatKind::Half => return format!("0xH{low:04X}"),
        FloatKind::BFloat => return format!("0xR{low:04X}"),
        FloatKind::X87 => return format!("0xK{high:04X}{low:016X}"),
        FloatKind::Quad => return format!("0xL{low:016X}{high:016X}"),
        FloatKind::DoubleDouble => return format!("0xM{low:016X}{high:016X}"),
        FloatKind::Single => widen(low as u32),
        FloatKind::Double => low,
    };
    decimal(f64::from_bits(bits), release).unwrap_or_else(|| format!("0x{bits:X}"))
}

/// The bits of the same value as a double. A cast could turn a signalling NaN into a quiet one.
fn widen(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    if !value.is_nan() {
        return f64::from(value).to_bits();
    }
    u64::from(bits >> 31) << 63 | 0x7FF << 52 | u64::from(bits & 0x7F_FFFF) << 29
}

/// Six decimals and a signed exponent of at least two digits, if that reads back as the same value.
fn decimal(value: f64, release: u8) -> Option<String> {
    let is_exact = |text: &String| value.is_finite() && text.parse() == Ok(value);
    let nearest = Some(format!("{value:.6e}")).filter(is_exact)?;
    let text = if release < 5 || value == 0.0 { nearest } else { Some(six_digits(value)).filter(is_exact)? };
    let (digits, exponent) = text.split_once('e')?;
    Some(format!("{digits}e{:+03}", exponent.parse::<i32>().ok()?))
}

/// What LLVM has printed since it stopped using `printf`. It cuts the exact number down to about 20 bits before it
/// rounds to six digits, so it sometimes misses the nearest: 1e-6 gives 9.999990e-7, and is printed in hexadecimal.
fn six_digits(value: f64) -> String {
    let (fraction, biased) = (value.to_bits() & ((1 << 52) - 1), (value.to_bits() >> 52 & 0x7FF) as i32);
    let significand = fraction | u64::from(biased != 0) << 52;
    let power = biased.max(1) - 1075 + significand.trailing_zeros() as i32;
    // The value is this integer, times ten to the `power` if that is negative.
    let scale = BigUint::from(if power < 0 { 5u8 } else { 2 }).pow(power.unsigned_abs());
    let exact = scale * (significand >> significand.trailing_zeros());
    // 59/196 is a little under the logarithm of 2.
    let dropped = exact.bits().saturating_sub(20) as u32 * 59 / 196;
    let kept = (exact / BigUint::from(10u8).pow(dropped)).to_string();
    let seven: u32 = format!("{kept}000000")[..7].parse().unwrap_or_default();
    let rounded = ((seven + 5) / 10).to_string();
    let exponent = power.min(0) + (dropped as usize + kept.len() + rounded.len()) as i32 - 7;
    format!("{}{}.{}0e{exponent}", if value < 0.0 { "-" } else { "" }, &rounded[..1], &rounded[1..6])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn double(value: f64, release: u8) -> String {
        literal(FloatKind::Double, value.to_bits(), 0, release)
    }

    #[test]
    fn decimal_is_used_only_where_it_reads_back() {
        assert_eq!(double(-0.0, 22), "-0.000000e+00");
        assert_eq!(double(0.1, 22), "1.000000e-01");
        assert_eq!(double(1e100, 22), "1.000000e+100");
        assert_eq!(double(1e-6, 22), "0x3EB0C6F7A0B5ED8D");
        assert_eq!(double(9.99998e-319, 22), "9.999980e-319");
        assert_eq!(double(f64::INFINITY, 22), "0x7FF0000000000000");
        assert_eq!(literal(FloatKind::Single, 0.1f32.to_bits().into(), 0, 22), "0x3FB99999A0000000");
    }

    #[test]
    fn old_releases_have_one_more_digit() {
        assert_eq!(double(1_234_567.0, 3), "1.234567e+06");
        assert_eq!(double(1_234_567.0, 22), "0x4132D68700000000");
    }

    #[test]
    fn a_signalling_nan_keeps_its_payload() {
        assert_eq!(literal(FloatKind::Single, 0xFF80_0001, 0, 22), "0xFFF0000020000000");
    }
}
