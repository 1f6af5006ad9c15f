//! Float literals.
//!
//! Up to LLVM 22 a decimal is a `double` that must then fit its type exactly. Later releases round it straight to the
//! type, and have more forms. Where both accept a literal they agree on its value, so the model needs only one.

use super::parser::{Parsed, Parser, excerpt};
use super::rules::{CONSTANT_MISMATCH, INEXACT_FLOAT, INTEGER_WRAPS, NUMBER_OUT_OF_RANGE, SYNTAX_LIMIT};
use crate::Span;
use crate::diagnostic::Releases;
use crate::ir::{ConstId, FloatKind, Spelling, Type, TypeId};
use crate::limits::MAX_INTEGER_DIGITS;

/// The releases that round a decimal to its type.
const ROUNDING: Releases = Releases::since(23);
const EXACT: Releases = Releases::ALL.without(ROUNDING);

/// The ways to write a float.
#[derive(Clone, Copy)]
enum Form<'a> {
    /// `1.5`.
    Decimal,
    /// `0x1.8p0`.
    HexFraction,
    /// `+inf` or `-nan(0x1)`, without the sign.
    Name(&'a str),
    /// The digits of `f0x3FC00000`.
    Bits(&'a str),
    /// The digits of `0x3FF8000000000000`.
    Double(&'a str),
    /// The digits of `0xH3E00`, and the format that the letter names.
    Lettered(FloatKind, &'a str),
}

impl<'a> Form<'a> {
    /// `text` is a float token.
    fn of(text: &'a str) -> Self {
        match text.as_bytes() {
            [b'f', ..] => Self::Bits(&text[3..]),
            [b'+' | b'-', b'a'..=b'z', ..] => Self::Name(&text[1..]),
            [b'+' | b'-', b'0', b'x', ..] => Self::HexFraction,
            [b'0', b'x', ..] if text.contains('.') => Self::HexFraction,
            [b'0', b'x', b'H', ..] => Self::Lettered(FloatKind::Half, &text[3..]),
            [b'0', b'x', b'R', ..] => Self::Lettered(FloatKind::BFloat, &text[3..]),
            [b'0', b'x', b'K', ..] => Self::Lettered(FloatKind::X87, &text[3..]),
            [b'0', b'x', b'L', ..] => Self::Lettered(FloatKind::Quad, &text[3..]),
            [b'0', b'x', b'M', ..] => Self::Lettered(FloatKind::DoubleDouble, &text[3..]),
            [b'0', b'x', ..] => Self::Double(&text[2..]),
            _ => Self::Decimal,
        }
    }
}

/// The format and the bits of a float token that hides its value in hexadecimal, where it stands for a `kind`.
pub fn hexadecimal_value(text: &str, kind: FloatKind) -> Option<(FloatKind, u128)> {
    match Form::of(text) {
        Form::Decimal | Form::Name(_) => None,
        Form::HexFraction => Some((kind, kind.round(text)?.bits)),
        Form::Bits(digits) => Some((kind, exact_bits(kind, digits)?)),
        Form::Lettered(written, digits) => Some((written, lettered_bits(written, digits)?)),
        Form::Double(digits) => {
            let double = u64::from_str_radix(digits, 16).ok()?;
            Some(kind.narrow(double).map_or((FloatKind::Double, double.into()), |bits| (kind, bits)))
        }
    }
}

impl Parser<'_> {
    pub(super) fn float_literal(&mut self, ty: TypeId) -> Parsed<ConstId> {
        let span = self.advance();
        let (text, form) = (self.slice(span), Form::of(self.slice(span)));
        if text.len() > MAX_INTEGER_DIGITS {
            return Err(self.fail(
                &SYNTAX_LIMIT,
                span,
                format!("this float has more than {MAX_INTEGER_DIGITS} digits"),
            ));
        }
        let Type::Float(kind) = self.module.ty(ty) else {
            self.misplaced_float(span, form, ty);
            return Ok(ConstId::ERROR);
        };
        if matches!(form, Form::Double(_) | Form::Lettered(..)) {
            self.note_spelling(Spelling::PortableFloat, span);
        }
        let bits = match form {
            Form::Decimal => self.decimal(span, kind),
            Form::HexFraction => {
                self.note_spelling(Spelling::HexFraction, span);
                self.rounded(span, kind, Releases::ALL)
            }
            Form::Name(name) => {
                self.note_spelling(Spelling::FloatName, span);
                Some(named_bits(kind, name) | if text.starts_with('-') { kind.sign_bit() } else { 0 })
            }
            Form::Bits(digits) => self.written_bits(span, kind, digits),
            Form::Double(digits) => self.hex_double(span, kind, digits),
            Form::Lettered(written, digits) => self.lettered(span, kind, written, digits),
        };
        Ok(bits.map_or(ConstId::ERROR, |bits| self.module.float_constant(ty, bits)))
    }

    fn misplaced_float(&mut self, span: Span, form: Form<'_>, ty: TypeId) {
        if ty.is_error() {
            return;
        }
        let (text, bits) = (self.slice(span), self.module.ty(ty).literal_bits());
        let message = format!("`{}` is a float, but its type is `{}`", excerpt(text), self.module.describe_type(ty));
        let finding = self.error(&CONSTANT_MISMATCH, span, message);
        if let (Some(bits), Form::Double(digits)) = (bits, form) {
            finding.note("a hexadecimal integer starts with `u0x`");
            if digits.trim_start_matches('0').len() <= bits as usize / 4 {
                finding.fix("Write it with `u0x`", span, format!("u{text}"));
            }
        }
    }

    fn decimal(&mut self, span: Span, kind: FloatKind) -> Option<u128> {
        let text = self.slice(span);
        let exact = kind.narrow(text.parse::<f64>().ok()?.to_bits());
        let rounded = self.rounded(span, kind, if exact.is_some() { ROUNDING } else { Releases::ALL });
        if let (None, Some(nearest)) = (exact, rounded) {
            self.report_inexact(EXACT, span, kind, Some(nearest));
        }
        exact.or(rounded)
    }

    /// The nearest value, unless that loses it altogether, which is an error in the `strict` releases.
    fn rounded(&mut self, span: Span, kind: FloatKind, strict: Releases) -> Option<u128> {
        let text = self.slice(span);
        let fault = match kind.round(text) {
            Some(rounded) if rounded.vanishes => "too close to zero",
            Some(rounded) if !rounded.overflows => return Some(rounded.bits),
            _ => "too large",
        };
        let message = format!("{} is {fault} for `{kind}`", excerpt(text));
        self.out.report_in(strict, &NUMBER_OUT_OF_RANGE, message).at(span, "");
        None
    }

    fn written_bits(&mut self, span: Span, kind: FloatKind, digits: &str) -> Option<u128> {
        self.note_spelling(Spelling::FloatBits, span);
        exact_bits(kind, digits).or_else(|| {
            let message = format!("`f0x` needs {} digits for `{kind}`, but has {}", kind.bits() / 4, digits.len());
            self.error(&CONSTANT_MISMATCH, span, message);
            None
        })
    }

    fn hex_double(&mut self, span: Span, kind: FloatKind, digits: &str) -> Option<u128> {
        let double = low_word(digits);
        if digits.trim_start_matches('0').len() > 16 {
            self.error(&INTEGER_WRAPS, span, "a `double` has 16 digits, so LLVM drops the leading ones of this");
        }
        kind.narrow(double).or_else(|| {
            // Fewer digits than a double has are most likely the bits of the narrower type, so no repair is certain.
            let nearest = kind.round(&format!("{:e}", f64::from_bits(double))).filter(|_| digits.len() >= 16);
            let nearest = nearest.filter(|nearest| !nearest.overflows && !nearest.vanishes);
            self.report_inexact(Releases::ALL, span, kind, nearest.map(|nearest| nearest.bits));
            None
        })
    }

    fn lettered(&mut self, span: Span, kind: FloatKind, written: FloatKind, digits: &str) -> Option<u128> {
        let bits = lettered_bits(written, digits);
        if bits.is_none() || (written.bits() == 16 && low_word(digits) > u16::MAX.into()) {
            // Older releases keep the low bits of a `half` or `bfloat`.
            let releases = if bits.is_none() { Releases::ALL } else { Releases::since(22) };
            let message = "this float has more digits than its format has room for";
            self.out.report_in(releases, &NUMBER_OUT_OF_RANGE, message).at(span, "");
        }
        let fits = written.bits() == kind.bits();
        if written != kind && bits.is_some() {
            let message =
                format!("`{}` is written as `{written}`, but its type is `{kind}`", excerpt(self.slice(span)));
            // The releases that round compare only the widths.
            self.out.report_in(if fits { EXACT } else { Releases::ALL }, &CONSTANT_MISMATCH, message).at(span, "");
        }
        bits.filter(|_| fits)
    }

    #[inline(never)]
    fn report_inexact(&mut self, releases: Releases, span: Span, kind: FloatKind, nearest: Option<u128>) {
        let fault = if kind.bits() > 64 { "is not how to write" } else { "is not exactly" };
        let article = if matches!(kind, FloatKind::X87 | FloatKind::Quad) { "an" } else { "a" };
        let message = format!("{} {fault} {article} `{kind}`", excerpt(self.slice(span)));
        match nearest.map(|bits| kind.portable_literal(bits)) {
            Some(nearest) => {
                let finding =
                    self.out.report_in(releases, &INEXACT_FLOAT, format!("{message}; the nearest is {nearest}"));
                finding.at(span, "").fix(format!("Write `{nearest}`"), span, nearest)
            }
            None => {
                let finding = self.out.report_in(releases, &INEXACT_FLOAT, message);
                finding.at(span, "").note("`0x` is followed by the 16 digits of a `double`, whatever the type")
            }
        };
    }
}

/// The value of the last `count` hexadecimal digits.
fn last_digits(digits: &str, count: usize) -> u128 {
    u128::from_str_radix(&digits[digits.len().saturating_sub(count)..], 16).unwrap_or(0)
}

fn low_word(digits: &str) -> u64 {
    last_digits(digits, 16) as u64
}

fn exact_bits(kind: FloatKind, digits: &str) -> Option<u128> {
    (digits.len() == kind.bits() as usize / 4).then(|| last_digits(digits, 32))
}

fn named_bits(kind: FloatKind, name: &str) -> u128 {
    match name.split_once("(0x") {
        Some((name, payload)) => kind.nan(name == "nan", last_digits(payload.trim_end_matches(')'), 32)),
        None if name == "inf" => kind.infinity(),
        None => kind.nan(true, 0),
    }
}

/// Nothing if a wide format has too many digits.
fn lettered_bits(kind: FloatKind, digits: &str) -> Option<u128> {
    let (high, low) = match kind {
        FloatKind::X87 => digits.split_at(digits.len().min(4)),
        // These two are written with their low word first.
        FloatKind::Quad | FloatKind::DoubleDouble if digits.len() < 16 => (digits, ""),
        FloatKind::Quad | FloatKind::DoubleDouble => (&digits[16..], &digits[..16]),
        _ => return Some(last_digits(digits, 4)),
    };
    (high.len() <= 16 && low.len() <= 16).then(|| last_digits(high, 16) << 64 | last_digits(low, 16))
}
