//! Integer and string literals.

use num_bigint::{BigInt, Sign};

use super::parser::{Parsed, Parser, excerpt};
use super::rules::{CONSTANT_MISMATCH, INTEGER_WRAPS, STRING_LENGTH, SYNTAX_LIMIT};
use crate::Span;
use crate::diagnostic::counted;
use crate::ir::{ConstId, ConstKind, Type, TypeId};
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

    #[inline]
    pub fn integer_literal(&mut self, ty: TypeId) -> Parsed<ConstId> {
        let Some(bits) = self.module.ty(ty).literal_bits() else { return Ok(self.misplaced_integer(ty)) };
        let (constant, needed) =
            if let Some(value) = self.head.number().map(i64::from).or_else(|| self.text().parse().ok()) {
                self.advance();
                let needed = if value < 0 { 65 - value.leading_ones() } else { 64 - value.leading_zeros() };
                (self.module.int_constant(ty, value), needed.into())
            } else {
                let value = self.big_integer()?;
                let needed = if value.sign() == Sign::Minus { (&value + 1u8).bits() + 1 } else { value.bits() };
                (self.module.big_constant(ty, &value), needed)
            };
        if needed > u64::from(bits) {
            let (literal, kept) = (excerpt(self.slice(self.previous)), self.module.describe_constant(constant));
            self.error(
                &INTEGER_WRAPS,
                self.previous,
                format!("{literal} does not fit in `{}`, and becomes {kept}", self.module.describe_type(ty)),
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

    /// Reads `c"..."`.
    pub fn string_literal(&mut self, ty: TypeId) -> Parsed<ConstId> {
        let type_end = self.previous;
        let start = self.advance();
        let bytes = self.string()?;
        let (span, actual) = (self.since(start), self.module.bytes(bytes).len() as u64);
        match self.module.ty(ty) {
            Type::Array { len, element } if self.module.is_character(element) && len == actual => {
                return Ok(self.module.constant(ty, ConstKind::Bytes(bytes)));
            }
            _ if self.slice(span).contains('\n') => return Err(self.expected("a closing quote")),
            Type::Array { len, element } if self.module.is_character(element) => {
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
        // Only the length tells `\n` from a backslash before an `n`, as in a Windows path.
        let has_escapes = !escapes.is_empty() && (actual - escapes.len() as u64).abs_diff(expected) <= 1;
        let lacks_nul = expected == actual + 1 && !self.slice(span).ends_with("\\00\"");
        // A shorter string may be the start of a buffer. Inside an aggregate, the outer type has the length too.
        let before = self.source.text.get(..type_start).unwrap_or_default().trim_end();
        let can_grow =
            actual > expected && is_spelt_plainly && (before.ends_with("constant") || before.ends_with("global"));
        let finding = self.error(&STRING_LENGTH, span, message);
        if has_escapes {
            for (escape, instead) in escapes {
                finding.fix("Write the escapes in hexadecimal", escape, instead);
            }
        } else if lacks_nul && escapes.is_empty() {
            finding.fix("End the string with `\\00`", Span { start: span.end - 1, end: span.end }, "\\00\"");
        } else if can_grow && escapes.is_empty() {
            finding.fix(format!("Change the type to `[{actual} x i8]`"), type_span, format!("[{actual} x i8]"));
        } else if actual < expected {
            finding.note(format!("make the type `[{actual} x i8]`, or fill the string up with `\\00`"));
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
