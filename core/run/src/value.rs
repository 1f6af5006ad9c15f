//! Values. Each is a run of cells: the lanes and fields in order, and of a wide number the lowest word first.

use irlens_llvm::ir::{FloatKind, TypeId, sign_extend};
use num_bigint::{BigInt, BigUint, Sign};
use smallvec::SmallVec;

/// Up to 64 bits of a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Zero where they are undefined, and above the width.
    pub bits: u64,
    /// The bits that are undefined. In poison, all are.
    pub undef: u64,
    /// If all bits are defined, the object that a pointer came from; else the origin of the damage. Zero for neither.
    pub(crate) mark: u32,
}

pub(crate) type Cells = SmallVec<[Cell; 2]>;

/// Set in the mark of poison.
pub(crate) const POISON_BIT: u32 = 1 << 31;

impl Cell {
    pub const POISON: Self = Self::poison(POISON_BIT);
    /// The result of an instruction that has not run.
    pub(crate) const UNSET: Self = Self::poison(u32::MAX);

    #[inline(always)]
    pub const fn new(bits: u64) -> Self {
        Self { bits, undef: 0, mark: 0 }
    }

    /// With the lowest `width` bits undefined.
    pub const fn undefined(width: u32) -> Self {
        Self { bits: 0, undef: mask(width), mark: 0 }
    }

    pub(crate) const fn poison(mark: u32) -> Self {
        Self { bits: 0, undef: u64::MAX, mark }
    }

    #[inline(always)]
    pub fn is_defined(self) -> bool {
        self.undef == 0
    }

    pub fn is_poison(self) -> bool {
        !self.is_defined() && self.mark & POISON_BIT != 0
    }

    /// A pointer into the same object.
    pub(crate) fn offset(self, bytes: u64) -> Self {
        if self.is_defined() { Self { bits: self.bits.wrapping_add(bytes), ..self } } else { self }
    }
}

/// The lowest `width` bits, of at most 64.
#[inline(always)]
pub(crate) const fn mask(width: u32) -> u64 {
    if width >= 64 { u64::MAX } else { (1 << width) - 1 }
}

/// The cell that does most harm: poison before undefined bits.
pub(crate) fn damage<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Option<Cell> {
    cells.into_iter().filter(|cell| !cell.is_defined()).min_by_key(|cell| !cell.is_poison()).copied()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Int,
    Float(FloatKind),
    Pointer,
    /// An aggregate, or a type that has no values.
    Other,
}

/// A scalar type, or the element of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    pub class: Class,
    pub width: u32,
}

impl Lane {
    pub(crate) const OTHER: Self = Self { class: Class::Other, width: 64 };

    pub fn cells(self) -> usize {
        self.width.div_ceil(64) as usize
    }

    pub(crate) fn bytes(self) -> u64 {
        self.width.div_ceil(8).into()
    }

    pub(crate) fn float_kind(self) -> Option<FloatKind> {
        if let Class::Float(kind) = self.class { Some(kind) } else { None }
    }

    /// A lane that is poison or wholly undefined, as `damaged` is.
    pub(crate) fn spoilt_by(self, damaged: Cell) -> impl Iterator<Item = Cell> {
        (0..self.width).step_by(64).map(move |low| match damaged.is_poison() {
            true => damaged,
            false => Cell { mark: damaged.mark, ..Cell::undefined(self.width - low) },
        })
    }
}

/// A type, as values hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    pub ty: TypeId,
    pub lane: Lane,
    pub cells: usize,
}

impl Form {
    pub(crate) const VOID: Self = Self { ty: TypeId::VOID, lane: Lane::OTHER, cells: 0 };

    pub(crate) fn lanes(self) -> usize {
        self.cells / self.lane.cells()
    }

    /// Whether it is one scalar in one cell.
    pub(crate) fn is_word(self) -> bool {
        self.cells == 1 && self.lane.class != Class::Other
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    pub form: Form,
    pub cells: SmallVec<[Cell; 2]>,
}

impl Value {
    pub(crate) fn void() -> Self {
        Self { form: Form::VOID, cells: Cells::new() }
    }

    pub(crate) fn lanes(&self) -> std::slice::Chunks<'_, Cell> {
        self.cells.chunks(self.form.lane.cells())
    }

    /// A scalar stands for each lane.
    pub(crate) fn lane(&self, index: usize) -> &[Cell] {
        let cells = self.form.lane.cells();
        self.cells.get(index * cells..(index + 1) * cells).unwrap_or(&self.cells)
    }

