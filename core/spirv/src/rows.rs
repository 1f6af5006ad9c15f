//! The Constants view of a SPIR-V module: a row for each constant, which opens into the ids that it is made of.

use std::ops::Range;

use super::grammar::{Decoration, Kind, op};
use super::literal::NumberType;
use super::module::Instruction;
use super::report::operands_text;
use super::{Spirv, describe};
use irlens_base::view::number::Integer;
use irlens_base::view::tree::{Column, Node, Point, RowSource};
use irlens_base::view::{Details, Entry, Origin, Section};

const USES_SHOWN: usize = irlens_base::view::LISTED_USES as usize;
const WORDS_SHOWN: usize = 32;

/// A row for the instruction whose index is `Node::id`.
const INSTRUCTION: u8 = 0;
/// A row for the id `Node::id`, which nothing defines.
const UNDEFINED: u8 = 1;

pub(super) fn node(instruction: Instruction<'_>) -> Node {
    Node { kind: INSTRUCTION, id: instruction.index, part: 0 }
}

impl Spirv {
    pub(super) fn origin_of(&self, words: Range<u32>) -> Origin {
        Origin::new(self.module.span(words.clone()), self.module.bits(words))
    }

    fn row(&self, node: Node) -> Option<Instruction<'_>> {
        (node.kind == INSTRUCTION).then(|| self.module.instruction(node.id))
    }

    /// Where the ids stand that a row opens into.
    fn parts(&self, node: Node) -> impl Iterator<Item = u32> {
        let row = self.row(node);
        let constituents = row.filter(|row| row.is_composite()).map(Instruction::parts).into_iter().flatten();
        let operands = row.filter(|row| row.opcode() == op::SpecConstantOp).into_iter().flat_map(Instruction::uses);
        let operands = operands.filter(|(_, operand)| operand.kind == Kind::Id).map(|(_, operand)| operand.start);
        constituents.chain(operands)
    }

    pub(super) fn line(&self, instruction: Instruction<'_>) -> String {
        let result = instruction.result().map(|id| format!("{} = ", self.module.spell(id))).unwrap_or_default();
        format!("{result}{} {}", instruction.name(), operands_text(instruction, 0))
    }

    fn properties(&self, instruction: Instruction<'_>) -> Vec<Entry> {
        let constant = self.constant(instruction);
        let mut entries = vec![Entry::new("Id", constant.id.to_string())];
        entries.extend(constant.name.map(|name| Entry::new("Name", name)));
        if let Some(ty) = constant.type_id.and_then(|id| self.module.definition(id)) {
            entries.push(Entry::new("Type", constant.type_name).at(self.origin_of(ty.range())));
        }
        entries.extend(constant.spec_id.map(|id| Entry::new("SpecId", id.to_string())));
        entries.extend(constant.operation.map(|name| Entry::new("Operation", name)));
        if let Some(sampler) = constant.sampler {
            entries.push(Entry::new("Addressing", sampler.addressing));
            entries.push(Entry::new("Normalised", if sampler.normalized { "yes" } else { "no" }));
            entries.push(Entry::new("Filter", sampler.filter));
        }
        if let Some(pipe) = constant.pipe_storage {
            entries.push(Entry::new("Packet size", format!("{} bytes", pipe.packet_size)));
            entries.push(Entry::new("Packet alignment", format!("{} bytes", pipe.packet_alignment)));
            entries.push(Entry::new("Capacity", format!("{} packets", pipe.capacity)));
        }
        entries
    }

    fn encoding(instruction: Instruction<'_>) -> Vec<Entry> {
        let (words, start) = (instruction.words(), instruction.range().start);
        let shown: Vec<_> = words.iter().take(WORDS_SHOWN).map(|word| format!("{word:08x}")).collect();
        vec![
            Entry::new("Offset", format!("byte {:#x}, word {start}", start * 4)),
            Entry::new("Words", shown.join(" ") + if words.len() > WORDS_SHOWN { " …" } else { "" }),
        ]
    }

    pub(super) fn uses(&self, id: u32) -> Section {
        self.later_uses(id, 0)
    }

    fn later_uses(&self, id: u32, first: u32) -> Section {
        let all = self.users.get_or_init(|| {
            let instructions = self.module.instructions();
            let mut all: Vec<_> =
                instructions.flat_map(|user| user.uses().map(move |(id, _)| (id, user.index))).collect();
            all.sort_unstable();
            all.dedup();
            all
        });
        let users = &all[all.partition_point(|&(used, _)| used < id)..all.partition_point(|&(used, _)| used <= id)];
        let users = users.get(first as usize..).unwrap_or_default();
        let entry = |user: Instruction<'_>| Entry::new("", self.line(user)).at(self.origin_of(user.range()));
        let shown = users.iter().take(USES_SHOWN).map(|&(_, user)| entry(self.module.instruction(user))).collect();
        Section::new("Used by", shown).omitting(users.len().saturating_sub(USES_SHOWN) as u32)
    }
}

