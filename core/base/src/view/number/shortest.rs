//! The shortest decimal that rounds to a given binary number, by Steele and White's free-format method.

use std::fmt;

use num_bigint::BigUint;

/// `digits[0].digits[1..]` times ten to the `exponent`.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Decimal {
    pub digits: String,
    pub exponent: i32,
}

impl Decimal {
    /// For `significand * 2^exponent`, which is not zero and whose neighbours lie `2^exponent` away.
    /// At the bottom of a binade, the lower one is half as far.
    pub fn shortest(significand: BigUint, exponent: i32, bottom_of_binade: bool) -> Self {
        // A tie rounds to the even significand, which therefore owns both ends of its interval.
        let owns_ends = !significand.bit(0);
        let within = |distance: &BigUint, margin: &BigUint| distance < margin || (owns_ends && distance == margin);

        // The value is `rest / unit * 10^power`, and the margins are over `unit` too.
        let magnitude = significand.bits() as i32 - 1 + exponent;
        let mut power = (f64::from(magnitude) * std::f64::consts::LOG10_2).floor() as i32;
        let scale = |twos: i32, tens: i32| BigUint::from(10u8).pow(tens.max(0) as u32) << twos.max(0);
        let mut unit = scale(2 - exponent, power);
        let quarter = scale(exponent - 2, -power);
        let mut rest = significand * 4u8 * &quarter;
        let mut above = &quarter * 2u8;
        let mut below = if bottom_of_binade { quarter } else { above.clone() };
        if rest >= &unit * 10u8 {
            unit *= 10u8;
            power += 1;
        }

        let mut digits = BigUint::ZERO;
        for count in 1.. {
            digits = digits * 10u8 + &rest / &unit;
            rest %= &unit;
            let lack = &unit - &rest;
            let (down, up) = (within(&rest, &below), within(&lack, &above));
            if down || up {
                let digits = (digits + u8::from(up && (!down || lack <= rest))).to_string();
                let carried = digits.len() as i32 - count;
                return Self { digits: digits.trim_end_matches('0').to_owned(), exponent: power + carried };
            }
            for part in [&mut rest, &mut below, &mut above] {
                *part *= 10u8;
            }
        }
        unreachable!("the margins outgrow the unit")
    }

    /// The same for a positive `f32` or `f64`, where the standard library is far quicker.
    pub fn of_native(value: impl fmt::LowerExp) -> Self {
        let text = format!("{value:e}");
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        Self { digits: digits.replace('.', ""), exponent: exponent.parse().unwrap_or(0) }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digits, exponent) = (&self.digits, self.exponent);
        let whole = (exponent + 1).unsigned_abs() as usize;
        match exponent {
            -5..0 => write!(f, "0.{:0<whole$}{digits}", ""),
            0..16 if digits.len() <= whole => write!(f, "{digits:0<whole$}.0"),
            0..16 => write!(f, "{}.{}", &digits[..whole], &digits[whole..]),
            _ if digits.len() == 1 => write!(f, "{digits}e{exponent}"),
            _ => write!(f, "{}.{}e{exponent}", &digits[..1], &digits[1..]),
        }
    }
}
