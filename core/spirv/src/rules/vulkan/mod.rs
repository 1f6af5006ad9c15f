//! The rules that Vulkan adds, chiefly on storage classes, block layout, built-ins and locations.

mod built_ins;
mod layout;
mod locations;
mod storage;

use super::Checker;
use super::entry_points::EntryPoint;
use super::fault::{Checked, Reporter, ensure};
use super::operation::Operation;
use crate::Environment;
use crate::grammar::{self, Capability, Decoration, Dim, ExecutionMode as Mode, ExecutionModel as Model, op};

/// Capabilities that no version or extension of Vulkan has.
const FOREIGN: &[u32] = &[
    Capability::Addresses,
    Capability::Linkage,
    Capability::Kernel,
    Capability::AtomicStorage,
    Capability::SampledRect,
];

impl<'a> Checker<'a> {
    pub(super) fn vulkan_module(&self, out: &mut Reporter<'_>) {
        let Some(environment) = self.environment else { return };
        out.check(self.vulkan_version(environment));
        if self.module.is_complete() {
            self.layouts(environment, out);
            self.built_in_declarations(out);
        }
    }

    fn vulkan_version(&self, environment: Environment) -> Checked {
        let (newest, version, minor) = (environment.newest_spirv(), self.features.version, environment.vulkan_minor());
        ensure!(
            version <= newest,
            VULKAN,
            1..2,
            "Vulkan 1.{minor} takes SPIR-V up to 1.{}, and this module is 1.{}",
            newest[1],
            version[1]
        );
        Ok(())
    }

    pub(super) fn vulkan_operation(&self, it: Operation<'a>) -> Checked {
        let Some(environment) = self.environment else { return Ok(()) };
        let absent = |table, operand, is_absent: bool| {
            ensure!(
                !is_absent,
                VULKAN,
                it.at(operand),
                "Vulkan has no `{}`",
                grammar::enumerant_name(table, it.word(operand))
            );
            Ok(())
        };
        match it.opcode {
            op::Capability => absent("Capability", 0, FOREIGN.contains(&it.word(0))),
            op::ExecutionMode | op::ExecutionModeId => {
                let is_early = it.word(1) == Mode::LocalSizeId && environment.vulkan_minor() < 3;
                ensure!(!is_early, VULKAN, it.at(1), "`LocalSizeId` needs Vulkan 1.3");
                absent("ExecutionMode", 1, matches!(it.word(1), Mode::OriginLowerLeft | Mode::PixelCenterInteger))
            }
            op::Decorate => {
                absent("Decoration", 1, matches!(it.word(1), Decoration::GLSLShared | Decoration::GLSLPacked))
            }
            op::TypePointer | op::TypeUntypedPointerKHR => {
                absent("StorageClass", 0, storage::FOREIGN.contains(&it.word(0)))
            }
            op::TypeImage => {
                let texel = it.arg(0);
                it.expect(
                    0,
                    texel.width() == 32 || texel.is(op::TypeInt) && texel.width() == 64,
                    "a 32-bit number or a 64-bit integer in Vulkan",
                )?;
                it.expect(5, it.word(5) != 0, "1 or 2 in Vulkan")?;
                it.expect(3, it.word(1) != Dim::SubpassData || it.word(3) == 0, "0 for an attachment in Vulkan")?;
                absent("Dim", 1, it.word(1) == Dim::Rect)
            }
            op::TypeStruct => self.vulkan_struct(it.instruction),
            op::TypeArray | op::TypeRuntimeArray => {
                it.expect(0, !it.arg(0).is(op::TypeRuntimeArray), "of a known size in Vulkan")
            }
            op::Variable | op::UntypedVariableKHR => self.vulkan_variable(it),
            op::Store => self.vulkan_store(it),
            op::ImageRead => {
                it.expect_result(it.result_type().count() == Some(4), "a vector of 4 components in Vulkan")
            }
            op::ImageGather | op::ImageSparseGather => it.expect(2, it.arg(2).is_constant(), "a constant in Vulkan"),
            _ => Ok(()),
        }
    }

    pub(super) fn vulkan_entry_point(&self, entry: &EntryPoint<'_, 'a>, out: &mut Reporter<'_>) {
        if !self.is_vulkan() || !self.module.is_complete() {
            return;
        }
        out.check(self.workgroup_size(entry));
        out.check(self.single_variables(entry));
        out.check(self.locations(entry));
        for &(variable, word) in entry.globals.iter().filter(|&&(variable, _)| self.is_sound(variable)) {
            out.check(self.built_in_uses(entry, variable, word));
        }
    }

    fn workgroup_size(&self, entry: &EntryPoint<'_, 'a>) -> Checked {
        let is_given = entry.mode(&[Mode::LocalSize, Mode::LocalSizeId, Mode::TileShadingRateQCOM]).is_some()
            || self.annotations.workgroup_size().is_some();
        let is_needed =
            matches!(entry.model, Model::GLCompute | Model::MeshEXT | Model::TaskEXT | Model::MeshNV | Model::TaskNV);
        ensure!(
            is_given || !is_needed,
            VULKAN,
            entry.instruction.range(),
            "a `{}` entry point needs `LocalSize`, `LocalSizeId` or a `WorkgroupSize` constant",
            entry.stage()
        );
        Ok(())
    }
}
