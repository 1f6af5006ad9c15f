//! Numbers from text, and the parts of `<stdlib.h>` and `<math.h>` that no intrinsic matches.

use irlens_llvm::ir::FloatKind;

use super::strings::is_space;
use super::{Call, Reply, Table};
use crate::eval::{float, math};
use crate::fault::{Result, unsupported};
use crate::value::{join, split};
use crate::{Cell, Machine, Value};

const ERANGE: u64 = 34;

/// The integer at the start of a text, held to what 65 bits can say, and how many bytes it takes.
pub(super) fn integer_prefix(text: &[u8], base: u32) -> Option<(i128, usize)> {
    let sign = usize::from(matches!(text.first(), Some(b'+' | b'-')));
    let (base, prefix) = match (&text[sign..], base) {
        ([b'0', b'x' | b'X', digit, ..], 0 | 16) if digit.is_ascii_hexdigit() => (16, 2),
        ([b'0', ..], 0) => (8, 0),
        (_, 0) => (10, 0),
        (_, 2..=36) => (base, 0),
        _ => return None,
    };
    let digits = text[sign + prefix..].iter().map_while(|&byte| char::from(byte).to_digit(base));
    let push =
        |(value, len): (i128, usize), digit| ((value * i128::from(base) + i128::from(digit)).min(1 << 65), len + 1);
    let (value, len) = digits.fold((0, 0), push);
    (len > 0).then(|| (if text[0] == b'-' { -value } else { value }, sign + prefix + len))
}

/// The same for a float.
pub(super) fn float_prefix(text: &[u8], kind: FloatKind) -> Option<(u128, usize)> {
    /// Conversion takes the square of the length.
    const MAX_LEN: usize = 4096;
    let text = text[..text.len().min(MAX_LEN)].to_ascii_lowercase();
    let sign = usize::from(matches!(text.first(), Some(b'+' | b'-')));
    let signed = |bits| float::with_sign(kind, bits, text.first() == Some(&b'-'));
    if let Some(word) = ["infinity", "inf", "nan"].into_iter().find(|word| text[sign..].starts_with(word.as_bytes())) {
        return Some((
            signed(if word == "nan" { float::nan(kind) } else { float::infinity(kind, false) }),
            sign + word.len(),
        ));
    }
    let is_hex =
        matches!(text[sign..], [b'0', b'x', digit, ..] | [b'0', b'x', b'.', digit, ..] if digit.is_ascii_hexdigit());
    let (start, radix, marker) = if is_hex { (sign + 2, 16, 'p') } else { (sign, 10, 'e') };
    let skip = |from: usize| from + text[from..].iter().take_while(|&&byte| char::from(byte).is_digit(radix)).count();
    let point = skip(start);
    let end = if text.get(point) == Some(&b'.') { skip(point + 1) } else { point };
    text[start..end].iter().any(|&byte| byte != b'.').then_some(())?;
    let exponent = text[end..].strip_prefix(&[marker as u8]).and_then(|rest| integer_prefix(rest, 10));
    let (exponent, len) = exponent.map_or((0, end), |(exponent, len)| (exponent.clamp(-20_000, 20_000), end + 1 + len));
    let literal = format!("{}{marker}{exponent}", String::from_utf8_lossy(&text[sign..end]));
    Some((signed(float::parse(kind, &literal)?), len))
}

pub(super) const TABLE: Table = &[
    ("abs labs llabs imaxabs", "i:i", |_, c| c.number(c.int(0).unsigned_abs())),
    ("atoi atol atoll", "i:p", |m, c| {
        let value = m.parse_prefix(c, false, |text| integer_prefix(text, 10))?;
        c.number(value.clamp(i64::MIN.into(), i64::MAX.into()))
    }),
    ("strtol strtoll strtoimax", "i:ppi", |m, c| m.parse_integer(c, true)),
    ("strtoul strtoull strtoumax", "i:ppi", |m, c| m.parse_integer(c, false)),
    ("atof", "f:p", |m, c| m.parse_float(c, false)),
    ("strtod strtof strtold", "f:pp", |m, c| m.parse_float(c, true)),
    ("frexp frexpf frexpl", "f:fp", |m, c| {
        let (fraction, exponent) = math::fraction(kind_of(&c.values[0])?, join(&c.values[0].cells));
        m.write_word(c.cell(1), m.int_width(), Cell::new(exponent as u64))?;
        Ok(Reply::Value(split(fraction, c.result.lane)))
    }),
    ("modf modff modfl", "f:fp", |m, c| {
        let (form, (rest, whole)) = (c.values[0].form, math::parts(kind_of(&c.values[0])?, join(&c.values[0].cells)));
        m.store(c.cell(1), &Value { form, cells: split(whole, form.lane) }, 1)?;
        Ok(Reply::Value(split(rest, c.result.lane)))
    }),
];

fn kind_of(value: &Value) -> Result<FloatKind> {
    value.form.lane.float_kind().ok_or_else(|| unsupported("this function on integers"))
}

impl Machine<'_> {
    /// Parses the first argument after its blanks. With `has_end`, the second may say where to put the end.
    fn parse_prefix<T: Default>(
        &mut self,
        call: &Call<'_>,
        has_end: bool,
        parse: impl FnOnce(&[u8]) -> Option<(T, usize)>,
    ) -> Result<T> {
        let text = self.read_string(call.cell(0))?;
        let blanks = text.iter().take_while(|byte| is_space(byte)).count();
        let (value, len) = parse(&text[blanks..]).map(|(value, len)| (value, blanks + len)).unwrap_or_default();
        if has_end && call.size(1) != 0 {
            self.write_word(call.cell(1), self.pointer_form().lane.width, call.cell(0).offset(len as u64))?;
        }
        Ok(value)
    }

    fn parse_integer(&mut self, call: &Call<'_>, is_signed: bool) -> Result<Reply> {
        let value = self.parse_prefix(call, true, |text| integer_prefix(text, call.size(2) as u32))?;
        let most = (1i128 << (call.result.lane.width.min(64) - u32::from(is_signed))) - 1;
        let held = match is_signed {
            true => value.clamp(-most - 1, most),
            false if value.abs() > most => most,
            false => value,
        };
        if held != value {
            let errno = self.errno()?;
            self.write_word(errno, self.int_width(), Cell::new(ERANGE))?;
        }
        call.number(held)
    }

    fn parse_float(&mut self, call: &Call<'_>, has_end: bool) -> Result<Reply> {
        let kind = call.result.lane.float_kind().unwrap_or(FloatKind::Double);
        let bits = self.parse_prefix(call, has_end, |text| float_prefix(text, kind))?;
        Ok(Reply::Value(split(bits, call.result.lane)))
    }
}
