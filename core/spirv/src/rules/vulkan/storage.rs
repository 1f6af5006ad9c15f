//! What Vulkan lets each storage class hold, and how resources are bound.

use crate::describe::either_of;
use crate::grammar::{Capability, Decoration as D, StorageClass as Class, op};
use crate::module::Instruction;
use crate::rules::Checker;
use crate::rules::entry_points::EntryPoint;
use crate::rules::fault::{Checked, ensure, fault};
use crate::rules::operation::Operation;
use crate::rules::types::Holds;
use crate::rules::variables::{class_name, initialiser};

/// The storage classes that Vulkan lacks.
pub(super) const FOREIGN: &[u32] = &[Class::CrossWorkgroup, Class::Generic, Class::AtomicCounter];

const BOUND: &[u32] = &[Class::UniformConstant, Class::Uniform, Class::StorageBuffer, Class::TileAttachmentQCOM];
const STAGED: &[u32] = &[Class::Input, Class::Output];

/// The classes of the variables that a decoration is for.
#[rustfmt::skip]
const DECORATION_CLASSES: &[(&[u32], &[u32])] = &[
    (&[D::Location, D::Component], &[
        Class::Input, Class::Output, Class::RayPayloadKHR, Class::IncomingRayPayloadKHR, Class::HitAttributeKHR,
        Class::CallableDataKHR, Class::IncomingCallableDataKHR, Class::ShaderRecordBufferKHR, Class::HitObjectAttributeNV,
        Class::HitObjectAttributeEXT, Class::TileImageEXT,
    ]),
    (&[D::Index], &[Class::Output]),
    (&[D::Binding, D::DescriptorSet], BOUND),
    (&[D::InputAttachmentIndex], &[Class::UniformConstant]),
    (&[D::Flat, D::NoPerspective, D::Centroid, D::Sample, D::Invariant], STAGED),
    (&[D::PerVertexKHR], &[Class::Input]),
];

/// An entry point has at most one variable in each of these.
const SINGLE: &[u32] =
    &[Class::PushConstant, Class::IncomingRayPayloadKHR, Class::HitAttributeKHR, Class::IncomingCallableDataKHR];

impl<'a> Checker<'a> {
    pub(super) fn vulkan_struct(&self, ty: Instruction<'a>) -> Checked {
        let last = ty.parts().last();
        for (place, member) in ty.parts().zip(ty.members()) {
            let at = place..place + 1;
            let is_handle = self.traits(member).holds.contains(Holds::HANDLE);
            let is_allowed =
                !is_handle || self.features.allows(&[Capability::BindlessTextureNV, Capability::DescriptorHeapEXT]);
            ensure!(
                is_allowed,
                VULKAN,
                at,
                "in Vulkan a struct cannot hold an image, a sampler or another handle, such as {member}"
            );
            if member.is(op::TypeRuntimeArray) {
                ensure!(Some(place) == last, VULKAN, at, "a runtime array must be the last member of its struct");
                ensure!(
                    self.annotations.is_block(ty),
                    VULKAN,
                    at,
                    "a struct that ends in a runtime array must be decorated as a `Block`"
                );
            }
        }
        Ok(())
    }

    pub(super) fn vulkan_variable(&self, it: Operation<'a>) -> Checked {
        let (variable, class) = (it.instruction, it.word(0));
        for applied in self.annotations.on(variable.id(), None) {
            if let Some((_, classes)) = DECORATION_CLASSES.iter().find(|(kinds, _)| kinds.contains(&applied.kind))
                && !classes.contains(&class)
            {
                let fault = fault!(
                    VULKAN,
                    applied.at(),
                    "`{}` is not for a variable in `{}`",
                    applied.name(),
                    class_name(class)
                );
                return Err(fault
                    .with(it.at(0), "its storage class")
                    .note(format!("it is for {}", either_of("StorageClass", classes))));
            }
        }
        let has = |kind| self.annotations.has(variable.id(), kind);
        if BOUND.contains(&class) && !has(D::BuiltIn) && self.module.is_complete() {
            for (kind, name) in [(D::DescriptorSet, "DescriptorSet"), (D::Binding, "Binding")] {
                ensure!(
                    has(kind),
                    LOCATION,
                    variable.range(),
                    "{variable} is a resource, so it needs a `{name}` decoration"
                );
            }
        }
        if let Some(operand) = initialiser(it) {
            let is_allowed = matches!(class, Class::Output | Class::Private | Class::Function | Class::Workgroup);
            ensure!(
                is_allowed,
                VULKAN,
                it.at(operand),
                "in Vulkan a variable in `{}` cannot have an initialiser",
                class_name(class)
            );
            it.expect(
                operand,
                class != Class::Workgroup || it.arg(operand).is(op::ConstantNull),
                "an `OpConstantNull` in `Workgroup`",
            )?;
        }
        if variable.data_type().exists() { self.contents(variable, class) } else { Ok(()) }
    }

