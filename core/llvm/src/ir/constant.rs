//! Constants, as written, so `[i8 0]` and `zeroinitializer` differ. [`Module::folded`] says what LLVM makes of each.

use num_bigint::{BigInt, Sign};

use super::{Flags, GlobalId, Id, List, Module, Name, Opcode, Predicate, Symbol, Type, TypeId};

pub type ConstId = Id<Constant>;

impl ConstId {
    /// Stands for a value that could not be read. Rules say nothing about it.
    pub const ERROR: Self = Self::new(0);
}

/// The operands of a constant precede it in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: TypeId,
    pub kind: ConstKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ConstKind {
    Error,
    /// The address of a global.
    Global(GlobalId),
    /// An integer of at most 64 bits, zero-extended.
    Int(u64),
    /// A wider integer: two's complement words from the lowest, without those that only repeat the sign.
    WideInt(List<u64>),
    /// The bits of the type's own format. `x86_fp80` has its significand in `low`, `ppc_fp128` its first double.
    Float {
        low: u64,
        high: u64,
    },
    /// The null pointer.
    Null,
    /// The empty token.
    None,
    /// `zeroinitializer`.
    Zero,
    Undef,
    Poison,
    /// An array, a struct or a vector.
    Aggregate(List<ConstId>),
    /// An array of `i8` or `b8`.
    Bytes(Symbol),
    Splat(ConstId),
    Expr(Id<Expr>),
    BlockAddress {
        function: GlobalId,
        block: Name,
    },
    DsoLocalEquivalent(ConstId),
    NoCfi(ConstId),
    /// The pointer and the key, then as many of discriminator, address and deactivation symbol as are given.
    PtrAuth(List<ConstId>),
    InlineAsm(Id<InlineAsm>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Expr {
    pub opcode: Opcode,
    pub flags: Flags,
    pub operands: List<ConstId>,
    pub detail: ExprDetail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExprDetail {
    None,
    Predicate(Predicate),
    Indices(List<u64>),
    Gep { element: TypeId, in_range: Option<InRange> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InRange {
    /// The old form, which marks one operand. The base is operand 0.
    Operand(u32),
    Bytes(i64, i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InlineAsm {
    pub signature: TypeId,
    pub text: Symbol,
    pub constraints: Symbol,
    pub side_effects: bool,
    pub align_stack: bool,
    pub intel_dialect: bool,
    pub can_unwind: bool,
}

impl Module {
    #[inline]
    pub fn constant(&mut self, ty: TypeId, kind: ConstKind) -> ConstId {
        let next = self.constants.next_id();
        let id = self.constants.intern(Constant { ty, kind });
        if id == next && super::fold::may_fold(kind) {
            self.note_folding(id);
        }
        id
    }

    /// `value`, wrapped or sign-extended to the integer type `ty`.
    #[inline]
    pub fn int_constant(&mut self, ty: TypeId, value: i64) -> ConstId {
        self.int_from_words(ty, &[value as u64])
    }

    /// A two's complement number, lowest word first, wrapped or sign-extended to the integer type `ty`.
    #[inline]
    pub fn int_from_words(&mut self, ty: TypeId, words: &[u64]) -> ConstId {
        let (Some(bits @ 1..), Some(&low)) = (self.ty(ty).literal_bits(), words.first()) else { return ConstId::ERROR };
        let kind = match bits {
            ..=64 => return self.narrow_int(ty, low & (u64::MAX >> (64 - bits))),
            _ => ConstKind::WideInt(self.number_lists.intern(&shortest_words(words, bits))),
        };
        self.constant(ty, kind)
    }

    /// The same for a number of any size.
    pub fn big_constant(&mut self, ty: TypeId, value: &BigInt) -> ConstId {
        let mut bytes = value.to_signed_bytes_le();
        bytes.resize(bytes.len().next_multiple_of(8), if value.sign() == Sign::Minus { 0xFF } else { 0 });
        let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
        self.int_from_words(ty, &words)
    }

    /// The signed value of a [`ConstKind::WideInt`].
    pub fn wide_value(&self, words: List<u64>) -> BigInt {
        let bytes: Vec<u8> = self.number_lists[words].iter().flat_map(|word| word.to_le_bytes()).collect();
        BigInt::from_signed_bytes_le(&bytes)
    }

    /// A value that fits a type of at most 64 bits.
    #[inline]
    pub fn narrow_int(&mut self, ty: TypeId, value: u64) -> ConstId {
        let slot = (value as usize).wrapping_add(ty.index() * 97) % self.recent_ints.len();
        let recent = &self.constants[self.recent_ints[slot]];
        if recent.ty != ty || !matches!(recent.kind, ConstKind::Int(other) if other == value) {
            self.recent_ints[slot] = self.constant(ty, ConstKind::Int(value));
        }
        self.recent_ints[slot]
    }

    /// The float of type `ty` that has these bits.
    pub fn float_constant(&mut self, ty: TypeId, bits: u128) -> ConstId {
        self.constant(ty, ConstKind::Float { low: bits as u64, high: (bits >> 64) as u64 })
    }

    pub fn expr_constant(&mut self, ty: TypeId, expr: Expr) -> ConstId {
        let expr = self.exprs.intern(expr);
        self.constant(ty, ConstKind::Expr(expr))
    }

    /// The value of a constant that folds to a scalar integer, read as unsigned, if that fits.
    pub fn unsigned(&self, id: ConstId) -> Option<u64> {
        match self.constants[self.folded(id)].kind {
            ConstKind::Int(value) => Some(value),
            ConstKind::WideInt(words) => match self.number_lists[words] {
                [low] if low as i64 >= 0 => Some(low),
                [low, 0] => Some(low),
                _ => None,
            },
            _ => None,
        }
    }

    /// The same, read as signed.
    pub fn signed(&self, id: ConstId) -> Option<i64> {
        let Constant { ty, kind } = self.constants[self.folded(id)];
        match (kind, self.ty(ty)) {
            (ConstKind::Int(value), Type::Int(bits) | Type::Byte(bits)) => Some(sign_extend(value, bits)),
            (ConstKind::WideInt(words), _) => match self.number_lists[words] {
                [low] => Some(low as i64),
                _ => None,
            },
            _ => None,
        }
    }

    /// The one value in every lane of a vector of integers, or else the scalar's value.
    pub fn uniform_unsigned(&self, id: ConstId) -> Option<u64> {
        let Constant { ty, kind } = self.constants[self.folded(id)];
        match kind {
            ConstKind::Zero if self.scalar(ty).is_int() => Some(0),
            ConstKind::Splat(lane) => self.unsigned(lane),
            ConstKind::Aggregate(lanes) if self.ty(ty).is_vector() => {
                let mut values = self.constant_lists[lanes].iter().map(|&lane| self.unsigned(lane));
                let first = values.next()??;
                values.all(|value| value == Some(first)).then_some(first)
            }
            _ => self.unsigned(id),
        }
    }

    /// The global whose address the constant is.
    #[inline]
    pub fn as_global(&self, id: ConstId) -> Option<GlobalId> {
        match self.constants[id].kind {
            ConstKind::Global(global) => Some(global),
            _ => None,
        }
    }

    /// The constants directly inside a constant.
    pub fn constant_operands(&self, id: ConstId) -> &[ConstId] {
        match &self.constants[id].kind {
            ConstKind::Aggregate(list) | ConstKind::PtrAuth(list) => &self.constant_lists[*list],
            ConstKind::Expr(expr) => &self.constant_lists[self.exprs[*expr].operands],
            ConstKind::Splat(inner) | ConstKind::DsoLocalEquivalent(inner) | ConstKind::NoCfi(inner) => {
                std::slice::from_ref(inner)
            }
            _ => &[],
        }
    }
}

/// Reads the low `bits` of `value`, 1 to 64 of them, as a signed number.
pub fn sign_extend(value: u64, bits: u32) -> i64 {
    ((value << (64 - bits)) as i64) >> (64 - bits)
}

fn shortest_words(words: &[u64], bits: u32) -> Vec<u64> {
    let full = bits.div_ceil(64) as usize;
    let mut words = words[..words.len().min(full)].to_vec();
    if let Some(top) = words.get_mut(full - 1) {
        *top = sign_extend(*top, (bits - 1) % 64 + 1) as u64;
    }
    while matches!(words[..], [.., below, top] if top == ((below as i64) >> 63) as u64) {
        words.pop();
    }
    words
}
