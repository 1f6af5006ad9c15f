//! Rules for constants: each has the kind of type, the bits and the parts that its opcode calls for.

use super::Checker;
use super::fault::{Checked, ensure, fault};
use super::operation::Operation;
use crate::describe::counted;
use crate::grammar::{Capability, op};
use crate::literal::NumberType;
use crate::module::Instruction;

/// The operations that `OpSpecConstantOp` may apply, under the capability that each needs.
const SPECIALISABLE: &[(Option<u32>, &str)] = &[
    (
        None,
        "SConvert UConvert FConvert SNegate Not IAdd ISub IMul UDiv SDiv UMod SRem SMod ShiftRightLogical \
         ShiftRightArithmetic ShiftLeftLogical BitwiseOr BitwiseXor BitwiseAnd VectorShuffle CompositeExtract \
         CompositeInsert LogicalOr LogicalAnd LogicalNot LogicalEqual LogicalNotEqual Select IEqual INotEqual \
         ULessThan SLessThan UGreaterThan SGreaterThan ULessThanEqual SLessThanEqual UGreaterThanEqual \
         SGreaterThanEqual CooperativeMatrixLengthNV CooperativeMatrixLengthKHR",
    ),
    (Some(Capability::Shader), "QuantizeToF16"),
    (
        Some(Capability::Kernel),
        "ConvertFToS ConvertSToF ConvertFToU ConvertUToF ConvertPtrToU ConvertUToPtr GenericCastToPtr \
         PtrCastToGeneric Bitcast FNegate FAdd FSub FMul FDiv FRem FMod AccessChain InBoundsAccessChain \
         PtrAccessChain InBoundsPtrAccessChain",
    ),
    (
        Some(Capability::UntypedPointersKHR),
        "UntypedAccessChainKHR UntypedInBoundsAccessChainKHR UntypedPtrAccessChainKHR UntypedInBoundsPtrAccessChainKHR",
    ),
    (Some(Capability::USMStorageClassesALTERA), "PtrCastToCrossWorkgroupALTERA CrossWorkgroupCastToPtrALTERA"),
];

fn specialisable(opcode_name: &str) -> Option<Option<u32>> {
    let name = opcode_name.strip_prefix("Op")?;
    SPECIALISABLE
        .iter()
        .find(|(_, names)| names.split(' ').any(|known| known == name))
        .map(|&(capability, _)| capability)
}

pub(crate) fn may_specialise(opcode_name: &str) -> bool {
    specialisable(opcode_name).is_some()
}

impl<'a> Checker<'a> {
    pub(super) fn constant(&self, constant: Instruction<'a>) -> Checked {
        let ty = constant.ty();
        if !ty.exists() || !constant.is_constant_or_undef() {
            return Ok(());
        }
        match constant.opcode() {
            op::ConstantTrue | op::ConstantFalse | op::SpecConstantTrue | op::SpecConstantFalse => {
                expect_type(constant, ty.is(op::TypeBool), "a Boolean type")?
            }
            op::Constant | op::SpecConstant => {
                expect_type(constant, ty.is_number(), "an integer or float type")?;
                high_bits(constant)?;
            }
            op::ConstantSampler => expect_type(constant, ty.is(op::TypeSampler), "the sampler type")?,
            op::ConstantPipeStorage => expect_type(constant, ty.is(op::TypePipeStorage), "the pipe storage type")?,
            op::Undef | op::PoisonKHR => expect_type(constant, !ty.is(op::TypeVoid), "a type that has values")?,
            op::ConstantNull => {
                if let Some(part) = self.traits(ty).without_null.map(|id| self.module.def(id)) {
                    let reason = if part == ty { String::new() } else { format!(", because it holds {part}") };
                    return Err(fault!(NULL, constant.at(1), "{ty} has no null value{reason}"));
                }
            }
            op::SpecConstantOp => self.specialised(Operation::of(constant))?,
            _ if constant.is_composite() => self.constituents(constant)?,
            _ => {}
        }
        let missing = self.traits(ty).missing_capability();
        self.features.require(missing.as_slice(), constant.at(1), format_args!("a constant of type {ty}"))
    }

