//! Rules for decorations: what each may decorate, and which may not meet.

use super::Checker;
use super::fault::{Checked, Reporter, ensure, fault};
use super::operation::Operation;
use crate::annotations::Applied;
use crate::describe::counted;
use crate::grammar::{
    self, BuiltIn, Capability, Decoration as D, FPFastMathMode, Kind, LinkageType, StorageClass as Class, op,
};
use crate::module::Instruction;

/// What a decoration may be put on, apart from members.
#[derive(Clone, Copy)]
enum Target {
    Nothing,
    Anything,
    NoType,
    Struct,
    ArrayOrPointer,
    Variable,
    /// A variable, or a parameter that is a pointer.
    Object,
    Value,
    Specialisable,
    IntegerOperation,
}

/// Decorations, their target, and whether they may be put on a member. Those not listed may be put anywhere.
#[rustfmt::skip]
const TARGETS: &[(&[u32], Target, bool)] = &[
    (&[D::RowMajor, D::ColMajor, D::MatrixStride], Target::Nothing, true),
    (&[D::RelaxedPrecision], Target::NoType, true),
    (&[D::SpecId], Target::Specialisable, false),
    (&[D::Block, D::BufferBlock, D::GLSLShared, D::GLSLPacked, D::CPacked], Target::Struct, false),
    (&[D::ArrayStride], Target::ArrayOrPointer, false),
    (&[D::Invariant, D::Location], Target::Variable, true),
    (&[D::Constant, D::Index, D::Binding, D::DescriptorSet, D::InputAttachmentIndex], Target::Variable, false),
    (&[D::NoPerspective, D::Flat, D::Patch, D::Centroid, D::Sample, D::Restrict, D::Volatile, D::Coherent, D::NonWritable,
       D::NonReadable, D::XfbBuffer, D::XfbStride, D::Component, D::Stream, D::PerPrimitiveEXT], Target::Object, true),
    (&[D::Aliased, D::RestrictPointer, D::AliasedPointer], Target::Object, false),
    (&[D::Uniform, D::UniformId], Target::Value, false),
    (&[D::NoSignedWrap, D::NoUnsignedWrap], Target::IntegerOperation, false),
    (&[D::SaturatedConversion, D::FuncParamAttr, D::FPRoundingMode, D::FPFastMathMode, D::LinkageAttributes,
       D::NoContraction, D::Alignment, D::MaxByteOffset, D::AlignmentId, D::MaxByteOffsetId, D::NonUniform,
       D::CounterBuffer], Target::Anything, false),
];

const EXCLUSIVE: &[[u32; 2]] = &[
    [D::Block, D::BufferBlock],
    [D::RowMajor, D::ColMajor],
    [D::Restrict, D::Aliased],
    [D::RestrictPointer, D::AliasedPointer],
    [D::FPFastMathMode, D::NoContraction],
];

