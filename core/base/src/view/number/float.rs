//! Floating-point numbers in every format that LLVM and SPIR-V have.

use std::fmt;

use num_bigint::{BigInt, Sign};

use super::shortest::Decimal;
use crate::view::{BitField, Entry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Half,
    BFloat,
    Single,
    Double,
    X87,
    Quad,
    /// The sum of two doubles. The larger is in the low 64 bits, as LLVM keeps it.
    DoubleDouble,
    /// Has no infinity, and one NaN of each sign.
    E4M3,
    E5M2,
}

impl Format {
    /// The widths of the exponent and of the mantissa after the point.
    pub const fn field_widths(self) -> (u32, u32) {
        match self {
            Self::Half => (5, 10),
            Self::BFloat => (8, 7),
            Self::Single => (8, 23),
            Self::Double | Self::DoubleDouble => (11, 52),
            Self::X87 => (15, 63),
            Self::Quad => (15, 112),
            Self::E4M3 => (4, 3),
            Self::E5M2 => (5, 2),
        }
    }

    pub fn width(self) -> u32 {
        match (self, self.field_widths()) {
            (Self::DoubleDouble, _) => 128,
            (Self::X87, _) => 80,
            (_, (exponent, mantissa)) => 1 + exponent + mantissa,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Zero,
    Subnormal,
    Normal,
    Infinite,
    QuietNan,
    SignallingNan,
    /// An x87 number with a zero exponent and its integer bit set.
    PseudoSubnormal,
    /// An x87 number whose integer bit should be set and is not. The hardware treats it as a NaN.
    Invalid,
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Zero => "zero",
            Self::Subnormal => "subnormal",
            Self::Normal => "normal",
            Self::Infinite => "infinite",
            Self::QuietNan => "quiet NaN",
            Self::SignallingNan => "signalling NaN",
            Self::PseudoSubnormal => "pseudo-subnormal",
            Self::Invalid => "invalid encoding",
        })
    }
}

/// Displays as the shortest decimal that reads back the same.
#[derive(Clone, Copy, Debug)]
pub struct Float {
    format: Format,
    bits: u128,
}

fn ones(count: u32) -> u128 {
    u128::MAX >> (128 - count)
}

impl Float {
    pub fn new(format: Format, bits: u128) -> Self {
        Self { format, bits: bits & ones(format.width()) }
    }

    /// The two doubles of a double-double, larger first.
    fn halves(self) -> Option<[Self; 2]> {
        let half = |bits| Self::new(Format::Double, bits);
        (self.format == Format::DoubleDouble).then(|| [half(self.bits), half(self.bits >> 64)])
    }

    fn is_negative(self) -> bool {
        self.bits >> (self.format.width() - 1) == 1
    }

    fn biased_exponent(self) -> u128 {
        let (width, _) = self.format.field_widths();
        self.bits >> (self.format.width() - 1 - width) & ones(width)
    }

    fn bias(self) -> i32 {
        (1 << (self.format.field_widths().0 - 1)) - 1
    }

    fn exponent(self) -> i32 {
        self.biased_exponent().max(1) as i32 - self.bias()
    }

    fn mantissa(self) -> u128 {
        self.bits & ones(self.format.field_widths().1)
    }

    fn integer_bit(self) -> bool {
        if self.format == Format::X87 { self.bits >> 63 & 1 == 1 } else { self.biased_exponent() != 0 }
    }

    /// The magnitude as an integer times a power of two.
    fn scaled(self) -> (u128, i32) {
        let (_, point) = self.format.field_widths();
        (u128::from(self.integer_bit()) << point | self.mantissa(), self.exponent() - point as i32)
    }

    fn is_finite(self) -> bool {
        matches!(self.class(), Class::Zero | Class::Subnormal | Class::Normal | Class::PseudoSubnormal)
    }

    pub fn class(self) -> Class {
        if let Some([high, low]) = self.halves() {
            let low_decides = high.class() == Class::Zero || (high.is_finite() && !low.is_finite());
            return if low_decides { low.class() } else { high.class() };
        }
        let (exponent_width, mantissa_width) = self.format.field_widths();
        match (self.biased_exponent(), self.mantissa()) {
            (0, _) if self.integer_bit() => Class::PseudoSubnormal,
            (0, 0) => Class::Zero,
            (0, _) => Class::Subnormal,
            _ if !self.integer_bit() => Class::Invalid,
            (exponent, _) if exponent != ones(exponent_width) => Class::Normal,
            (_, ..7) if self.format == Format::E4M3 => Class::Normal,
            (_, 0) => Class::Infinite,
            (_, mantissa) if mantissa >> (mantissa_width - 1) == 1 => Class::QuietNan,
            _ => Class::SignallingNan,
        }
    }

    /// The bits in the order of its fields.
    pub fn hex(self) -> String {
        let bits = if self.format == Format::DoubleDouble { self.bits.rotate_left(64) } else { self.bits };
        format!("0x{bits:00$x}", self.format.width() as usize / 4)
    }

