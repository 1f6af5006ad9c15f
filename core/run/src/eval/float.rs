//! Floating-point arithmetic in every format, rounded to nearest.

use std::cmp::Ordering;

use irlens_llvm::in_format;
use irlens_llvm::ir::{Detail, Flags, FloatKind, Opcode, Predicate, Type, eval};
use num_bigint::{BigInt, BigUint, Sign};
use rustc_apfloat::{Float, Round};

use super::Operation;
use crate::value::{Cells, Number, fits, join, split};
use crate::{Cell, Choices, Lane, Machine, Value};

/// Classes, with the bits of `nofpclass`.
pub const NAN: u64 = 3;
pub const INFINITE: u64 = 0x204;
pub const ZERO: u64 = 0x60;
pub const SUBNORMAL: u64 = 0x90;

pub fn class(kind: FloatKind, bits: u128) -> u64 {
    fn of(value: impl Float) -> u64 {
        let size = [value.is_zero(), value.is_denormal(), !value.is_infinite(), true].iter().position(|&is| is);
        match size.unwrap_or(0) {
            _ if value.is_nan() => 2 >> u8::from(value.is_signaling()),
            size if value.is_negative() => 0x20 >> size,
            size => 0x40 << size,
        }
    }
    match kind {
        FloatKind::DoubleDouble => class(FloatKind::Double, bits as u64 as u128),
        _ => in_format!(kind, F => of(F::from_bits(bits))),
    }
}

pub fn is_nan(kind: FloatKind, bits: u128) -> bool {
    class(kind, bits) & NAN != 0
}

pub fn is_negative(kind: FloatKind, bits: u128) -> bool {
    bits >> (if kind == FloatKind::DoubleDouble { 63 } else { kind.bits() - 1 }) & 1 != 0
}

pub fn negate(kind: FloatKind, bits: u128) -> u128 {
    bits ^ 1 << (kind.bits() - 1) ^ u128::from(kind == FloatKind::DoubleDouble) << 63
}

pub fn with_sign(kind: FloatKind, bits: u128, negative: bool) -> u128 {
    if is_negative(kind, bits) == negative { bits } else { negate(kind, bits) }
}

pub fn nan(kind: FloatKind) -> u128 {
    in_format!(kind, F => F::NAN.to_bits())
}

pub fn infinity(kind: FloatKind, negative: bool) -> u128 {
    with_sign(kind, in_format!(kind, F => F::INFINITY.to_bits()), negative)
}

/// A decimal or hexadecimal literal.
pub fn parse(kind: FloatKind, text: &str) -> Option<u128> {
    in_format!(kind, F => F::from_str_r(text, Round::NearestTiesToEven).ok().map(|parsed| parsed.value.to_bits()))
}

/// The library asserts that a pair of doubles is well formed, which any bits from memory need not be.
fn well_formed(kind: FloatKind, bits: u128) -> u128 {
    match kind {
        FloatKind::DoubleDouble => convert(kind, bits, kind),
        _ => bits,
    }
}

pub fn arithmetic(opcode: Opcode, kind: FloatKind, a: u128, b: u128) -> u128 {
    eval::float(opcode, kind, well_formed(kind, a), well_formed(kind, b)).unwrap_or_else(|| nan(kind))
}

pub fn round(kind: FloatKind, bits: u128, mode: Round) -> u128 {
    in_format!(kind, F => F::from_bits(well_formed(kind, bits)).round_to_integral(mode).value.to_bits())
}

pub fn order(kind: FloatKind, a: u128, b: u128) -> Option<Ordering> {
    eval::float_order(kind, well_formed(kind, a), well_formed(kind, b))
}

pub fn fused(kind: FloatKind, [a, b, c]: [u128; 3]) -> u128 {
    let [x, y, z] = [a, b, c].map(|bits| move || to_f64(kind, bits));
    match kind {
        FloatKind::Single => from_f64(kind, libm::fmaf(x() as f32, y() as f32, z() as f32).into()),
        FloatKind::Double => from_f64(kind, libm::fma(x(), y(), z())),
        _ => fused_exactly(kind, [a, b, c]),
    }
}

pub(super) fn fused_exactly(kind: FloatKind, [a, b, c]: [u128; 3]) -> u128 {
    let exact = |bits| Exact::of(kind, bits);
    match (exact(a), exact(b), exact(c)) {
        (Some(a), Some(b), Some(c)) if a.digits != BigInt::ZERO && b.digits != BigInt::ZERO => {
            Exact { digits: a.digits * b.digits, exponent: a.exponent + b.exponent }.plus(c).round(kind)
        }
        (Some(_), Some(_), None) => arithmetic(Opcode::FAdd, kind, 0, c),
        _ => arithmetic(Opcode::FAdd, kind, arithmetic(Opcode::FMul, kind, a, b), c),
    }
}

/// A finite number: `digits` times two to the `exponent`.
pub struct Exact {
    pub digits: BigInt,
    pub exponent: i64,
}

