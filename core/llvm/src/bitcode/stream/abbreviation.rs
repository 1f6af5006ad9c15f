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
}

/// A record layout, checked once where it is defined so that using it needs no checks.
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
        let mut fields = Vec::new();
        let mut tail = Tail::None;
        for left in (0..count).rev() {
            match (read_encoding(bits)?, left) {
                (Encoding::Field(field), _) => fields.push(field),
                (Encoding::Blob, 0) => tail = Tail::Blob,
                (Encoding::Array, 1) => {
                    tail = Tail::Array(read_element(bits)?);
                    break;
                }
                _ => return Err(Fault::BadAbbreviation("an array or a blob is not its last field")),
            }
        }
        let (&code, fields) = fields.split_first().ok_or(Fault::BadAbbreviation("it has no field for the code"))?;
        Ok(Self { code, fields: fields.into(), tail })
    }
}

fn read_element(bits: &mut Bits<'_>) -> Result<Field, Fault> {
    match read_encoding(bits)? {
        Encoding::Field(field) if field.least_bits() > 0 => Ok(field),
        _ => Err(Fault::BadAbbreviation("the elements of its array are not stored as numbers")),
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
            Tail::Blob => f.write_str(", blob"),
        }
    }
}
