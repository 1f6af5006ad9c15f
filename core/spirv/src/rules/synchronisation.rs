//! Rules for scopes, memory semantics, atomics and the operations of groups.

use super::Checker;
use super::fault::{Checked, ensure, fault};
use super::operation::Operation;
use super::variables::class_name;
use crate::grammar::{
    self, AccessQualifier, Capability, GroupOperation, MemoryModel, MemorySemantics as Bits, Scope,
    StorageClass as Class, op,
};

const ORDERS: u32 = Bits::Acquire | Bits::Release | Bits::AcquireRelease | Bits::SequentiallyConsistent;

const ATOMIC_CLASSES: &[u32] = &[
    Class::Uniform,
    Class::StorageBuffer,
    Class::Workgroup,
    Class::CrossWorkgroup,
    Class::Generic,
    Class::AtomicCounter,
    Class::Image,
    Class::Function,
    Class::PhysicalStorageBuffer,
    Class::TaskPayloadWorkgroupEXT,
    Class::NodePayloadAMDX,
];

fn is_atomic(opcode: u16) -> bool {
    matches!(opcode, op::AtomicLoad..=op::AtomicXor | op::AtomicFlagTestAndSet | op::AtomicFlagClear)
        || matches!(opcode, op::AtomicFAddEXT | op::AtomicFMinEXT | op::AtomicFMaxEXT)
}

fn is_non_uniform(opcode: u16) -> bool {
    matches!(opcode, op::GroupNonUniformElect..=op::GroupNonUniformQuadSwap | op::GroupNonUniformRotateKHR)
}

impl<'a> Checker<'a> {
    /// The value of a scope or of memory semantics, if it is fixed.
    fn setting(&self, it: Operation<'a>, operand: usize) -> Checked<Option<u32>> {
        let (features, value) = (&self.features, it.arg(operand));
        it.expect(operand, it.ty(operand).is_int32(), "a 32-bit integer")?;
        let may_specialise = features.allows(&[Capability::CooperativeMatrixNV, Capability::CooperativeMatrixKHR]);
        let is_known = value.fixed().is_some() || value.is_constant() && may_specialise;
        it.expect(operand, is_known || !features.is_shader, "an `OpConstant` in a shader")?;
        Ok(value.fixed().map(|value| value as u32))
    }

    pub(super) fn scope(&self, it: Operation<'a>, operand: usize) -> Checked<Option<u32>> {
        let Some(scope) = self.setting(it, operand)? else { return Ok(None) };
        ensure!(
            grammar::enumerant("Scope", scope).is_some(),
            SYNCHRONISATION,
            it.at(operand),
            "{} is {scope}, which is no scope",
            it.arg(operand)
        );
        Ok(Some(scope))
    }

    pub(super) fn execution_scope(&self, it: Operation<'a>, operand: usize) -> Checked {
        let Some(scope) = self.scope(it, operand)? else { return Ok(()) };
        let allowed: &[u32] = match it.opcode {
            opcode if is_non_uniform(opcode) && self.is_vulkan() => &[Scope::Subgroup],
            op::ControlBarrier if !self.is_vulkan() => return Ok(()),
            _ => &[Scope::Subgroup, Scope::Workgroup],
        };
        let name = grammar::enumerant_name("Scope", scope);
        ensure!(
            allowed.contains(&scope),
            SYNCHRONISATION,
            it.at(operand),
            "{it} runs across a {}, not `{name}`",
            crate::describe::either_of("Scope", allowed)
        );
        Ok(())
    }

    pub(super) fn memory_scope(&self, it: Operation<'a>, operand: usize) -> Checked {
        let (features, at) = (&self.features, it.at(operand));
        match self.scope(it, operand)? {
            Some(Scope::QueueFamily) => {
                features.require(&[Capability::VulkanMemoryModel], at, "the `QueueFamily` scope")
            }
            Some(Scope::Device) if features.memory_model == Some(MemoryModel::Vulkan) => features.require(
                &[Capability::VulkanMemoryModelDeviceScope],
                at,
                "the `Device` scope in Vulkan's memory model",
            ),
            scope => {
                ensure!(
                    scope != Some(Scope::CrossDevice) || !self.is_vulkan(),
                    VULKAN,
                    at,
                    "Vulkan has no `CrossDevice` scope"
                );
                Ok(())
            }
        }
    }