    fn constituents(&self, constant: Instruction<'a>) -> Checked {
        let ty = constant.ty();
        let (noun, count) = match ty.opcode() {
            op::TypeVector | op::TypeVectorIdEXT => ("component", ty.count()),
            op::TypeMatrix => ("column", ty.count()),
            op::TypeArray => ("element", ty.count()),
            op::TypeStruct => ("member", ty.count()),
            _ if ty.is_cooperative_matrix() => ("value for all components", Some(1)),
            // A tensor's constituents are tensors of the next lower rank, of types that it does not name.
            op::TypeTensorARM => return Ok(()),
            _ => return expect_type(constant, false, "a vector, matrix, array or struct type"),
        };
        let found = constant.parts().count() as u64;
        if let Some(count) = count.filter(|&count| count != found && !constant.is_replicate()) {
            let fault = fault!(
                COMPOSITE_COUNT,
                constant.range(),
                "{ty} takes {}, but this constant has {found}",
                counted(count, noun)
            );
            return Err(fault.with(ty.range(), "the type"));
        }
        let mut places = constant.parts();
        match ty.opcode() {
            op::TypeStruct if constant.is_replicate() => {
                ty.members().try_for_each(|member| self.constituent(constant, constant.at(3).start, member))
            }
            op::TypeStruct => {
                places.zip(ty.members()).try_for_each(|(place, member)| self.constituent(constant, place, member))
            }
            _ => places.try_for_each(|place| self.constituent(constant, place, ty.element())),
        }
    }

    /// Checks the constituent named by the word at `place`.
    fn constituent(&self, constant: Instruction<'a>, place: u32, expected: Instruction<'a>) -> Checked {
        let (part, at) = (self.module.def(self.module.words[place as usize]), place..place + 1);
        // Kernels initialise tables of pointers this way: an address is known only once the module is loaded.
        let is_address =
            part.is_variable() && constant.is_spec_constant() && self.features.allows(&[Capability::Kernel]);
        if !self.is_sound(part) {
            return Ok(());
        }
        ensure!(
            part.is_constant_or_undef() || is_address,
            CONSTITUENT,
            at,
            "{part} is an `{}`, but a constituent must be a constant or undef",
            part.name()
        );
        if part.is_spec_constant() && !constant.is_spec_constant() {
            return Err(fault!(CONSTITUENT, at, "{part} can be specialised, so `{}` cannot hold it", constant.name())
                .note(format!("use `OpSpec{}`", &constant.name()[2..])));
        }
        ensure!(part.ty() == expected, CONSTITUENT, at, "{part} has type {}, where {expected} is needed", part.ty());
        Ok(())
    }

    fn specialised(&self, it: Operation<'a>) -> Checked {
        let (features, name) = (&self.features, &it.name()[2..]);
        let subject = format_args!("`{name}` in `OpSpecConstantOp`");
        let takes_type = name.starts_with("CooperativeMatrixLength") || name.starts_with("Untyped");
        for (id, operand) in it.instruction.uses().skip(1) {
            let used = self.module.def(id);
            ensure!(
                takes_type || !used.is_type(),
                SPEC_OPERATION,
                operand.range(),
                "{used} is a type, but {subject} works on values"
            );
        }
        let may_convert = features.version >= [1, 4]
            || features.has_extension(&["SPV_AMD_gpu_shader_int16"])
            || features.allows(&[Capability::Kernel]);
        if it.opcode == op::UConvert && !may_convert {
            return Err(
                fault!(SPEC_OPERATION, it.at_opcode(), "{subject} needs SPIR-V 1.4 outside kernels").caused_by(0)
            );
        }
        features.require(specialisable(it.name()).flatten().as_slice(), it.at_opcode(), subject)
    }
}

fn expect_type(constant: Instruction<'_>, holds: bool, expected: &str) -> Checked {
    ensure!(holds, CONSTANT_TYPE, constant.at(1), "`{}` needs {expected}, not {}", constant.name(), constant.ty());
    Ok(())
}

/// A number narrower than its words is padded with zeros, or with its sign.
fn high_bits(constant: Instruction<'_>) -> Checked {
    let Some((ty, &[.., last])) = constant.number() else { return Ok(()) };
    // Producers of odd widths disagree on the padding, and the extensions that allow them do not say.
    if ty.extend(last) == last || !matches!(ty.width(), 8 | 16) {
        return Ok(());
    }
    let padding = if matches!(ty, NumberType::Integer { signed: true, .. }) { "copy its sign" } else { "be zero" };
    let at = constant.at(constant.words().len() - 1);
    Err(fault!(
        HIGH_BITS,
        at,
        "the bits above the {} of this value must {padding}, but its word is {last:#010x}",
        ty.width()
    )
    .note(format!("the word for the same value is {:#010x}", ty.extend(last))))
}