impl RowSource for &Spirv {
    fn columns(&self) -> &'static [Column] {
        &[("id", "Id"), ("name", "Name"), ("type", "Type"), ("value", "Value"), ("kind", "Kind"), ("offset", "Offset")]
    }

    fn child_count(&self, parent: Option<Node>) -> u32 {
        parent.map_or(self.constants.len(), |parent| self.parts(parent).count()) as u32
    }

    fn child(&self, parent: Option<Node>, index: u32) -> Node {
        let Some(parent) = parent else {
            return Node { kind: INSTRUCTION, id: self.constants[index as usize], part: 0 };
        };
        let id = self.parts(parent).nth(index as usize).map_or(0, |place| self.module.words[place as usize]);
        match self.module.definition(id) {
            Some(part) => node(part),
            None => Node { kind: UNDEFINED, id, part: 0 },
        }
    }

    fn cells(&self, node: Node) -> Vec<String> {
        let module = &self.module;
        let Some(row) = self.row(node) else {
            return [&module.spell(node.id), "", "", "not defined", "", ""].map(str::to_owned).into();
        };
        let id = row.result().unwrap_or(0);
        let spec_id = self.annotations.value(id, Decoration::SpecId).map(|spec_id| format!(", SpecId {spec_id}"));
        vec![
            module.spell(id),
            self.annotations.name(module, id).unwrap_or_default(),
            row.result_type().map(|ty| describe::type_name(module, ty)).unwrap_or_default(),
            describe::value(module, id),
            row.name().to_owned() + &spec_id.unwrap_or_default(),
            format!("{:#x}", row.range().start * 4),
        ]
    }

    fn origin(&self, node: Node) -> Origin {
        self.row(node).map(|row| self.origin_of(row.range())).unwrap_or_default()
    }

    fn details(&self, node: Node) -> Details {
        let Some(row) = self.row(node) else {
            return Details::new(self.module.spell(node.id));
        };
        let mut details = Details::new(self.line(row)).with_help(help(row).to_owned());
        details.sections.push(Section::new("", self.properties(row)));
        if let Some((ty, words)) = row.number() {
            let title = if row.is_spec_constant() { "Default value" } else { "Value" };
            if let Some(float) = describe::float(ty, words) {
                details.sections.push(Section::new(title, float.entries()));
                details.bit_fields = float.bit_fields();
            } else if let NumberType::Integer { width: width @ 1.., .. } = ty {
                details
                    .sections
                    .push(Section::new(title, Integer::new(width, &ty.bits(words).to_u64_digits()).entries()));
            }
        }
        details.sections.push(Section::new("Encoding", Spirv::encoding(row)));
        details.sections.extend(row.result().map(|id| self.uses(id)));
        details
    }

    fn uses_from(&self, node: Node, first: u32) -> Option<Section> {
        Some(self.later_uses(self.row(node)?.result()?, first))
    }

    fn find(&self, position: Point) -> Option<Vec<u32>> {
        let origin = |index: u32| self.origin_of(self.module.instruction(index).range());
        let holds = |&index: &u32| match position {
            Point::Text(offset) => origin(index).span.is_some_and(|span| span.start <= offset && offset <= span.end),
            Point::Bit(bit) => origin(index).bits.is_some_and(|bits| bits.contains(bit)),
        };
        Some(vec![self.constants.iter().position(holds)? as u32])
    }

    fn identity(&self, node: Node) -> Option<u32> {
        self.row(node).map(|row| row.index)
    }
}

fn help(constant: Instruction<'_>) -> &'static str {
    match constant.opcode() {
        op::ConstantNull => "Zero, false or a null pointer in every part of its type.",
        op::Undef => "An arbitrary value of its type, which may differ at each use.",
        op::ConstantSampler => "A sampler whose state is fixed in the module.",
        op::ConstantPipeStorage => "Storage for a pipe, allocated when the module is loaded.",
        op::SpecConstantOp => "Worked out from its operands once they have been specialised.",
        op::SpecConstantTrue..=op::SpecConstant => {
            "A default, which an application can replace by its `SpecId` when it builds a pipeline."
        }
        _ if constant.is_replicate() => "A composite with one value in every element.",
        _ => "",
    }
}
