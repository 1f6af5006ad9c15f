//! `<string.h>` and `<ctype.h>`, in the C locale.

use super::{Call, NULL, Reply, Table, nothing, pointer};
use crate::fault::{self, Result, fault};
use crate::memory::Mode;
use crate::{Cell, Machine};

const ALL: u64 = u64::MAX;

fn found(start: Cell, offset: Option<usize>) -> Result<Reply> {
    pointer(offset.map_or(NULL, |offset| start.offset(offset as u64)))
}

fn is(call: &Call<'_>, class: fn(&u8) -> bool) -> Result<Reply> {
    call.number(u8::try_from(call.int(0)).is_ok_and(|byte| class(&byte)))
}

fn mapped(call: &Call<'_>, map: fn(&u8) -> u8) -> Result<Reply> {
    call.number(u8::try_from(call.int(0)).map_or(call.int(0), |byte| map(&byte).into()))
}

pub(super) fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn is_print(byte: &u8) -> bool {
    matches!(byte, b' '..=b'~')
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// glibc's macros test these bits of a table, counted from the first byte in memory.
const CLASSES: [fn(&u8) -> bool; 12] = [
    u8::is_ascii_uppercase,
    u8::is_ascii_lowercase,
    u8::is_ascii_alphabetic,
    u8::is_ascii_digit,
    u8::is_ascii_hexdigit,
    is_space,
    is_print,
    u8::is_ascii_graphic,
    is_blank,
    u8::is_ascii_control,
    u8::is_ascii_punctuation,
    u8::is_ascii_alphanumeric,
];

pub(super) const TABLE: Table = &[
    ("memcpy", "p:ppi", |m, c| m.transfer(c, false)),
    ("memmove", "p:ppi", |m, c| m.transfer(c, true)),
    ("mempcpy", "p:ppi", |m, c| m.transfer(c, false).and(pointer(c.cell(0).offset(c.size(2))))),
    ("memset", "p:pii", |m, c| m.fill(c.cell(0), c.cell(1), c.size(2)).and(pointer(c.cell(0)))),
    ("bzero", "v:pi", |m, c| m.fill(c.cell(0), Cell::new(0), c.size(1)).map(nothing)),
    ("memcmp bcmp", "i:ppi", |m, c| {
        for side in [0, 1].into_iter().filter(|_| c.size(2) > 0) {
            m.locate(c.cell(side), c.size(2), 1, Mode::Read)?;
        }
        m.compare_bytes(c, c.size(2), None)
    }),
    ("memchr", "p:pii", |m, c| {
        let len = m.read_until(c.cell(0), c.byte(1), c.size(2))?.len();
        found(c.cell(0), Some(len).filter(|&len| (len as u64) < c.size(2)))
    }),
    ("strlen", "i:p", |m, c| c.count(m.read_string(c.cell(0))?.len())),
    ("strnlen", "i:pi", |m, c| c.count(m.read_until(c.cell(0), 0, c.size(1))?.len())),
    ("strcmp strcoll", "i:pp", |m, c| m.compare_bytes(c, ALL, Some(|&byte| byte))),
    ("strncmp", "i:ppi", |m, c| m.compare_bytes(c, c.size(2), Some(|&byte| byte))),
    ("strcasecmp", "i:pp", |m, c| m.compare_bytes(c, ALL, Some(u8::to_ascii_lowercase))),
    ("strncasecmp", "i:ppi", |m, c| m.compare_bytes(c, c.size(2), Some(u8::to_ascii_lowercase))),
    ("strcpy", "p:pp", |m, c| m.copy_string(c.cell(0), c.cell(1), ALL).and(pointer(c.cell(0)))),
    ("stpcpy", "p:pp", |m, c| m.copy_string(c.cell(0), c.cell(1), ALL).and_then(pointer)),
    ("strcat", "p:pp", |m, c| m.append(c, ALL)),
    ("strncat", "p:ppi", |m, c| m.append(c, c.size(2))),
    ("strncpy", "p:ppi", |m, c| {
        let string = m.read_until(c.cell(1), 0, c.size(2))?;
        m.fill(c.cell(0), Cell::new(0), c.size(2))?;
        m.write_bytes(c.cell(0), &string).and(pointer(c.cell(0)))
    }),
    ("strdup", "p:p", |m, c| m.duplicate(c.cell(0), ALL)),
    ("strndup", "p:pi", |m, c| m.duplicate(c.cell(0), c.size(1))),
    ("strchr", "p:pi", |m, c| {
        found(c.cell(0), m.read_string(c.cell(0))?.iter().chain(&[0]).position(|&it| it == c.byte(1)))
    }),
    ("strrchr", "p:pi", |m, c| {
        found(c.cell(0), [m.read_string(c.cell(0))?, vec![0]].concat().iter().rposition(|&byte| byte == c.byte(1)))
    }),
    ("strstr", "p:pp", |m, c| {
        let (text, part) = (m.read_string(c.cell(0))?, m.read_string(c.cell(1))?);
        found(c.cell(0), memchr::memmem::find(&text, &part))
    }),
    ("strspn", "i:pp", |m, c| c.count(m.span(c.cell(0), c.cell(1), true)?.0)),
    ("strcspn", "i:pp", |m, c| c.count(m.span(c.cell(0), c.cell(1), false)?.0)),
    ("strpbrk", "p:pp", |m, c| {
        let (len, is_all) = m.span(c.cell(0), c.cell(1), false)?;
        found(c.cell(0), (!is_all).then_some(len))
    }),
    ("strtok", "p:pp", |m, c| {
        let from = if c.size(0) == 0 { m.library.token_end } else { c.cell(0) };
        let start = from.offset(m.span(from, c.cell(1), true)?.0 as u64);
        let (len, is_last) = m.span(start, c.cell(1), false)?;
        if !is_last {
            m.write_bytes(start.offset(len as u64), &[0])?;
        }
        m.library.token_end = start.offset(len as u64 + u64::from(!is_last));
        found(start, (len > 0).then_some(0))
    }),
    ("isalnum", "i:i", |_, c| is(c, u8::is_ascii_alphanumeric)),
    ("isalpha", "i:i", |_, c| is(c, u8::is_ascii_alphabetic)),
    ("isblank", "i:i", |_, c| is(c, is_blank)),
    ("iscntrl", "i:i", |_, c| is(c, u8::is_ascii_control)),
    ("isdigit", "i:i", |_, c| is(c, u8::is_ascii_digit)),
    ("isgraph", "i:i", |_, c| is(c, u8::is_ascii_graphic)),
    ("islower", "i:i", |_, c| is(c, u8::is_ascii_lowercase)),
    ("isprint", "i:i", |_, c| is(c, is_print)),
    ("ispunct", "i:i", |_, c| is(c, u8::is_ascii_punctuation)),
    ("isspace", "i:i", |_, c| is(c, is_space)),
    ("isupper", "i:i", |_, c| is(c, u8::is_ascii_uppercase)),
    ("isxdigit", "i:i", |_, c| is(c, u8::is_ascii_hexdigit)),
    ("tolower", "i:i", |_, c| mapped(c, u8::to_ascii_lowercase)),
    ("toupper", "i:i", |_, c| mapped(c, u8::to_ascii_uppercase)),
    ("__ctype_b_loc", "p:", |m, _| {
        let classes = |byte: u8| (0..).zip(CLASSES).map(|(bit, is)| u16::from(is(&byte)) << bit).sum::<u16>();
        let big_endian = m.program.layout.big_endian;
        let entry = |byte| if big_endian { classes(byte) } else { classes(byte).swap_bytes() }.into();
        m.character_table("the table of `isalpha`", 16, &entry)
    }),
    ("__ctype_tolower_loc", "p:", |m, _| {
        m.character_table("the table of `tolower`", 32, &|byte| byte.to_ascii_lowercase().into())
    }),
    ("__ctype_toupper_loc", "p:", |m, _| {
        m.character_table("the table of `toupper`", 32, &|byte| byte.to_ascii_uppercase().into())
    }),
    ("__errno_location __error _errno", "p:", |m, _| m.errno().and_then(pointer)),
];

impl Machine<'_> {
    pub(super) fn errno(&mut self) -> Result<Cell> {
        self.static_object("`errno`", || vec![0; 4])
    }

    /// A pointer to a pointer to entry 0 of a table that goes from -128 to 255.
    fn character_table(&mut self, description: &'static str, width: u32, entry: &dyn Fn(u8) -> u64) -> Result<Reply> {
        let (is_new, size) = (self.library.statics.iter().all(|known| known.0 != description), u64::from(width / 8));
        let holder = self.static_object(description, || vec![0; 8 + 384 * size as usize])?;
        if is_new {
            let zero = holder.offset(8 + 128 * size);
            self.write_word(holder, self.pointer_form().lane.width, zero)?;
            for character in -128..256i64 {
                // -1 is `EOF`, which the tables of letters keep.
                let value = if character == -1 && width == 32 { u32::MAX.into() } else { entry(character as u8) };
                self.write_word(zero.offset((character * size as i64) as u64), width, Cell::new(value))?;
            }
        }
        pointer(holder)
    }

    /// Reads no further than the first difference. With `fold` they are strings.
    fn compare_bytes(&mut self, call: &Call<'_>, limit: u64, fold: Option<fn(&u8) -> u8>) -> Result<Reply> {
        for offset in 0..limit {
            let mut byte = |side| self.read_bytes(call.cell(side).offset(offset), 1).map(|bytes| bytes[0]);
            let [a, b] = [byte(0)?, byte(1)?].map(|byte| fold.map_or(byte, |fold| fold(&byte)));
            self.charge(2);
            if a != b || a == 0 && fold.is_some() {
                return call.number(i32::from(a) - i32::from(b));
            }
        }
        call.number(0)
    }

    /// Gives the address of the terminator.
    fn copy_string(&mut self, to: Cell, from: Cell, limit: u64) -> Result<Cell> {
        let string = self.read_until(from, 0, limit)?;
        self.write_string(to, &string)?;
        if limit == ALL && to.bits != from.bits && to.bits.abs_diff(from.bits) <= string.len() as u64 {
            return Err(fault(&fault::BAD_CALL, "a string is copied over itself"));
        }
        Ok(to.offset(string.len() as u64))
    }

    fn append(&mut self, call: &Call<'_>, limit: u64) -> Result<Reply> {
        let end = call.cell(0).offset(self.read_string(call.cell(0))?.len() as u64);
        self.copy_string(end, call.cell(1), limit).and(pointer(call.cell(0)))
    }

    fn duplicate(&mut self, from: Cell, limit: u64) -> Result<Reply> {
        let string = self.read_until(from, 0, limit)?;
        let copy = self.malloc(string.len() as u64 + 1)?;
        self.write_string(copy, &string).and(pointer(copy))
    }

    /// How many of the first bytes are in a set, or not in it; and whether that is the whole string.
    fn span(&mut self, text: Cell, set: Cell, is_inside: bool) -> Result<(usize, bool)> {
        let (text, mut has) = (self.read_string(text)?, [false; 256]);
        self.read_string(set)?.into_iter().for_each(|byte| has[usize::from(byte)] = true);
        let len = text.iter().take_while(|&&byte| has[usize::from(byte)] == is_inside).count();
        Ok((len, len == text.len()))
    }
}
