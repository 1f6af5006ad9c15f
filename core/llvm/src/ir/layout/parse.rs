//! Reads a data layout string as the newest release does.

use std::collections::BTreeMap;

use super::{DataLayout, LayoutError, Pointer};

type Result<T> = std::result::Result<T, LayoutError>;

const MAX_24_BITS: u32 = (1 << 24) - 1;
/// The release whose rewritten parser stopped ignoring surplus text and zeros.
const STRICT_PARSER: u8 = 20;

/// A piece of the string.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a [u8],
    start: usize,
}

impl<'a> Piece<'a> {
    fn split(self, separator: u8) -> impl Iterator<Item = Piece<'a>> {
        let mut next = self.start;
        self.text.split(move |&byte| byte == separator).map(move |text| {
            let start = next;
            next += text.len() + 1;
            Piece { text, start }
        })
    }

    fn split_at(self, at: usize) -> (Self, Self) {
        let (head, tail) = self.text.split_at(at);
        (Piece { text: head, ..self }, Piece { text: tail, start: self.start + at })
    }

    fn split_while(self, test: fn(&u8) -> bool) -> (Self, Self) {
        self.split_at(self.text.iter().take_while(|byte| test(byte)).count())
    }

    fn error(self, message: impl Into<String>) -> LayoutError {
        LayoutError { range: self.start..self.start + self.text.len(), message: message.into(), refused_since: None }
    }

    fn malformed(self, form: &str) -> LayoutError {
        self.error(format!("this part of the data layout should have the form `{form}`"))
    }

    /// The fields after the first letter, if there are as many as `form` allows.
    fn fields(self, least: usize, most: usize, form: &str) -> Result<Vec<Self>> {
        let fields: Vec<_> = self.split_at(1).1.split(b':').take(most + 1).collect();
        match fields.len() {
            count if count < least => Err(self.malformed(form)),
            count if count > most => Err(self.malformed(form).since(STRICT_PARSER)),
            _ => Ok(fields),
        }
    }

    fn integer(self) -> Option<u32> {
        let digit = |number: u32, &byte: &u8| number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?);
        self.text.iter().try_fold(0, digit).filter(|_| !self.text.is_empty())
    }

    fn number(self, what: &str, least: u32, most: u32) -> Result<u32> {
        let error = || self.error(format!("expected {what} here: a number from {least} to {most}"));
        match self.integer() {
            Some(number) if number > most => Err(error().since(STRICT_PARSER)),
            Some(number) if number >= least => Ok(number),
            _ => Err(error()),
        }
    }

    fn space(self) -> Result<u32> {
        self.number("an address space", 0, MAX_24_BITS)
    }

    fn width(self) -> Result<u32> {
        self.number("a width in bits", 1, MAX_24_BITS)
    }

    /// Written in bits, given in bytes.
    fn align(self) -> Result<u32> {
        let error = || self.error("expected an alignment in bits here: 8, 16, 32 or another power of two up to 32768");
        match self.integer() {
            Some(bits @ 8..=32768) if bits.is_power_of_two() => Ok(bits / 8),
            Some(bits @ 32769..) if bits.is_power_of_two() => Err(error().since(STRICT_PARSER)),
            _ => Err(error()),
        }
    }

    /// An alignment where zero used to mean "none".
    fn once_optional_align(self) -> Result<u32> {
        self.align().map_err(|error| if self.integer() == Some(0) { error.since(STRICT_PARSER) } else { error })
    }

    fn check_preferred(self, preferred: u32, required: u32) -> Result<()> {
        if preferred >= required {
            return Ok(());
        }
        let (preferred, required) = (preferred * 8, required * 8);
        Err(self
            .error(format!("the preferred alignment, {preferred} bits, is below the required one, {required} bits")))
    }
}

impl LayoutError {
    fn since(self, release: u8) -> Self {
        Self { refused_since: Some(release), ..self }
    }
}

impl DataLayout {
    /// What the sound parts of the string say, and the fault that the most releases refuse.
    pub fn parse_leniently(text: &[u8]) -> (Self, Option<LayoutError>) {
        let mut layout = Self::default();
        let parts = Piece { text, start: 0 }.split(b'-').filter(|_| !text.is_empty());
        let faults = parts.filter_map(|part| layout.read(part).err());
        let fault = faults.min_by_key(|fault| fault.refused_since);
        (layout, fault)
    }