    pub fn entries(self) -> Vec<Entry> {
        let mut entries = vec![Entry::new("Value", self.to_string()), Entry::new("Class", self.class().to_string())];
        if let Some([high, low]) = self.halves() {
            entries.extend([Entry::new("High double", high.to_string()), Entry::new("Low double", low.to_string())]);
        }
        let lead = self.halves().map_or(self, |[high, _]| high);
        entries.push(Entry::new("Sign", lead.sign_meaning()));
        entries.push(Entry::new("Exponent", lead.exponent_meaning()));
        entries.push(Entry::new("Mantissa", format!("{:#x}", lead.mantissa())));
        if matches!(lead.class(), Class::QuietNan | Class::SignallingNan) {
            entries.push(Entry::new("Payload", format!("{:#x}", lead.payload())));
        }
        entries.push(Entry::new("Bits", self.hex()));
        entries
    }

    pub fn bit_fields(self) -> Vec<BitField> {
        if let Some([high, low]) = self.halves() {
            let low = low.bit_fields().into_iter().map(|part| BitField { name: format!("low {}", part.name), ..part });
            return high.bit_fields().into_iter().chain(low).collect();
        }
        let field = |name: &str, value: u128, width: u32, meaning: String| BitField {
            name: name.to_owned(),
            bits: format!("{value:00$b}", width as usize),
            meaning,
        };
        let (exponent_width, mantissa_width) = self.format.field_widths();
        let mut fields = vec![
            field("sign", self.is_negative().into(), 1, self.sign_meaning().to_owned()),
            field("exponent", self.biased_exponent(), exponent_width, self.exponent_meaning()),
            field("mantissa", self.mantissa(), mantissa_width, self.mantissa_meaning()),
        ];
        if self.format == Format::X87 {
            fields.insert(2, field("integer bit", self.integer_bit().into(), 1, "before the point".to_owned()));
        }
        fields
    }

    fn payload(self) -> u128 {
        self.bits & ones(self.format.field_widths().1 - 1)
    }

    fn sign_meaning(self) -> &'static str {
        if self.is_negative() { "negative" } else { "positive" }
    }

    fn exponent_meaning(self) -> String {
        let (biased, exponent) = (self.biased_exponent(), self.exponent());
        match self.class() {
            Class::Normal | Class::Invalid => format!("{exponent} ({biased} less the bias of {})", self.bias()),
            Class::Subnormal | Class::PseudoSubnormal => format!("{exponent} (all zeros: subnormal)"),
            Class::Zero => "all zeros".to_owned(),
            Class::Infinite | Class::QuietNan | Class::SignallingNan => "all ones: infinity or NaN".to_owned(),
        }
    }

    fn mantissa_meaning(self) -> String {
        let (_, point) = self.format.field_widths();
        match (self.class(), self.scaled().0) {
            (class @ (Class::QuietNan | Class::SignallingNan), _) => format!("{class}, payload {:#x}", self.payload()),
            (class @ (Class::Infinite | Class::Invalid | Class::Zero), _) => class.to_string(),
            (_, significand) => {
                let decimal = Decimal::shortest(significand.into(), -(point as i32), self.mantissa() == 0);
                format!("{decimal} × 2^{}", self.exponent())
            }
        }
    }

    fn decimal(self) -> Decimal {
        match self.format {
            Format::Single => Decimal::of_native(f32::from_bits(self.bits as u32).abs()),
            Format::Double => Decimal::of_native(f64::from_bits(self.bits as u64).abs()),
            _ => {
                let (significand, exponent) = self.scaled();
                Decimal::shortest(significand.into(), exponent, self.mantissa() == 0 && self.biased_exponent() > 1)
            }
        }
    }
}

/// Compilers read a double-double as a number of 106 bits. A pair that holds more gets more digits.
fn write_sum(f: &mut fmt::Formatter<'_>, halves: [Float; 2]) -> fmt::Result {
    const LEAST_EXPONENT: i32 = -1074;
    let in_least_units = |half: Float| {
        let (significand, exponent) = half.scaled();
        let magnitude = BigInt::from(significand) << (exponent - LEAST_EXPONENT);
        if half.is_negative() { -magnitude } else { magnitude }
    };
    let (sign, sum) = (in_least_units(halves[0]) + in_least_units(halves[1])).into_parts();
    let Some(zeros) = sum.trailing_zeros() else {
        return f.write_str(if halves[0].is_negative() { "-0.0" } else { "0.0" });
    };
    let dropped = zeros.min(sum.bits().saturating_sub(106));
    let bottom_of_binade = dropped > 0 && zeros + 1 == sum.bits();
    let decimal = Decimal::shortest(sum >> dropped, LEAST_EXPONENT + dropped as i32, bottom_of_binade);
    write!(f, "{}{decimal}", if sign == Sign::Minus { "-" } else { "" })
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(halves) = self.halves() {
            return match halves.iter().find(|half| !half.is_finite()) {
                Some(special) => special.fmt(f),
                None => write_sum(f, halves),
            };
        }
        f.write_str(if self.is_negative() { "-" } else { "" })?;
        match self.class() {
            Class::Zero => f.write_str("0.0"),
            Class::Infinite => f.write_str("inf"),
            Class::QuietNan | Class::SignallingNan | Class::Invalid => f.write_str("nan"),
            Class::Normal | Class::Subnormal | Class::PseudoSubnormal => self.decimal().fmt(f),
        }
    }
}
