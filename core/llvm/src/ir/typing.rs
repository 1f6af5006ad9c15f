//! The typing facts that both readers and the verifier need.

use super::{ConstId, ConstKind, Module, Opcode, Type, TypeId};

/// Why a list of indices leads nowhere.
#[derive(Clone, Copy, Debug)]
pub struct IndexFault {
    /// Which index, from 0.
    pub position: usize,
    /// The type that it indexes.
    pub into: TypeId,
    pub cause: IndexCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexCause {
    /// The type has no parts.
    NoParts,
    /// The type has only so many parts.
    OutOfRange(u64),
    /// A struct's field must be chosen by a constant `i32`.
    NotConstantI32,
}

/// An operand of a `getelementptr`: its type, and itself if it is a constant.
pub type GepOperand = (TypeId, Option<ConstId>);

impl Module {
    /// The type that `extractvalue` and `insertvalue` reach.
    pub fn aggregate_part(&self, aggregate: TypeId, indices: &[u64]) -> Result<TypeId, IndexFault> {
        indices.iter().enumerate().try_fold(aggregate, |into, (position, &index)| {
            let part = match self.ty(into) {
                Type::Array { len, element } if index < len => Ok(element),
                Type::Array { len, .. } => Err(IndexCause::OutOfRange(len)),
                _ => self.field_type(into, index),
            };
            part.map_err(|cause| IndexFault { position, into, cause })
        })
    }

    /// The type that the indices of a `getelementptr` reach. The first steps over whole elements.
    pub fn gep_target(&self, element: TypeId, indices: impl Iterator<Item = GepOperand>) -> Result<TypeId, IndexFault> {
        indices.enumerate().skip(1).try_fold(element, |into, (position, (ty, constant))| {
            let part = match self.ty(into) {
                Type::Array { element, .. } | Type::Vector { element, .. } => Ok(element),
                _ if ty.is_error() || self.is_unknown(into) => Ok(TypeId::ERROR),
                other if !other.is_struct() => Err(IndexCause::NoParts),
                _ => {
                    let is_fixed_i32 =
                        self.scalar_id(ty) == TypeId::I32 && !matches!(self.ty(ty).lanes(), Some((_, true)));
                    match constant.filter(|_| is_fixed_i32).and_then(|id| self.uniform_unsigned(id)) {
                        Some(index) => self.field_type(into, index),
                        None => Err(IndexCause::NotConstantI32),
                    }
                }
            };
            part.map_err(|cause| IndexFault { position, into, cause })
        })
    }

    fn field_type(&self, structure: TypeId, index: u64) -> Result<TypeId, IndexCause> {
        match self.fields(structure) {
            Some(fields) if index < fields.len() as u64 => Ok(fields[index as usize]),
            Some(fields) => Err(IndexCause::OutOfRange(fields.len() as u64)),
            None if self.is_unknown(structure) => Ok(TypeId::ERROR),
            None => Err(IndexCause::NoParts),
        }
    }

    /// The result type of a `getelementptr` with these operands, the base first; the error type if it has none.
    pub fn gep_type(&mut self, element: TypeId, operands: &[GepOperand]) -> TypeId {
        let Some(&(base, _)) = operands.first() else { return TypeId::ERROR };
        let Some(space) = self.address_space(base) else { return TypeId::ERROR };
        let pointer = if self.typed_pointers {
            let target = self.gep_target(element, operands[1..].iter().copied()).unwrap_or(TypeId::ERROR);
            self.pointer_type(target, space)
        } else {
            self.scalar_id(base)
        };
        match operands.iter().find(|&&(ty, _)| self.ty(ty).is_vector()) {
            Some(&(shape, _)) => self.shaped_like(shape, pointer),
            None => pointer,
        }
    }

    /// The result type of a `shufflevector`; the error type if it has none.
    pub fn shuffle_type(&mut self, vector: TypeId, mask: TypeId) -> TypeId {
        match (self.ty(vector), self.ty(mask)) {
            (Type::Vector { element, .. }, Type::Vector { .. }) => self.shaped_like(mask, element),
            _ => TypeId::ERROR,
        }
    }

    /// The result type of an `extractelement`; the error type if it has none.
    pub fn lane_type(&self, vector: TypeId) -> TypeId {
        if let Type::Vector { element, .. } = self.ty(vector) { element } else { TypeId::ERROR }
    }

    /// The size of a number or a vector of numbers, in bits, and whether it scales.
    pub fn primitive_bits(&self, ty: TypeId) -> Option<(u64, bool)> {
        let bits = match self.scalar(ty) {
            Type::Int(bits) | Type::Byte(bits) => bits,
            Type::Float(kind) => kind.bits(),
            Type::X86Mmx => 64,
            Type::X86Amx => 8192,
            _ => return None,
        };
        let (len, scalable) = self.ty(ty).lanes().unwrap_or((1, false));
        Some((u64::from(bits) * u64::from(len), scalable))
    }