    pub(super) fn semantics(&self, it: Operation<'a>, operand: usize) -> Checked {
        let Some(bits) = self.setting(it, operand)? else { return Ok(()) };
        let (at, value) = (it.at(operand), it.arg(operand));
        let has = |any: u32| bits & any != 0;
        ensure!(
            (bits & ORDERS).count_ones() <= 1,
            SYNCHRONISATION,
            at,
            "{value} is {bits:#x}, which asks for more than one memory order"
        );
        let needs = [
            (Bits::UniformMemory, Capability::Shader),
            (
                Bits::OutputMemory | Bits::MakeAvailable | Bits::MakeVisible | Bits::Volatile,
                Capability::VulkanMemoryModel,
            ),
        ];
        for (_, capability) in needs.into_iter().filter(|&(any, _)| has(any)) {
            self.features.require(&[capability], at.clone(), format_args!("{value}, as memory semantics,"))?;
        }
        let (acquires, releases) =
            (has(Bits::Acquire | Bits::AcquireRelease), has(Bits::Release | Bits::AcquireRelease));
        let is_failed_exchange = operand == 3;
        let only_writes = matches!(it.opcode, op::AtomicStore | op::AtomicFlagClear | op::ControlBarrierArriveEXT);
        let only_reads = matches!(it.opcode, op::AtomicLoad | op::ControlBarrierWaitEXT) || is_failed_exchange;
        ensure!(!only_writes || !acquires, SYNCHRONISATION, at, "{it} reads nothing here, so it cannot acquire");
        ensure!(!only_reads || !releases, SYNCHRONISATION, at, "{it} writes nothing here, so it cannot release");
        if let Some(equal) = it.arg(2).fixed().filter(|_| is_failed_exchange).map(|equal| equal as u32) {
            let is_stronger = has(Bits::SequentiallyConsistent) && equal & Bits::SequentiallyConsistent == 0
                || acquires && equal & ORDERS & !Bits::Release == 0;
            ensure!(
                !is_stronger,
                SYNCHRONISATION,
                at,
                "a failed exchange cannot have a stronger order than one that succeeds"
            );
        }
        ensure!(
            releases || !has(Bits::MakeAvailable),
            SYNCHRONISATION,
            at,
            "`MakeAvailable` needs an order that releases"
        );
        ensure!(acquires || !has(Bits::MakeVisible), SYNCHRONISATION, at, "`MakeVisible` needs an order that acquires");
        ensure!(is_atomic(it.opcode) || !has(Bits::Volatile), SYNCHRONISATION, at, "`Volatile` is only for atomics");
        Ok(())
    }

    pub(super) fn synchronisation(&self, it: Operation<'a>) -> Checked {
        match it.opcode {
            opcode if is_atomic(opcode) => self.atomic(it),
            op::GroupNonUniformBroadcast | op::GroupNonUniformQuadBroadcast => {
                it.expect(2, self.features.version >= [1, 5] || it.arg(2).is_constant(), "a constant before SPIR-V 1.5")
            }
            op::GroupNonUniformIAdd..=op::GroupNonUniformLogicalXor => {
                let is_extra_given = it.len() > 3;
                match it.word(1) {
                    GroupOperation::Reduce..=GroupOperation::ExclusiveScan if !is_extra_given => Ok(()),
                    _ if !is_extra_given => Err(fault!(
                        SYNCHRONISATION,
                        it.at(1),
                        "this operation needs a further operand that says how invocations are grouped"
                    )),
                    GroupOperation::PartitionedReduceEXT.. => it.expect(
                        3,
                        it.ty(3).is_made_of(op::TypeInt) && it.ty(3).count() == Some(4),
                        "a vector of 4 integers",
                    ),
                    _ => it.expect(
                        3,
                        it.arg(3).is_constant() && it.ty(3).is(op::TypeInt) && it.ty(3).word(3) == 0,
                        "an unsigned integer constant",
                    ),
                }
            }
            op::ReadClockKHR => {
                let scope = self.scope(it, 0)?;
                it.expect(
                    0,
                    scope.is_none_or(|scope| (Scope::Device..=Scope::Subgroup).contains(&scope)),
                    "`Device`, `Workgroup` or `Subgroup`",
                )
            }
            op::ReadPipe..=op::GroupCommitWritePipe => pipe(it),
            _ => Ok(()),
        }
    }

    fn atomic(&self, it: Operation<'a>) -> Checked {
        let (features, class) = (&self.features, it.ty(0).word(2));
        let is_allowed = ATOMIC_CLASSES.contains(&class) && !(class == Class::Function && features.is_shader);
        ensure!(is_allowed, STORAGE_CLASS, it.at(0), "{it} cannot work on memory in `{}`", class_name(class));
        let data = if it.opcode == op::AtomicStore { it.ty(3) } else { it.result_type() };
        let needs = match (it.opcode, data.opcode(), data.width()) {
            (_, op::TypeInt, 64) => Capability::Int64Atomics,
            (_, op::TypeVector, _) => Capability::AtomicFloat16VectorNV,
            (op::AtomicFAddEXT, _, 16) => Capability::AtomicFloat16AddEXT,
            (op::AtomicFAddEXT, _, 32) => Capability::AtomicFloat32AddEXT,
            (op::AtomicFAddEXT, _, 64) => Capability::AtomicFloat64AddEXT,
            (op::AtomicFMinEXT | op::AtomicFMaxEXT, _, 16) => Capability::AtomicFloat16MinMaxEXT,
            (op::AtomicFMinEXT | op::AtomicFMaxEXT, _, 32) => Capability::AtomicFloat32MinMaxEXT,
            (op::AtomicFMinEXT | op::AtomicFMaxEXT, _, 64) => Capability::AtomicFloat64MinMaxEXT,
            _ => return Ok(()),
        };
        features.require(&[needs], it.at_opcode(), format_args!("{it} on {data}"))
    }
}

fn pipe(it: Operation<'_>) -> Checked {
    let Some(operand) = (0..2).find(|&operand| it.ty(operand).is(op::TypePipe)) else { return Ok(()) };
    let access = it.ty(operand).word(2);
    match (it.name().contains("Read"), it.name().contains("Write")) {
        (true, _) => it.expect(operand, access == AccessQualifier::ReadOnly, "a `ReadOnly` pipe"),
        (_, true) => it.expect(operand, access == AccessQualifier::WriteOnly, "a `WriteOnly` pipe"),
        _ => it.expect(operand, access != AccessQualifier::ReadWrite, "a `ReadOnly` or `WriteOnly` pipe"),
    }
}
