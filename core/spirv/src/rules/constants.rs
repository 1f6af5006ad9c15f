//! Rules for constants: each has the kind of type, the bits and the parts that its opcode calls for.

use super::Checker;
use crate::describe::SPEC_ID;
use crate::findings;
use crate::grammar::{self, op};
use crate::literal::NumberType;
use crate::module::Instruction;

/// The operations that `OpSpecConstantOp` may apply, under the capability that each needs.
const SPECIALISABLE: &[(Option<&str>, &str)] = &[
    (
        None,
        "SConvert UConvert FConvert SNegate Not IAdd ISub IMul UDiv SDiv UMod SRem SMod ShiftRightLogical \
         ShiftRightArithmetic ShiftLeftLogical BitwiseOr BitwiseXor BitwiseAnd VectorShuffle CompositeExtract \
         CompositeInsert LogicalOr LogicalAnd LogicalNot LogicalEqual LogicalNotEqual Select IEqual INotEqual \
         ULessThan SLessThan UGreaterThan SGreaterThan ULessThanEqual SLessThanEqual UGreaterThanEqual \
         SGreaterThanEqual CooperativeMatrixLengthNV CooperativeMatrixLengthKHR",
    ),
    (Some("Shader"), "QuantizeToF16"),
    (
        Some("Kernel"),
        "ConvertFToS ConvertSToF ConvertFToU ConvertUToF ConvertPtrToU ConvertUToPtr GenericCastToPtr \
         PtrCastToGeneric Bitcast FNegate FAdd FSub FMul FDiv FRem FMod AccessChain InBoundsAccessChain \
         PtrAccessChain InBoundsPtrAccessChain",
    ),
    (
        Some("UntypedPointersKHR"),
        "UntypedAccessChainKHR UntypedInBoundsAccessChainKHR UntypedPtrAccessChainKHR UntypedInBoundsPtrAccessChainKHR",
    ),
    (Some("USMStorageClassesALTERA"), "PtrCastToCrossWorkgroupALTERA CrossWorkgroupCastToPtrALTERA"),
];

