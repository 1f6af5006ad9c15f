//! The functions of floats that are both intrinsics and part of `libm`.

use std::cmp::Ordering;

use irlens_llvm::ir::{FloatKind, Opcode};
use num_bigint::{BigInt, BigUint};
use rustc_apfloat::Round;

use super::float::{self, Exact};
use crate::fault::{Result, unsupported};
use crate::value::{Cells, Number, extremes, fits, join, split};
use crate::{Choices, Class, Form, Machine, Value};

#[derive(Clone, Copy)]
pub(crate) enum Math {
    Abs,
    CopySign,
    Canonical,
    Sqrt,
    Fused,
    /// Fused or not, as the target likes.
    MulAdd,
    Remainder,
    Round(Round),
    RoundToInteger(Round),
    Saturate {
        is_signed: bool,
    },
    Extreme {
        wanted: Ordering,
        spreads_nan: bool,
    },
    Scale,
    IntegerPower,
    IsClass,
    /// Computed in double precision, to about the last bit.
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
}

const fn extreme(wanted: Ordering, spreads_nan: bool) -> Math {
    Math::Extreme { wanted, spreads_nan }
}

/// The names of intrinsics without `llvm.`, and those of C for `double`.
#[rustfmt::skip]
pub(crate) const FUNCTIONS: &[(&str, Math)] = {
    use {Math::*, rustc_apfloat::Round::*};
    &[
        ("fabs", Abs), ("copysign", CopySign), ("canonicalize", Canonical), ("sqrt", Sqrt), ("fma", Fused),
        ("fmuladd", MulAdd), ("fmod", Remainder), ("ldexp scalbn", Scale), ("powi", IntegerPower), ("is.fpclass", IsClass),
        ("floor", Round(TowardNegative)), ("ceil", Round(TowardPositive)), ("trunc", Round(TowardZero)),
        ("round", Round(NearestTiesToAway)), ("rint nearbyint roundeven", Round(NearestTiesToEven)),
        ("lround llround", RoundToInteger(NearestTiesToAway)), ("lrint llrint", RoundToInteger(NearestTiesToEven)),
        ("fptosi.sat", Saturate { is_signed: true }), ("fptoui.sat", Saturate { is_signed: false }),
        ("fmin minnum minimumnum", extreme(Ordering::Less, false)), ("minimum", extreme(Ordering::Less, true)),
        ("fmax maxnum maximumnum", extreme(Ordering::Greater, false)), ("maximum", extreme(Ordering::Greater, true)),
        ("sin", Unary(libm::sin)), ("cos", Unary(libm::cos)), ("tan", Unary(libm::tan)),
        ("asin", Unary(libm::asin)), ("acos", Unary(libm::acos)), ("atan", Unary(libm::atan)),
        ("sinh", Unary(libm::sinh)), ("cosh", Unary(libm::cosh)), ("tanh", Unary(libm::tanh)),
        ("asinh", Unary(libm::asinh)), ("acosh", Unary(libm::acosh)), ("atanh", Unary(libm::atanh)),
        ("exp", Unary(libm::exp)), ("exp2", Unary(libm::exp2)), ("exp10", Unary(libm::exp10)),
        ("expm1", Unary(libm::expm1)), ("log", Unary(libm::log)), ("log2", Unary(libm::log2)),
        ("log10", Unary(libm::log10)), ("log1p", Unary(libm::log1p)), ("cbrt", Unary(libm::cbrt)),
        ("erf", Unary(libm::erf)), ("erfc", Unary(libm::erfc)), ("tgamma", Unary(libm::tgamma)),
        ("lgamma", Unary(libm::lgamma)), ("pow", Binary(libm::pow)), ("atan2", Binary(libm::atan2)),
        ("hypot", Binary(libm::hypot)), ("fdim", Binary(libm::fdim)), ("remainder", Binary(libm::remainder)),
    ]
};

impl Math {
    /// In the notation of the library's signatures: the result, a colon and the parameters.
    pub fn signature(self) -> &'static str {
        match self {
            Self::Abs | Self::Canonical | Self::Sqrt | Self::Round(_) | Self::Unary(_) => "f:f",
            Self::CopySign | Self::Remainder | Self::Extreme { .. } | Self::Binary(_) => "f:ff",
            Self::Fused | Self::MulAdd => "f:fff",
            Self::RoundToInteger(_) | Self::Saturate { .. } => "i:f",
            Self::Scale | Self::IntegerPower => "f:fi",
            Self::IsClass => "i:fi",
        }
    }
}

fn sqrt(kind: FloatKind, bits: u128) -> u128 {
    match Exact::of(kind, bits) {
        // A double has more than twice the digits of the narrower formats, so rounding twice does no harm.
        _ if kind.bits() <= 64 => float::from_f64(kind, libm::sqrt(float::to_f64(kind, bits))),
        _ if float::class(kind, bits) & float::ZERO != 0 => bits,
        _ if float::is_negative(kind, bits) => float::nan(kind),
        None => bits,
        Some(Exact { digits, exponent }) => {
            let shift = 256 + (exponent & 1);
            let square = digits.magnitude() << shift;
            let root = square.sqrt();
            let is_inexact = &root * &root != square;
            Exact { digits: (root | BigUint::from(is_inexact)).into(), exponent: (exponent - shift) / 2 }.round(kind)
        }
    }
}

/// The fraction and the power of two of `frexp`.
pub(crate) fn fraction(kind: FloatKind, bits: u128) -> (u128, i64) {
    let Some(Exact { digits, exponent }) = Exact::of(kind, bits).filter(|exact| exact.digits != BigInt::ZERO) else {
        return (bits, 0);
    };
    let len = digits.bits() as i64;
    (Exact { digits, exponent: -len }.round(kind), exponent + len)
}