    pub(crate) fn number(&self, index: usize) -> Number {
        Number::new(self.lane(index), self.form.lane.width)
    }

    /// The lowest cell.
    pub(crate) fn cell(&self) -> Cell {
        self.cells.first().copied().unwrap_or_default()
    }

    pub(crate) fn bits(&self) -> u64 {
        self.cell().bits
    }

    pub(crate) fn signed(&self) -> i64 {
        sign_extend(self.bits(), self.form.lane.width.min(64))
    }
}

/// The bits of a lane of at most two cells.
pub(crate) fn join(lane: &[Cell]) -> u128 {
    lane.iter().take(2).rev().fold(0, |high, cell| high << 64 | u128::from(cell.bits))
}

pub(crate) fn split(bits: u128, lane: Lane) -> Cells {
    [bits as u64, (bits >> 64) as u64].into_iter().take(lane.cells()).map(Cell::new).collect()
}

/// A lane of any width, for arithmetic.
#[derive(Clone, Debug)]
pub(crate) struct Number {
    pub bits: BigUint,
    pub undef: BigUint,
    pub width: u32,
    /// The origin of the undefined bits.
    pub mark: u32,
}

pub(crate) fn ones(width: u32) -> BigUint {
    (BigUint::from(1u8) << width) - 1u8
}

impl Number {
    pub fn new(lane: &[Cell], width: u32) -> Self {
        let gather = |word: fn(&Cell) -> u64| match lane {
            [cell] => BigUint::from(word(cell) & mask(width)),
            _ => BigUint::new(lane.iter().map(word).flat_map(|word| [word as u32, (word >> 32) as u32]).collect()),
        };
        match damage(lane) {
            None => Self::defined(gather(|cell| cell.bits), width),
            Some(cell) => Self::partial(gather(|cell| cell.bits), gather(|cell| cell.undef), width, cell.mark),
        }
    }

    fn defined(bits: BigUint, width: u32) -> Self {
        Self { bits, undef: BigUint::ZERO, width, mark: 0 }
    }

    /// Cut to the width.
    pub fn partial(bits: BigUint, undef: BigUint, width: u32, mark: u32) -> Self {
        let undef = undef & ones(width);
        Self { bits: bits & (ones(width) ^ &undef), undef, width, mark }
    }

    /// Wrapped to the width.
    pub fn wrapping(value: impl Into<BigInt>, width: u32) -> Self {
        let value = value.into();
        let fits = value.sign() != Sign::Minus && value.bits() <= width.into();
        Self::defined((if fits { value } else { value & BigInt::from(ones(width)) }).into_parts().1, width)
    }

    pub fn is_defined(&self) -> bool {
        self.undef == BigUint::ZERO
    }

    pub fn unsigned(&self) -> BigInt {
        self.bits.clone().into()
    }

    pub fn signed(&self) -> BigInt {
        let is_negative = self.bits.bit(u64::from(self.width) - 1);
        if is_negative { self.unsigned() - (BigInt::from(1) << self.width) } else { self.unsigned() }
    }

    pub fn read(&self, is_signed: bool) -> BigInt {
        if is_signed { self.signed() } else { self.unsigned() }
    }

    /// The value, if it is defined and less than `bound`.
    pub fn below(&self, bound: usize) -> Option<usize> {
        usize::try_from(&self.bits).ok().filter(|&value| self.is_defined() && value < bound)
    }

    pub fn cells(&self) -> Cells {
        let (mut bits, mut undef) = (self.bits.iter_u64_digits(), self.undef.iter_u64_digits());
        let cell = |_| match (bits.next().unwrap_or(0), undef.next().unwrap_or(0)) {
            (bits, 0) => Cell::new(bits),
            (bits, undef) => Cell { bits, undef, mark: self.mark },
        };
        (0..self.width.div_ceil(64)).map(cell).collect()
    }
}

/// The least and the greatest number of a width.
pub(crate) fn extremes(width: u32, is_signed: bool) -> (BigInt, BigInt) {
    let greatest = BigInt::from(ones(width - u32::from(is_signed)));
    (if is_signed { -&greatest - 1 } else { BigInt::ZERO }, greatest)
}

pub(crate) fn fits(value: &BigInt, width: u32, is_signed: bool) -> bool {
    Number::wrapping(value.clone(), width).read(is_signed) == *value
}
