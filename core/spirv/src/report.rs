//! What `irlens inspect --json` says about a SPIR-V module.

use serde::Serialize;

use super::grammar::{self, Decoration, ExecutionMode, Kind, StorageClass, op};
use super::listing::operand_text;
use super::module::Instruction;
use super::{BlockLayout, Resource, Spirv, Varying, describe};
use foldhash::HashMap;

/// The entry points, resources and constants of a SPIR-V module.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The major and minor version of SPIR-V.
    pub version: [u32; 2],
    /// In file order.
    pub entry_points: Vec<EntryPoint>,
    /// In file order, with each `OpUndef` that is outside the functions.
    pub constants: Vec<Constant>,
    /// By set and binding, and then those without.
    pub resources: Vec<Resource>,
    /// In file order.
    pub blocks: Vec<BlockLayout>,
    /// The instructions, capabilities and sets in the module that have rules which irlens does not check.
    pub unchecked: Vec<String>,
}

/// An `OpEntryPoint`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EntryPoint {
    /// The name that an application asks for.
    pub name: String,
    /// The stage, such as `GLCompute`.
    pub execution_model: &'static str,
    /// The id of its function.
    pub function: u32,
    /// The size of a workgroup, with specialisation constants at their defaults.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local_size: Option<[u32; 3]>,
    /// By location, and then the built-ins.
    pub inputs: Vec<Varying>,
    /// By location, and then the built-ins.
    pub outputs: Vec<Varying>,
}

/// An instruction that defines a constant. What does not apply to its opcode is `None`, and not in the JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Constant {
    /// Its result id.
    pub id: u32,
    /// Such as `OpConstant`.
    pub opcode: &'static str,
    /// The id of its type.
    pub type_id: Option<u32>,
    /// Its type in a few words.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Its value, cut short if it is long.
    pub value: String,
    /// Where it starts in the binary form of the module, in bytes.
    pub offset: u32,
    /// From `OpName`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The bits of a number, in hexadecimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bits: Option<String>,
    /// The ids of a composite's constituents.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elements: Option<Vec<u32>>,
    /// The number by which an application specialises it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spec_id: Option<u32>,
    /// What `OpSpecConstantOp` applies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operation: Option<&'static str>,
    /// The state of a sampler.
    #[serde(flatten)]
    pub sampler: Option<Sampler>,
    /// The shape of pipe storage.
    #[serde(flatten)]
    pub pipe_storage: Option<PipeStorage>,
}

/// The operands of `OpConstantSampler`.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Sampler {
    /// What happens to coordinates outside the image.
    pub addressing: &'static str,
    /// Whether coordinates run from 0 to 1.
    pub normalized: bool,
    /// `Nearest` or `Linear`.
    pub filter: &'static str,
}

/// The operands of `OpConstantPipeStorage`.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct PipeStorage {
    /// In bytes.
    pub packet_size: u32,
    /// In bytes.
    pub packet_alignment: u32,
    /// How many packets it holds.
    pub capacity: u32,
}

/// An entry point, with the instructions that give its modes and its local size.
pub(super) struct Stage<'a> {
    pub entry: Instruction<'a>,
    pub modes: Vec<Instruction<'a>>,
    pub size: Option<(Instruction<'a>, [u32; 3])>,
}