impl Exact {
    /// `None` for infinities and NaNs.
    pub fn of(kind: FloatKind, bits: u128) -> Option<Self> {
        fn ieee<F: Float>(value: F) -> Option<Exact> {
            let exponent = if value.is_finite_non_zero() { value.ilogb() + 1 - F::PRECISION as i32 } else { 0 };
            let digits = value.is_finite().then(|| value.scalbn(-exponent).to_i128(128).value)?;
            Some(Exact { digits: digits.into(), exponent: exponent.into() })
        }
        let double = |bits: u64| ieee(rustc_apfloat::ieee::Double::from_bits(bits.into()));
        match kind {
            FloatKind::DoubleDouble => Some(double(bits as u64)?.plus(double((bits >> 64) as u64)?)),
            _ => in_format!(kind, F => ieee(F::from_bits(bits))),
        }
    }

    fn plus(self, other: Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        let digits = (self.digits << (self.exponent - exponent)) + (other.digits << (other.exponent - exponent));
        Self { digits, exponent }
    }

    /// Zero comes out positive.
    pub fn round(&self, kind: FloatKind) -> u128 {
        // No format sees past these many bits, but for whether the rest is zero.
        let dropped = self.digits.bits().saturating_sub(120);
        let is_inexact = self.digits.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let digits = (self.digits.magnitude() >> dropped) | BigUint::from(is_inexact);
        let exponent = (self.exponent + dropped as i64).clamp(-30_000, 30_000);
        let magnitude = parse(kind, &format!("0x{digits:x}p{exponent}")).unwrap_or(0);
        with_sign(kind, magnitude, self.digits.sign() == Sign::Minus)
    }

    /// Towards zero.
    pub fn truncated(&self) -> BigInt {
        let magnitude = self.digits.magnitude();
        let whole = if self.exponent < 0 { magnitude >> -self.exponent } else { magnitude << self.exponent };
        BigInt::from_biguint(self.digits.sign(), whole)
    }
}

pub fn convert(from: FloatKind, bits: u128, to: FloatKind) -> u128 {
    let exact = || Exact::of(from, bits).map_or(infinity(to, false), |exact| exact.round(to));
    let magnitude = if is_nan(from, bits) { nan(to) } else { eval::convert(from, to, bits).unwrap_or_else(exact) };
    with_sign(to, magnitude, is_negative(from, bits))
}

pub fn to_f64(kind: FloatKind, bits: u128) -> f64 {
    match kind {
        FloatKind::Single => f32::from_bits(bits as u32).into(),
        FloatKind::Double => f64::from_bits(bits as u64),
        _ => f64::from_bits(convert(kind, bits, FloatKind::Double) as u64),
    }
}

/// Processors differ in the NaNs that they make, so all become the same one.
pub fn from_f64(kind: FloatKind, value: f64) -> u128 {
    match kind {
        _ if value.is_nan() => nan(kind),
        FloatKind::Single => (value as f32).to_bits().into(),
        FloatKind::Double => value.to_bits().into(),
        _ => convert(FloatKind::Double, value.to_bits().into(), kind),
    }
}

impl Machine<'_> {
    /// The inputs are defined.
    pub(super) fn evaluate_float(&mut self, operation: &Operation, inputs: &[Value], index: usize) -> Cells {
        let (opcode, to) = (operation.opcode, operation.form.lane);
        let bits = |at: usize| join(inputs[at].lane(index));
        let poison = |reason, detail: &dyn Fn() -> String| {
            Cells::from_elem(self.poison(reason, [bits(0) as u64, (bits(0) >> 64) as u64], detail), to.cells())
        };
        let result = match (inputs[0].form.lane.float_kind(), to.float_kind(), operation.detail) {
            (Some(kind), _, Detail::Predicate(Predicate::Float(predicate))) => {
                return Cells::from_elem(
                    Cell::new(eval::holds_for(predicate, order(kind, bits(0), bits(1))).into()),
                    1,
                );
            }
            (Some(kind), None, _) => {
                let whole = Exact::of(kind, bits(0)).map(|exact| exact.truncated());
                return match whole.filter(|whole| fits(whole, to.width, opcode == Opcode::FpToSi)) {
                    Some(whole) => Number::wrapping(whole, to.width).cells(),
                    None => poison("a float does not fit the integer that it was converted to", &|| {
                        format!("{} to `i{}`", crate::inspect::decimal(kind, bits(0)), to.width)
                    }),
                };
            }
            (Some(kind), _, _) if opcode == Opcode::FNeg => return split(negate(kind, bits(0)), to),
            (Some(kind), _, _) if opcode.is_binary() => arithmetic(opcode, kind, bits(0), bits(1)),
            (Some(from), Some(to), _) => convert(from, bits(0), to),
            (None, kind, _) => {
                let number = inputs[0].number(index);
                if operation.flags.contains(Flags::NNEG) && number.signed() < BigInt::ZERO {
                    return poison("the operand of `uitofp nneg` is negative", &|| number.show(true));
                }
                let Some(kind) = kind else { return split(0, to) };
                match eval::cast(opcode, &eval::Number::Int(number.width, number.bits.clone()), Type::Float(kind)) {
                    Ok(eval::Number::Float(_, bits)) if kind != FloatKind::DoubleDouble => bits,
                    _ => Exact { digits: number.read(opcode == Opcode::SiToFp), exponent: 0 }.round(kind),
                }
            }
        };
        self.float_result(result, to)
    }

    pub(crate) fn float_result(&mut self, bits: u128, lane: Lane) -> Cells {
        self.choices.set_if(Choices::NAN, lane.float_kind().is_some_and(|kind| is_nan(kind, bits)));
        split(bits, lane)
    }
}
