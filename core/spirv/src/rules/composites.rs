//! Rules for building composites and taking them apart, and for other operations that look inside a type.

use foldhash::HashSet;

use super::Checker;
use super::fault::{Checked, ensure, fault};
use super::operation::Operation;
use crate::describe::counted;
use crate::grammar::{AddressingModel, Capability, Kind, StorageClass, op};
use crate::module::Instruction;
use crate::types::may_equal;

pub(super) const MAX_INDICES: usize = 255;

/// The component of a shuffle that leaves its place undefined.
const ANY_COMPONENT: u32 = u32::MAX;

impl<'a> Checker<'a> {
    pub(super) fn composite(&self, it: Operation<'a>) -> Checked {
        let result = it.result_type();
        match it.opcode {
            op::CompositeConstruct => construct(it)?,
            op::CompositeConstructReplicateEXT => {
                it.expect_result(result.element().exists() || result.is(op::TypeStruct), "a composite")?;
                let mut parts = result.members().chain(Some(result.element()).filter(|part| part.exists()));
                parts.try_for_each(|part| it.expect_type(0, part))?;
            }
            op::CompositeExtract => {
                let part = indexed(it, it.ty(0), 1)?;
                return it.expect_result(result == part, format_args!("of the type that its indices lead to, {part}"));
            }
            op::CompositeInsert => it.expect_type(0, indexed(it, result, 2)?)?,
            op::VectorShuffle => shuffle(it)?,
            op::CopyLogical => {
                it.expect(0, it.ty(0) != result, "of another type than the result")?;
                it.expect(
                    0,
                    match_logically(it.ty(0), result, &mut HashSet::default()),
                    format_args!("built like {result}"),
                )?;
            }
            op::SDot..=op::SUDotAccSat => return self.integer_dot(it),
            op::ExtInst if matches!(it.name(), "vloadn" | "vload_halfn" | "vloada_halfn") => {
                return it.expect(
                    2,
                    may_equal(result.count(), Some(it.word(2).into())),
                    format_args!("the length of {result}"),
                );
            }
            op::ExtInst if it.name().ends_with("_upsample") => {
                return it.expect(0, it.ty(0).width() == result.width() / 2, format_args!("half as wide as {result}"));
            }
            op::Select => return self.select(it),
            op::Bitcast => return self.bitcast(it),
            op::ConvertPtrToU => return self.has_address(it, it.ty(0).scalar()),
            op::ConvertUToPtr => return self.has_address(it, result.scalar()),
            op::GenericCastToPtrExplicit => {
                return it.expect_result(result.class() == Some(it.word(1)), "a pointer into the class that it names");
            }
            _ => return Ok(()),
        }
        let missing = self.traits(result).missing_capability();
        self.features.require(missing.as_slice(), it.instruction.at(1), format_args!("{it} of type {result}"))
    }

    fn select(&self, it: Operation<'a>) -> Checked {
        let (features, result, condition) = (&self.features, it.result_type(), it.ty(0));
        let takes_composites = features.version >= [1, 4];
        match result.opcode() {
            op::TypeImage | op::TypeSampler | op::TypeSampledImage => features.require(
                &[Capability::BindlessTextureNV],
                it.instruction.at(1),
                "selecting an image or a sampler",
            )?,
            op::TypeArray | op::TypeMatrix | op::TypeStruct => {
                it.expect_result(takes_composites, "a scalar, a vector or a pointer before SPIR-V 1.4")?
            }
            _ => it.expect_result(
                result.scalar().is_scalar() || result.scalar().is_pointer(),
                "a type that can be copied",
            )?,
        }
        let count = if result.is_vector() { result.count() } else { Some(1) };
        let fits = may_equal(condition.count(), count) || takes_composites && condition.is_scalar();
        it.expect(0, fits, format_args!("one Boolean for each component of {result}"))
    }

    fn bitcast(&self, it: Operation<'a>) -> Checked {
        let (result, source) = (it.result_type(), it.ty(0));
        let takes_vectors = self.features.version >= [1, 5]
            || self.features.has_extension(&["SPV_KHR_physical_storage_buffer", "SPV_EXT_physical_storage_buffer"]);
        let suits_pointer = |other: Instruction<'_>| {
            other.scalar().is_pointer() || other.is(op::TypeInt) || takes_vectors && other.scalar().is_int32()
        };
        let bits = |ty: Instruction<'_>| ty.count().map(|count| count.saturating_mul(ty.width().into()));
        if result.scalar().is_pointer() {
            it.expect(0, suits_pointer(source), "a pointer or an integer, since the result is a pointer")
        } else if source.scalar().is_pointer() {
            it.expect_result(suits_pointer(result), "a pointer or an integer, since its operand is a pointer")
        } else {
            let fits = may_equal(bits(source), bits(result))
                && source.is_cooperative_matrix() == result.is_cooperative_matrix();
            it.expect(0, fits, format_args!("as many bits as {result}"))
        }
    }

    fn integer_dot(&self, it: Operation<'a>) -> Checked {
        let vector = it.ty(0);
        let is_packed = vector.is_scalar();
        let has_format = it.operands().last().is_some_and(|last| last.kind != Kind::Id);
        it.expect(0, has_format || !is_packed, "a vector, since no packed format is given")?;
        let width = if is_packed { 8 } else { vector.width() };
        it.expect_result(it.result_type().width() >= width, format_args!("of at least {width} bits"))?;
        let needs: &[u32] = match (width, vector.count()) {
            _ if is_packed => &[Capability::DotProductInput4x8BitPacked],
            (8, Some(4)) => &[Capability::DotProductInput4x8Bit, Capability::DotProductInputAll],
            _ => &[Capability::DotProductInputAll],
        };
        self.features.require(needs, it.at(0), format_args!("{it} on {vector}"))
    }

    fn has_address(&self, it: Operation<'a>, pointer: Instruction<'a>) -> Checked {
        let has_address = match self.features.addressing {
            Some(AddressingModel::Logical) => false,
            Some(AddressingModel::PhysicalStorageBuffer64) => {
                pointer.class() == Some(StorageClass::PhysicalStorageBuffer)
            }
            _ => true,
        };
        ensure!(
            has_address,
            POINTER,
            it.at_opcode(),
            "{it} needs an address, but in this addressing model {pointer} has none"
        );
        Ok(())
    }
}

