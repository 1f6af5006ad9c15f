//! What one constant means.

use crate::ir::{ConstId, ConstKind, Constant, Type, TypeId};
use crate::view::Document;
use crate::view::number::{Class, Float, Integer};
use crate::view::strings::legible;
use crate::view::{Details, Entry, Section, glossary};

/// How much of a string or of inline assembly the details show.
const TEXT_BYTES: usize = 4096;

pub(super) enum Number {
    Integer(Integer),
    Float(Float),
}

impl<'a> Document<'a> {
    /// Bitcode lists each lane of what its listing shows as a splat.
    pub(super) fn kind(self, id: ConstId) -> ConstKind {
        let Constant { ty, kind } = self.module.constants[id];
        let may_be_splat = !self.module.is_text() && self.module.ty(ty).is_vector();
        match self.module.constant_operands(id) {
            [lane, ..] if may_be_splat && self.excerpt().constant(id).starts_with("splat") => ConstKind::Splat(*lane),
            _ => kind,
        }
    }

    pub(super) fn operands(self, id: ConstId) -> &'a [ConstId] {
        let operands = self.module.constant_operands(id);
        if matches!(self.kind(id), ConstKind::Splat(_)) { &operands[..1] } else { operands }
    }

    pub(super) fn number(self, id: ConstId) -> Option<Number> {
        let Constant { ty, kind } = self.module.constants[id];
        Some(match (self.module.ty(ty), kind) {
            (Type::Int(width) | Type::Byte(width), ConstKind::Int(value)) => {
                Number::Integer(Integer::new(width, &[value]))
            }
            (Type::Int(width) | Type::Byte(width), ConstKind::Zero) => Number::Integer(Integer::new(width, &[])),
            (Type::Int(width) | Type::Byte(width), ConstKind::WideInt(words)) => {
                Number::Integer(Integer::wrapping(width, &self.module.wide_value(words)))
            }
            (Type::Float(kind), ConstKind::Zero) => Number::Float(Float::new(kind.format(), 0)),
            (Type::Float(kind), ConstKind::Float { low, high }) => {
                Number::Float(Float::new(kind.format(), u128::from(high) << 64 | u128::from(low)))
            }
            _ => return None,
        })
    }

    /// The value in a few words, and the bits of a number.
    pub(super) fn value_and_hex(self, id: ConstId) -> (String, String) {
        match self.number(id) {
            Some(Number::Integer(integer)) if self.module.constants[id].ty != TypeId::I1 => {
                (integer.signed(), integer.hex())
            }
            Some(Number::Float(float)) => match float.class() {
                Class::Zero | Class::Normal | Class::Infinite => (float.to_string(), float.hex()),
                unusual => (format!("{float} ({unusual})"), float.hex()),
            },
            _ => (self.excerpt().constant(id), String::new()),
        }
    }

    pub(in crate::view) fn constant_details(self, id: ConstId) -> Details {
        let (ty, kind) = (self.module.constants[id].ty, self.kind(id));
        let mut details = Details::new(legible(self.excerpt().typed_constant(id)));
        let keyword = match kind {
            ConstKind::Expr(expr) => self.module.exprs[expr].opcode.name(),
            ConstKind::Null => "null",
            ConstKind::Zero => "zeroinitializer",
            ConstKind::Undef => "undef",
            ConstKind::Poison => "poison",
            ConstKind::Splat(_) => "splat",
            ConstKind::BlockAddress { .. } => "blockaddress",
            ConstKind::DsoLocalEquivalent(_) => "dso_local_equivalent",
            ConstKind::NoCfi(_) => "no_cfi",
            ConstKind::PtrAuth(_) => "ptrauth",
            _ => "",
        };
        details.help = glossary::line(keyword).unwrap_or_default().to_owned();
        let entries = match (self.number(id), kind) {
            (Some(Number::Integer(integer)), _) => integer.entries(),
            (Some(Number::Float(float)), _) => {
                details.bit_fields = float.bit_fields();
                float.entries()
            }
            (_, ConstKind::Bytes(symbol)) => string_entries(self.module.bytes(symbol)),
            (_, ConstKind::InlineAsm(asm)) => {
                let asm = &self.module.inline_asms[asm];
                let entry = |label, symbol| Entry::new(label, readable(self.module.bytes(symbol)));
                vec![entry("Assembly", asm.text), entry("Constraints", asm.constraints)]
            }
            _ if self.module.ty(ty).is_pointer() => Vec::new(),
            _ => self.size_entries(ty),
        };
        details.sections.extend((!entries.is_empty()).then(|| Section::new("", entries)));
        details
    }

    pub(in crate::view) fn size_entries(self, ty: TypeId) -> Vec<Entry> {
        let Some(size) = self.sizes().1.of(ty) else { return Vec::new() };
        let bytes = match (size.bits, size.scalable) {
            (u64::MAX, _) => "too large to count".to_owned(),
            (_, true) => format!("vscale × {}", byte_count(size.alloc_bytes())),
            (_, false) => byte_count(size.alloc_bytes()),
        };
        let assumed =
            self.sizes().0.assumed.map(|whose| Entry::new("Layout", format!("none is given, so {whose} is assumed")));
        [Entry::new("Size", bytes), Entry::new("Alignment", byte_count(size.align))]
            .into_iter()
            .chain(assumed)
            .collect()
    }
}

fn byte_count(count: u64) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

fn string_entries(bytes: &[u8]) -> Vec<Entry> {
    let (text, ending) = bytes.strip_suffix(b"\0").map_or((bytes, "no NUL at the end"), |text| (text, "and a NUL"));
    vec![
        Entry::new("Text", readable(text)),
        Entry::new("Length", format!("{}, {ending}", byte_count(text.len() as u64))),
    ]
}

/// UTF-8 as it is, and all else escaped as in C.
fn readable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes[..bytes.len().min(TEXT_BYTES)].utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_ascii_control() || character == '\\' {
                text += &(character as u8).escape_ascii().to_string();
            } else {
                text.push(character);
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text + if bytes.len() > TEXT_BYTES { "…" } else { "" }
}