    /// What a cast demands, as the end of a sentence that starts with its opcode, if the types do not meet it.
    pub fn cast_fault(&self, opcode: Opcode, from: TypeId, to: TypeId) -> Option<&'static str> {
        use Type::{Float, Int, Pointer};
        if from.is_error() || to.is_error() {
            return None;
        }
        let (holds, demand) = match (opcode, self.scalar(from), self.scalar(to)) {
            (Opcode::BitCast, ..) => return self.bitcast_fault(from, to),
            (Opcode::Trunc, Int(from), Int(to)) => (from > to, "must give a narrower integer"),
            (Opcode::ZExt | Opcode::SExt, Int(from), Int(to)) => (from < to, "must give a wider integer"),
            (Opcode::Trunc | Opcode::ZExt | Opcode::SExt, ..) => (false, "turns an integer into another integer"),
            (Opcode::FpTrunc, Float(from), Float(to)) => (from.bits() > to.bits(), "must give a narrower float"),
            (Opcode::FpExt, Float(from), Float(to)) => (from.bits() < to.bits(), "must give a wider float"),
            (Opcode::FpTrunc | Opcode::FpExt, ..) => (false, "turns a float into another float"),
            (Opcode::UiToFp | Opcode::SiToFp, from, to) => {
                (from.is_int() && to.is_float(), "turns an integer into a float")
            }
            (Opcode::FpToUi | Opcode::FpToSi, from, to) => {
                (from.is_float() && to.is_int(), "turns a float into an integer")
            }
            (Opcode::IntToPtr, from, to) => (from.is_int() && to.is_pointer(), "turns an integer into a pointer"),
            (Opcode::AddrSpaceCast, Pointer { space: from, .. }, Pointer { space: to, .. }) => {
                (from != to, "must change the address space")
            }
            (Opcode::AddrSpaceCast, ..) => (false, "turns a pointer into another pointer"),
            (_, from, to) => (from.is_pointer() && to.is_int(), "turns a pointer into an integer"),
        };
        if !holds {
            return Some(demand);
        }
        (self.ty(from).lanes() != self.ty(to).lanes()).then_some("must keep the number of lanes")
    }

