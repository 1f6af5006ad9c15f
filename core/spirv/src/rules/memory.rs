//! Rules for loads, stores, access chains and what else may be done with a pointer.

use std::fmt::Display;
use std::ops::Range;

use super::Checker;
use super::composites::{MAX_INDICES, step};
use super::fault::{Checked, ensure, fault};
use super::operation::Operation;
use super::types::Holds;
use super::variables::class_name;
use crate::grammar::{Capability, Decoration, MemoryAccess, StorageClass as Class, op};
use crate::module::Instruction;

const READ_ONLY: &[u32] = &[Class::UniformConstant, Class::Input, Class::PushConstant, Class::ShaderRecordBufferKHR];

/// The classes that other invocations can see.
const SHARED: &[u32] = &[
    Class::Uniform,
    Class::Workgroup,
    Class::CrossWorkgroup,
    Class::Generic,
    Class::Image,
    Class::StorageBuffer,
    Class::PhysicalStorageBuffer,
    Class::TaskPayloadWorkgroupEXT,
    Class::NodePayloadAMDX,
];

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    Write,
    Both,
}

impl<'a> Checker<'a> {
    pub(super) fn memory(&self, it: Operation<'a>) -> Checked {
        match it.opcode {
            op::Load => self.load(it),
            op::Store => self.store(it),
            op::CopyMemory | op::CopyMemorySized => self.copy(it),
            op::AccessChain | op::InBoundsAccessChain => self.access_chain(it, 0, false),
            op::PtrAccessChain | op::InBoundsPtrAccessChain => self.access_chain(it, 0, true),
            op::UntypedAccessChainKHR | op::UntypedInBoundsAccessChainKHR => self.access_chain(it, 1, false),
            op::UntypedPtrAccessChainKHR | op::UntypedInBoundsPtrAccessChainKHR => self.access_chain(it, 1, true),
            op::ArrayLength => array_length(it, it.ty(0).def(3), 1),
            op::UntypedArrayLengthKHR => array_length(it, it.arg(0), 2),
            op::PtrEqual | op::PtrNotEqual | op::PtrDiff => {
                let (first, second) = (it.ty(0), it.ty(1));
                let is_untyped = first.pointee().is_none() || second.pointee().is_none();
                it.expect(
                    1,
                    first == second || is_untyped && first.class() == second.class(),
                    format_args!("of type {first}"),
                )?;
                it.expect(0, first.is_logical_pointer(), "a pointer outside `PhysicalStorageBuffer`")?;
                if self.features.is_logical() { self.variable_pointer(first, it.at(0), "compared") } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }

    fn load(&self, it: Operation<'a>) -> Checked {
        let result = it.result_type();
        if let Some(pointee) = it.ty(0).pointee() {
            it.expect_result(result == pointee, format_args!("what {} points to, {pointee}", it.arg(0)))?;
        }
        it.expect_result(
            !self.traits(result).holds.contains(Holds::RUNTIME_ARRAY),
            "of a known size, with no runtime array",
        )?;
        self.moved_whole(it, result)?;
        self.memory_operands(it, 1, &[0], result, Access::Read).map(drop)
    }

    fn store(&self, it: Operation<'a>) -> Checked {
        writable(it, 0)?;
        if let Some(pointee) = it.ty(0).pointee() {
            it.expect(1, it.ty(1) == pointee, format_args!("what {} points to, {pointee}", it.arg(0)))?;
        }
        self.moved_whole(it, it.ty(1))?;
        self.memory_operands(it, 2, &[0], it.ty(1), Access::Write).map(drop)
    }

    /// Numbers that may only be stored are moved as scalars, vectors or matrices.
    fn moved_whole(&self, it: Operation<'a>, ty: Instruction<'a>) -> Checked {
        let missing =
            (self.has_stored_numbers && !ty.scalar().is_scalar()).then(|| self.traits(ty).missing_capability());
        self.features.require(missing.flatten().as_slice(), it.at_opcode(), format_args!("{it} of {ty} as a whole"))
    }

    fn copy(&self, it: Operation<'a>) -> Checked {
        let (target, source) = (it.ty(0).pointee(), it.ty(1).pointee());
        let data = target.or(source).unwrap_or(it.ty(0));
        let first = if it.opcode == op::CopyMemory {
            it.expect(1, target.or(source).is_some(), "a typed pointer, since the other is not")?;
            it.expect(1, source.is_none_or(|source| source == data), format_args!("a pointer to {data}"))?;
            let missing = self.traits(data).missing_capability();
            self.features.require(missing.as_slice(), it.at_opcode(), format_args!("copying {data}"))?;
            2
        } else {
            it.expect(
                2,
                it.arg(2).is_spec_constant() || it.arg(2).integer().is_none_or(|size| size > 0),
                "greater than zero",
            )?;
            3
        };
        let has_second = first + 1 + memory_operand_words(it.word(first)) < it.len();
        if !has_second {
            return self.memory_operands(it, first, &[0, 1], data, Access::Both).map(drop);
        }
        let second = self.memory_operands(it, first, &[0], data, Access::Write)?;
        ensure!(
            self.features.version >= [1, 4],
            VERSION,
            it.at(second),
            "a second set of memory operands needs SPIR-V 1.4"
        );
        self.memory_operands(it, second, &[1], data, Access::Read).map(drop)
    }

    /// Checks the mask at operand `first`, which speaks of the operands `pointers`, and returns the operand after its own.
    fn memory_operands(
        &self,
        it: Operation<'a>,
        first: usize,
        pointers: &[usize],
        data: Instruction<'a>,
        access: Access,
    ) -> Checked<usize> {
        let has = |bit: u32| it.word(first) & bit != 0;
        let mut classes = pointers.iter().filter_map(|&operand| it.ty(operand).class());
        let is_physical = classes.clone().any(|class| class == Class::PhysicalStorageBuffer);
        let mut next = first + 1;
        if has(MemoryAccess::Aligned) {
            let alignment = it.word(next);
            ensure!(
                alignment.is_power_of_two(),
                MEMORY_ACCESS,
                it.at(next),
                "an alignment is a power of two, and {alignment} is not"
            );
            let widest = if is_physical { self.traits(data).widest } else { 0 };
            ensure!(
                alignment >= widest,
                MEMORY_ACCESS,
                it.at(next),
                "{data} needs an alignment of at least {widest}, the size of its widest scalar"
            );
            next += 1;
        } else {
            ensure!(
                !is_physical,
                MEMORY_ACCESS,
                it.whole(),
                "{it} through a `PhysicalStorageBuffer` pointer must say `Aligned`"
            );
        }
        let scoped = [
            (MemoryAccess::MakePointerAvailable, "MakePointerAvailable", Access::Read, "writes"),
            (MemoryAccess::MakePointerVisible, "MakePointerVisible", Access::Write, "reads"),
        ];
        for (_, name, barred, meant_for) in scoped.into_iter().filter(|&(bit, ..)| has(bit)) {
            ensure!(access != barred, MEMORY_ACCESS, it.at(first), "`{name}` is only for {meant_for}");
            ensure!(
                has(MemoryAccess::NonPrivatePointer),
                MEMORY_ACCESS,
                it.at(first),
                "`{name}` needs `NonPrivatePointer` too"
            );
            self.memory_scope(it, next)?;
            next += 1;
        }
        if has(MemoryAccess::NonPrivatePointer)
            && let Some(class) = classes.find(|class| !SHARED.contains(class))
        {
            return Err(fault!(
                MEMORY_ACCESS,
                it.at(first),
                "`NonPrivatePointer` is for memory that is shared, and `{}` is not",
                class_name(class)
            ));
        }
        Ok(first + 1 + memory_operand_words(it.word(first)))
    }

    /// `base` is the operand that is the pointer. An untyped chain has its type before that.
    fn access_chain(&self, it: Operation<'a>, base: usize, has_element: bool) -> Checked {
        let (result, pointer) = (it.result_type(), it.ty(base));
        let class = pointer.word(2);
        it.expect_result(
            result.class() == Some(class),
            format_args!("a pointer into `{}`, as its base is", class_name(class)),
        )?;
        let first = base + 1 + usize::from(has_element);
        ensure!(it.len() <= first + MAX_INDICES, LIMIT, it.whole(), "{it} takes at most {MAX_INDICES} indices");
        let start = if base == 0 { pointer.def(3) } else { it.arg(0) };
        let reached = (first..it.len()).try_fold(start, |ty, operand| {
            let index = it.arg(operand);
            let is_negative =
                self.features.is_logical() && index.is(op::Constant) && index.integer().is_some_and(|value| value < 0);
            ensure!(!is_negative, INDEX, it.at(operand), "an index into a logical pointer cannot be negative");
            step(it, ty, operand, index.fixed())
        })?;
        // LLVM's translator gives a constant address the type that it is used as, and validators let it.
        let is_constant = it.instruction.is(op::SpecConstantOp);
        it.expect_result(
            is_constant || result.pointee().is_none_or(|ty| ty == reached),
            format_args!("a pointer to {reached}, where its indices lead"),
        )?;
        if !has_element {
            return Ok(());
        }
        let is_zero = it.arg(base + 1).fixed().is_none_or(|element| element == 0);
        it.expect(base + 1, is_zero || !self.annotations.is_block(start), "0, since blocks do not lie side by side")?;
        let is_laid_out =
            matches!(class, Class::Uniform | Class::StorageBuffer | Class::PhysicalStorageBuffer | Class::PushConstant)
                || class == Class::Workgroup && self.features.declares(Capability::WorkgroupMemoryExplicitLayoutKHR);
        let has_stride = [Decoration::ArrayStride, Decoration::ArrayStrideIdEXT]
            .iter()
            .any(|&kind| self.annotations.has(pointer.id(), kind));
        it.expect(
            base,
            has_stride || !is_laid_out || !self.features.is_shader,
            "of a pointer type that has an `ArrayStride`",
        )
    }

    /// A logical pointer is a name for a place, not a value. Only a few instructions can make or take one.
    pub(super) fn logical_pointers(&self, it: Operation<'a>) -> Checked {
        if !self.features.has_logical_pointers() {
            return Ok(());
        }
        let result = it.result_type();
        if result.is_logical_pointer() {
            let at = it.instruction.at(1);
            match it.opcode {
                op::Select | op::Phi => self.variable_pointer(result, at, "chosen at run time")?,
                op::Function | op::FunctionCall => self.variable_pointer(result, at, "returned")?,
                op::PtrAccessChain | op::UntypedPtrAccessChainKHR => self.variable_pointer(result, at, "offset")?,
                op::Load => self.variable_pointer(result, at, "loaded")?,
                op::ConstantNull => self.variable_pointer(result, at, "null")?,
                op::Bitcast | op::CompositeExtract | op::InBoundsPtrAccessChain | op::CopyLogical => {
                    return Err(fault!(POINTER, at, "{it} cannot make a logical pointer, such as {result}"));
                }
                _ => {}
            }
        }
        let mut taken = (0..it.len()).filter(|&operand| it.ty(operand).is_logical_pointer());
        match it.opcode {
            op::Store if it.ty(1).is_logical_pointer() => self.variable_pointer(it.ty(1), it.at(1), "stored"),
            op::Load | op::Store if it.arg(0).is(op::Undef) => it.expect(0, false, "a pointer to something"),
            op::CompositeInsert => it.expect(0, !it.ty(0).is_logical_pointer(), "other than a logical pointer"),
            op::CompositeConstruct | op::Bitcast | op::LifetimeStart | op::LifetimeStop => {
                taken.try_for_each(|operand| it.expect(operand, false, "other than a logical pointer"))
            }
            _ => Ok(()),
        }
    }

    /// A pointer of this type may be treated as a value.
    pub(super) fn variable_pointer(&self, pointer: Instruction<'a>, words: Range<u32>, how: impl Display) -> Checked {
        let class = pointer.word(2);
        let capability = match class {
            Class::StorageBuffer => Capability::VariablePointersStorageBuffer,
            Class::Workgroup => Capability::VariablePointers,
            _ => {
                return Err(fault!(POINTER, words, "a logical pointer into `{}` cannot be {how}", class_name(class))
                    .note("only pointers into `StorageBuffer` and `Workgroup` can be, with `VariablePointers`"));
            }
        };
        self.features.require(
            &[capability],
            words,
            format_args!("a pointer into `{}` that is {how}", class_name(class)),
        )
    }
}

/// How many words follow a mask of memory operands.
fn memory_operand_words(mask: u32) -> usize {
    const WITH_OPERAND: u32 = MemoryAccess::Aligned
        | MemoryAccess::MakePointerAvailable
        | MemoryAccess::MakePointerVisible
        | MemoryAccess::AliasScopeINTELMask
        | MemoryAccess::NoAliasINTELMask;
    (mask & WITH_OPERAND).count_ones() as usize
}

fn writable(it: Operation<'_>, operand: usize) -> Checked {
    let class = it.ty(operand).word(2);
    ensure!(
        !READ_ONLY.contains(&class),
        STORAGE_CLASS,
        it.at(operand),
        "{} points into `{}`, which is read-only",
        it.arg(operand),
        class_name(class)
    );
    Ok(())
}

fn array_length(it: Operation<'_>, structure: Instruction<'_>, operand: usize) -> Checked {
    let member = it.word(operand);
    let is_last = structure.count() == Some(u64::from(member) + 1);
    let is_runtime_array = structure.member(member).is_some_and(|member| member.is(op::TypeRuntimeArray));
    ensure!(
        is_last && is_runtime_array,
        INDEX,
        it.at(operand),
        "member {member} is not a runtime array at the end of {structure}"
    );
    Ok(())
}
