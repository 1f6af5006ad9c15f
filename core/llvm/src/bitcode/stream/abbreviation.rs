//! Abbreviations: the layouts that a stream defines for its own records.

use std::fmt;

use super::Fault;
use super::bits::Bits;

/// How one number is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    /// Not stored at all: the abbreviation holds the value.
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Char6,
}

/// What follows an abbreviation's single fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tail {
    None,
    Array(Field),
    Blob,
    /// Why no record can have this layout. LLVM minds only when one does, and Zig defines such a layout in every file.
    Unusable(&'static str),
}

/// A record layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Abbreviation {
    pub(super) code: Field,
    pub(super) fields: Box<[Field]>,
    pub(super) tail: Tail,
}

/// LLVM's own writers use fewer than 30. The bound matters because a literal takes no bits to use.
const MAX_FIELDS: u64 = 128;
const MAX_WIDTH: u64 = 32;
const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

enum Encoding {
    Field(Field),
    Array,
    Blob,
}

impl Field {
    #[inline(always)]
    pub(super) fn read(self, bits: &mut Bits<'_>) -> Result<u64, Fault> {
        match self {
            Self::Literal(value) => Ok(value),
            Self::Fixed(width) => Ok(bits.fixed(width)),
            Self::Variable(width) => bits.variable(width),
            Self::Char6 => Ok(CHAR6[bits.fixed(6) as usize].into()),
        }
    }

    pub(super) fn least_bits(self) -> u32 {
        match self {
            Self::Literal(_) => 0,
            Self::Fixed(width) | Self::Variable(width) => width,
            Self::Char6 => 6,
        }
    }
}

impl Abbreviation {
    /// The layout of a record that uses no abbreviation.
    pub(super) fn plain() -> Self {
        Self { code: Field::Variable(6), fields: Box::default(), tail: Tail::Array(Field::Variable(6)) }
    }

    pub(super) fn read(bits: &mut Bits<'_>) -> Result<Self, Fault> {
        let count = bits.variable(5)?;
        if count > MAX_FIELDS {
            return Err(Fault::BadAbbreviation("it has more than 128 fields"));
        }
        if count == 0 {
            return Err(Fault::BadAbbreviation("it has no field for the code"));
        }
        let encodings: Vec<_> = (0..count).map(|_| read_encoding(bits)).collect::<Result<_, _>>()?;
        let as_field = |encoding: &Encoding| if let Encoding::Field(field) = encoding { Some(*field) } else { None };
        let fields: Vec<_> = encodings.iter().map_while(as_field).collect();
        let tail = match encodings[fields.len()..] {
            _ if fields.is_empty() => Tail::Unusable("it has no field for the code"),
            [] => Tail::None,
            [Encoding::Blob] => Tail::Blob,
            [Encoding::Array, Encoding::Field(element)] if element.least_bits() > 0 => Tail::Array(element),
            [Encoding::Array, _] => Tail::Unusable("the elements of its array are not stored as numbers"),
            _ => Tail::Unusable("an array or a blob is not its last field"),
        };
        let (&code, fields) = fields.split_first().unwrap_or((&Field::Literal(0), &[]));
        Ok(Self { code, fields: fields.into(), tail })
    }
}

fn read_encoding(bits: &mut Bits<'_>) -> Result<Encoding, Fault> {
    if bits.fixed(1) == 1 {
        return Ok(Encoding::Field(Field::Literal(bits.variable(8)?)));
    }
    let sized: fn(u32) -> Field = match bits.fixed(3) {
        1 => Field::Fixed,
        2 => Field::Variable,
        3 => return Ok(Encoding::Array),
        4 => return Ok(Encoding::Field(Field::Char6)),
        5 => return Ok(Encoding::Blob),
        _ => return Err(Fault::BadAbbreviation("a field has an unknown encoding")),
    };
    match bits.variable(5)? {
        0 => Ok(Encoding::Field(Field::Literal(0))),
        width @ 1..=MAX_WIDTH => Ok(Encoding::Field(sized(width as u32))),
        _ => Err(Fault::BadAbbreviation("a field is wider than 32 bits")),
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal(value) => write!(f, "literal {value}"),
            Self::Fixed(width) => write!(f, "fixed({width})"),
            Self::Variable(width) => write!(f, "vbr({width})"),
            Self::Char6 => f.write_str("char6"),
        }
    }
}

impl fmt::Display for Abbreviation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.code)?;
        self.fields.iter().try_for_each(|field| write!(f, ", {field}"))?;
        match self.tail {
            Tail::None => Ok(()),
            Tail::Array(element) => write!(f, ", array of {element}"),
            Tail::Unusable(why) => write!(f, ", … (unusable: {why})"),
            Tail::Blob => f.write_str(", blob"),
        }
    }
}
