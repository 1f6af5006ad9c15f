//! Capabilities, extensions and versions: what a module declares, and what the grammar says that each word needs.

use std::fmt::Display;
use std::ops::Range;

use foldhash::HashSet;

use super::Checker;
use super::fault::{Checked, ensure, fault};
use crate::describe::{either, either_of};
use crate::grammar::{
    self, AddressingModel, BuiltIn, Capability, Decoration, Entry, Kind, MemoryModel, NEVER, Version, op,
};
use crate::module::{Encoding, Instruction, Module};

/// The extensions that older versions of SPIR-V cannot have.
const EXTENSION_VERSIONS: &[(Version, &[&str])] = &[
    ([1, 3], &["SPV_KHR_vulkan_memory_model", "SPV_QCOM_cooperative_matrix_conversion"]),
    (
        [1, 4],
        &[
            "SPV_KHR_workgroup_memory_explicit_layout",
            "SPV_EXT_mesh_shader",
            "SPV_NV_shader_invocation_reorder",
            "SPV_EXT_shader_invocation_reorder",
            "SPV_NV_cluster_acceleration_structure",
            "SPV_NV_linear_swept_spheres",
            "SPV_QCOM_image_processing",
            "SPV_QCOM_image_processing2",
            "SPV_QCOM_image_processing3",
        ],
    ),
];

pub(super) struct Features {
    pub version: Version,
    /// Those declared, with all that they imply.
    capabilities: HashSet<u32>,
    extensions: HashSet<String>,
    /// A declaration could not be read, so nothing can be said to be missing.
    is_open: bool,
    pub addressing: Option<u32>,
    pub memory_model: Option<u32>,
    pub is_shader: bool,
}

impl Features {
    pub fn new(module: &Module) -> Self {
        let mut capabilities = HashSet::default();
        let (mut pending, mut extensions, mut model) = (Vec::new(), HashSet::default(), None);
        for found in module.instructions().filter(|found| found.is_whole()) {
            match found.opcode() {
                op::Capability => pending.push(found.word(1)),
                op::ConditionalCapabilityINTEL => pending.push(found.word(2)),
                op::Extension => _ = extensions.insert(found.string(1)),
                op::ConditionalExtensionINTEL => _ = extensions.insert(found.string(2)),
                op::MemoryModel => model = model.or(Some(found)),
                _ => {}
            }
        }
        while let Some(capability) = pending.pop() {
            if capabilities.insert(capability) {
                pending.extend(grammar::enumerant("Capability", capability).iter().flat_map(|it| &it.capabilities));
            }
        }
        Self {
            version: module.version(),
            is_shader: capabilities.contains(&Capability::Shader),
            capabilities,
            extensions,
            is_open: module.has_unknown_capability,
            addressing: model.map(|model| model.word(1)),
            memory_model: model.map(|model| model.word(2)),
        }
    }

    /// For rules that a capability adds. For what one allows, see [`Self::allows`].
    pub fn declares(&self, capability: u32) -> bool {
        self.capabilities.contains(&capability)
    }

    pub fn allows(&self, any_of: &[u32]) -> bool {
        self.is_open || any_of.iter().any(|&capability| self.declares(capability))
    }

    pub fn has_extension(&self, any_of: &[&str]) -> bool {
        self.is_open || any_of.iter().any(|&name| self.extensions.contains(name))
    }

    pub fn is_logical(&self) -> bool {
        self.addressing == Some(AddressingModel::Logical)
    }

    /// Whether pointers outside `PhysicalStorageBuffer` are logical ones.
    pub fn has_logical_pointers(&self) -> bool {
        self.is_logical() || self.addressing == Some(AddressingModel::PhysicalStorageBuffer64)
    }

    pub fn require(&self, any_of: &[u32], words: Range<u32>, subject: impl Display) -> Checked {
        let Some(&first) = any_of.first().filter(|_| !self.allows(any_of)) else { return Ok(()) };
        let fault = fault!(CAPABILITY, words, "{subject} needs the {} capability", either_of("Capability", any_of));
        let name = grammar::enumerant_name("Capability", first);
        // What `Shader` implies is missing along with it.
        let cause = if first == Capability::Matrix { Capability::Shader } else { first };
        Err(fault.note(format!("add `OpCapability {name}` at the top of the module")).caused_by(cause))
    }
}

