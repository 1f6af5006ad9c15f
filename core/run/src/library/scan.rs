//! `scanf`.

use irlens_llvm::ir::{FloatKind, TypeId};
use irlens_llvm::printf::Length;

use super::numbers::{float_prefix, integer_prefix};
use super::strings::is_space;
use super::{Call, Reply};
use crate::fault::{self, Result, Stop, fault, unsupported};
use crate::value::split;
use crate::{Cell, Machine, Value};

/// What is read, and how far.
struct Source<'a> {
    text: &'a [u8],
    position: usize,
    /// Whether the scan looked for a byte past the end, so that more text could change its result.
    met_end: bool,
}

impl<'a> Source<'a> {
    /// The next bytes that pass a test, up to `limit` of them.
    fn peek(&mut self, limit: usize, test: impl Fn(&u8) -> bool) -> &'a [u8] {
        let rest = &self.text[self.position..];
        let len = rest.iter().take(limit).take_while(|byte| test(byte)).count();
        self.met_end |= len == rest.len() && len < limit;
        &rest[..len]
    }

    fn take(&mut self, limit: usize, test: impl Fn(&u8) -> bool) -> &'a [u8] {
        let bytes = self.peek(limit, test);
        self.position += bytes.len();
        bytes
    }

    fn number<T>(&mut self, limit: usize, parse: impl FnOnce(&[u8]) -> Option<(T, usize)>) -> Option<T> {
        let (value, len) = parse(self.peek(limit, |byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)))?;
        self.position += len;
        Some(value)
    }
}

enum Item<'a> {
    Integer(u32, u64),
    Float(TypeId, u128),
    Characters(&'a [u8]),
    String(&'a [u8]),
}

/// Reads a `[…]` after its bracket.
fn character_set(format: &mut &[u8]) -> Option<[bool; 256]> {
    let is_negated = format.first() == Some(&b'^');
    let inside = &format[usize::from(is_negated)..];
    let len = 1 + inside.get(1..)?.iter().position(|&byte| byte == b']')?;
    let (mut members, mut set) = (&inside[..len], [is_negated; 256]);
    while let [first, b'-', last, rest @ ..] | [first @ last, rest @ ..] = members {
        (*first..=*last).for_each(|byte| set[usize::from(byte)] = !is_negated);
        members = rest;
    }
    *format = &inside[len + 1..];
    Some(set)
}

impl Machine<'_> {
    pub(super) fn scan_input(&mut self, call: &Call<'_>, format: usize) -> Result<Reply> {
        let text = std::mem::take(&mut self.library.streams.input);
        let start = self.library.streams.position;
        let mut source = Source { text: &text[start..], position: 0, met_end: false };
        let scanned = self.scan(call, format, &mut source, !self.library.streams.is_closed);
        if scanned.is_ok() {
            self.library.streams.position += source.position;
            self.library.streams.met_end |= source.met_end;
        }
        self.library.streams.input = text;
        scanned
    }

    pub(super) fn scan_string(&mut self, call: &Call<'_>) -> Result<Reply> {
        let text = self.read_string(call.cell(0))?;
        self.scan(call, 1, &mut Source { text: &text, position: 0, met_end: false }, false)
    }

    /// Nothing is stored until the scan is known to be complete, so that it can start again when there is more input.
    fn scan(&mut self, call: &Call<'_>, first: usize, source: &mut Source<'_>, may_grow: bool) -> Result<Reply> {
        let format = self.read_string(call.cell(first))?;
        let (items, is_complete) = self.match_format(&format, source)?;
        if source.met_end && may_grow {
            return Err(Box::new(Stop::NeedsInput));
        }
        let count = items.iter().filter(|(_, counts)| *counts).count();
        for (index, (item, _)) in items.into_iter().enumerate() {
            let missing = || fault(&fault::BAD_CALL, "the format has more conversions than the call has arguments");
            let to = call.values.get(first + 1 + index).ok_or_else(missing)?.cell();
            match item {
                Item::Integer(width, bits) => self.write_word(to, width, Cell::new(bits))?,
                Item::Characters(bytes) => self.write_bytes(to, bytes)?,
                Item::String(bytes) => self.write_string(to, bytes)?,
                Item::Float(ty, bits) => {
                    let form = self.program.form(ty)?;
                    self.store(to, &Value { form, cells: split(bits, form.lane) }, 1)?;
                }
            }
        }
        if count == 0 && !is_complete && source.position == source.text.len() {
            call.number(-1)
        } else {
            call.count(count)
        }
    }

    /// What to store, each with whether it counts in the result; and whether the whole format matched.
    fn match_format<'a>(&self, mut format: &[u8], source: &mut Source<'a>) -> Result<(Vec<(Item<'a>, bool)>, bool)> {
        let mut items = Vec::new();
        while let Some(&byte) = format.split_off_first() {
            if is_space(&byte) {
                source.take(usize::MAX, is_space);
                continue;
            }
            if byte != b'%' || format.first() == Some(&b'%') {
                if byte == b'%' {
                    format = &format[1..];
                    source.take(usize::MAX, is_space);
                }
                if source.take(1, |&other| other == byte).is_empty() {
                    return Ok((items, false));
                }
                continue;
            }
            let is_skipped = format.first() == Some(&b'*');
            format = &format[usize::from(is_skipped)..];
            let (width, len) =
                integer_prefix(format, 10).map_or((None, 0), |(width, len)| (usize::try_from(width).ok(), len));
            format = &format[len..];
            let (length, limit) = (Length::take(&mut format), width.unwrap_or(usize::MAX));
            let (letter, bits) = (format.split_off_first().copied().unwrap_or(b'%'), self.integer_width(length));
            if !b"c[n".contains(&letter) {
                source.take(usize::MAX, is_space);
            }
            let some = |bytes: &'a [u8]| Some(bytes).filter(|bytes| !bytes.is_empty());
            let unknown = || unsupported(format_args!("the conversion `%{}` of `scanf`", letter.escape_ascii()));
            let item = match letter.to_ascii_lowercase() {
                b'n' => Some(Item::Integer(bits, source.position as u64)),
                b'c' | b's' | b'[' if length != Length::Plain => return Err(unknown()),
                b'c' => some(source.take(width.unwrap_or(1), |_| true)).map(Item::Characters),
                b's' => some(source.take(limit, |byte| !is_space(byte))).map(Item::String),
                b'[' => {
                    let set = character_set(&mut format).ok_or_else(unknown)?;
                    some(source.take(limit, |&byte| set[usize::from(byte)])).map(Item::String)
                }
                b'a' | b'e' | b'f' | b'g' => {
                    let ty = match length {
                        Length::Plain => TypeId::FLOAT,
                        Length::LongDouble => self.long_double(),
                        _ => TypeId::DOUBLE,
                    };
                    let kind = self.program.lane(ty).float_kind().unwrap_or(FloatKind::Double);
                    source.number(limit, |text| float_prefix(text, kind)).map(|bits| Item::Float(ty, bits))
                }
                letter => {
                    let bases = [(b'd', 10), (b'u', 10), (b'i', 0), (b'o', 8), (b'x', 16)];
                    let (_, base) = bases.into_iter().find(|row| row.0 == letter).ok_or_else(unknown)?;
                    source
                        .number(limit, |text| integer_prefix(text, base))
                        .map(|value| Item::Integer(bits, value as u64))
                }
            };
            match item {
                None => return Ok((items, false)),
                Some(item) if !is_skipped => items.push((item, letter != b'n')),
                Some(_) => {}
            }
        }
        Ok((items, true))
    }
}
