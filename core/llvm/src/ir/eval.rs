//! What the operations of the IR compute on single numbers. It knows nothing of modules, vectors or flags.
//!
//! Folding, the pitfalls and the interpreter all compute with this.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use rustc_apfloat::{Float, FloatConvert, Status};

use super::{FloatKind, FloatPredicate, Opcode, Predicate, Type};
use crate::in_format;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    /// An integer or a byte of so many bits, read as unsigned.
    Int(u32, BigUint),
    Float(FloatKind, u128),
}

/// Why an operation gives no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoNumber {
    /// The result is poison or undefined, as after a division by zero.
    Poison,
    /// The operation does not work on these types.
    Unsuited,
}

pub type Outcome = Result<Number, NoNumber>;

impl Number {
    /// The low `bits` of a value.
    pub fn wrapping(bits: u32, value: BigInt) -> Self {
        Self::Int(bits, (value & ((BigInt::from(1) << bits) - 1u8)).into_parts().1)
    }

    /// Its bits, read as unsigned.
    pub fn unsigned(&self) -> BigInt {
        match self {
            Self::Int(_, value) => value.clone().into(),
            Self::Float(_, bits) => (*bits).into(),
        }
    }

    /// Its bits, read as two's complement.
    pub fn signed(&self) -> BigInt {
        let (value, width) = (self.unsigned(), self.width());
        if value.bit(u64::from(width) - 1) { value - (BigInt::from(1) << width) } else { value }
    }

    fn width(&self) -> u32 {
        match self {
            Self::Int(bits, _) => *bits,
            Self::Float(kind, _) => kind.bits(),
        }
    }
}

pub fn negate(operand: &Number) -> Outcome {
    let &Number::Float(kind, bits) = operand else { return Err(NoNumber::Unsuited) };
    Ok(Number::Float(kind, in_format!(kind, F => (-F::from_bits(bits)).to_bits())))
}

pub fn binary(opcode: Opcode, left: &Number, right: &Number) -> Outcome {
    match (left, right) {
        (&Number::Int(bits, _), Number::Int(..)) => Ok(Number::wrapping(bits, integer(opcode, bits, left, right)?)),
        (&Number::Float(kind, left), &Number::Float(_, right)) => {
            float(opcode, kind, left, right).map(|bits| Number::Float(kind, bits)).ok_or(NoNumber::Unsuited)
        }
        _ => Err(NoNumber::Unsuited),
    }
}

fn integer(opcode: Opcode, bits: u32, left: &Number, right: &Number) -> Result<BigInt, NoNumber> {
    use Opcode::*;
    let read = if matches!(opcode, SDiv | SRem | AShr) { Number::signed } else { Number::unsigned };
    let (a, b) = (read(left), read(right));
    let is_poison = match opcode {
        Shl | LShr | AShr => right.unsigned() >= bits.into(),
        UDiv | SDiv | URem | SRem => b == BigInt::ZERO || b == (-1).into() && a == BigInt::from(-1) << (bits - 1),
        _ => false,
    };
    if is_poison { Err(NoNumber::Poison) } else { unbounded(opcode, a, b).ok_or(NoNumber::Unsuited) }
}

/// The result before it is cut to a width. A divisor must not be zero, nor a shift wider than a type can be.
pub fn unbounded(opcode: Opcode, a: BigInt, b: BigInt) -> Option<BigInt> {
    use Opcode::*;
    Some(match opcode {
        Add => a + b,
        Sub => a - b,
        Mul => a * b,
        UDiv | SDiv => a / b,
        URem | SRem => a % b,
        Shl => a << u32::try_from(b).ok()?,
        LShr | AShr => a >> u32::try_from(b).ok()?,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        _ => return None,
    })
}

/// Rounded to nearest.
pub fn float(opcode: Opcode, kind: FloatKind, left: u128, right: u128) -> Option<u128> {
    in_format!(kind, F => {
        let (a, b) = (F::from_bits(left), F::from_bits(right));
        let result = match opcode {
            Opcode::FAdd => a + b,
            Opcode::FSub => a - b,
            Opcode::FMul => a * b,
            Opcode::FDiv => a / b,
            Opcode::FRem => a % b,
            _ => return None,
        };
        Some(result.value.to_bits())
    })
}

pub fn float_order(kind: FloatKind, left: u128, right: u128) -> Option<Ordering> {
    in_format!(kind, F => F::from_bits(left).partial_cmp(&F::from_bits(right)))
}

pub fn compare(predicate: Predicate, left: &Number, right: &Number) -> Outcome {
    let holds = match (predicate, left, right) {
        (Predicate::Int(predicate), ..) => {
            let read = if predicate.is_signed() { Number::signed } else { Number::unsigned };
            predicate.holds(read(left).cmp(&read(right)))
        }
        (Predicate::Float(predicate), &Number::Float(kind, left), &Number::Float(_, right)) => {
            holds_for(predicate, float_order(kind, left, right))
        }
        _ => return Err(NoNumber::Unsuited),
    };
    Ok(Number::Int(1, holds.into()))
}

/// The number of a float predicate has one bit for each outcome that makes it true.
#[inline]
pub fn holds_for(predicate: FloatPredicate, order: Option<Ordering>) -> bool {
    let outcome = match order {
        Some(Ordering::Equal) => 1,
        Some(Ordering::Greater) => 2,
        Some(Ordering::Less) => 4,
        None => 8,
    };
    predicate as u8 & outcome != 0
}

