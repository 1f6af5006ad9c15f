//! What a module uses that has rules which irlens does not check. `docs/spirv.md` lists the same.

use std::collections::BTreeSet;

use super::Checker;
use super::operation::Operation;
use super::signatures::signature;
use crate::grammar::{self, Capability, Kind, op};

/// Capabilities that bring rules beyond the signatures of their instructions.
const CAPABILITIES: &[u32] = &[
    Capability::VariablePointersStorageBuffer,
    Capability::UntypedPointersKHR,
    Capability::WorkgroupMemoryExplicitLayoutKHR,
    Capability::CooperativeMatrixKHR,
    Capability::CooperativeMatrixNV,
    Capability::CooperativeVectorNV,
    Capability::LongVectorEXT,
    Capability::BFloat16TypeKHR,
    Capability::Float8EXT,
    Capability::Float6EXT,
    Capability::Float4EXT,
    Capability::Float8UnsignedE8M0EXT,
    Capability::MXInt8EXT,
    Capability::FloatControls2,
    Capability::DescriptorHeapEXT,
    Capability::BindlessTextureNV,
    Capability::TileShadingQCOM,
];

impl Checker<'_> {
    pub(super) fn unchecked(&self) -> Vec<String> {
        let mut names = BTreeSet::new();
        let declared = CAPABILITIES.iter().filter(|&&capability| self.features.declares(capability));
        names.extend(declared.map(|&capability| grammar::enumerant_name("Capability", capability)));
        for instruction in self.module.instructions() {
            let is_checked = signature(Operation::of(instruction).entry).is_some_and(|signature| !signature.is_partial);
            let is_explained = instruction.operands().last().is_none_or(|last| match last.kind {
                Kind::Enum(table) => {
                    grammar::enumeration(table).explain(self.module.words[last.start as usize]).is_some()
                }
                kind => kind != Kind::Raw,
            });
            names.extend(match instruction.extended() {
                Some((set, _)) => (!is_checked || instruction.is_debug_info()).then(|| set.name.trim_end_matches('.')),
                // Such a set has no rules but that its operands are ids.
                None if instruction.is_non_semantic() => None,
                None if instruction.is_extended() => Some("an unknown extended set"),
                None if instruction.entry().is_none() => Some("an unknown opcode"),
                None if !instruction.is_whole() => None,
                None if !is_explained => Some("an unknown enumerant"),
                None if instruction.is(op::ExecutionMode)
                    && instruction.word(2) == grammar::ExecutionMode::MaximallyReconvergesKHR =>
                {
                    Some("MaximallyReconvergesKHR")
                }
                None => (!is_checked).then(|| Operation::of(instruction).name()),
            });
        }
        names.into_iter().map(str::to_owned).collect()
    }
}