    fn contents(&self, variable: Instruction<'a>, class: u32) -> Checked {
        let (features, data, at) = (&self.features, variable.data_type(), variable.at(1));
        let single = if data.is_array() && class != Class::PushConstant { data.element() } else { data };
        let has = |kind| self.annotations.has(single.id(), kind);
        let (fits, wanted) = match class {
            Class::UniformConstant => (
                self.traits(single).holds.contains(Holds::HANDLE) && !single.is_array() || single.is(op::TypeTensorARM),
                "an image, a sampler, an acceleration structure or an array of them",
            ),
            Class::Uniform => (
                has(D::Block) || has(D::BufferBlock),
                "a struct decorated as a `Block` or `BufferBlock`, or an array of them",
            ),
            Class::StorageBuffer => (has(D::Block), "a struct decorated as a `Block`, or an array of them"),
            Class::PushConstant => (has(D::Block), "a struct decorated as a `Block`"),
            _ => (true, ""),
        };
        if !fits && self.module.is_complete() {
            return Err(fault!(VULKAN, at, "a variable in `{}` must hold {wanted}, not {data}", class_name(class))
                .with(single.range(), "the type"));
        }
        if data.is(op::TypeRuntimeArray) {
            ensure!(
                BOUND.contains(&class),
                VULKAN,
                at,
                "a variable in `{}` cannot be a runtime array",
                class_name(class)
            );
            features.require(&[Capability::RuntimeDescriptorArray], at.clone(), "a runtime array of resources")?;
        }
        let holds = self.traits(single).holds;
        let may_be_open = matches!(class, Class::StorageBuffer | Class::Uniform | Class::ShaderRecordBufferKHR);
        ensure!(
            may_be_open || !holds.contains(Holds::RUNTIME_ARRAY),
            VULKAN,
            at,
            "only a buffer can end in a runtime array, as {data} does"
        );
        let may_be_laid_out = match class {
            Class::Workgroup => features.allows(&[Capability::WorkgroupMemoryExplicitLayoutKHR]),
            Class::Function | Class::Private => features.version <= [1, 4],
            _ => class != Class::UniformConstant,
        };
        let is_laid_out = self.traits(data).holds.intersects(Holds::LAYOUT | Holds::BLOCK);
        ensure!(
            may_be_laid_out || !is_laid_out,
            LAYOUT,
            at,
            "`{}` has no explicit layout, but {data} has offsets or strides, or is a block",
            class_name(class)
        );
        Ok(())
    }

    pub(super) fn vulkan_store(&self, it: Operation<'a>) -> Checked {
        it.expect(
            1,
            !self.traits(it.ty(1)).holds.contains(Holds::HANDLE)
                || self.features.allows(&[Capability::BindlessTextureNV]),
            "other than an image, a sampler or another handle in Vulkan",
        )?;
        if it.ty(0).class() != Some(Class::Uniform) {
            return Ok(());
        }
        let is_derived = |pointer: &Instruction<'_>| {
            matches!(pointer.opcode(), op::AccessChain | op::InBoundsAccessChain | op::CopyObject)
        };
        let base = |pointer: &Instruction<'a>| {
            Some(pointer.def(3)).filter(|base| is_derived(pointer) && base.index < pointer.index)
        };
        let root = std::iter::successors(Some(it.arg(0)), base)
            .take(super::super::composites::MAX_INDICES)
            .last()
            .unwrap_or(it.arg(0));
        let is_uniform = root.is_variable() && self.annotations.has(root.data_type().without_arrays().id(), D::Block);
        ensure!(!is_uniform, VULKAN, it.at(0), "{root} is a uniform buffer, which is read-only");
        Ok(())
    }

    pub(super) fn single_variables(&self, entry: &EntryPoint<'_, 'a>) -> Checked {
        let mut used: Vec<_> = entry
            .globals
            .iter()
            .map(|&(variable, _)| variable)
            .chain(entry.interface().map(|(variable, _)| variable))
            .collect();
        used.sort_by_key(|variable| variable.index);
        used.dedup();
        used.retain(|&variable| self.is_sound(variable));
        for &class in SINGLE {
            let mut members = used.iter().filter(|variable| variable.word(3) == class);
            if let (Some(first), Some(second)) = (members.next(), members.next()) {
                let fault = fault!(
                    VULKAN,
                    second.range(),
                    "an entry point uses at most one variable in `{}`",
                    class_name(class)
                );
                return Err(entry.blame(fault.with(first.range(), "the other")));
            }
        }
        Ok(())
    }
}
