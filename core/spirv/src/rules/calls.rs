//! Rules for functions, calls and the operands of branches.

use super::Checker;
use super::fault::{Checked, ensure, fault};
use super::operation::Operation;
use super::variables::class_name;
use crate::describe::counted;
use crate::functions::is_line;
use crate::grammar::{Capability, LoopControl, StorageClass as Class, op};
use crate::module::Instruction;

const MAX_CASES: usize = 16_383;

impl<'a> Checker<'a> {
    pub(super) fn call(&self, it: Operation<'a>) -> Checked {
        match it.opcode {
            op::Function => self.function(it),
            op::FunctionCall => self.function_call(it),
            op::Return | op::ReturnValue => self.returned(it),
            op::Phi => {
                let is_handle =
                    matches!(it.result_type().opcode(), op::TypeImage | op::TypeSampler | op::TypeSampledImage);
                let is_allowed = !is_handle || self.features.allows(&[Capability::BindlessTextureNV]);
                it.expect_result(is_allowed, "other than an image or a sampler")?;
                (0..it.len()).step_by(2).try_for_each(|value| {
                    it.expect_type(value, it.result_type())?;
                    it.expect(value + 1, it.arg(value + 1).is(op::Label), "an `OpLabel`")
                })
            }
            op::BranchConditional => {
                ensure!(
                    matches!(it.len(), 3 | 5),
                    WORD_COUNT,
                    it.whole(),
                    "{it} has a weight for both targets or for neither"
                );
                let may_repeat = self.features.version < [1, 6];
                ensure!(
                    it.word(1) != it.word(2) || may_repeat,
                    BRANCH,
                    it.at(2),
                    "from SPIR-V 1.6, the two targets of {it} must differ"
                );
                Ok(())
            }
            op::Switch => {
                ensure!(
                    it.operands().len() / 2 - 1 <= MAX_CASES,
                    LIMIT,
                    it.at_opcode(),
                    "{it} has at most {MAX_CASES} cases"
                );
                Ok(())
            }
            op::LoopMerge => loop_merge(it),
            op::ReorderThreadWithHitObjectNV | op::ReorderThreadWithHitObjectEXT => {
                ensure!(it.len() != 2, WORD_COUNT, it.whole(), "{it} takes a hint and its number of bits, or neither");
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn function(&self, it: Operation<'a>) -> Checked {
        let (function, ty) = (it.instruction, it.arg(1));
        it.expect_result(it.result_type() == ty.def(2), format_args!("what {ty} returns"))?;
        let following = self
            .module
            .run(function.index + 1..self.module.records.len() as u32)
            .filter(|&next| !is_line(next) && !next.is_debug_info());
        let parameters = following.take_while(|next| next.is(op::FunctionParameter));
        let (found, count) = (parameters.clone().count(), ty.words().len() - 3);
        if !self.module.is_complete() {
            return Ok(());
        }
        ensure!(
            found == count,
            CALL,
            it.at(1),
            "{ty} has {}, but {function} declares {found}",
            counted(count, "parameter")
        );
        for (parameter, word) in parameters.zip(3..).filter(|&(parameter, _)| self.is_sound(parameter)) {
            if parameter.ty() != ty.def(word) {
                let fault = fault!(
                    CALL,
                    parameter.at(1),
                    "{parameter} has type {}, but its function's type says {}",
                    parameter.ty(),
                    ty.def(word)
                );
                return Err(fault.with(ty.at(word), "here"));
            }
        }
        Ok(())
    }

    fn function_call(&self, it: Operation<'a>) -> Checked {
        let (callee, ty) = (it.arg(0), it.arg(0).def(4));
        // The callee may come later, and not have been judged yet.
        if !ty.is(op::TypeFunction) || !self.is_sound(ty) || callee.ty() != ty.def(2) {
            return Ok(());
        }
        it.expect_result(it.result_type() == callee.ty(), format_args!("what {callee} returns, {}", callee.ty()))?;
        let (found, count) = (it.len() - 1, ty.words().len() - 3);
        if found != count {
            let fault =
                fault!(CALL, it.whole(), "{callee} takes {}, but this call passes {found}", counted(count, "argument"));
            return Err(fault.with(callee.range(), "defined here"));
        }
        (1..=count).try_for_each(|operand| {
            it.expect_type(operand, ty.def(operand + 2))?;
            self.pointer_argument(it, operand)
        })
    }

    fn pointer_argument(&self, it: Operation<'a>, operand: usize) -> Checked {
        let (argument, at) = (it.arg(operand), it.at(operand));
        let Some(class) = argument.ty().class().filter(|_| self.features.is_logical()) else { return Ok(()) };
        let may_be_part = match class {
            Class::UniformConstant => true,
            Class::Function
            | Class::Private
            | Class::AtomicCounter
            | Class::TileImageEXT
            | Class::TileAttachmentQCOM => false,
            Class::Workgroup => self.features.allows(&[Capability::VariablePointers]),
            Class::StorageBuffer => return self.variable_pointer(argument.ty(), at, "passed to a function"),
            _ => {
                return Err(fault!(
                    POINTER,
                    at,
                    "a logical pointer into `{}` cannot be passed to a function",
                    class_name(class)
                ));
            }
        };
        let is_whole = argument.is_variable() || argument.is(op::FunctionParameter);
        it.expect(operand, is_whole || may_be_part, "a whole variable or a parameter, since it is a logical pointer")
    }

    fn returned(&self, it: Operation<'a>) -> Checked {
        let function: Option<Instruction<'a>> =
            self.functions.of(it.instruction).map(|function| self.module.instruction(function.extent.start));
        let Some(function) = function.filter(|&function| self.is_sound(function) && self.module.is_complete()) else {
            return Ok(());
        };
        let wanted = function.ty();
        let fault = match it.opcode {
            op::Return if !wanted.is(op::TypeVoid) => {
                fault!(CALL, it.whole(), "{function} returns {wanted}, so it needs `OpReturnValue`")
            }
            op::ReturnValue if it.ty(0) != wanted => {
                fault!(CALL, it.at(0), "{function} returns {wanted}, but {} has type {}", it.arg(0), it.ty(0))
            }
            _ => return Ok(()),
        };
        Err(fault.with(function.at(1), "the function's result").caused_by(function.id()))
    }
}

fn loop_merge(it: Operation<'_>) -> Checked {
    let control = it.word(2);
    ensure!(it.word(0) != it.word(1), STRUCTURE, it.at(1), "a loop's merge block cannot be its continue target too");
    let unrolls = control & (LoopControl::Unroll | LoopControl::PeelCount | LoopControl::PartialCount) != 0;
    ensure!(
        !unrolls || control & LoopControl::DontUnroll == 0,
        BRANCH,
        it.at(2),
        "`DontUnroll` contradicts another of these hints"
    );
    let earlier = control & (LoopControl::DependencyLength | LoopControl::MinIterations | LoopControl::MaxIterations);
    let multiple = 3 + earlier.count_ones() as usize;
    it.expect(multiple, control & LoopControl::IterationMultiple == 0 || it.word(multiple) > 0, "greater than zero")
}
