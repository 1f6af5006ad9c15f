//! Floating-point literals.

use num_bigint::BigUint;
use rustc_apfloat::ieee::{Double, Quad};
use rustc_apfloat::{Float, FloatConvert};

use crate::ir::{FloatKind, Magnitude};

/// The first release that prints all float types alike: by name, in decimal or as `f0x` and the bits.
pub(super) const UNIFORM_SINCE: u8 = 23;

pub fn literal(kind: FloatKind, bits: u128, release: u8) -> String {
    if release >= UNIFORM_SINCE {
        return uniform(kind, bits);
    }
    let double = match kind {
        FloatKind::Single => Some(f64::from(f32::from_bits(bits as u32))),
        FloatKind::Double => Some(f64::from_bits(bits as u64)),
        _ => None,
    };
    double.and_then(|value| exact_decimal(value, release)).unwrap_or_else(|| kind.portable_literal(bits))
}

fn uniform(kind: FloatKind, bits: u128) -> String {
    let sign = if bits & kind.sign_bit() == 0 { '+' } else { '-' };
    let as_bits = || format!("f0x{bits:0digits$X}", digits = kind.bits() as usize / 4);
    match kind.magnitude(bits) {
        Magnitude::Infinite => format!("{sign}inf"),
        Magnitude::NaN { is_quiet: true, payload: 0 } => format!("{sign}qnan"),
        Magnitude::NaN { is_quiet, payload } => format!("{sign}{}nan(0x{payload:X})", if is_quiet { "" } else { "s" }),
        Magnitude::Finite { .. } => {
            // A pair of doubles is printed by its sum, which `fp128` holds unless the two lie far apart.
            let (format, sum) =
                if kind == FloatKind::DoubleDouble { (FloatKind::Quad, pair_sum(bits)) } else { (kind, bits) };
            let reads_back = |text: &String| kind.round(text).is_some_and(|rounded| rounded.bits == bits);
            six_digits(format, sum).filter(reads_back).unwrap_or_else(as_bits)
        }
    }
}

fn pair_sum(bits: u128) -> u128 {
    let widen = |half: u128| -> Quad { Double::from_bits(half).convert(&mut false).value };
    let (leading, trailing) = (widen(bits & u128::from(u64::MAX)), widen(bits >> 64));
    if trailing.is_zero() { leading } else { (leading + trailing).value }.to_bits()
}

/// Six decimals and a signed exponent of at least two digits, if that is exactly the value.
fn exact_decimal(value: f64, release: u8) -> Option<String> {
    let is_exact = |text: &String| value.is_finite() && text.parse() == Ok(value);
    let nearest = Some(format!("{value:.6e}")).filter(is_exact)?;
    if release >= 5 {
        return six_digits(FloatKind::Double, value.to_bits().into()).filter(is_exact);
    }
    let (digits, exponent) = nearest.split_once('e')?;
    Some(format!("{digits}e{:+03}", exponent.parse::<i32>().ok()?))
}

/// What LLVM has printed since it stopped using `printf`. It cuts the exact number down to about 20 bits before it
/// rounds to six digits, so it sometimes misses the nearest: 1e-6 gives 9.999990e-07, and is printed in hexadecimal.
fn six_digits(kind: FloatKind, bits: u128) -> Option<String> {
    let Magnitude::Finite { significand, exponent } = kind.magnitude(bits) else { return None };
    let sign = if bits & kind.sign_bit() == 0 { "" } else { "-" };
    if significand == 0 {
        return Some(format!("{sign}0.000000e+00"));
    }
    let power = exponent + significand.trailing_zeros() as i32;
    // The value is this integer, times ten to the `power` if that is negative.
    let scale = BigUint::from(if power < 0 { 5u8 } else { 2 }).pow(power.unsigned_abs());
    let exact = scale * (significand >> significand.trailing_zeros());
    // 59/196 is a little under the logarithm of 2.
    let dropped = exact.bits().saturating_sub(20) as u32 * 59 / 196;
    let kept = (exact / BigUint::from(10u8).pow(dropped)).to_string();
    let seven: u32 = format!("{kept}000000")[..7].parse().ok()?;
    let rounded = ((seven + 5) / 10).to_string();
    let exponent = power.min(0) + (dropped as usize + kept.len() + rounded.len()) as i32 - 7;
    Some(format!("{sign}{}.{}0e{exponent:+03}", &rounded[..1], &rounded[1..6]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn double(value: f64, release: u8) -> String {
        literal(FloatKind::Double, value.to_bits().into(), release)
    }

    #[test]
    fn decimal_is_used_only_where_it_reads_back() {
        assert_eq!(double(-0.0, 22), "-0.000000e+00");
        assert_eq!(double(0.1, 22), "1.000000e-01");
        assert_eq!(double(1e100, 22), "1.000000e+100");
        assert_eq!(double(1e-6, 22), "0x3EB0C6F7A0B5ED8D");
        assert_eq!(double(9.99998e-319, 22), "9.999980e-319");
        assert_eq!(double(f64::INFINITY, 22), "0x7FF0000000000000");
        assert_eq!(literal(FloatKind::Single, 0.1f32.to_bits().into(), 22), "0x3FB99999A0000000");
    }

    #[test]
    fn llvm_23_prints_all_types_alike() {
        use FloatKind::*;
        let cases = [
            (Single, 0x3DCC_CCCD, "1.000000e-01"),
            (Single, 0x3586_37BD, "f0x358637BD"),
            (Single, 0xFF80_0001, "-snan(0x1)"),
            (Half, 0x2E66, "9.997550e-02"),
            (BFloat, 0x7FC0, "+qnan"),
            (X87, 0x7FFF_C000_0000_0000_002A, "+nan(0x2A)"),
            (X87, 0x3FFF_0000_0000_0000_0000, "+snan(0x0)"),
            (DoubleDouble, 0xBC59_9999_9999_999A_3FB9_9999_9999_999A, "f0xBC5999999999999A3FB999999999999A"),
            (DoubleDouble, 0xFFF0_0000_0000_0000, "-inf"),
        ];
        for (kind, bits, expected) in cases {
            assert_eq!(literal(kind, bits, 23), expected);
        }
    }

    #[test]
    fn old_releases_have_one_more_digit() {
        assert_eq!(double(1_234_567.0, 3), "1.234567e+06");
        assert_eq!(double(1_234_567.0, 22), "0x4132D68700000000");
    }

    #[test]
    fn a_signalling_nan_keeps_its_payload() {
        assert_eq!(literal(FloatKind::Single, 0xFF80_0001, 22), "0xFFF0000020000000");
    }
}
