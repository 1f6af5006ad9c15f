//! Questions about types. Each has an answer for any instruction, so that rules can ask before they know.

use crate::grammar::{StorageClass, op};
use crate::module::Instruction;

impl<'a> Instruction<'a> {
    /// The type that word `place` of the module names as a part of this one. Only a pointer may be declared later
    /// than what holds it, so a walk through parts ends even in a broken module.
    pub fn part_at(self, place: u32) -> Self {
        let part = self.module.def(self.module.words.get(place as usize).copied().unwrap_or(0));
        if part.index < self.index || part.is_pointer() { part } else { self.module.def(0) }
    }

    /// The component of a vector, the column of a matrix or the element of an array.
    pub fn element(self) -> Self {
        let has_one = self.is_vector() || self.is_array() || self.is(op::TypeMatrix) || self.is_cooperative_matrix();
        if has_one && self.is_whole() { self.part_at(self.at(2).start) } else { self.module.def(0) }
    }

    /// The members of a struct.
    pub fn members(self) -> impl Iterator<Item = Self> + Clone + 'a {
        self.parts().take_while(move |_| self.is(op::TypeStruct)).map(move |place| self.part_at(place))
    }

    pub fn member(self, index: u32) -> Option<Self> {
        match index.checked_add(2).filter(|&word| self.is(op::TypeStruct) && (word as usize) < self.words().len()) {
            Some(word) => Some(self.part_at(self.range().start + word)),
            None => self.members().nth(index as usize),
        }
    }

    /// The number or Boolean that a vector or matrix is made of. Any other type is its own.
    pub fn scalar(self) -> Self {
        let column = if self.is(op::TypeMatrix) { self.element() } else { self };
        if column.is_vector() || column.is_cooperative_matrix() { column.element() } else { column }
    }

    /// What is left of an array of arrays.
    pub fn without_arrays(self) -> Self {
        std::iter::successors(Some(self), |ty| ty.is_array().then(|| ty.element())).last().unwrap_or(self)
    }

    /// How many components, columns or elements it has, unless that is left to specialisation or run time.
    pub fn count(self) -> Option<u64> {
        match self.opcode() {
            op::TypeVector | op::TypeMatrix => Some(self.word(3).into()),
            op::TypeArray | op::TypeVectorIdEXT => self.def(3).fixed(),
            op::TypeStruct => Some(self.parts().count() as u64),
            op::TypeRuntimeArray | op::TypeNodePayloadArrayAMDX => None,
            _ => (!self.is_cooperative_matrix()).then_some(1),
        }
    }

    /// The bits of each of its numbers, or zero.
    pub fn width(self) -> u32 {
        let scalar = self.scalar();
        if scalar.is_number() { scalar.word(2) } else { 0 }
    }

    pub fn is_number(self) -> bool {
        matches!(self.opcode(), op::TypeInt | op::TypeFloat)
    }

    pub fn is_scalar(self) -> bool {
        self.is_number() || self.is(op::TypeBool)
    }

    pub fn is_int32(self) -> bool {
        self.is(op::TypeInt) && self.word(2) == 32
    }

    pub fn is_vector(self) -> bool {
        matches!(self.opcode(), op::TypeVector | op::TypeVectorIdEXT)
    }

    /// A scalar with this opcode, or a vector of them.
    pub fn is_made_of(self, scalar: u16) -> bool {
        self.is(scalar) || self.is_vector() && self.element().is(scalar)
    }

    pub fn is_array(self) -> bool {
        matches!(self.opcode(), op::TypeArray | op::TypeRuntimeArray | op::TypeNodePayloadArrayAMDX)
    }

    pub fn is_cooperative_matrix(self) -> bool {
        matches!(self.opcode(), op::TypeCooperativeMatrixKHR | op::TypeCooperativeMatrixNV)
    }

    pub fn is_pointer(self) -> bool {
        matches!(self.opcode(), op::TypePointer | op::TypeUntypedPointerKHR)
    }

    /// A pointer that has no address that a program could see, unless the addressing model is a physical one.
    pub fn is_logical_pointer(self) -> bool {
        self.class().is_some_and(|class| class != StorageClass::PhysicalStorageBuffer)
    }

    /// The storage class of a pointer.
    pub fn class(self) -> Option<u32> {
        self.is_pointer().then(|| self.word(2))
    }

    /// `None` unless it is a typed pointer.
    pub fn pointee(self) -> Option<Self> {
        self.is(op::TypePointer).then(|| self.def(3))
    }

    /// The type of what a variable holds.
    pub fn data_type(self) -> Self {
        self.ty().pointee().unwrap_or_else(|| self.def(if self.is(op::UntypedVariableKHR) { 4 } else { usize::MAX }))
    }

    /// The bits of an integer constant that no specialisation can change.
    pub fn fixed(self) -> Option<u64> {
        match (self.opcode(), self.words()) {
            _ if !self.ty().is(op::TypeInt) => None,
            (op::ConstantNull, _) => Some(0),
            (op::Constant, &[_, _, _, low]) => Some(low.into()),
            (op::Constant, &[_, _, _, low, high]) => Some(u64::from(high) << 32 | u64::from(low)),
            _ => None,
        }
    }
}

/// Whether two counts are equal, or may be once they are known.
pub(crate) fn may_equal(first: Option<u64>, second: Option<u64>) -> bool {
    first.zip(second).is_none_or(|(first, second)| first == second)
}