fn construct(it: Operation<'_>) -> Checked {
    let (module, result) = (it.instruction.module, it.result_type());
    it.expect_result(
        result.is(op::TypeStruct) || result.element().exists() && !result.is(op::TypeRuntimeArray),
        "a composite",
    )?;
    let mut members = result.members();
    let mut found = Some(0u64);
    for place in it.instruction.parts() {
        let (operand, ty) = ((place - it.at(0).start) as usize, module.def(module.words[place as usize]).ty());
        let wanted = members.next().unwrap_or(result.element());
        let is_spread = result.is_vector() && ty.is_vector() && ty.element() == wanted;
        // Further constituents in other instructions are only counted.
        if wanted.exists() && !is_spread && operand < it.len() {
            it.expect_type(operand, wanted)?;
        }
        found = found.zip(if is_spread { ty.count() } else { Some(1) }).map(|(sum, more)| sum.saturating_add(more));
    }
    let count = if result.is_cooperative_matrix() { Some(1) } else { result.count() };
    if let Some((count, found)) = count.zip(found).filter(|(count, found)| count != found) {
        let fault =
            fault!(COMPOSITE_COUNT, it.whole(), "{result} takes {}, but is given {found}", counted(count, "part"));
        return Err(fault.with(result.range(), "the type"));
    }
    ensure!(
        !result.is(op::TypeVector) || it.len() > 1,
        COMPOSITE_COUNT,
        it.whole(),
        "a vector is constructed from at least two values"
    );
    Ok(())
}

/// The type that the literal indices from operand `first` on lead to.
fn indexed<'a>(it: Operation<'a>, composite: Instruction<'a>, first: usize) -> Checked<Instruction<'a>> {
    ensure!(it.len() > first, INDEX, it.whole(), "{it} needs at least one index");
    ensure!(it.len() - first <= MAX_INDICES, LIMIT, it.whole(), "{it} takes at most {MAX_INDICES} indices");
    (first..it.len()).try_fold(composite, |ty, operand| {
        let part = step(it, ty, operand, Some(it.word(operand).into()))?;
        let count = ty.count().unwrap_or(u64::MAX);
        if u64::from(it.word(operand)) < count {
            Ok(part)
        } else {
            Err(out_of_range(it, ty, operand, it.word(operand).into()))
        }
    })
}

/// The part of a composite that an operand chooses. `index` is its value, if that is fixed.
pub(super) fn step<'a>(
    it: Operation<'a>,
    ty: Instruction<'a>,
    operand: usize,
    index: Option<u64>,
) -> Checked<Instruction<'a>> {
    if !ty.is(op::TypeStruct) {
        let surplus = || fault!(INDEX, it.at(operand), "one index too many: {ty} has no parts").caused_by(ty.id());
        return Some(ty.element()).filter(|part| part.exists()).ok_or_else(surplus);
    }
    let index =
        index.ok_or_else(|| fault!(INDEX, it.at(operand), "a member of {ty} must be chosen by an `OpConstant`"))?;
    u32::try_from(index).ok().and_then(|index| ty.member(index)).ok_or_else(|| out_of_range(it, ty, operand, index))
}

fn out_of_range(it: Operation<'_>, ty: Instruction<'_>, operand: usize, index: u64) -> Box<super::fault::Fault> {
    let parts = counted(ty.count().unwrap_or(0), if ty.is(op::TypeStruct) { "member" } else { "part" });
    fault!(INDEX, it.at(operand), "index {index} is out of range: {ty} has {parts}")
        .with(ty.range(), "the type")
        .caused_by(ty.id())
}

fn shuffle(it: Operation<'_>) -> Checked {
    let (result, chosen) = (it.result_type(), it.len() as u64 - 2);
    it.expect_result(
        may_equal(result.count(), Some(chosen)),
        format_args!("a vector of the {chosen} components that it chooses"),
    )?;
    let Some(available) = it.ty(0).count().zip(it.ty(1).count()).map(|(first, second)| first.saturating_add(second))
    else {
        return Ok(());
    };
    for operand in 2..it.len() {
        let index = it.word(operand);
        let exists = index == ANY_COMPONENT || u64::from(index) < available;
        ensure!(
            exists,
            INDEX,
            it.at(operand),
            "index {index} is out of range: the two vectors have {available} components in all"
        );
    }
    Ok(())
}

/// Whether two types differ in nothing but the decorations of their arrays and structs.
fn match_logically(first: Instruction<'_>, second: Instruction<'_>, seen: &mut HashSet<[u32; 2]>) -> bool {
    if first == second || !seen.insert([first.index, second.index]) {
        return true;
    }
    match (first.opcode(), second.opcode()) {
        (op::TypeArray, op::TypeArray) => {
            let is_as_long =
                first.word(3) == second.word(3) || first.count().is_some() && first.count() == second.count();
            is_as_long && match_logically(first.element(), second.element(), seen)
        }
        (op::TypeStruct, op::TypeStruct) => {
            first.count() == second.count()
                && first.members().zip(second.members()).all(|(a, b)| match_logically(a, b, seen))
        }
        _ => false,
    }
}
