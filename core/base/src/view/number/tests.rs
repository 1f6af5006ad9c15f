use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;

use super::{Float, Format, Integer};

/// A numerator over a denominator.
struct Ratio(BigUint, BigUint);

impl Ratio {
    fn new(integer: BigUint, base: u8, exponent: i32) -> Self {
        let power = |exponent: i32| BigUint::from(base).pow(exponent.max(0) as u32);
        Self(integer * power(exponent), power(-exponent))
    }

    /// The bits of the nearest number, ties to even, with the integer bit left implicit.
    fn round(&self, format: Format) -> u128 {
        let (exponent_width, point) = format.field_widths();
        let least = 2 - (1 << (exponent_width - 1));
        let over_power = |exponent: i32| (&self.0 << (-exponent).max(0), &self.1 << exponent.max(0));
        let guess = self.0.bits() as i32 - self.1.bits() as i32;
        let (top, bottom) = over_power(guess);
        let exponent = (guess - i32::from(top < bottom)).max(least);
        let (top, bottom) = over_power(exponent - point as i32);
        let (quotient, twice_rest) = (&top / &bottom, &top % &bottom * 2u8);
        let up = twice_rest > bottom || (twice_rest == bottom && quotient.bit(0));
        (((exponent - least) as u128) << point) + u128::try_from(quotient).unwrap() + u128::from(up)
    }
}

/// A decimal as digits that do not end in zero, and a power of ten.
fn parse(text: &str) -> (BigUint, i32) {
    let (number, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = format!("{whole}{fraction}");
    let trimmed = digits.trim_end_matches('0');
    let exponent = exponent.parse::<i32>().unwrap() - fraction.len() as i32 + (digits.len() - trimmed.len()) as i32;
    (trimmed.parse().unwrap(), exponent)
}

/// `bits` are those of a positive finite number, with the integer bit left implicit.
fn assert_shortest_round_trip(format: Format, bits: u128) {
    let (exponent, mantissa) = (bits >> 63, bits & (u128::MAX >> 65));
    let stored = if format == Format::X87 { exponent << 64 | u128::from(exponent != 0) << 63 | mantissa } else { bits };
    let text = Float::new(format, stored).to_string();
    let (digits, exponent) = parse(&text);
    assert_eq!(Ratio::new(digits.clone(), 10, exponent).round(format), bits, "{text} reads back differently");
    if digits >= BigUint::from(10u8) {
        for shorter in [&digits / 10u8, &digits / 10u8 + 1u8] {
            assert_ne!(Ratio::new(shorter, 10, exponent + 1).round(format), bits, "{text} is not the shortest");
        }
    }
}

fn infinity(format: Format) -> u128 {
    let (exponent_width, point) = format.field_widths();
    ((1 << exponent_width) - 1) << point
}

const WIDE: [Format; 4] = [Format::Single, Format::Double, Format::X87, Format::Quad];

#[test]
fn every_narrow_float_is_shortest_and_reads_back() {
    for format in [Format::Half, Format::BFloat, Format::E4M3, Format::E5M2] {
        (1..infinity(format)).for_each(|bits| assert_shortest_round_trip(format, bits));
    }
}

#[test]
fn the_edges_of_binades_read_back() {
    for format in WIDE {
        let binade = 1 << format.field_widths().1;
        let one = (infinity(format) - binade) / 2;
        for edge in [2, binade, 2 * binade, one, one + 64 * binade, infinity(format) - 2] {
            (edge - 1..=edge + 1).for_each(|bits| assert_shortest_round_trip(format, bits));
        }
    }
}

proptest! {
    #[test]
    fn wide_floats_are_shortest_and_read_back(bits: u128) {
        for format in WIDE {
            assert_shortest_round_trip(format, 1 + bits % (infinity(format) - 1));
        }
    }

    #[test]
    fn a_double_double_reads_back_to_106_bits(high in 1u64 << 52..1 << 53, low in 0u64..1 << 52, power in -800..800) {
        let double = |integer: u64, exponent| u128::from((integer as f64 * 2f64.powi(exponent)).to_bits());
        let text = Float::new(Format::DoubleDouble, double(low, power) << 64 | double(high, power + 53)).to_string();
        let (digits, exponent) = parse(&text);
        let Ratio(top, bottom) = Ratio::new(digits, 10, exponent);
        let (top, bottom) = (top << (-power).max(0), bottom << power.max(0));
        let nearest = (top * 2u8 + &bottom) / (bottom * 2u8);
        prop_assert_eq!(nearest, BigUint::from(u128::from(high) << 53 | u128::from(low)));
    }
}

#[test]
fn floats_show_their_value_and_class() {
    let cases = [
        (Format::Half, 0x7bff, "65500.0", "normal"),
        (Format::Half, 0x0001, "6e-8", "subnormal"),
        (Format::BFloat, 0x8000, "-0.0", "zero"),
        (Format::Single, 0x3a83_126f, "0.001", "normal"),
        (Format::Single, 0x7f80_0001, "nan", "signalling NaN"),
        (Format::Double, 0xfff0 << 48, "-inf", "infinite"),
        (Format::X87, 0x4000_c90f_daa2_2168_c235, "3.1415926535897932385", "normal"),
        (Format::X87, 0x4000_4000_0000_0000_0000, "nan", "invalid encoding"),
        (Format::X87, 0x8000_0000_0000_0000, "3.3621031431120935063e-4932", "pseudo-subnormal"),
        (Format::Quad, 0x7fff_8000 << 96, "nan", "quiet NaN"),
        (Format::DoubleDouble, 0xbc59_9999_9999_999a_3fb9_9999_9999_999a, "0.1", "normal"),
        (Format::E4M3, 0x7e, "450.0", "normal"),
        (Format::E4M3, 0x7f, "nan", "quiet NaN"),
    ];
    for (format, bits, value, class) in cases {
        let float = Float::new(format, bits);
        assert_eq!((float.to_string().as_str(), float.class().to_string().as_str()), (value, class));
        let picture: String = float.bit_fields().into_iter().map(|field| field.bits).collect();
        assert_eq!(picture.len() as u32, format.width());
        assert_eq!(u128::from_str_radix(&picture, 2), u128::from_str_radix(&float.hex()[2..], 16));
    }
}

#[test]
fn integers_show_signed_unsigned_and_hex() {
    let all = |integer: Integer| format!("{} {} {}", integer.signed(), integer.unsigned(), integer.hex());
    assert_eq!(all(Integer::new(1, &[1])), "-1 1 0x1");
    assert_eq!(all(Integer::new(12, &[0xf07b])), "123 123 0x07b");
    assert_eq!(all(Integer::new(65, &[0, 1])), "-18446744073709551616 18446744073709551616 0x10000000000000000");
    assert_eq!(
        all(Integer::wrapping(1 << 23, &BigInt::from(-2))),
        "-2 (a number of 8388608 bits) (a number of 8388608 bits)"
    );
}
