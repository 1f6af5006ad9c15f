//! The float formats as bit patterns: the parts of a value, and the value that is nearest to a literal.

use irlens_base::view::number::Format;
use rustc_apfloat::{Float, Round, Status};

use super::FloatKind;

/// Evaluates an expression in which `$float` is the [`rustc_apfloat`] type of a format.
#[macro_export]
macro_rules! in_format {
    ($kind:expr, $float:ident => $body:expr) => {
        $crate::in_format!(@each $kind, $float, $body, Half ieee::Half, BFloat ieee::BFloat, Single ieee::Single,
            Double ieee::Double, X87 ieee::X87DoubleExtended, Quad ieee::Quad, DoubleDouble ppc::DoubleDouble)
    };
    (@each $kind:expr, $float:ident, $body:expr, $($variant:ident $module:ident::$type:ident),*) => {
        match $kind {
            $($crate::ir::FloatKind::$variant => {
                type $float = rustc_apfloat::$module::$type;
                $body
            })*
        }
    };
}

/// What the bits of a float mean, apart from the sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Magnitude {
    /// `significand` times two to the `exponent`.
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    /// The payload leaves out the bit that says whether it is quiet.
    NaN {
        is_quiet: bool,
        payload: u128,
    },
}

/// A literal, rounded to a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounded {
    pub bits: u128,
    /// It is finite, but became infinite.
    pub overflows: bool,
    /// It is not zero, but became zero.
    pub vanishes: bool,
}

impl FloatKind {
    pub const fn format(self) -> Format {
        match self {
            Self::Half => Format::Half,
            Self::BFloat => Format::BFloat,
            Self::Single => Format::Single,
            Self::Double => Format::Double,
            Self::X87 => Format::X87,
            Self::Quad => Format::Quad,
            Self::DoubleDouble => Format::DoubleDouble,
        }
    }

    /// Where the exponent starts: `x86_fp80` spells out the leading bit that the others imply.
    const fn exponent_shift(self) -> u32 {
        self.format().field_widths().1 + matches!(self, Self::X87) as u32
    }

    pub const fn sign_bit(self) -> u128 {
        1 << (self.exponent_shift() + self.format().field_widths().0)
    }

    pub const fn infinity(self) -> u128 {
        self.sign_bit() - (1 << self.format().field_widths().1)
    }

    /// A positive NaN with as much of the payload as fits.
    pub fn nan(self, is_quiet: bool, payload: u128) -> u128 {
        let quiet = 1 << (self.format().field_widths().1 - 1);
        self.infinity()
            | match payload & (quiet - 1) {
                payload if is_quiet => quiet | payload,
                // Without any bit set, it would be an infinity.
                0 => quiet >> 1,
                payload => payload,
            }
    }

    /// For `ppc_fp128`, that of the leading double. An `x86_fp80` that lacks its leading bit counts as a NaN.
    pub fn magnitude(self, bits: u128) -> Magnitude {
        let ((exponent_bits, fraction_bits), shift) = (self.format().field_widths(), self.exponent_shift());
        let (all_ones, quiet) = ((1 << exponent_bits) - 1, 1 << (fraction_bits - 1));
        let biased = (bits >> shift) as i32 & all_ones;
        let implied = u128::from(biased != 0 && self != Self::X87) << fraction_bits;
        let significand = bits & ((1 << shift) - 1) | implied;
        if biased == all_ones && significand == 1 << fraction_bits {
            Magnitude::Infinite
        } else if biased == all_ones || (biased != 0 && significand >> fraction_bits == 0) {
            Magnitude::NaN { is_quiet: bits & quiet != 0, payload: bits & (quiet - 1) }
        } else {
            Magnitude::Finite { significand, exponent: biased.max(1) - all_ones / 2 - fraction_bits as i32 }
        }
    }

