//! Rules for variables: where each storage class may be used, and what it may hold.

use super::Checker;
use super::fault::{Checked, ensure, fault};
use super::operation::Operation;
use super::types::Holds;
use crate::grammar::{self, Capability, Decoration, StorageClass as Class, op};
use crate::module::Instruction;

/// The classes that nothing outside the shader sees, so that a Boolean there needs no size.
const INTERNAL: &[u32] = &[
    Class::Workgroup,
    Class::CrossWorkgroup,
    Class::Private,
    Class::Function,
    Class::UniformConstant,
    Class::RayPayloadKHR,
    Class::IncomingRayPayloadKHR,
    Class::HitAttributeKHR,
    Class::CallableDataKHR,
    Class::IncomingCallableDataKHR,
    Class::TaskPayloadWorkgroupEXT,
    Class::HitObjectAttributeNV,
    Class::HitObjectAttributeEXT,
    Class::NodePayloadAMDX,
];

const WITHOUT_INITIALISERS: &[u32] =
    &[Class::Input, Class::TaskPayloadWorkgroupEXT, Class::HitObjectAttributeNV, Class::HitObjectAttributeEXT];

/// The capabilities that let a class store numbers of 8 and of 16 bits.
const NARROW_STORAGE: &[(&[u32], Option<u32>, u32)] = &[
    (
        &[Class::StorageBuffer, Class::PhysicalStorageBuffer],
        Some(Capability::StorageBuffer8BitAccess),
        Capability::StorageBuffer16BitAccess,
    ),
    (
        &[Class::Uniform],
        Some(Capability::UniformAndStorageBuffer8BitAccess),
        Capability::UniformAndStorageBuffer16BitAccess,
    ),
    (&[Class::PushConstant], Some(Capability::StoragePushConstant8), Capability::StoragePushConstant16),
    (&[Class::Input, Class::Output], None, Capability::StorageInputOutput16),
    (
        &[Class::Workgroup],
        Some(Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR),
        Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR,
    ),
];

pub(super) fn class_name(class: u32) -> &'static str {
    grammar::enumerant_name("StorageClass", class)
}

/// The operand of a variable that is its initialiser, if it has one.
pub(super) fn initialiser(it: Operation<'_>) -> Option<usize> {
    Some(if it.opcode == op::Variable { 1 } else { 2 }).filter(|&operand| operand < it.len())
}

impl<'a> Checker<'a> {
    pub(super) fn variable(&self, it: Operation<'a>) -> Checked {
        let variable = it.instruction;
        if !variable.is_variable() {
            return Ok(());
        }
        let (class, at, data) = (it.word(0), it.at(0), variable.data_type());
        let name = || class_name(class);
        if it.result_type().class() != Some(class) {
            let fault =
                fault!(STORAGE_CLASS, at, "this variable is in `{}`, but its type is {}", name(), it.result_type());
            return Err(fault.with(it.result_type().range(), "the type"));
        }
        let is_local = self.functions.of(variable).is_some();
        let is_placed_well = is_local == (class == Class::Function) || !self.module.is_complete();
        ensure!(
            is_placed_well || !is_local,
            STORAGE_CLASS,
            at,
            "a variable inside a function must be in `Function`, not `{}`",
            name()
        );
        ensure!(is_placed_well, STORAGE_CLASS, at, "a variable in `Function` must be inside a function");
        ensure!(
            !matches!(class, Class::Generic | Class::PhysicalStorageBuffer),
            STORAGE_CLASS,
            at,
            "pointers can lead into `{}`, but no variable can be declared there",
            name()
        );
        let needs_type = matches!(class, Class::Function | Class::Private | Class::Workgroup);
        ensure!(
            data.exists() || !needs_type,
            VARIABLE,
            it.whole(),
            "an untyped variable in `{}` must say what it holds",
            name()
        );
        if let Some(operand) = initialiser(it) {
            let value = it.arg(operand);
            let is_global = value.is_variable() && value.word(3) != Class::Function;
            it.expect(operand, value.is_constant() || is_global, "a constant or a global variable")?;
            it.expect_type(operand, data)?;
            ensure!(
                !WITHOUT_INITIALISERS.contains(&class),
                VARIABLE,
                it.at(operand),
                "a variable in `{}` cannot have an initialiser",
                name()
            );
        }
        self.booleans(variable, class)?;
        self.stored_pointer(variable, class)?;
        self.narrow_storage(variable, class)
    }

    fn booleans(&self, variable: Instruction<'a>, class: u32) -> Checked {
        let (annotations, data) = (self.annotations, variable.data_type());
        if INTERNAL.contains(&class) || !self.traits(data).holds.contains(Holds::BOOL) {
            return Ok(());
        }
        let is_built_in = annotations.has(variable.id(), Decoration::BuiltIn)
            || annotations.on_any_member(data.without_arrays().id(), Decoration::BuiltIn).is_some();
        let is_allowed = matches!(class, Class::Input | Class::Output) && (is_built_in || !self.module.is_complete());
        ensure!(
            is_allowed,
            VARIABLE,
            variable.at(1),
            "a Boolean has no size, so {variable} cannot hold one in `{}`",
            class_name(class)
        );
        Ok(())
    }

    fn stored_pointer(&self, variable: Instruction<'a>, class: u32) -> Checked {
        let holds_pointer = |ty: &Instruction<'_>| self.traits(*ty).holds.contains(Holds::LOGICAL_POINTER);
        let inner = |ty: &Instruction<'a>| ty.members().chain([ty.element()]).find(holds_pointer);
        let data =
            Some(variable.data_type()).filter(|data| holds_pointer(data) && self.features.has_logical_pointers());
        let Some(pointer) = std::iter::successors(data, inner).last() else { return Ok(()) };
        self.variable_pointer(pointer, variable.at(1), "held in a variable")?;
        ensure!(
            matches!(class, Class::Function | Class::Private),
            POINTER,
            variable.at(3),
            "a variable that holds a logical pointer must be in `Function` or `Private`"
        );
        Ok(())
    }

    fn narrow_storage(&self, variable: Instruction<'a>, class: u32) -> Checked {
        let data = variable.data_type();
        let traits = self.traits(data);
        let Some(arithmetic) = traits.missing_capability() else { return Ok(()) };
        let is_buffer =
            class == Class::Uniform && self.annotations.has(data.without_arrays().id(), Decoration::BufferBlock);
        let counted_as = if is_buffer { Class::StorageBuffer } else { class };
        let row = NARROW_STORAGE.iter().find(|(classes, ..)| classes.contains(&counted_as));
        let needs = [
            (Holds::STORED_INT8, row.and_then(|row| row.1)),
            (Holds::STORED_INT16 | Holds::STORED_FLOAT16, row.map(|row| row.2)),
        ];
        needs.into_iter().filter(|&(kind, _)| traits.holds.intersects(kind)).try_for_each(|(_, storage)| {
            let subject = format_args!("holding {data} in `{}`", class_name(class));
            self.features.require(&[storage.unwrap_or(arithmetic)], variable.at(1), subject)
        })
    }
}
