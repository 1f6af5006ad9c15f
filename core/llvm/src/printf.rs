//! The syntax of `printf`'s formats, for the rules that check calls and for the interpreter.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Char,
    Short,
    Plain,
    Long,
    LongLong,
    /// As wide as a pointer.
    Size,
    LongDouble,
}

/// A width or a precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Absent,
    Fixed(u32),
    /// `*`.
    Argument,
}

#[derive(Clone, Copy, Debug)]
pub struct Conversion<'a> {
    /// All of it, from the `%`.
    pub spelling: &'a [u8],
    pub flags: &'a [u8],
    pub width: Count,
    pub precision: Count,
    pub length: Length,
    pub letter: u8,
}

pub enum Piece<'a> {
    Text(&'a [u8]),
    Conversion(Conversion<'a>),
    /// What is not standard C, such as a numbered argument.
    Unknown(&'a [u8]),
}

impl Length {
    /// Removes it from the start of `text`.
    pub fn take(text: &mut &[u8]) -> Self {
        let (length, len) = match text {
            [b'h', b'h', ..] => (Self::Char, 2),
            [b'h', ..] => (Self::Short, 1),
            [b'l', b'l', ..] => (Self::LongLong, 2),
            [b'l', ..] => (Self::Long, 1),
            [b'j' | b'q', ..] => (Self::LongLong, 1),
            [b'z' | b't', ..] => (Self::Size, 1),
            [b'L', ..] => (Self::LongDouble, 1),
            _ => (Self::Plain, 0),
        };
        *text = &text[len..];
        length
    }
}

impl Count {
    fn take(text: &mut &[u8]) -> Self {
        if let Some(rest) = text.strip_prefix(b"*") {
            *text = rest;
            return Self::Argument;
        }
        let push = |count: u32, digit: &u8| count.saturating_mul(10).saturating_add((digit - b'0').into());
        match take_while(text, u8::is_ascii_digit) {
            [] => Self::Absent,
            digits => Self::Fixed(digits.iter().fold(0, push)),
        }
    }
}

impl Conversion<'_> {
    pub fn is_float(&self) -> bool {
        b"aefg".contains(&self.letter.to_ascii_lowercase())
    }
}

fn take_while<'a>(text: &mut &'a [u8], test: impl Fn(&u8) -> bool) -> &'a [u8] {
    text.split_off(..text.iter().take_while(|byte| test(byte)).count()).unwrap_or_default()
}

pub fn pieces(mut format: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let whole = format;
        if *format.first()? != b'%' {
            return Some(Piece::Text(take_while(&mut format, |&byte| byte != b'%')));
        }
        format = &format[1..];
        let flags = take_while(&mut format, |byte| b"-+ #0'".contains(byte));
        let width = Count::take(&mut format);
        let precision = match take_while(&mut format, |&byte| byte == b'.') {
            [] => Count::Absent,
            _ => Some(Count::take(&mut format)).filter(|&count| count != Count::Absent).unwrap_or(Count::Fixed(0)),
        };
        let (length, letter) = (Length::take(&mut format), format.split_off_first().copied().unwrap_or(0));
        let spelling = &whole[..whole.len() - format.len()];
        Some(match letter {
            b'%' => Piece::Text(b"%"),
            _ if b"diuoxXbBaAeEfFgGcspn".contains(&letter) => {
                Piece::Conversion(Conversion { spelling, flags, width, precision, length, letter })
            }
            _ => Piece::Unknown(spelling),
        })
    })
}