    /// The value that is nearest to a decimal, or to a hexadecimal as C writes it. Ties go to even.
    pub fn round(self, literal: &str) -> Option<Rounded> {
        let is_hex = literal.contains('x');
        let bits = match self {
            // The standard library is many times faster for these two.
            Self::Single if !is_hex => literal.parse::<f32>().ok()?.to_bits().into(),
            Self::Double if !is_hex => literal.parse::<f64>().ok()?.to_bits().into(),
            _ => in_format!(self, F => {
                let rounded = F::from_str_r(literal, Round::NearestTiesToEven).ok()?;
                (!rounded.status.contains(Status::INVALID_OP)).then(|| rounded.value.to_bits())?
            }),
        };
        let digits = literal.split(if is_hex { ['p', 'P'] } else { ['e', 'E'] }).next()?;
        let is_zero = !digits.bytes().any(|digit| digit.is_ascii_hexdigit() && digit != b'0');
        let magnitude = self.magnitude(bits);
        let vanishes = matches!(magnitude, Magnitude::Finite { significand: 0, .. }) && !is_zero;
        Some(Rounded { bits, overflows: magnitude == Magnitude::Infinite, vanishes })
    }

    /// The hexadecimal form that every release reads.
    pub fn portable_literal(self, bits: u128) -> String {
        match self {
            Self::Half => format!("0xH{bits:04X}"),
            Self::BFloat => format!("0xR{bits:04X}"),
            Self::Single => format!("0x{:X}", widen(bits as u32)),
            Self::Double => format!("0x{bits:X}"),
            Self::X87 => format!("0xK{bits:020X}"),
            Self::Quad => format!("0xL{:032X}", bits.rotate_left(64)),
            Self::DoubleDouble => format!("0xM{:032X}", bits.rotate_left(64)),
        }
    }

    /// A double's bits in this format, if it is no wider and nothing is lost. A NaN keeps its payload.
    pub fn narrow(self, double: u64) -> Option<u128> {
        if self.bits() >= 64 {
            return (self == Self::Double).then_some(double.into());
        }
        let (exponent_bits, fraction_bits) = self.format().field_widths();
        let (sign, exponent, fraction) = (double >> 63, (double >> 52 & 0x7FF) as i32, double & ((1 << 52) - 1));
        let (all_ones, dropped) = ((1 << exponent_bits) - 1, 52 - fraction_bits);
        let rebased = exponent - 1023 + all_ones / 2;
        let (exponent, significand, shift) = match exponent {
            0x7FF => (all_ones, fraction, dropped),
            0 if fraction == 0 => (0, 0, 0),
            _ if rebased >= all_ones => return None,
            _ if rebased > 0 => (rebased, fraction, dropped),
            _ => (0, fraction | 1 << 52, dropped + (1 - rebased) as u32),
        };
        (significand.trailing_zeros() >= shift)
            .then(|| ((sign << exponent_bits | exponent as u64) << fraction_bits | significand >> shift).into())
    }
}

/// The bits of the same value as a double. A cast could turn a signalling NaN into a quiet one.
fn widen(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    if !value.is_nan() {
        return f64::from(value).to_bits();
    }
    u64::from(bits >> 31) << 63 | 0x7FF << 52 | u64::from(bits & 0x7F_FFFF) << 29
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrowing_agrees_with_the_hardware() {
        for single in (0..=u32::MAX).step_by(65_521).map(f32::from_bits).filter(|single| !single.is_nan()) {
            let double = f64::from(single).to_bits();
            assert_eq!(FloatKind::Single.narrow(double), Some(single.to_bits().into()));
            assert_eq!(FloatKind::Single.narrow(double + 1), None);
        }
    }

    #[test]
    fn narrowing_keeps_a_signalling_nan() {
        assert_eq!(FloatKind::Single.narrow(0x7FF0_0000_2000_0000), Some(0x7F80_0001));
    }

    #[test]
    fn each_format_agrees_with_the_library_on_its_special_values() {
        for &kind in FloatKind::ALL {
            assert_eq!(kind.infinity(), in_format!(kind, F => F::INFINITY.to_bits()), "{kind}");
            assert_eq!(kind.nan(true, 0), in_format!(kind, F => F::NAN.to_bits()), "{kind}");
            assert_eq!(kind.magnitude(kind.nan(false, 5)), Magnitude::NaN { is_quiet: false, payload: 5 });
        }
    }

    #[test]
    fn rounding_says_when_the_value_is_lost() {
        let fate = |literal| FloatKind::Half.round(literal).map(|it| (it.bits, it.overflows, it.vanishes));
        assert_eq!(fate("65519.9"), Some((0x7BFF, false, false)));
        assert_eq!(fate("65520.0"), Some((0x7C00, true, false)));
        assert_eq!(fate("-0x1.0p-25"), Some((0x8000, false, true)));
        assert_eq!(fate("0.0e999"), Some((0, false, false)));
    }
}
