//! Short descriptions of types and constants, for messages and views.

use std::fmt::Write;

use super::grammar::{self, Kind, op};
use super::listing::operand_text;
use super::literal::{self, NumberType};
use super::module::{Instruction, Module};
use foldhash::HashMap;
use irlens_base::view::number::{Float, Format};

pub(super) const SPEC_ID: u32 = 1;
const BUILT_IN: u32 = 11;
const WORKGROUP_SIZE: u32 = 25;

/// Shared parts can make a description exponentially long, and broken ones endless, so it stops about here.
const DESCRIPTION_BYTES: usize = 100;

/// What names and decorations say about ids.
#[derive(Default)]
pub(super) struct Annotations {
    pub names: HashMap<u32, String>,
    pub spec_ids: HashMap<u32, u32>,
    /// The constant that overrides the local size of every entry point.
    pub workgroup_size: Option<u32>,
}

impl Annotations {
    pub fn new(module: &Module) -> Self {
        let mut found = Self::default();
        for instruction in module.instructions().filter(|instruction| instruction.is_whole()) {
            match (instruction.opcode(), instruction.words()) {
                (op::NAME, &[_, id, ..]) => _ = found.names.insert(id, instruction.string(2)),
                (op::DECORATE, &[_, id, SPEC_ID, spec_id]) => _ = found.spec_ids.insert(id, spec_id),
                (op::DECORATE, &[_, id, BUILT_IN, WORKGROUP_SIZE]) => found.workgroup_size = Some(id),
                (op::GROUP_DECORATE, [_, group, targets @ ..]) => {
                    if let Some(&spec_id) = found.spec_ids.get(group) {
                        found.spec_ids.extend(targets.iter().map(|&id| (id, spec_id)));
                    }
                }
                _ => {}
            }
        }
        found
    }
}

pub(super) fn float(ty: NumberType, words: &[u32]) -> Option<Float> {
    let NumberType::Float { width, encoding } = ty else { return None };
    let format = match (width, encoding) {
        (8, Some(literal::FLOAT8_E4M3)) => Format::E4M3,
        (8, Some(literal::FLOAT8_E5M2)) => Format::E5M2,
        (16, Some(literal::BFLOAT16)) => Format::BFloat,
        (16, None) => Format::Half,
        (32, None) => Format::Single,
        (64, None) => Format::Double,
        _ => return None,
    };
    Some(Float::new(format, u128::try_from(ty.bits(words)).ok()?))
}

/// A type in a few words: `vec3<float32>`.
pub(super) fn type_name(module: &Module, id: u32) -> String {
    let mut writer = Writer { module, out: String::new(), depth: 0 };
    writer.ty(id);
    writer.out
}

/// A constant's value: `{1, 2.5, null}`.
pub(super) fn value(module: &Module, id: u32) -> String {
    let mut writer = Writer { module, out: String::new(), depth: 0 };
    writer.value(id);
    writer.out
}

struct Writer<'a> {
    module: &'a Module,
    out: String,
    depth: usize,
}