fn specialisable(opcode_name: &str) -> Option<Option<&'static str>> {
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
    pub(super) fn constant(&mut self, constant: Instruction<'a>) {
        let Some(ty) = constant.result_type().and_then(|id| self.earlier(constant, id)).filter(|ty| ty.is_type())
        else {
            return;
        };
        let traits = self.types.get(&constant.word(1)).copied().unwrap_or_default();
        match constant.opcode() {
            op::CONSTANT_TRUE | op::CONSTANT_FALSE | op::SPEC_CONSTANT_TRUE | op::SPEC_CONSTANT_FALSE => {
                self.expect_type(constant, ty.opcode() == op::TYPE_BOOL, "a Boolean type");
            }
            op::CONSTANT | op::SPEC_CONSTANT => {
                self.expect_type(
                    constant,
                    matches!(ty.opcode(), op::TYPE_INT | op::TYPE_FLOAT),
                    "an integer or float type",
                );
                self.high_bits(constant);
            }
            op::CONSTANT_SAMPLER => self.expect_type(constant, ty.opcode() == op::TYPE_SAMPLER, "the sampler type"),
            op::CONSTANT_PIPE_STORAGE => {
                self.expect_type(constant, ty.opcode() == op::TYPE_PIPE_STORAGE, "the pipe storage type")
            }
            op::UNDEF => self.expect_type(constant, ty.opcode() != op::TYPE_VOID, "a type that has values"),
            op::CONSTANT_NULL => traits.without_null.into_iter().for_each(|part| self.no_null(constant, part)),
            op::SPEC_CONSTANT_OP => self.operation(constant),
            _ if constant.is_composite() => self.composite(constant, ty),
            _ => {}
        }
        if let Some(capability) = traits.needs_for_constants {
            let subject = format!("a constant of type {}", self.type_name(constant.word(1)));
            self.require(&[capability], constant.at(1), || subject);
        }
    }

    fn expect_type(&mut self, constant: Instruction<'a>, holds: bool, expected: &str) {
        if !holds {
            let message = format!("`{}` needs {expected}, not {}", constant.name(), self.type_name(constant.word(1)));
            self.error(&findings::CONSTANT_TYPE, constant.at(1), message);
        }
    }

    /// A number narrower than its words is padded with zeros, or with its sign.
    fn high_bits(&mut self, constant: Instruction<'a>) {
        let Some((ty, &[.., last])) = constant.number() else { return };
        // Producers of odd widths disagree on the padding, and the extensions that allow them do not say.
        if ty.extend(last) == last || !matches!(ty.width(), 8 | 16) {
            return;
        }
        let padding = if matches!(ty, NumberType::Integer { signed: true, .. }) { "copy its sign" } else { "be zero" };
        let message =
            format!("the bits above the {} of this value must {padding}, but its word is {last:#010x}", ty.width());
        self.error(&findings::HIGH_BITS, constant.at(constant.words().len() - 1), message)
            .note(format!("the word for the same value is {:#010x}", ty.extend(last)));
    }

    fn no_null(&mut self, constant: Instruction<'a>, part: u32) {
        let mut message = format!("{} has no null value", self.type_name(constant.word(1)));
        if part != constant.word(1) {
            message += &format!(", because it holds {}", self.type_name(part));
        }
        self.error(&findings::NULL, constant.at(1), message);
    }

    fn composite(&mut self, constant: Instruction<'a>, ty: Instruction<'a>) {
        let length =
            |id| self.earlier(ty, id).filter(|length| !length.is_spec_constant()).and_then(Instruction::integer);
        let (noun, count) = match ty.opcode() {
            op::TYPE_VECTOR => ("component", Some(ty.word(3).into())),
            op::TYPE_MATRIX => ("column", Some(ty.word(3).into())),
            op::TYPE_ARRAY => ("element", length(ty.word(3))),
            op::TYPE_VECTOR_ID => ("component", length(ty.word(3))),
            op::TYPE_STRUCT => ("member", Some(ty.parts().count() as i128)),
            op::TYPE_COOPERATIVE_MATRIX | op::TYPE_COOPERATIVE_MATRIX_NV => ("value for all components", Some(1)),
            // A tensor's constituents are tensors of the next lower rank, of types that it does not name.
            op::TYPE_TENSOR => return,
            _ => return self.expect_type(constant, false, "a vector, matrix, array or struct type"),
        };
        let found = constant.parts().count() as i128;
        if let Some(count) =
            count.filter(|&count| count != found && (count > 0 || noun == "member") && !constant.is_replicate())
        {
            let plural = if count == 1 { "" } else { "s" };
            let message =
                format!("{} takes {count} {noun}{plural}, but this constant has {found}", self.type_name(ty.word(1)));
            self.error(&findings::COMPOSITE_COUNT, constant.range(), message)
                .at(findings::words(ty.range()), "the type");
            return;
        }
        let mut members = ty.parts().map(|place| self.module.words[place as usize]);
        let uniform = (ty.opcode() != op::TYPE_STRUCT).then(|| ty.word(2));
        if constant.is_replicate() && uniform.is_none() {
            members.all(|member| self.constituent(constant, constant.at(3).start, member));
        } else {
            // The first fault says enough: a wrong result type would otherwise fault every constituent.
            constant
                .parts()
                .all(|place| self.constituent(constant, place, uniform.or_else(|| members.next()).unwrap_or(0)));
        }
    }

    /// Checks the constituent named by the word at `place`, and says whether it is fine.
    fn constituent(&mut self, constant: Instruction<'a>, place: u32, expected: u32) -> bool {
        let id = self.module.words[place as usize];
        let Some(part) = self.earlier(constant, id) else { return true };
        let name = || self.module.spell(id);
        // Kernels initialise tables of pointers this way: an address is known only once the module is loaded.
        let is_address = part.opcode() == op::VARIABLE && constant.is_spec_constant() && self.has(&["Kernel"]);
        let is_type = |id| self.module.get(id).is_some_and(Instruction::is_type);
        let (message, help) = if !part.is_constant_or_undef() && !is_address {
            (format!("`{}` is an `{}`, but a constituent must be a constant or undef", name(), part.name()), None)
        } else if part.is_spec_constant() && !constant.is_spec_constant() {
            let help = format!("use `OpSpec{}`", &constant.name()[2..]);
            (format!("`{}` can be specialised, so `{}` cannot hold it", name(), constant.name()), Some(help))
        } else if let Some(found) =
            part.result_type().filter(|&found| found != expected && is_type(found) && is_type(expected))
        {
            (
                format!(
                    "`{}` has type {}, where {} is needed",
                    name(),
                    self.type_name(found),
                    self.type_name(expected)
                ),
                None,
            )
        } else {
            return true;
        };
        let problem = self
            .error(&findings::CONSTITUENT, place..place + 1, message)
            .at(findings::words(part.range()), "defined here");
        help.map(|help| problem.note(help));
        false
    }

    fn operation(&mut self, constant: Instruction<'a>) {
        let Some(operation) = grammar::instructions().get(constant.word(3)) else { return };
        let subject = || format!("`{}` in `OpSpecConstantOp`", &operation.name[2..]);
        let takes_type =
            operation.name.starts_with("OpCooperativeMatrixLength") || operation.name.starts_with("OpUntyped");
        let is_type = |id| self.earlier(constant, id).is_some_and(Instruction::is_type);
        if let Some((id, operand)) = constant.uses().skip(1).find(|&(id, _)| !takes_type && is_type(id)) {
            let message = format!("`{}` is a type, but {} works on values", self.module.spell(id), subject());
            self.error(&findings::SPEC_OPERATION, operand.range(), message);
        }
        let is_early_u_convert = operation.name == "OpUConvert"
            && self.module.version() < [1, 4]
            && !self.extensions.contains("SPV_AMD_gpu_shader_int16");
        if is_early_u_convert && !self.has(&["Kernel"]) {
            self.error(
                &findings::SPEC_OPERATION,
                constant.at(3),
                format!("{} needs SPIR-V 1.4 outside kernels", subject()),
            );
        }
        self.require(specialisable(operation.name).flatten().as_slice(), constant.at(3), subject);
    }

    /// Only a scalar specialisation constant can be set from outside.
    pub(super) fn spec_id(&mut self, decoration: Instruction<'a>) {
        let Some(target) = self.module.get(decoration.word(1)).filter(|_| decoration.word(2) == SPEC_ID) else {
            return;
        };
        let is_settable =
            target.is_spec_constant() && !target.is_composite() && target.opcode() != op::SPEC_CONSTANT_OP;
        if !is_settable && target.opcode() != op::DECORATION_GROUP {
            let name = self.module.spell(decoration.word(1));
            let message =
                format!("`SpecId` needs a scalar specialisation constant, but `{name}` is an `{}`", target.name());
            self.error(&findings::SPEC_ID, decoration.at(1), message)
                .at(findings::words(target.range()), "defined here");
        }
    }
}
