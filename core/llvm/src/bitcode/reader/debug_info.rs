//! Debug-info nodes: the fields that their layouts name, and those that are stored in ways of their own.

use super::Reader;
use super::words::{Result, Words, bit, malformed, unrotate};
use crate::bitcode::debug_layouts::Layout;
use crate::ir::{ConstKind, Field, FieldType, Md, NodeKind, PackedMd, Type, TypeId, sign_extend};

impl Reader<'_> {
    /// Fills `self.metadata.operands` with the node's fields. `words` are the operands after the flags.
    pub(super) fn debug_fields(&mut self, layout: Layout, flags: u64, words: &[u64]) -> Result {
        let Layout { kind, fields, least, .. } = layout;
        Words(words).take(least as u64)?;
        self.metadata.operands.resize(kind.fields().len(), PackedMd::ABSENT);
        self.listed_fields(layout, words);
        self.irregular_fields(layout, flags, words)?;
        if words.len() > fields.len() && !matches!(kind, NodeKind::Enumerator | NodeKind::FixedPointType) {
            self.report_skipped(&format!("field of `{kind}`, its operand {}", fields.len() + 1), true);
        }
        Ok(())
    }

    #[inline]
    fn listed_fields(&mut self, layout: Layout, words: &[u64]) {
        let Layout { kind, fields, .. } = layout;
        let specs = kind.fields();
        for (&field, &word) in fields.iter().zip(words) {
            let Some(position) = kind.position(field) else { continue };
            let spec = &specs[position];
            // A location always has a scope, so that number is not offset by one.
            let word = word.wrapping_add((kind == NodeKind::Location && field == Field::Scope).into());
            // Most fields are null or zero. They are left out, as in text.
            if word == 0 && (layout.may_refer(field, spec.ty) || (spec.default == 0 && spec.has_implied_number())) {
                continue;
            }
            self.metadata.operands[position] = match spec.ty {
                FieldType::Ref | FieldType::Text => self.reference(word, position),
                ty if layout.may_refer(field, ty) => self.number_or_reference(word, position),
                FieldType::Signed { bits } => self.pack_int(sign_extend(word, bits) as u64),
                FieldType::Bool => self.pack_int(u64::from(word != 0)),
                _ => self.pack_int(word),
            };
        }
    }

    #[inline]
    pub(super) fn pack_int(&mut self, value: u64) -> PackedMd {
        self.module.metadata.pack(Md::Int(value))
    }

    /// Text writes a plain number where bitcode refers to an `i64` constant.
    fn number_or_reference(&mut self, word: u64, position: usize) -> PackedMd {
        let packed = self.reference(word, position);
        let constant = self.module.metadata.unpack(packed).as_const().map(|id| self.module.constants[id]);
        match constant.map(|constant| (constant.ty, constant.kind)) {
            Some((ty, ConstKind::Int(value))) if ty == TypeId::I64 => self.pack_int(value),
            _ => packed,
        }
    }

    fn set(&mut self, kind: NodeKind, field: Field, value: Md) {
        if let Some(position) = kind.position(field) {
            self.metadata.operands[position] = self.module.metadata.pack(value);
        }
    }

    fn irregular_fields(&mut self, layout: Layout, flags: u64, words: &[u64]) -> Result {
        let kind = layout.kind;
        let mut set = |field, value| self.set(kind, field, value);
        let word = |index: usize| words.get(index).copied().unwrap_or(0);
        let flag = Md::Int(flags >> 1 & 1);
        match kind {
            NodeKind::Subrange if flags >> 1 < 2 => set(Field::LowerBound, Md::Int(unrotate(word(1)) as u64)),
            NodeKind::Namespace => set(Field::ExportSymbols, flag),
            NodeKind::Label => {
                set(Field::IsArtificial, if words.len() > 4 { flag } else { Md::Absent });
                if word(5) == u64::MAX {
                    set(Field::CoroSuspendIdx, Md::Absent);
                }
            }
            NodeKind::CompositeType if word(23) == u32::MAX.into() => set(Field::EnumKind, Md::Absent),
            NodeKind::DerivedType => {
                set(Field::DwarfAddressSpace, word(11).checked_sub(1).map_or(Md::Absent, Md::Int));
                for (field, shift, bits) in POINTER_AUTHENTICATION.into_iter().filter(|_| word(13) != 0) {
                    set(field, Md::Int(word(13) >> shift & ((1 << bits) - 1)));
                }
            }
            NodeKind::File if word(2) == 0 || word(3) == 0 => {
                set(Field::ChecksumKind, Md::Absent);
                set(Field::Checksum, Md::Absent);
            }
            NodeKind::CompileUnit => {
                let (unused, language) = match bit(word(0), 63) {
                    true => (Field::Language, Field::SourceLanguageName),
                    false => (Field::SourceLanguageVersion, Field::Language),
                };
                set(unused, Md::Absent);
                set(language, Md::Int(word(0) << 1 >> 1));
            }
            NodeKind::Enumerator => self.enumerator(flags, words)?,
            NodeKind::FixedPointType => {
                const SIGNED_FIXED: u64 = 0x0D;
                let is_unsigned = word(4) != SIGNED_FIXED;
                let mut words = Words(&words[8..]);
                for field in [Field::Numerator, Field::Denominator] {
                    let shape = words.next()?;
                    let value = self.big_integer(shape & 0xFFFF_FFFF, words.take(shape >> 32)?, is_unsigned)?;
                    self.set(kind, field, value);
                }
                self.listed_fields(layout.with_fields(&[Field::File, Field::Line, Field::Scope]), words.0);
            }
            _ => {}
        }
        Ok(())
    }

    fn enumerator(&mut self, flags: u64, words: &[u64]) -> Result {
        let (is_unsigned, is_wide) = (bit(flags, 1), bit(flags, 2));
        let (width, digits) = if is_wide { (words[0], &words[2..]) } else { (64, &words[..1]) };
        let value = self.big_integer(width, digits, is_unsigned)?;
        self.set(NodeKind::Enumerator, Field::Value, value);
        self.set(NodeKind::Enumerator, Field::IsUnsigned, Md::Int(is_unsigned.into()));
        Ok(())
    }

    /// The model keeps these signed, in a type that is wide enough.
    fn big_integer(&mut self, width: u64, words: &[u64], is_unsigned: bool) -> Result<Md> {
        if !(1..u64::from(Type::MAX_INT_BITS)).contains(&width) {
            return Err(malformed(format!("has a number of {width} bits")));
        }
        let ty = self.module.int_type(width as u32 + u32::from(is_unsigned));
        let mut words: Vec<_> = words.iter().map(|&word| unrotate(word) as u64).chain([0]).collect();
        if let (true, Some(top)) = (is_unsigned, words.get_mut(width as usize / 64)) {
            *top &= (1 << (width % 64)) - 1;
        }
        Ok(Md::Const(self.module.int_from_words(ty, &words)))
    }

    /// Fills `self.metadata.operands` with the elements of an expression.
    pub(super) fn expression(&mut self, version: u64, words: &[u64]) {
        const CONSTU: u64 = 0x10;
        const MINUS: u64 = 0x1C;
        const PLUS: u64 = 0x22;
        const PLUS_UCONST: u64 = 0x23;
        const BIT_PIECE: u64 = 0x9D;
        const FRAGMENT: u64 = 0x1000;
        // `plus` and `minus` lost their number in LLVM 5. Its snapshots, and forks, still wrote the old form.
        let is_outdated = version < 3 && self.provenance.release.is_none_or(|release| release >= 5);
        let mut rest = words;
        while !rest.is_empty() {
            let (length, elements): (_, &[u64]) = match *rest {
                _ if !is_outdated => (rest.len(), rest),
                [PLUS, number, ..] => (2, &[PLUS_UCONST, number]),
                [MINUS, number, ..] => (2, &[CONSTU, number, MINUS]),
                [BIT_PIECE | FRAGMENT, offset, size, ..] => (3, &[FRAGMENT, offset, size]),
                [CONSTU, _, ..] => (2, &rest[..2]),
                _ => (1, &rest[..1]),
            };
            self.metadata.operands.extend(elements.iter().map(|&word| self.module.metadata.pack(Md::Int(word))));
            rest = &rest[length..];
        }
    }
}

/// The fields that share one operand of a derived type, with their shifts and widths.
const POINTER_AUTHENTICATION: [(Field, u32, u32); 5] = [
    (Field::PtrAuthKey, 0, 4),
    (Field::PtrAuthIsAddressDiscriminated, 4, 1),
    (Field::PtrAuthExtraDiscriminator, 5, 16),
    (Field::PtrAuthIsaPointer, 21, 1),
    (Field::PtrAuthAuthenticatesNullValues, 22, 1),
];
