//! The members of constant and structured buffers. They are declared in a module's annotations (`annotated`), in the
//! comment that heads a listing (`comment`) or in an older container's reflection, and are laid out here.

mod annotated;
pub(crate) mod comment;

use std::rc::Rc;

use irlens_base::view::shader::{LaidMember, LaidParts, LaidType};

pub(crate) use self::annotated::Declarer;
use crate::{Block, BufferMember, Cell, Sourced};

/// HLSL's types are shallow. A buffer with a deeper one is not shown.
pub(crate) const MAX_DEPTH: usize = 32;
/// Types can be shared, so a small file can declare enormous buffers. This many members are read from one file.
pub(crate) const MAX_MEMBERS: usize = 1 << 16;
pub(crate) const ROW_BYTES: u64 = 16;

/// The name of each of DXIL's component types in HLSL, and its size with native 16-bit types.
#[rustfmt::skip]
const SCALARS: &[(&str, u64)] = &[
    ("", 4), ("bool", 4), ("int16_t", 2), ("uint16_t", 2), ("int", 4), ("uint", 4), ("int64_t", 8), ("uint64_t", 8),
    ("half", 2), ("float", 4), ("double", 8), ("snorm_half", 2), ("unorm_half", 2), ("snorm_float", 4),
    ("unorm_float", 4), ("snorm_double", 8), ("unorm_double", 8), ("int8_t4_packed", 4), ("uint8_t4_packed", 4),
];
/// Without native 16-bit types, each of these takes four bytes.
const MINIMUM_PRECISION: [(&str, &str); 5] = [
    ("int16_t", "min16int"),
    ("uint16_t", "min16uint"),
    ("half", "min16float"),
    ("snorm_half", "snorm_min16float"),
    ("unorm_half", "unorm_min16float"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    /// In registers of 16 bytes: each element of an array and each vector of a matrix starts a new one.
    Constant,
    /// As in C, with vectors aligned like their elements.
    Structured,
}

#[derive(Clone, Debug)]
pub(crate) struct Buffer {
    pub packing: Packing,
    /// Of a structured buffer, those of its element.
    pub members: Vec<Declaration>,
    /// Nothing names the members. Their offsets follow from their types.
    pub is_inferred: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub name: Sourced<String>,
    /// From the start of its struct.
    pub offset: Sourced<u32>,
    /// Of each dimension of an array, the outermost first.
    pub lengths: Vec<u64>,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// With 1 lane, a scalar.
    Vector {
        scalar: Scalar,
        lanes: u32,
    },
    Matrix {
        scalar: Scalar,
        rows: u32,
        columns: u32,
        is_row_major: bool,
    },
    /// `bytes` is the size that an annotation gives it in a constant buffer.
    Struct {
        name: String,
        members: Vec<Declaration>,
        bytes: Option<u32>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scalar {
    pub name: &'static str,
    pub bytes: u64,
}

impl Scalar {
    fn all() -> impl Iterator<Item = Self> {
        let minimum = MINIMUM_PRECISION.iter().map(|&(_, name)| (name, 4));
        SCALARS[1..].iter().copied().chain(minimum).map(|(name, bytes)| Self { name, bytes })
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|scalar| scalar.name == name)
    }

    fn of_component(number: u32, has_native_16_bits: bool) -> Option<Self> {
        let (name, _) = SCALARS.get(number as usize)?;
        let minimum = MINIMUM_PRECISION.iter().find(|row| row.0 == *name && !has_native_16_bits);
        Self::named(minimum.map_or(name, |row| row.1))
    }
}

impl Shape {
    /// As HLSL writes it.
    fn name(&self) -> String {
        match *self {
            Self::Vector { scalar, lanes: 1 } => scalar.name.to_owned(),
            Self::Vector { scalar, lanes } => format!("{}{lanes}", scalar.name),
            Self::Matrix { scalar, rows, columns, is_row_major } => {
                format!("{}_major {}{rows}x{columns}", if is_row_major { "row" } else { "column" }, scalar.name)
            }
            Self::Struct { ref name, .. } => name.clone(),
        }
    }

    fn alignment(&self) -> u64 {
        match self {
            Self::Vector { scalar, .. } | Self::Matrix { scalar, .. } => scalar.bytes,
            Self::Struct { members, .. } => members.iter().map(|member| member.shape.alignment()).max().unwrap_or(1),
        }
    }
}

/// `struct.Light` and `hostlayout.struct.Light` are both `Light`.
fn plain_struct_name(name: &str) -> String {
    let prefixes = ["hostlayout.", "dx.alignment.legacy.", "struct.", "class."];
    prefixes.iter().fold(name, |name, prefix| name.strip_prefix(prefix).unwrap_or(name)).to_owned()
}

impl Declaration {
    pub fn new(name: String, offset: u32, lengths: Vec<u64>, shape: Shape) -> Self {
        Self { name: Sourced::nowhere(name), offset: Sourced::nowhere(offset), lengths, shape }
    }

    fn dimensions(&self) -> String {
        self.lengths.iter().map(|length| format!("[{length}]")).collect()
    }

    pub fn laid(&self, packing: Packing) -> Rc<LaidType> {
        let (name, unit) =
            (self.shape.name(), if packing == Packing::Constant { ROW_BYTES } else { self.shape.alignment() });
        let repeated = |name: String, count: u64, element: Rc<LaidType>| {
            LaidType::repeated(name, count, element.bytes.checked_next_multiple_of(unit).unwrap_or(u64::MAX), element)
        };
        let element = match self.shape {
            Shape::Vector { scalar, lanes } => LaidType::plain(name.clone(), scalar.bytes * u64::from(lanes)),
            Shape::Matrix { scalar, rows, columns, is_row_major } => {
                let (count, lanes) = if is_row_major { (rows, columns) } else { (columns, rows) };
                repeated(name.clone(), count.into(), LaidType::plain(String::new(), scalar.bytes * u64::from(lanes)))
            }
            Shape::Struct { ref members, .. } => LaidType::of_members(name.clone(), laid_members(members, packing)),
        };
        let name = name + &self.dimensions();
        self.lengths.iter().rev().fold(element, |element, &length| repeated(name.clone(), length, element))
    }
}

fn laid_members(members: &[Declaration], packing: Packing) -> Vec<LaidMember> {
    let laid = |member: &Declaration| LaidMember {
        name: Cell::new(&member.name, member.name.span),
        offset: (*member.offset).into(),
        ty: member.laid(packing),
    };
    let mut members: Vec<_> = members.iter().map(laid).collect();
    members.sort_by_key(|member| member.offset);
    members
}

/// The members of a struct that starts at `start`.
fn reported(members: &[LaidMember], start: u64) -> Vec<BufferMember> {
    let report = |member: &LaidMember| {
        let (offset, mut inner) = (start.saturating_add(member.offset), &member.ty);
        while let LaidParts::Repeated { element, .. } = &inner.parts {
            inner = element;
        }
        BufferMember {
            name: member.name.text.clone(),
            type_name: member.ty.name.clone(),
            offset,
            bytes: member.ty.bytes,
            stride: if let LaidParts::Repeated { stride, .. } = member.ty.parts { Some(stride) } else { None },
            members: if let LaidParts::Members(members) = &inner.parts {
                Some(reported(members, offset))
            } else {
                None
            },
        }
    };
    members.iter().map(report).collect()
}

impl Buffer {
    /// A structured buffer of structs shows their members. One of numbers has its element as its one member.
    pub fn of_element(element: Declaration, is_inferred: bool) -> Self {
        let members = match element.shape {
            Shape::Struct { members, .. } if element.lengths.is_empty() => members,
            _ => vec![Declaration { name: Sourced::nowhere("$Element".to_owned()), ..element }],
        };
        Self { packing: Packing::Structured, members, is_inferred }
    }

    pub fn report(&self) -> Vec<BufferMember> {
        reported(&laid_members(&self.members, self.packing), 0)
    }

    /// `subject` says which buffer it is, and `bytes` the size that it or its element is declared with.
    pub fn block(&self, subject: &str, bytes: u32) -> Block {
        let part = if self.packing == Packing::Structured { "Each element of " } else { "" };
        let remark = if self.is_inferred { ", worked out from its types alone" } else { "" };
        Block::layout(format!("{part}{subject}{remark}"), bytes.into(), laid_members(&self.members, self.packing))
    }
}
