//! Short descriptions of types and constants, for messages and views.

use std::fmt::{self, Display, Write};

use super::grammar::{self, Expected, Kind, op};
use super::listing::operand_text;
use super::literal::{self, NumberType};
use super::module::{Instruction, Module};
use irlens_base::view::number::{Float, Format};

/// Shared parts can make a description exponentially long, and broken ones endless, so it stops about here.
const DESCRIPTION_BYTES: usize = 100;

/// As messages name it: a type by its id and what it is, a value by its id, and the rest by opcode.
impl Display for Instruction<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.result() {
            Some(id) if self.is_type() => write!(out, "`{}` ({})", self.module.spell(id), type_name(self.module, id)),
            Some(id) => write!(out, "`{}`", self.module.spell(id)),
            None => write!(out, "`{}`", self.name()),
        }
    }
}

/// What the grammar calls the operand at word `place` of the module, if it has a name.
pub(super) fn operand_name(instruction: Instruction<'_>, place: u32) -> Option<String> {
    let mut expected = Expected::default();
    expected.reset(&instruction.entry()?.parameters);
    for operand in instruction.operands().iter().take_while(|operand| operand.range().end <= place) {
        let word = instruction.module.words[operand.start as usize];
        match expected.next()? {
            Kind::Enum(table) => {
                for part in grammar::enumeration(table).explain(word)?.rev() {
                    let mut parameters = part.parameters.clone();
                    parameters.iter_mut().filter(|it| it.name.is_empty()).for_each(|it| it.name = part.name);
                    expected.insert(&parameters);
                }
            }
            Kind::Extended => expected.reset(&instruction.extended()?.1?.parameters),
            Kind::Operation => expected.reset_to_operation(grammar::instructions().get(word)?),
            _ => {}
        }
    }
    Some(expected.name().replace('_', " ")).filter(|name| !name.is_empty())
}

/// `a, b or c`.
pub(super) fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Enumerants of one table, as alternatives.
pub(super) fn either_of(table: &str, values: &[u32]) -> String {
    either(values.iter().map(|&value| format!("`{}`", grammar::enumerant_name(table, value))))
}

/// `1 member`, `2 members`.
pub(super) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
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
            op::TypeInt => _ = write!(self.out, "{}int{first}", if second == 0 { "u" } else { "" }),
            op::TypeFloat => match ty.words().get(3).copied() {
                Some(literal::BFLOAT16) => self.out.push_str("bfloat16"),
                Some(literal::FLOAT8_E4M3) => self.out.push_str("float8 e4m3"),
                Some(literal::FLOAT8_E5M2) => self.out.push_str("float8 e5m2"),
                _ => _ = write!(self.out, "float{first}"),
            },
            op::TypeVector => self.list(&format!("vec{second}<"), [first], ">", Self::ty),
            op::TypeMatrix => self.list(&format!("mat{second}<"), [first], ">", Self::ty),
            op::TypeRuntimeArray => self.list("", [first], "[]", Self::ty),
            op::TypeArray => {
                let length =
                    self.module.get(second).filter(|length| !length.is_spec_constant()).and_then(Instruction::integer);
                let length = length.map_or_else(|| self.module.spell(second), |length| length.to_string());
                self.list("", [first], &format!("[{length}]"), Self::ty);
            }
            op::TypeStruct => {
                self.list("struct {", ty.parts().map(|place| ty.module.words[place as usize]), "}", Self::ty)
            }
            op::TypePointer => {
                let class = grammar::enumerant_name("StorageClass", first);
                // A pointer is the one way in which a type can lead back to itself.
                match self.module.get(second).is_some_and(|pointee| pointee.index < ty.index) && self.depth == 0 {
                    true => self.list(&format!("ptr<{class}, "), [second], ">", Self::ty),
                    false => _ = write!(self.out, "ptr<{class}, {}>", self.module.spell(second)),
                }
            }
            op::TypeImage => {
                let flags = [(5, ", arrayed"), (6, ", multisampled")].into_iter().filter(|&(at, _)| ty.word(at) == 1);
                let flags: String = flags.map(|(_, flag)| flag).collect();
                self.list(
                    &format!("image{}<", grammar::enumerant_name("Dim", second)),
                    [first],
                    &(flags + ">"),
                    Self::ty,
                );
            }
            op::TypeSampledImage => self.list("sampled ", [first], "", Self::ty),
            op::TypeFunction => {
                self.list("fn(", ty.words()[3..].iter().copied(), ") -> ", Self::ty);
                self.list("", [first], "", Self::ty);
            }
            op::TypeVoid | op::TypeBool | op::TypeSampler => {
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
            op::ConstantTrue | op::SpecConstantTrue => self.out.push_str("true"),
            op::ConstantFalse | op::SpecConstantFalse => self.out.push_str("false"),
            op::ConstantNull => self.out.push_str("null"),
            op::Undef => self.out.push_str("undef"),
            op::PoisonKHR => self.out.push_str("poison"),
            op::ConstantPipeStorage => {
                _ = write!(self.out, "{} packets of {} bytes, aligned to {}", word(5), word(3), word(4))
            }
            op::ConstantSampler => {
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
    let name = |table, index| grammar::enumerant_name(table, constant.word(index));
    (name("SamplerAddressingMode", 3), constant.word(4) != 0, name("SamplerFilterMode", 5))
}