impl Spirv {
    pub fn report(&self) -> Report {
        let entry_point = |stage: Stage<'_>| EntryPoint {
            name: stage.entry.string(3),
            execution_model: execution_model(stage.entry),
            function: stage.entry.word(2),
            local_size: stage.size.map(|(_, size)| size),
            inputs: self.varyings(stage.entry, StorageClass::Input),
            outputs: self.varyings(stage.entry, StorageClass::Output),
        };
        let code = self.module.all(op::Function).next().map_or(u32::MAX, |first| first.index);
        let constants = self.constants.iter().map(|&index| self.module.instruction(index));
        let layouts = self.layouts(|_| String::new()).into_iter();
        Report {
            version: self.module.version(),
            resources: self.resources(),
            blocks: layouts.map(|(ty, layout)| BlockLayout::new(ty, self.name_or_id(ty), layout)).collect(),
            unchecked: self.unchecked.clone(),
            entry_points: self.stages().into_iter().map(entry_point).collect(),
            constants: constants
                .filter(|found| found.is_constant() || found.index < code)
                .map(|found| self.constant(found))
                .collect(),
        }
    }

    pub(super) fn constant(&self, constant: Instruction<'_>) -> Constant {
        let (module, id) = (&self.module, constant.result().unwrap_or(0));
        let is = |opcode| constant.opcode() == opcode && constant.is_whole();
        let word = |index| constant.word(index);
        Constant {
            id,
            opcode: constant.name(),
            type_id: constant.result_type(),
            type_name: constant.result_type().map(|ty| describe::type_name(module, ty)).unwrap_or_default(),
            value: describe::value(module, id),
            offset: constant.range().start * 4,
            name: self.annotations.name(module, id),
            bits: constant.number().map(|(ty, words)| format!("{:#x}", ty.bits(words))),
            elements: constant
                .is_composite()
                .then(|| constant.parts().map(|place| module.words[place as usize]).collect()),
            spec_id: self.annotations.value(id, Decoration::SpecId),
            operation: grammar::instructions()
                .get(word(3))
                .filter(|_| is(op::SpecConstantOp))
                .map(|entry| &entry.name[2..]),
            sampler: is(op::ConstantSampler).then(|| {
                let (addressing, normalized, filter) = describe::sampler(constant);
                Sampler { addressing, normalized, filter }
            }),
            pipe_storage: is(op::ConstantPipeStorage).then(|| PipeStorage {
                packet_size: word(3),
                packet_alignment: word(4),
                capacity: word(5),
            }),
        }
    }

    pub(super) fn stages(&self) -> Vec<Stage<'_>> {
        let module = &self.module;
        let mut modes: HashMap<u32, Vec<Instruction<'_>>> = HashMap::default();
        for mode in module.all(op::ExecutionMode).chain(module.all(op::ExecutionModeId)) {
            modes.entry(mode.word(1)).or_default().push(mode);
        }
        let evaluate = |ids: [u32; 3]| {
            let [x, y, z] = ids.map(|id| u32::try_from(module.get(id)?.integer()?).ok());
            Some([x?, y?, z?])
        };
        let built_in =
            self.annotations.workgroup_size().and_then(|id| module.get(id)).filter(|size| size.is_composite());
        let built_in = built_in.and_then(|size| {
            Some((size, evaluate([3, 4, 5].map(|index| size.word(if size.is_replicate() { 3 } else { index })))?))
        });
        let stage = |entry: Instruction<'_>| {
            // SPIR-V has about a hundred modes, and each is given once.
            let modes: Vec<_> = modes.get(&entry.word(2)).into_iter().flatten().take(128).copied().collect();
            let declared = modes.iter().find_map(|&mode| match *mode.words() {
                [_, _, ExecutionMode::LocalSize, x, y, z] => Some((mode, [x, y, z])),
                [_, _, ExecutionMode::LocalSizeId, x, y, z] => Some((mode, evaluate([x, y, z])?)),
                _ => None,
            });
            let has_workgroups =
                ["GLCompute", "Kernel", "Task", "Mesh"].iter().any(|name| execution_model(entry).starts_with(name));
            Stage {
                entry: module.instruction(entry.index),
                modes,
                size: built_in.filter(|_| has_workgroups).or(declared),
            }
        };
        module.all(op::EntryPoint).map(stage).collect()
    }
}

pub(super) fn execution_model(entry: Instruction<'_>) -> &'static str {
    grammar::enumerant_name("ExecutionModel", entry.word(1))
}

/// The first operands of an instruction after `skipped`, as the listing has them.
pub(super) fn operands_text(instruction: Instruction<'_>, skipped: usize) -> String {
    let operands = instruction.operands().iter().skip(skipped).filter(|operand| operand.kind != Kind::Result);
    let mut words: Vec<_> = operands.take(13).map(|&operand| operand_text(instruction, operand)).collect();
    if let Some(last) = words.get_mut(12) {
        *last = "…".to_owned();
    }
    words.join(" ")
}