impl Checker<'_> {
    /// The module declares what the opcode and each enumerant of an instruction need.
    pub(super) fn enabled(&self, instruction: Instruction<'_>) -> Checked {
        let Some(entry) = instruction.entry() else { return Ok(()) };
        let features = &self.features;
        let is_amd_ballot = || features.has_extension(&["SPV_AMD_shader_ballot"]);
        if !((op::GroupIAddNonUniformAMD..=op::GroupSMaxNonUniformAMD).contains(&instruction.opcode())
            && is_amd_ballot())
        {
            features.require(&entry.capabilities, instruction.at(0), format_args!("`{}`", entry.name))?;
        }
        // A capability has a version and extensions of its own, which speak for the instructions that it enables.
        let is_vouched_for = !entry.capabilities.is_empty() && !instruction.is(op::TerminateInvocation);
        self.available(entry, is_vouched_for, instruction.at(0))?;
        for operand in instruction.operands() {
            let Kind::Enum(table) = operand.kind else { continue };
            let (table, value) = (grammar::enumeration(table), self.module.words[operand.start as usize]);
            for part in table.explain(value).into_iter().flatten() {
                let is_exempt = match (table.name, part.value) {
                    ("Capability", _) => true,
                    // Compilers declare these in every block of built-ins, used or not.
                    ("BuiltIn", BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance) => true,
                    ("Decoration", Decoration::FPRoundingMode) => true,
                    ("GroupOperation", 0..=2) => is_amd_ballot(),
                    _ => false,
                };
                if !is_exempt {
                    features.require(&part.capabilities, operand.range(), format_args!("`{}`", part.name))?;
                }
                self.available(part, false, operand.range())?;
            }
        }
        self.declaration(instruction)
    }

    fn available(&self, entry: &Entry, is_vouched_for: bool, words: Range<u32>) -> Checked {
        let (version @ [major, minor], name) = (self.features.version, entry.name);
        let fault = if version > entry.until {
            fault!(
                VERSION,
                words,
                "`{name}` left SPIR-V after 1.{}, and this module is {major}.{minor}",
                entry.until[1]
            )
        } else if version >= entry.since || is_vouched_for || entry.since == NEVER && entry.extensions.is_empty() {
            return Ok(());
        } else if entry.extensions.is_empty() {
            fault!(VERSION, words, "`{name}` needs SPIR-V 1.{}, and this module is {major}.{minor}", entry.since[1])
        } else if self.features.has_extension(&entry.extensions) {
            return Ok(());
        } else {
            let since = (entry.since != NEVER).then(|| format!("SPIR-V 1.{}", entry.since[1]));
            let ways = entry.extensions.iter().map(|name| format!("`{name}`")).chain(since);
            let cause =
                entry.extensions[0].bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
            return Err(fault!(EXTENSION, words, "`{name}` needs {}", either(ways))
                .note(format!("add `OpExtension \"{}\"` after the capabilities", entry.extensions[0]))
                .caused_by(cause));
        };
        let is_assumed = self.module.encoding == Encoding::Text && self.module.spans[1].is_empty();
        let fault =
            if is_assumed { fault.note("to choose the version, begin the text with `; Version: 1.3`") } else { fault };
        Err(fault.caused_by(0))
    }

    fn declaration(&self, instruction: Instruction<'_>) -> Checked {
        let features = &self.features;
        match instruction.opcode() {
            op::Extension => {
                let name = instruction.string(1);
                for (since, _) in EXTENSION_VERSIONS.iter().filter(|(_, names)| names.contains(&name.as_str())) {
                    ensure!(
                        features.version >= *since,
                        VERSION,
                        instruction.range(),
                        "`{name}` needs SPIR-V 1.{}",
                        since[1]
                    );
                }
            }
            op::ExtInstImport => {
                let name = instruction.string(2);
                let is_non_semantic = name.starts_with("NonSemantic.");
                let is_enabled = features.version >= [1, 6] || features.has_extension(&["SPV_KHR_non_semantic_info"]);
                let at = instruction.range();
                ensure!(
                    !is_non_semantic || is_enabled,
                    EXTENSION,
                    at,
                    "a non-semantic set needs `SPV_KHR_non_semantic_info` or SPIR-V 1.6"
                );
            }
            op::MemoryModel => ensure!(
                instruction.word(2) == MemoryModel::Vulkan || !features.declares(Capability::VulkanMemoryModel),
                CAPABILITY,
                instruction.at(2),
                "a module with the `VulkanMemoryModel` capability must use the `Vulkan` memory model"
            ),
            op::ImageSparseSampleProjImplicitLod..=op::ImageSparseSampleProjDrefExplicitLod => {
                return Err(fault!(
                    VERSION,
                    instruction.at(0),
                    "`{}` is reserved, and no version has it",
                    instruction.name()
                ));
            }
            _ => {}
        }
        Ok(())
    }
}