impl Writer<'_> {
    fn ty(&mut self, id: u32) {
        let Some(ty) = self.module.get(id).filter(|ty| ty.is_type()) else {
            return self.out.push_str(&self.module.spell(id));
        };
        let (first, second) = (ty.word(2), ty.word(3));
        match ty.opcode() {
            op::TYPE_INT => _ = write!(self.out, "{}int{first}", if second == 0 { "u" } else { "" }),
            op::TYPE_FLOAT => match ty.words().get(3).copied() {
                Some(literal::BFLOAT16) => self.out.push_str("bfloat16"),
                Some(literal::FLOAT8_E4M3) => self.out.push_str("float8 e4m3"),
                Some(literal::FLOAT8_E5M2) => self.out.push_str("float8 e5m2"),
                _ => _ = write!(self.out, "float{first}"),
            },
            op::TYPE_VECTOR => self.list(&format!("vec{second}<"), [first], ">", Self::ty),
            op::TYPE_MATRIX => self.list(&format!("mat{second}<"), [first], ">", Self::ty),
            op::TYPE_RUNTIME_ARRAY => self.list("", [first], "[]", Self::ty),
            op::TYPE_ARRAY => {
                let length =
                    self.module.get(second).filter(|length| !length.is_spec_constant()).and_then(Instruction::integer);
                let length = length.map_or_else(|| self.module.spell(second), |length| length.to_string());
                self.list("", [first], &format!("[{length}]"), Self::ty);
            }
            op::TYPE_STRUCT => {
                self.list("struct {", ty.parts().map(|place| ty.module.words[place as usize]), "}", Self::ty)
            }
            op::TYPE_POINTER => {
                let class = grammar::enumerant("StorageClass", first).map_or("?", |class| class.name);
                // A pointer is the one way in which a type can lead back to itself.
                match self.module.get(second).is_some_and(|pointee| pointee.index < ty.index) && self.depth == 0 {
                    true => self.list(&format!("ptr<{class}, "), [second], ">", Self::ty),
                    false => _ = write!(self.out, "ptr<{class}, {}>", self.module.spell(second)),
                }
            }
            op::TYPE_VOID | op::TYPE_BOOL | op::TYPE_SAMPLER => {
                self.out.push_str(&ty.name()["OpType".len()..].to_ascii_lowercase())
            }
            _ => self.out.push_str(&ty.name()["OpType".len()..]),
        }
    }

    fn value(&mut self, id: u32) {
        let module = self.module;
        // A part that can be specialised is named, since its value here is only a default.
        let constant = module
            .get(id)
            .filter(|found| found.is_constant_or_undef() && (self.depth == 0 || !found.is_spec_constant()));
        let Some(constant) = constant else { return self.out.push_str(&module.spell(id)) };
        let word = |index| constant.word(index);
        match constant.opcode() {
            op::CONSTANT_TRUE | op::SPEC_CONSTANT_TRUE => self.out.push_str("true"),
            op::CONSTANT_FALSE | op::SPEC_CONSTANT_FALSE => self.out.push_str("false"),
            op::CONSTANT_NULL => self.out.push_str("null"),
            op::UNDEF => self.out.push_str("undef"),
            op::POISON => self.out.push_str("poison"),
            op::CONSTANT_PIPE_STORAGE => {
                _ = write!(self.out, "{} packets of {} bytes, aligned to {}", word(5), word(3), word(4))
            }
            op::CONSTANT_SAMPLER => {
                let (addressing, normalized, filter) = sampler(constant);
                let coordinates = if normalized { "normalised" } else { "unnormalised" };
                _ = write!(self.out, "{addressing}, {coordinates}, {filter}");
            }
            _ if constant.is_replicate() => self.list("{", [word(3)], " in every element}", Self::value),
            _ if constant.is_composite() => {
                self.list("{", constant.parts().map(|place| module.words[place as usize]), "}", Self::value)
            }
            _ => match constant.number().and_then(|(ty, words)| float(ty, words)) {
                Some(float) => _ = write!(self.out, "{float}"),
                None => self.operands(constant),
            },
        }
    }

    fn operands(&mut self, constant: Instruction<'_>) {
        let operands =
            constant.operands().iter().filter(|operand| !matches!(operand.kind, Kind::ResultType | Kind::Result));
        let text = operands.take(16).map(|&operand| operand_text(constant, operand)).collect::<Vec<_>>().join(" ");
        let shown = &text[..text.floor_char_boundary(DESCRIPTION_BYTES)];
        _ = write!(self.out, "{shown}{}", if shown.len() < text.len() { "…" } else { "" });
    }

    fn list(&mut self, open: &str, ids: impl IntoIterator<Item = u32>, close: &str, each: fn(&mut Self, u32)) {
        self.out.push_str(open);
        self.depth += 1;
        for (index, id) in ids.into_iter().enumerate() {
            self.out.push_str(if index == 0 { "" } else { ", " });
            if self.out.len() + self.depth * 3 > DESCRIPTION_BYTES {
                self.out.push('…');
                break;
            }
            each(self, id);
        }
        self.depth -= 1;
        self.out.push_str(close);
    }
}

/// The addressing mode, normalisation and filter of an `OpConstantSampler`.
pub(super) fn sampler(constant: Instruction<'_>) -> (&'static str, bool, &'static str) {
    let name = |table, index| grammar::enumerant(table, constant.word(index)).map_or("unknown", |entry| entry.name);
    (name("SamplerAddressingMode", 3), constant.word(4) != 0, name("SamplerFilterMode", 5))
}