/// Between floats and integers, only those of up to 128 bits are converted.
pub fn cast(opcode: Opcode, operand: &Number, to: Type) -> Outcome {
    use Opcode::*;
    let unsuited = |_| NoNumber::Unsuited;
    Ok(match (opcode, operand, to) {
        (Trunc | ZExt | BitCast, _, Type::Int(bits) | Type::Byte(bits)) => Number::wrapping(bits, operand.unsigned()),
        (SExt, _, Type::Int(bits)) => Number::wrapping(bits, operand.signed()),
        (BitCast, _, Type::Float(kind)) => Number::Float(kind, operand.unsigned().try_into().map_err(unsuited)?),
        (UiToFp, _, Type::Float(kind)) => {
            let value = operand.unsigned().try_into().map_err(unsuited)?;
            Number::Float(kind, in_format!(kind, F => F::from_u128(value).value.to_bits()))
        }
        (SiToFp, _, Type::Float(kind)) => {
            let value = operand.signed().try_into().map_err(unsuited)?;
            Number::Float(kind, in_format!(kind, F => F::from_i128(value).value.to_bits()))
        }
        (FpToUi | FpToSi, &Number::Float(kind, value), Type::Int(bits @ ..=128)) => {
            Number::wrapping(bits, in_format!(kind, F => truncate(F::from_bits(value), bits, opcode == FpToSi)?))
        }
        (FpTrunc | FpExt, &Number::Float(from, value), Type::Float(to)) => {
            Number::Float(to, convert(from, to, value).ok_or(NoNumber::Unsuited)?)
        }
        _ => return Err(NoNumber::Unsuited),
    })
}

fn truncate<F: Float>(value: F, bits: u32, is_signed: bool) -> Result<BigInt, NoNumber> {
    let result = match is_signed {
        true => value.to_i128(bits as usize).map(BigInt::from),
        false => value.to_u128(bits as usize).map(BigInt::from),
    };
    if result.status.contains(Status::INVALID_OP) { Err(NoNumber::Poison) } else { Ok(result.value) }
}

/// Goes by way of `fp128`, which holds every value of the other formats exactly, but for `ppc_fp128`.
pub fn convert(from: FloatKind, to: FloatKind, bits: u128) -> Option<u128> {
    use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
    fn step<A: FloatConvert<B>, B: Float>(bits: u128) -> u128 {
        A::from_bits(bits).convert(&mut false).value.to_bits()
    }
    type Step = fn(u128) -> u128;
    let through_quad = |kind| -> Option<[Step; 2]> {
        Some(match kind {
            FloatKind::Half => [step::<Half, Quad>, step::<Quad, Half>],
            FloatKind::BFloat => [step::<BFloat, Quad>, step::<Quad, BFloat>],
            FloatKind::Single => [step::<Single, Quad>, step::<Quad, Single>],
            FloatKind::Double => [step::<Double, Quad>, step::<Quad, Double>],
            FloatKind::X87 => [step::<X87DoubleExtended, Quad>, step::<Quad, X87DoubleExtended>],
            FloatKind::Quad => [std::convert::identity; 2],
            FloatKind::DoubleDouble => return None,
        })
    };
    let ([widen, _], [_, narrow]) = (through_quad(from)?, through_quad(to)?);
    Some(narrow(widen(bits)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::IntPredicate;

    fn byte(value: i8) -> Number {
        Number::wrapping(8, value.into())
    }

    #[test]
    fn integers_agree_with_the_hardware() {
        let values = [i8::MIN, -77, -2, -1, 0, 1, 3, 7, 8, 100, i8::MAX];
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            let expected = [
                (Opcode::Sub, Some(a.wrapping_sub(b))),
                (Opcode::Mul, Some(a.wrapping_mul(b))),
                (Opcode::SDiv, a.checked_div(b)),
                (Opcode::SRem, a.checked_rem(b)),
                (Opcode::UDiv, (a as u8).checked_div(b as u8).map(|it| it as i8)),
                (Opcode::Shl, a.checked_shl((b as u8).into())),
                (Opcode::AShr, a.checked_shr((b as u8).into())),
            ];
            for (opcode, result) in expected {
                assert_eq!(binary(opcode, &byte(a), &byte(b)).ok(), result.map(byte), "{opcode} {a}, {b}");
            }
            let is_less = compare(Predicate::Int(IntPredicate::Slt), &byte(a), &byte(b));
            assert_eq!(is_less, Ok(Number::Int(1, (a < b).into())));
        }
    }

    #[test]
    fn floats_round_and_refuse_what_does_not_fit() {
        let double = |value: f64| Number::Float(FloatKind::Double, value.to_bits().into());
        assert_eq!(binary(Opcode::FAdd, &double(0.1), &double(0.2)), Ok(double(0.1 + 0.2)));
        let tenth = cast(Opcode::FpTrunc, &double(0.1), Type::Float(FloatKind::Single));
        assert_eq!(tenth, Ok(Number::Float(FloatKind::Single, 0.1f32.to_bits().into())));
        assert_eq!(cast(Opcode::FpToSi, &double(-7.9), Type::Int(8)), Ok(byte(-7)));
        assert_eq!(cast(Opcode::FpToSi, &double(128.0), Type::Int(8)), Err(NoNumber::Poison));
    }
}
