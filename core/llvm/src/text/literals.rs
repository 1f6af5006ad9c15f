//! Integer, float and string literals.

use num_bigint::{BigInt, Sign};
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use super::parser::{Parsed, Parser, excerpt};
use super::rules::{CONSTANT_MISMATCH, INEXACT_FLOAT, INTEGER_WRAPS, NUMBER_OUT_OF_RANGE, STRING_LENGTH, SYNTAX_LIMIT};
use crate::Span;
use crate::diagnostic::counted;
use crate::ir::{ConstId, ConstKind, FloatKind, Type, TypeId};
use crate::limits::MAX_INTEGER_DIGITS;

/// The escapes that people bring from C, and the bytes that they mean.
const C_ESCAPES: [(u8, &str); 4] = [(b'n', "\\0A"), (b't', "\\09"), (b'r', "\\0D"), (b'0', "\\00")];

impl Parser<'_> {
    /// Takes an integer token of any size.
    pub fn big_integer(&mut self) -> Parsed<BigInt> {
        let span = self.advance();
        let value = match self.slice(span).as_bytes() {
            [b'u', b'0', b'x', hex @ ..] => BigInt::parse_bytes(hex, 16),
            // The highest bit that is set is the sign.
            [b's', b'0', b'x', hex @ ..] => BigInt::parse_bytes(hex, 16).map(|value| match value.bits() {
                0 => value,
                bits => value - (BigInt::from(1) << bits),
            }),
            digits if digits.len() > MAX_INTEGER_DIGITS => {
                return Err(self.fail(
                    &SYNTAX_LIMIT,
                    span,
                    format!("this integer has more than {MAX_INTEGER_DIGITS} digits"),
                ));
            }
            digits => BigInt::parse_bytes(digits, 10),
        };
        value.ok_or_else(|| self.fail(&CONSTANT_MISMATCH, span, "this integer has a digit that is not hexadecimal"))
    }

    pub fn big_constant(&mut self, ty: TypeId, value: &BigInt) -> ConstId {
        let mut bytes = value.to_signed_bytes_le();
        bytes.resize(bytes.len().next_multiple_of(8), if value.sign() == Sign::Minus { 0xFF } else { 0 });
        let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
        self.module.int_from_words(ty, &words)
    }

    #[inline]
    pub fn integer_literal(&mut self, ty: TypeId) -> Parsed<ConstId> {
        let Type::Int(bits) = self.module.ty(ty) else { return Ok(self.misplaced_integer(ty)) };
        let (constant, needed) =
            if let Some(value) = self.head.number().map(i64::from).or_else(|| self.text().parse().ok()) {
                self.advance();
                let needed = if value < 0 { 65 - value.leading_ones() } else { 64 - value.leading_zeros() };
                (self.module.int_constant(ty, value), needed.into())
            } else {
                let value = self.big_integer()?;
                let needed = if value.sign() == Sign::Minus { (&value + 1u8).bits() + 1 } else { value.bits() };
                (self.big_constant(ty, &value), needed)
            };
        if needed > u64::from(bits) {
            let (literal, kept) = (excerpt(self.slice(self.previous)), self.module.describe_constant(constant));
            self.error(
                &INTEGER_WRAPS,
                self.previous,
                format!("{literal} does not fit in `i{bits}`, and becomes {kept}"),
            );
        }
        Ok(constant)
    }

    fn misplaced_integer(&mut self, ty: TypeId) -> ConstId {
        let (span, text) = (self.token.span, self.text());
        self.advance();
        let instead = match self.module.ty(ty) {
            Type::Error => return ConstId::ERROR,
            Type::Float(_) if !text.contains('x') => Some(format!("{text}.0")),
            Type::Pointer { .. } if text == "0" => Some("null".to_owned()),
            other if text == "0" && (other.is_aggregate() || other.is_vector()) => Some("zeroinitializer".to_owned()),
            _ => None,
        };
        let message = format!("`{}` is an integer, but its type is `{}`", excerpt(text), self.module.describe_type(ty));
        let finding = self.error(&CONSTANT_MISMATCH, span, message);
        if let Some(instead) = instead {
            finding.fix(format!("Write `{}`", excerpt(&instead)), span, instead);
        }
        ConstId::ERROR
    }

    pub fn float_literal(&mut self, ty: TypeId) -> Parsed<ConstId> {
        let (span, text) = (self.token.span, self.text());
        self.advance();
        let Some((written, bits)) = float_bits(text) else {
            return Err(self.fail(
                &NUMBER_OUT_OF_RANGE,
                span,
                "this float has more digits than its format has room for",
            ));
        };
        let kind = match self.module.ty(ty) {
            Type::Float(kind) => kind,
            Type::Error => return Ok(ConstId::ERROR),
            other => {
                let message =
                    format!("`{}` is a float, but its type is `{}`", excerpt(text), self.module.describe_type(ty));
                let finding = self.error(&CONSTANT_MISMATCH, span, message);
                if other.is_int() && text.starts_with("0x") && written == FloatKind::Double {
                    finding.note("a hexadecimal integer starts with `u0x`").fix(
                        "Write it with `u0x`",
                        span,
                        format!("u{text}"),
                    );
                }
                return Ok(ConstId::ERROR);
            }
        };
        let converted = match (written, kind) {
            _ if written == kind => Some(bits),
            (FloatKind::Double, FloatKind::Single) => narrow(bits as u64, 8, 23),
            (FloatKind::Double, FloatKind::Half) => narrow(bits as u64, 5, 10),
            (FloatKind::Double, FloatKind::BFloat) => narrow(bits as u64, 8, 7),
            _ => None,
        };
        if let Some(bits) = converted {
            return Ok(self.module.constant(ty, ConstKind::Float { low: bits as u64, high: (bits >> 64) as u64 }));
        }
        self.report_inexact(span, written, bits as u64, kind);
        Ok(ConstId::ERROR)
    }

    #[inline(never)]
    fn report_inexact(&mut self, span: Span, written: FloatKind, bits: u64, kind: FloatKind) {
        let text = self.slice(span);
        let shown = excerpt(text);
        if written != FloatKind::Double {
            self.error(
                &CONSTANT_MISMATCH,
                span,
                format!("`{shown}` is written as `{written}`, but its type is `{kind}`"),
            );
            return;
        }
        let fault = if kind.bits() > 64 { "is not how to write" } else { "is not exactly" };
        let article = if matches!(kind, FloatKind::X87 | FloatKind::Quad) { "an" } else { "a" };
        let message = format!("{shown} {fault} {article} `{kind}`");
        let decimal = if text.starts_with("0x") { format!("{:e}", f64::from_bits(bits)) } else { text.to_owned() };
        // Fewer digits than a double has are most likely the bits of the narrower type, so no repair is certain.
        let is_short_hex = text.starts_with("0x") && text.len() < "0x".len() + 16;
        match nearest_literal(&decimal, kind).filter(|_| !is_short_hex) {
            Some(nearest) => {
                self.error(&INEXACT_FLOAT, span, format!("{message}; the nearest is {nearest}")).fix(
                    format!("Write `{nearest}`"),
                    span,
                    nearest,
                );
            }
            None => {
                _ = self
                    .error(&INEXACT_FLOAT, span, message)
                    .note("`0x` is followed by the 16 digits of a `double`, whatever the type")
            }
        }
    }

    /// Reads `c"..."`.
    pub fn string_literal(&mut self, ty: TypeId) -> Parsed<ConstId> {
        let type_end = self.previous;
        let start = self.advance();
        let bytes = self.string()?;
        let (span, actual) = (self.since(start), self.module.bytes(bytes).len() as u64);
        match self.module.ty(ty) {
            Type::Array { len, element } if element == TypeId::I8 && len == actual => {
                return Ok(self.module.constant(ty, ConstKind::Bytes(bytes)));
            }
            _ if self.slice(span).contains('\n') => return Err(self.expected("a closing quote")),
            Type::Array { len, element } if element == TypeId::I8 => {
                self.report_string_length(span, type_end, len, actual)
            }
            Type::Error => {}
            _ => {
                let written = self.module.describe_type(ty);
                self.error(
                    &CONSTANT_MISMATCH,
                    span,
                    format!("this string is a `[{actual} x i8]`, but its type is `{written}`"),
                );
            }
        }
        Ok(ConstId::ERROR)
    }

    fn report_string_length(&mut self, span: Span, type_end: Span, expected: u64, actual: u64) {
        let escapes = c_escapes(self.slice(span), span.start as usize);
        let written = format!("[{expected} x i8]");
        let type_start = (type_end.end as usize).saturating_sub(written.len());
        let type_span = Span::new(type_start, type_end.end as usize);
        let is_spelt_plainly = self.source.text.get(type_span.range()) == Some(&written);
        let mut message = format!("this string has {}, but its type says {expected}", counted(actual, "byte"));
        if let Some(&(first, instead)) = escapes.first() {
            message += &format!("; `{}` is not an escape in LLVM, write `{instead}`", self.slice(first));
        }
        let lacks_nul = expected == actual + 1 && !self.slice(span).ends_with("\\00\"");
        let finding = self.error(&STRING_LENGTH, span, message);
        if !escapes.is_empty() {
            for (escape, instead) in escapes {
                finding.fix("Write the escapes in hexadecimal", escape, instead);
            }
        } else if lacks_nul {
            finding.fix("End the string with `\\00`", Span { start: span.end - 1, end: span.end }, "\\00\"");
        } else if is_spelt_plainly {
            finding.fix(format!("Change the type to `[{actual} x i8]`"), type_span, format!("[{actual} x i8]"));
        }
    }
}

