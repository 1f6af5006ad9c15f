//! Rules for the variables that an entry point lists and uses.

use foldhash::HashMap;

use super::Checker;
use super::entry_points::EntryPoint;
use super::fault::{Checked, ensure, fault};
use super::stages::Stages;
use super::variables::class_name;
use crate::grammar::{Capability, Decoration, ExecutionMode as Mode, ExecutionModel as Model, StorageClass as Class};
use crate::module::Instruction;

/// The stages that may use a storage class, and whether only Vulkan says so.
const CLASS_STAGES: &[(u32, &str, bool)] = &[
    (Class::CallableDataKHR, "tracing CallableKHR", false),
    (Class::IncomingCallableDataKHR, "CallableKHR", false),
    (Class::RayPayloadKHR, "tracing", false),
    (Class::IncomingRayPayloadKHR, "AnyHitKHR ClosestHitKHR MissKHR", false),
    (Class::HitAttributeKHR, "hit", false),
    (Class::ShaderRecordBufferKHR, "ray", false),
    (Class::TaskPayloadWorkgroupEXT, "TaskEXT MeshEXT", false),
    (Class::HitObjectAttributeNV, "tracing", false),
    (Class::HitObjectAttributeEXT, "tracing", false),
    (Class::Output, "geometry Fragment mesh task", true),
    (Class::Workgroup, "compute", true),
    (Class::TileImageEXT, "Fragment", true),
];

impl<'a> Checker<'a> {
    pub(super) fn interface(&self, entry: &EntryPoint<'_, 'a>) -> Checked {
        let lists_all = self.features.version >= [1, 4];
        let is_listable =
            |class| if lists_all { class != Class::Function } else { matches!(class, Class::Input | Class::Output) };
        let mut listed = HashMap::default();
        let mut payload = None;
        let mut built_ins = HashMap::default();
        for (variable, word) in entry.interface() {
            let (at, class) = (word..word + 1, variable.word(3));
            let what = if lists_all { "global variables" } else { "inputs and outputs, before SPIR-V 1.4" };
            ensure!(
                is_listable(class),
                INTERFACE,
                at,
                "{variable} is in `{}`, but an entry point lists only {what}",
                class_name(class)
            );
            if let Some(first) = listed.insert(variable.index, word).filter(|_| lists_all) {
                return Err(fault!(INTERFACE, at, "{variable} is listed twice").with(first..first + 1, "the first"));
            }
            if class == Class::TaskPayloadWorkgroupEXT
                && let Some(first) = payload.replace(variable)
            {
                return Err(fault!(INTERFACE, at, "an entry point has at most one task payload")
                    .with(first.range(), "the other"));
            }
            self.listed_variable(entry, variable)?;
            let block = variable.data_type().without_arrays();
            let Some(member) = self.annotations.on_any_member(block.id(), Decoration::BuiltIn) else { continue };
            if block == variable.data_type() && !self.annotations.is_block(block) && self.module.is_complete() {
                return Err(fault!(INTERFACE, block.range(), "a struct of built-ins must be decorated as a `Block`")
                    .with(member.at(), "a built-in member"));
            }
            if let Some(first) = built_ins.insert(class, variable).filter(|&first| first != variable) {
                return Err(fault!(
                    INTERFACE,
                    at,
                    "an entry point has at most one block of built-ins in `{}`",
                    class_name(class)
                )
                .with(first.range(), "the other"));
            }
        }
        for &(variable, word) in &entry.globals {
            let (at, class) = (word..word + 1, variable.word(3));
            if is_listable(class) && !listed.contains_key(&variable.index) {
                let fault = fault!(
                    INTERFACE,
                    entry.instruction.range(),
                    "the entry point `{}` uses {variable}, but does not list it",
                    entry.instruction.string(3)
                );
                return Err(fault
                    .with(at, "used here")
                    .note(format!("add {variable} at the end of the `OpEntryPoint`")));
            }
            let row = CLASS_STAGES
                .iter()
                .find(|&&(limited, _, in_vulkan)| limited == class && (!in_vulkan || self.is_vulkan()));
            if let Some(stages) =
                row.map(|(_, stages, _)| Stages::named(stages)).filter(|stages| !stages.contains(entry.model))
            {
                return Err(entry.blame(fault!(
                    STAGE,
                    at,
                    "`{}` is for {stages}, but a `{}` entry point uses {variable}",
                    class_name(class),
                    entry.stage()
                )));
            }
        }
        Ok(())
    }

    fn listed_variable(&self, entry: &EntryPoint<'_, 'a>, variable: Instruction<'a>) -> Checked {
        let (annotations, class, data) = (self.annotations, variable.word(3), variable.data_type());
        if let Some(applied) = annotations.find(variable.id(), None, Decoration::PerPrimitiveEXT) {
            let fits = match entry.model {
                Model::Fragment => class == Class::Input,
                Model::MeshEXT => class == Class::Output,
                _ => true,
            };
            ensure!(
                fits,
                INTERFACE,
                applied.at(),
                "`PerPrimitiveEXT` is for a mesh shader's outputs and a fragment shader's inputs"
            );
        }
        let takes_offsets = class != Class::Input
            && (class != Class::Output
                || self.features.allows(&[Capability::TransformFeedback])
                || entry.mode(&[Mode::Xfb]).is_some());
        if let Some(offset) = annotations.on_any_member(data.id(), Decoration::Offset).filter(|_| !takes_offsets) {
            return Err(fault!(
                INTERFACE,
                offset.at(),
                "inputs and outputs have no `Offset`, except for transform feedback"
            )
            .with(variable.range(), "the variable"));
        }
        if class == Class::Workgroup && annotations.has(data.id(), Decoration::Block) {
            self.features.require(
                &[Capability::WorkgroupMemoryExplicitLayoutKHR],
                variable.at(1),
                "a block in `Workgroup`",
            )?;
        }
        Ok(())
    }
}