    fn read(&mut self, part: Piece<'_>) -> Result<()> {
        let Some(&letter) = part.text.first() else {
            return Err(part.error("the data layout has an empty part; remove the surplus `-`"));
        };
        let rest = part.split_at(1).1;
        match (letter, rest.text) {
            (b'e' | b'E', []) => self.big_endian = letter == b'E',
            (b'e' | b'E', _) => return Err(rest.error("expected `-` after the byte order").since(STRICT_PARSER)),
            (b'A', _) => self.alloca_space = rest.space()?,
            (b'G', _) => self.globals_space = rest.space()?,
            (b'P', _) => self.program_space = rest.space()?,
            (b'p', _) => self.read_pointer(part)?,
            (b'i', _) => read_primitive(part, &mut self.integer_aligns)?,
            (b'f', _) => read_primitive(part, &mut self.float_aligns)?,
            (b'v', b"e") => {
                self.vectors_align_as_elements = true;
                self.needs(23, "`ve`");
            }
            (b'v', _) => read_primitive(part, &mut self.vector_aligns)?,
            (b'a', _) => self.aggregate_align = read_aggregate(part)?,
            (b'n', [b'i', b':', ..]) => {
                for field in part.split(b':').skip(1) {
                    field.number("an address space other than 0", 1, MAX_24_BITS)?;
                }
            }
            (b'n', [b'i', ..]) => return Err(part.malformed("ni:SPACE[:SPACE]...")),
            (b'n', _) => rest.split(b':').try_for_each(|field| field.width().map(drop))?,
            (b'S', _) => rest.once_optional_align().map(drop)?,
            (b'F', [b'i' | b'n', ..]) => rest.split_at(1).1.once_optional_align().map(drop)?,
            (b'F', _) => return Err(part.malformed("FiALIGN` or `FnALIGN")),
            (b'm', [b':', b'a' | b'e' | b'l' | b'm' | b'o' | b'w' | b'x']) => {}
            (b'm', _) => return Err(part.error("expected `m:` and one of the manglings a, e, l, m, o, w and x")),
            // The alignment of stack objects, which has long been ignored.
            (b's', _) => {}
            _ => return Err(part.error("a part of the data layout starts with one of A E F G P S a e f i m n p v")),
        }
        Ok(())
    }

    fn needs(&mut self, release: u8, what: &'static str) {
        self.newest_part = self.newest_part.max(Some((release, what)));
    }

    fn read_pointer(&mut self, part: Piece<'_>) -> Result<()> {
        let fields = part.fields(3, 5, "p[SPACE]:WIDTH:ALIGN[:PREFERRED[:INDEX]]")?;
        let (flags, rest) = fields[0].split_while(u8::is_ascii_alphabetic);
        let (number, name) = rest.split_while(u8::is_ascii_digit);
        if flags.text.iter().any(|flag| !b"euzo".contains(flag)) {
            let message = "the pointer flags are `e` (external state), `u` (unstable), and `z` or `o` (null is all zeros or ones)";
            return Err(flags.error(message));
        }
        let null_flags = flags.text.iter().filter(|flag| b"zo".contains(flag)).count();
        match null_flags {
            0 => {}
            1 => self.needs(23, "the pointer flags `z` and `o`"),
            _ => return Err(flags.error("null has one value: give either `z` or `o`, once")),
        }
        let space = if number.text.is_empty() { 0 } else { number.space()? };
        let has_flags = flags.text.len() > null_flags;
        if has_flags && space == 0 {
            return Err(flags.error("pointers in address space 0 take neither `e` nor `u`"));
        }
        if !name.text.is_empty() {
            self.name_space(name, space)?;
        }
        if has_flags || !name.text.is_empty() {
            self.needs(22, "pointer flags and names of address spaces");
        }
        let (bits, align) = (fields[1].width()?, fields[2].align()?);
        if let Some(preferred) = fields.get(3) {
            preferred.check_preferred(preferred.align()?, align)?;
        }
        let index_bits = fields.get(4).map_or(Ok(bits), |field| field.width())?;
        self.pointers.insert(space, Pointer { bits, index_bits, align });
        if index_bits > bits {
            let message = format!("an index of {index_bits} bits is wider than its pointer, which has {bits}");
            return Err(fields[4].error(message).since(18));
        }
        Ok(())
    }