impl Target {
    /// What it asks for, unless the instruction is that.
    fn unmet_by(self, target: Instruction<'_>) -> Option<&'static str> {
        let (holds, wanted) = match self {
            Self::Nothing => (false, "a member of a struct"),
            Self::Anything => (true, ""),
            Self::NoType => (!target.is_type(), "a value, a variable or a member"),
            Self::Struct => (target.is(op::TypeStruct), "a struct type"),
            Self::ArrayOrPointer => (target.is_array() || target.is_pointer(), "an array or pointer type"),
            Self::Variable => (target.is_variable(), "a variable"),
            Self::Object => {
                let is_object =
                    matches!(target.opcode(), op::FunctionParameter | op::RawAccessChainNV | op::BufferPointerEXT);
                (target.is_variable() || is_object && target.ty().is_pointer(), "a variable or a pointer parameter")
            }
            Self::Value => (target.result_type().is_some() && !target.ty().is(op::TypeVoid), "a value"),
            Self::Specialisable => (
                matches!(target.opcode(), op::SpecConstantTrue..=op::SpecConstant | op::SpecConstantDataKHR),
                "a scalar specialisation constant",
            ),
            Self::IntegerOperation => (
                matches!(
                    target.opcode(),
                    op::IAdd | op::ISub | op::IMul | op::ShiftLeftLogical | op::SNegate | op::ExtInst
                ),
                "integer arithmetic that can overflow",
            ),
        };
        (!holds).then_some(wanted)
    }
}

impl<'a> Checker<'a> {
    /// The form of an instruction that names or decorates.
    pub(super) fn annotation(&self, it: Operation<'a>) -> Checked {
        match it.opcode {
            op::MemberName | op::MemberDecorate | op::MemberDecorateString => member_exists(it, 0),
            op::GroupMemberDecorate => (1..it.len()).step_by(2).try_for_each(|operand| member_exists(it, operand)),
            op::GroupDecorate => (1..it.len()).try_for_each(|operand| {
                it.expect(operand, !it.arg(operand).is(op::DecorationGroup), "other than a group")
            }),
            op::Decorate | op::DecorateId => {
                let Some(kind) = grammar::enumerant("Decoration", it.word(1)) else { return Ok(()) };
                let takes_ids = kind.parameters.iter().any(|parameter| parameter.kind == Kind::Id);
                let right = if takes_ids { "OpDecorateId" } else { "OpDecorate" };
                ensure!(
                    takes_ids == (it.opcode == op::DecorateId),
                    DECORATION,
                    it.at_opcode(),
                    "`{}` is applied with `{right}`",
                    kind.name
                );
                for operand in (2..it.len()).filter(|_| takes_ids) {
                    let is_earlier = it.arg(operand).index < it.arg(0).index;
                    ensure!(
                        is_earlier,
                        EARLY_USE,
                        it.at(operand),
                        "{} must be defined before {}, which it decorates",
                        it.arg(operand),
                        it.arg(0)
                    );
                }
                if it.word(1) == D::UniformId { self.scope(it, 2).map(drop) } else { Ok(()) }
            }
            op::SourceContinued => {
                let previous = self.module.instruction(it.instruction.index.wrapping_sub(1));
                let is_continued =
                    matches!(previous.opcode(), op::Source | op::SourceContinued) || !self.module.is_complete();
                ensure!(
                    is_continued,
                    SECTION_ORDER,
                    it.at_opcode(),
                    "{it} must directly follow the source that it continues"
                );
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn decorations(&self, out: &mut Reporter<'_>) {
        let mut previous: Option<Applied> = None;
        for &applied in self.annotations.all() {
            let target = self.module.def(applied.target);
            if self.is_sound(target)
                && !target.is(op::DecorationGroup)
                && self.is_sound(self.module.holder(applied.target_place))
            {
                let outcome = self.fits_target(applied, target).and_then(|()| self.stands_alone(applied, previous));
                out.check(outcome.and_then(|()| self.decoration(applied, target)));
            }
            previous = Some(applied);
        }
        if self.features.is_shader && self.annotations.all().iter().any(|applied| applied.kind == D::FPRoundingMode) {
            for user in
                self.module.instructions().filter(|&user| self.is_sound(user) && self.functions.of(user).is_some())
            {
                out.check(self.rounded_operands(user));
            }
        }
        if self.module.is_complete() {
            for function in &self.functions.list {
                out.check(self.linkage(self.module.instruction(function.extent.start), !function.blocks.is_empty()));
            }
        }
    }

    fn fits_target(&self, applied: Applied, target: Instruction<'a>) -> Checked {
        let row = TARGETS.iter().find(|(kinds, ..)| kinds.contains(&applied.kind));
        let (wanted, suits_members) =
            row.map_or((Target::Anything, true), |&(_, wanted, on_members)| (wanted, on_members));
        if applied.member.is_some() {
            ensure!(suits_members, DECORATION, applied.at(), "`{}` cannot decorate a member", applied.name());
            return Ok(());
        }
        let unmet = match (applied.kind, applied.value) {
            (D::BuiltIn, BuiltIn::WorkgroupSize) if self.features.is_shader => {
                (!target.is_constant()).then_some("a constant, for `WorkgroupSize`")
            }
            (D::BuiltIn, BuiltIn::WorkgroupSize) if target.is_constant() => None,
            (D::BuiltIn, _) => Target::Variable.unmet_by(target),
            _ => wanted.unmet_by(target),
        };
        let Some(wanted) = unmet else { return Ok(()) };
        let at = applied.target_place..applied.target_place + 1;
        let mut fault =
            fault!(DECORATION, at, "`{}` needs {wanted}, but {target} is an `{}`", applied.name(), target.name());
        if applied.kind == D::SpecId {
            fault.rule = &crate::findings::SPEC_ID;
        }
        Err(fault)
    }

    fn stands_alone(&self, applied: Applied, previous: Option<Applied>) -> Checked {
        let subject = || {
            let id = self.module.spell(applied.target);
            applied.member.map_or_else(|| format!("`{id}`"), |member| format!("member {member} of `{id}`"))
        };
        // Vendors' decorations are often lists, with one instruction for each entry.
        let may_repeat = applied.kind == D::FuncParamAttr || applied.kind >= D::UserSemantic;
        let is_repeat = |first: &Applied| {
            (first.target, first.member, first.kind) == (applied.target, applied.member, applied.kind)
        };
        if let Some(first) = previous.filter(|first| is_repeat(first) && !may_repeat) {
            return Err(fault!(DECORATION, applied.at(), "{} has `{}` twice", subject(), applied.name())
                .with(first.at(), "the first"));
        }
        let rival = EXCLUSIVE.iter().find(|pair| pair[1] == applied.kind);
        match rival.and_then(|pair| self.annotations.find(applied.target, applied.member, pair[0])) {
            Some(rival) => Err(fault!(
                DECORATION,
                applied.at(),
                "{} cannot be both `{}` and `{}`",
                subject(),
                rival.name(),
                applied.name()
            )
            .with(rival.at(), "the other")),
            None => Ok(()),
        }
    }

    fn decoration(&self, applied: Applied, target: Instruction<'a>) -> Checked {
        let (features, at) = (&self.features, applied.at());
        let class = target.ty().class().filter(|_| applied.member.is_none());
        match applied.kind {
            D::Coherent | D::Volatile => {
                let is_banned = features.memory_model == Some(grammar::MemoryModel::Vulkan);
                ensure!(
                    !is_banned,
                    DECORATION,
                    at,
                    "Vulkan's memory model has no `{}` decoration: each access says so itself",
                    applied.name()
                );
            }
            D::Component => ensure!(
                class.is_none_or(|class| matches!(class, Class::Input | Class::Output)),
                DECORATION,
                at,
                "`Component` is for inputs and outputs"
            ),
            D::NonWritable | D::NonReadable if applied.member.is_none() => {
                let data = target.data_type().without_arrays();
                let is_suitable = match class {
                    Some(Class::Function | Class::Private) if target.is_variable() => {
                        applied.kind == D::NonWritable && features.version >= [1, 4]
                    }
                    Some(Class::Uniform | Class::StorageBuffer) => true,
                    _ => !data.exists() || data.is(op::TypeImage) && data.word(7) == 2 || data.is(op::TypeTensorARM),
                };
                ensure!(
                    is_suitable,
                    DECORATION,
                    at,
                    "`{}` is for buffers and storage images, and {target} is neither",
                    applied.name()
                );
            }
            D::FPRoundingMode if features.is_shader => {
                ensure!(
                    target.is(op::FConvert),
                    DECORATION,
                    at,
                    "in a shader, `FPRoundingMode` is only for `OpFConvert`"
                )
            }
            D::FPRoundingMode if features.declares(Capability::Kernel) => {
                let name = Operation::of(target).name();
                if target.is(op::FDiv) || target.is_extended() && name == "sqrt" {
                    let subject = format_args!("`FPRoundingMode` on `{name}`");
                    return features.require(&[Capability::RoundedDivideSqrtINTEL], at, subject);
                }
                ensure!(
                    matches!(target.opcode(), op::ConvertFToU..=op::ConvertUToF | op::FConvert),
                    DECORATION,
                    at,
                    "in a kernel, `FPRoundingMode` is only for conversions to or from floats"
                )
            }
            D::BuiltIn if applied.value == BuiltIn::WorkgroupSize && target.is(op::ConstantComposite) => {
                ensure!(
                    (3..6).all(|side| target.def(side).fixed() != Some(0)),
                    DECORATION,
                    target.range(),
                    "no side of a workgroup can be 0"
                )
            }
            D::FPFastMathMode => {
                let needed = FPFastMathMode::AllowContract | FPFastMathMode::AllowReassoc;
                let is_whole = applied.value & FPFastMathMode::AllowTransform == 0 || applied.value & needed == needed;
                ensure!(is_whole, DECORATION, at, "`AllowTransform` needs `AllowContract` and `AllowReassoc` too");
            }
            D::LinkageAttributes if target.is(op::Variable) && self.is_imported(target) => {
                ensure!(
                    target.words().len() < 5,
                    DECORATION,
                    at,
                    "{target} has an initialiser, so it cannot be imported"
                )
            }
            _ => {}
        }
        Ok(())
    }

    /// A shader chooses how to round only as it stores 16-bit floats where others can see them.
    fn rounded_operands(&self, user: Instruction<'a>) -> Checked {
        let pointer = user.def(1).ty();
        let is_internal = matches!(pointer.class(), Some(Class::Function | Class::Private | Class::Workgroup));
        let is_allowed = user.is(op::FConvert)
            || user.is_extended() && user.is_non_semantic()
            || user.is(op::Store) && user.def(2).ty().width() == 16 && !is_internal;
        for (id, operand) in user.uses().filter(|&(id, _)| !is_allowed && self.module.def(id).is(op::FConvert)) {
            let is_rounded = self.annotations.has(id, D::FPRoundingMode);
            ensure!(
                !is_rounded,
                DECORATION,
                operand.range(),
                "a value with `FPRoundingMode` can only be stored, as 16-bit floats, to a buffer or an output"
            );
        }
        Ok(())
    }

    fn is_imported(&self, target: Instruction<'a>) -> bool {
        let linkage = self.annotations.find(target.id(), None, D::LinkageAttributes);
        linkage.is_some_and(|linkage| self.module.holder(linkage.place).words().last() == Some(&LinkageType::Import))
    }

    fn linkage(&self, function: Instruction<'a>, has_body: bool) -> Checked {
        let is_imported = self.is_imported(function);
        let is_closed = self
            .functions
            .of(function)
            .is_some_and(|it| self.module.instruction(it.extent.end - 1).is(op::FunctionEnd));
        let is_empty = self.module.instruction(function.index + 1).opcode() <= op::FunctionEnd;
        ensure!(
            has_body || is_imported || !is_closed || !is_empty,
            DECORATION,
            function.range(),
            "{function} has no body, so it must be imported with `LinkageAttributes`"
        );
        ensure!(
            !has_body || !is_imported,
            DECORATION,
            function.range(),
            "{function} is imported, so it cannot have a body"
        );
        Ok(())
    }
}

/// The operand after the struct type `operand` is the index of one of its members.
fn member_exists(it: Operation<'_>, operand: usize) -> Checked {
    let (ty, index) = (it.arg(operand), it.word(operand + 1));
    if ty.member(index).is_some() {
        return Ok(());
    }
    let fault = fault!(
        INDEX,
        it.at(operand + 1),
        "there is no member {index}: {ty} has {}",
        counted(ty.count().unwrap_or(0), "member")
    );
    Err(fault.with(ty.range(), "the type").caused_by(ty.id()))
}