    /// The casts that turn a value of one type into a like value of another, for advice.
    pub fn conversion(&self, from: TypeId, to: TypeId) -> Option<&'static str> {
        const CASTS: [(Opcode, &str); 9] = [
            (Opcode::Trunc, "`trunc`"),
            (Opcode::ZExt, "`zext` or `sext`"),
            (Opcode::FpTrunc, "`fptrunc`"),
            (Opcode::FpExt, "`fpext`"),
            (Opcode::SiToFp, "`sitofp` or `uitofp`"),
            (Opcode::FpToSi, "`fptosi` or `fptoui`"),
            (Opcode::PtrToInt, "`load` or `ptrtoint`"),
            (Opcode::IntToPtr, "`inttoptr`"),
            (Opcode::AddrSpaceCast, "`addrspacecast`"),
        ];
        let is_pointer_cast = self.pointee(from).is_some() && self.cast_fault(Opcode::BitCast, from, to).is_none();
        let cast = CASTS.iter().find(|cast| self.cast_fault(cast.0, from, to).is_none());
        cast.map(|cast| cast.1).or(is_pointer_cast.then_some("`bitcast`"))
    }

    fn bitcast_fault(&self, from: TypeId, to: TypeId) -> Option<&'static str> {
        let lanes = |ty| self.ty(ty).lanes().unwrap_or((1, false));
        match (self.address_space(from), self.address_space(to)) {
            _ if self.ty(from).is_aggregate() || self.ty(to).is_aggregate() => {
                Some("does not work on arrays and structs")
            }
            _ if !self.is_first_class(from) || !self.is_first_class(to) => Some("works on values only"),
            // LLVM does not compare the sizes, since a pointer's depends on the data layout.
            (Some(_), None) if self.scalar(to).is_byte() => None,
            (None, Some(_)) if self.scalar(from).is_byte() => None,
            (Some(_), None) => Some("keeps a pointer a pointer; `ptrtoint` gives its address"),
            (None, Some(_)) => Some("cannot make a pointer; `inttoptr` can"),
            (Some(from), Some(to)) if from != to => Some("cannot change the address space; `addrspacecast` can"),
            (Some(_), Some(_)) => (lanes(from) != lanes(to)).then_some("must keep the number of pointers"),
            (None, None) => {
                (self.primitive_bits(from) != self.primitive_bits(to)).then_some("must keep the number of bits")
            }
        }
    }

    /// What `select` demands of its operands, if their types do not meet it, and the operand at fault.
    pub fn select_fault(&self, [condition, left, right]: [TypeId; 3]) -> Option<(u32, &'static str)> {
        if left.conflicts_with(right) {
            Some((2, "chooses between two values of one type"))
        } else if left == TypeId::TOKEN {
            Some((1, "cannot choose a token"))
        } else if self.scalar_id(condition).conflicts_with(TypeId::I1) {
            Some((0, "needs a condition of type `i1`, or a vector of them"))
        } else if self.ty(condition).is_vector()
            && !left.is_error()
            && self.ty(condition).lanes() != self.ty(left).lanes()
        {
            Some((0, "needs as many conditions as its values have lanes"))
        } else {
            None
        }
    }

    /// What `shufflevector` demands of its operands, if they do not meet it, and the operand at fault.
    pub fn shuffle_fault(&self, types: [TypeId; 3], mask: Option<ConstId>) -> Option<(u32, &'static str)> {
        let [left, right, mask_type] = types;
        if types.contains(&TypeId::ERROR) {
            return None;
        }
        let Some((len, scalable)) = self.ty(left).lanes() else { return Some((0, "shuffles vectors")) };
        if left != right {
            return Some((1, "shuffles two vectors of one type"));
        }
        if self.lane_type(mask_type) != TypeId::I32
            || self.ty(mask_type).lanes().is_none_or(|lanes| lanes.1 != scalable)
        {
            return Some((2, "needs a mask that is a vector of `i32`, scalable only if the operands are"));
        }
        let Some(mask) = mask.map(|mask| self.folded(mask)) else { return Some((2, "needs a constant mask")) };
        let is_blank =
            |id: ConstId| matches!(self.constants[id].kind, ConstKind::Undef | ConstKind::Poison | ConstKind::Error);
        let is_lane = |&id: &ConstId| is_blank(id) || self.unsigned(id).is_some_and(|lane| lane < 2 * u64::from(len));
        match self.constants[mask].kind {
            _ if is_blank(mask) || self.uniform_unsigned(mask) == Some(0) => None,
            _ if scalable => Some((2, "takes only a zero, `undef` or `poison` mask for scalable vectors")),
            ConstKind::Aggregate(_) | ConstKind::Splat(_) if self.constant_operands(mask).iter().all(is_lane) => None,
            _ => Some((2, "needs a mask whose elements each name a lane of the two operands")),
        }
    }

    /// Whether a type can be part of an array or a struct.
    pub fn is_storable(&self, ty: TypeId) -> bool {
        !matches!(self.ty(ty), Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_))
    }

    /// Whether `c"..."` can stand for an array of this type.
    pub fn is_character(&self, ty: TypeId) -> bool {
        self.ty(ty).literal_bits() == Some(8)
    }

    /// Why a type that is built from other types cannot exist, if it cannot.
    pub fn type_fault(&self, ty: Type) -> Option<&'static str> {
        let is_storable = |part: &TypeId| self.is_storable(*part);
        let (holds, fault) = match ty {
            Type::Int(bits) => ((1..=Type::MAX_INT_BITS).contains(&bits), "an integer has from 1 to 8,388,608 bits"),
            Type::Byte(bits) => ((1..=Type::MAX_INT_BITS).contains(&bits), "a byte type has from 1 to 8,388,608 bits"),
            Type::Pointer { pointee: Some(pointee), .. } => (
                !matches!(self.ty(pointee), Type::Void | Type::Label | Type::Metadata | Type::Token | Type::X86Amx),
                "nothing points to `void`, `label`, `metadata`, `token` or `x86_amx`; use `ptr`, or `i8*` in old IR",
            ),
            Type::Array { element, .. } => {
                (is_storable(&element) && self.ty(element) != Type::X86Amx, "an array holds only what memory can hold")
            }
            Type::Vector { len: 0, .. } => (false, "a vector has at least one lane"),
            Type::Vector { element, .. } => {
                let is_lane = match self.ty(element) {
                    Type::Target { name, .. } => self.bytes(name) == b"llvm.test.vectorelement",
                    other => matches!(
                        other,
                        Type::Int(_) | Type::Byte(_) | Type::Float(_) | Type::Pointer { .. } | Type::Error
                    ),
                };
                (is_lane, "a vector holds integers, bytes, floats or pointers")
            }
            Type::Struct { fields, .. } => {
                (self.type_lists[fields].iter().all(is_storable), "a struct holds only what memory can hold")
            }
            Type::Function(signature) => match self.ty(signature.result) {
                Type::Function(_) | Type::Label | Type::Metadata => {
                    (false, "a function cannot return a function, a label or metadata")
                }
                _ => (
                    self.type_lists[signature.params].iter().all(|&param| self.is_first_class(param)),
                    "a parameter cannot be `void` or a function",
                ),
            },
            Type::Target { name, types, numbers } => {
                let shape = (self.type_lists[types].len(), self.number_lists[numbers].len());
                match self.bytes(name) {
                    b"aarch64.svcount" => (shape == (0, 0), "this target type takes no parameters"),
                    b"riscv.vector.tuple" => (shape == (1, 1), "this target type takes one type and one number"),
                    b"amdgcn.named.barrier" => (shape == (0, 1), "this target type takes one number and no type"),
                    _ => return None,
                }
            }
            _ => return None,
        };
        (!holds).then_some(fault)
    }
}