/// Where a string, which starts at `offset`, has one of C's escapes, and what LLVM's is.
fn c_escapes(text: &str, offset: usize) -> Vec<(Span, &'static str)> {
    let (bytes, mut at, mut found) = (text.as_bytes(), 0, Vec::new());
    while at + 2 < bytes.len() {
        let is_hex = bytes[at + 1].is_ascii_hexdigit() && bytes[at + 2].is_ascii_hexdigit();
        let escape = C_ESCAPES.iter().find(|row| bytes[at] == b'\\' && row.0 == bytes[at + 1] && !is_hex);
        found.extend(escape.map(|row| (Span::new(offset + at, offset + at + 2), row.1)));
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    found
}

/// The format that a literal is written in, and its bits. Nothing if it has too many digits.
fn float_bits(text: &str) -> Option<(FloatKind, u128)> {
    let Some(hex) = text.strip_prefix("0x") else {
        return Some((FloatKind::Double, text.parse::<f64>().ok()?.to_bits().into()));
    };
    let word =
        |digits: &str| if digits.is_empty() { Some(0) } else { u64::from_str_radix(digits, 16).ok().map(u128::from) };
    let (letter, digits) = hex.split_at(1);
    let two_words = |kind| {
        let (low, high) = digits.split_at(if digits.len() < 16 { 0 } else { 16 });
        Some((kind, word(high)? << 64 | word(low)?)).filter(|_| high.len() <= 16)
    };
    match letter {
        "H" => Some((FloatKind::Half, word(digits)? & 0xFFFF)),
        "R" => Some((FloatKind::BFloat, word(digits)? & 0xFFFF)),
        "K" => {
            let (high, low) = digits.split_at(digits.len().min(4));
            Some((FloatKind::X87, word(high)? << 64 | word(low)?)).filter(|_| low.len() <= 16)
        }
        "L" => two_words(FloatKind::Quad),
        "M" => two_words(FloatKind::DoubleDouble),
        _ => Some((FloatKind::Double, word(hex)?)),
    }
}

/// A double's bits in a narrower format, if nothing is lost. A NaN keeps its payload and stays signalling.
fn narrow(double: u64, exponent_bits: u32, fraction_bits: u32) -> Option<u128> {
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

/// How to write the value of a format that is nearest to a decimal.
fn nearest_literal(decimal: &str, kind: FloatKind) -> Option<String> {
    let quad = decimal.parse::<Quad>().ok()?.to_bits();
    Some(match kind {
        FloatKind::Half => format!("0xH{:04X}", round_quad(quad, 5, 10)),
        FloatKind::BFloat => format!("0xR{:04X}", round_quad(quad, 8, 7)),
        FloatKind::Single => format!("0x{:016X}", f64::from(decimal.parse::<f32>().ok()?).to_bits()),
        FloatKind::X87 => {
            // This format spells out the leading bit of its significand.
            let bits = round_quad(quad, 15, 63);
            let leading = u64::from(bits >> 63 & 0x7FFF != 0) << 63;
            format!("0xK{:04X}{:016X}", bits >> 63, bits as u64 & (u64::MAX >> 1) | leading)
        }
        FloatKind::Quad => format!("0xL{:032X}", quad.rotate_left(64)),
        FloatKind::Double | FloatKind::DoubleDouble => return None,
    })
}

/// Rounds an `fp128` to a narrower format, ties to even. One parser and this cost the page less than four parsers.
fn round_quad(quad: u128, exponent_bits: u32, fraction_bits: u32) -> u128 {
    let (exponent, fraction) = ((quad >> 112 & 0x7FFF) as i32, quad & ((1 << 112) - 1));
    let all_ones = (1 << exponent_bits) - 1;
    let rebased = exponent.max(1) - 0x3FFF + all_ones / 2;
    let significand = fraction | u128::from(exponent != 0) << 112;
    let shift = (112 - fraction_bits + (1 - rebased).max(0) as u32).min(127);
    let rounded = (significand + (1 << (shift - 1)) - 1 + (significand >> shift & 1)) >> shift;
    // The leading bit carries into the exponent.
    let magnitude = (((rebased.max(1) - 1) as u128) << fraction_bits) + rounded;
    (quad >> 127) << (exponent_bits + fraction_bits) | magnitude.min((all_ones as u128) << fraction_bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrowing_agrees_with_the_hardware() {
        for single in (0..=u32::MAX).step_by(65_521).map(f32::from_bits).filter(|single| !single.is_nan()) {
            let double = f64::from(single).to_bits();
            assert_eq!(narrow(double, 8, 23), Some(single.to_bits().into()));
            assert_eq!(narrow(double + 1, 8, 23), None);
        }
    }

    #[test]
    fn the_nearest_literal_is_what_a_parser_for_the_format_gives() {
        use rustc_apfloat::ieee::{BFloat, Half, X87DoubleExtended};
        for decimal in ["0.1", "-2.7", "65519.9", "65520.0", "2049.0", "3.1e-8", "6.1e-5", "1.0e-40", "1.0e39", "0.0"] {
            let expected = [
                (FloatKind::Half, format!("0xH{:04X}", decimal.parse::<Half>().unwrap().to_bits())),
                (FloatKind::BFloat, format!("0xR{:04X}", decimal.parse::<BFloat>().unwrap().to_bits())),
                (FloatKind::X87, format!("0xK{:020X}", decimal.parse::<X87DoubleExtended>().unwrap().to_bits())),
            ];
            for (kind, literal) in expected {
                assert_eq!(nearest_literal(decimal, kind), Some(literal), "{decimal}");
            }
        }
    }

    #[test]
    fn narrowing_keeps_a_signalling_nan() {
        assert_eq!(narrow(0x7FF0_0000_2000_0000, 8, 23), Some(0x7F80_0001));
    }
}