    fn name_space(&mut self, piece: Piece<'_>, space: u32) -> Result<()> {
        let [b'(', name @ .., b')'] = piece.text else {
            return Err(piece.error("expected `:`, or the address space's name in parentheses"));
        };
        match name {
            [] => Err(piece.error("the address space's name is empty")),
            b"A" | b"G" | b"P" => Err(piece.error("the address space names `A`, `G` and `P` are reserved")),
            _ => match self.space_names.insert(name.to_vec(), space) {
                Some(other) => Err(piece.error(format!("address space {other} has this name already"))),
                None => Ok(()),
            },
        }
    }
}

fn read_primitive(part: Piece<'_>, aligns: &mut BTreeMap<u32, u32>) -> Result<()> {
    let letter = char::from(part.text[0]);
    let fields = part.fields(2, 3, &format!("{letter}WIDTH:ALIGN[:PREFERRED]"))?;
    let align = fields[1].align()?;
    if let Some(preferred) = fields.get(2) {
        preferred.check_preferred(preferred.align()?, align)?;
    }
    let was_allowed = fields[0].text.is_empty() || fields[0].integer() == Some(0);
    let bits = fields[0].width().map_err(|error| if was_allowed { error.since(STRICT_PARSER) } else { error })?;
    aligns.insert(bits, align);
    if (letter, bits) == ('i', 8) && align != 1 {
        return Err(fields[1].error("`i8` is a byte, so its alignment must be 8 bits").since(16));
    }
    Ok(())
}

fn read_aggregate(part: Piece<'_>) -> Result<u32> {
    let fields = part.fields(2, 3, "a:ALIGN[:PREFERRED]")?;
    if !fields[0].text.is_empty() && fields[0].integer() != Some(0) {
        return Err(fields[0].error("aggregates have no width; remove this"));
    }
    let align = if fields[1].integer() == Some(0) { 1 } else { fields[1].align()? };
    if let Some(preferred) = fields.get(2) {
        preferred.check_preferred(preferred.once_optional_align()?, align)?;
    }
    Ok(align)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_targets_write() {
        let text = b"E-m:e-p:32:32-pe7(fat):160:256:256:32-i64:64-a0:0:64-s0:64:64-Fi8-n32:64-S32-A5-G1-P2-ni:8";
        let (layout, fault) = DataLayout::parse_leniently(text);
        assert_eq!(fault, None);
        assert!(layout.big_endian);
        assert_eq!([b"A", b"G", b"P"].map(|name| layout.address_space_named(name)), [Some(5), Some(1), Some(2)]);
        assert_eq!(layout.address_space_named(b"fat"), Some(7));
        assert_eq!([0, 3, 7].map(|space| layout.pointer_bits(space)), [32, 32, 160]);
        assert_eq!(layout.index_bits(7), 32);
        assert_eq!(DataLayout::parse_leniently(b"").1, None);
    }

    #[test]
    fn marks_the_fault_and_knows_when_it_became_one() {
        let cases = [
            ("e-[]", None),
            ("e-[x3]", None),
            ("[i32]", None),
            ("f80:[96]", None),
            ("i32:64:[32]", None),
            ("i8:[16]", Some(16)),
            ("p:32:32:32:[64]", Some(18)),
            ("S[0]", Some(20)),
            ("S0-[m:q]", None),
            ("p[u]:64:64", None),
            ("p1(a):8:8-p2[(a)]:8:8", None),
            ("p1[(G)]:8:8", None),
            ("ni:1:[0]", None),
            ("a[1]:0", None),
            ("A[99999999999]", None),
        ];
        for (marked, refused_since) in cases {
            let error = DataLayout::parse_leniently(marked.replace(['[', ']'], "").as_bytes()).1.unwrap();
            let range = marked.find('[').unwrap()..marked.find(']').unwrap() - 1;
            assert_eq!((error.range, error.refused_since), (range, refused_since), "{marked}");
        }
    }
}