/// The fractional and the whole part of `modf`.
pub(crate) fn parts(kind: FloatKind, bits: u128) -> (u128, u128) {
    let whole = float::round(kind, bits, Round::TowardZero);
    let is_infinite = float::class(kind, bits) & float::INFINITE != 0;
    let rest = if is_infinite { 0 } else { float::arithmetic(Opcode::FSub, kind, bits, whole) };
    (float::with_sign(kind, rest, float::is_negative(kind, bits)), whole)
}

impl Machine<'_> {
    pub(crate) fn math(&mut self, math: Math, inputs: &[Value], form: Form) -> Result<Cells> {
        self.by_lane(form, |machine, index| match machine.spoilt(inputs, index, form.lane) {
            Some(spoilt) => Ok(spoilt),
            None => machine.math_lane(math, inputs, index, form),
        })
    }

    fn math_lane(&mut self, math: Math, inputs: &[Value], index: usize, Form { lane, .. }: Form) -> Result<Cells> {
        let Class::Float(kind) = inputs[0].form.lane.class else { return Err(unsupported("this function here")) };
        let bits = |at: usize| join(inputs[at].lane(index));
        let (x, is_negative) = (bits(0), float::is_negative(kind, bits(0)));
        let power = || i64::try_from(inputs[1].number(index).signed().clamp(i32::MIN.into(), i32::MAX.into()));
        let multiply = |a, b| float::arithmetic(Opcode::FMul, kind, a, b);
        let result = match math {
            Math::Abs => return Ok(split(float::with_sign(kind, x, false), lane)),
            Math::CopySign => return Ok(split(float::with_sign(kind, x, float::is_negative(kind, bits(1))), lane)),
            Math::IsClass => return Ok(split((float::class(kind, x) & bits(1) as u64 != 0).into(), lane)),
            Math::RoundToInteger(mode) => {
                let whole = Exact::of(kind, float::round(kind, x, mode)).map(|exact| exact.truncated());
                let whole = whole.filter(|whole| fits(whole, lane.width, true));
                self.choices.set_if(Choices::UNDEF, whole.is_none());
                return Ok(Number::wrapping(whole.unwrap_or(extremes(lane.width, true).0), lane.width).cells());
            }
            Math::Saturate { is_signed } => {
                let (least, most) = extremes(lane.width, is_signed);
                let whole = match Exact::of(kind, x) {
                    Some(exact) => exact.truncated().clamp(least, most),
                    None if float::is_nan(kind, x) => BigInt::ZERO,
                    None if is_negative => least,
                    None => most,
                };
                return Ok(Number::wrapping(whole, lane.width).cells());
            }
            Math::Canonical => float::convert(kind, x, kind),
            Math::Sqrt => sqrt(kind, x),
            Math::Fused => float::fused(kind, [x, bits(1), bits(2)]),
            Math::MulAdd => {
                let in_two_steps = float::arithmetic(Opcode::FAdd, kind, multiply(x, bits(1)), bits(2));
                self.choices.set_if(Choices::FAST_MATH, in_two_steps != float::fused(kind, [x, bits(1), bits(2)]));
                in_two_steps
            }
            Math::Remainder => float::arithmetic(Opcode::FRem, kind, x, bits(1)),
            Math::Round(mode) => float::round(kind, x, mode),
            Math::Extreme { wanted, spreads_nan } => self.extreme(kind, wanted, spreads_nan, x, bits(1)),
            Math::Scale => Exact::of(kind, x).map_or(x, |exact| {
                let scaled = Exact { exponent: exact.exponent + power().unwrap_or(0), ..exact };
                float::with_sign(kind, scaled.round(kind), is_negative)
            }),
            Math::IntegerPower => {
                self.choices |= Choices::FAST_MATH;
                let (power, one) = (power().unwrap_or(0), float::from_f64(kind, 1.0));
                let squares = std::iter::successors(Some(x), |&square| Some(multiply(square, square)));
                let used = squares.zip(0..=power.unsigned_abs().max(1).ilog2());
                let used = used.filter(|(_, bit)| power.unsigned_abs() >> bit & 1 != 0).map(|(square, _)| square);
                let product = used.fold(one, multiply);
                if power < 0 { float::arithmetic(Opcode::FDiv, kind, one, product) } else { product }
            }
            Math::Unary(_) | Math::Binary(_) if kind.bits() > 64 => {
                return Err(unsupported(format_args!("this function on `{kind}`")));
            }
            Math::Unary(function) => {
                self.choices |= Choices::FAST_MATH;
                float::from_f64(kind, function(float::to_f64(kind, x)))
            }
            Math::Binary(function) => {
                self.choices |= Choices::FAST_MATH;
                float::from_f64(kind, function(float::to_f64(kind, x), float::to_f64(kind, bits(1))))
            }
        };
        Ok(self.float_result(result, lane))
    }

    pub(crate) fn extreme(&mut self, kind: FloatKind, wanted: Ordering, spreads_nan: bool, a: u128, b: u128) -> u128 {
        let by_sign = || float::is_negative(kind, b).cmp(&float::is_negative(kind, a));
        let order = float::order(kind, a, b);
        // Releases differ on the sign of zero, and on signalling NaNs.
        let is_open = order == Some(Ordering::Equal) && a != b || [a, b].iter().any(|&x| float::class(kind, x) == 1);
        self.choices.set_if(Choices::NAN, is_open && !spreads_nan);
        let takes_first = match order {
            Some(order) => order.then_with(by_sign) == wanted,
            None => float::is_nan(kind, a) == spreads_nan,
        };
        if takes_first { a } else { b }
    }
}
