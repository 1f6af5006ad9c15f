//! Calls and returns.

use std::rc::Rc;

use irlens_llvm::ir::{Entity, Flags, GlobalId, Part, Signature, TypeId};

use super::Frame;
use crate::fault::{self, Result, Stop, fault, unsupported};
use crate::library::Reply;
use crate::lower::{Code, Contract, Extra, Inst};
use crate::memory::Kind;
use crate::promise::{Promise, Role};
use crate::value::Cells;
use crate::{Cell, Class, Form, Machine, Value};

/// Whether a value of one form can stand for one of another. What pointers point to makes no difference.
pub(crate) fn fits(given: Form, taken: Form) -> bool {
    given.ty == taken.ty || given.lane == taken.lane && given.cells == taken.cells
}

impl Machine<'_> {
    /// The function that a pointer leads to.
    #[inline]
    pub(crate) fn callee(&self, pointer: Cell) -> Result<GlobalId> {
        self.require(&[pointer], "the function that is called")?;
        let object = self.memory.target(pointer).ok_or_else(|| Self::nothing_at(pointer, "call"))?;
        let name = || self.name_object(object);
        let stop = match object.kind {
            Kind::Function(function) if object.address == pointer.bits => return Ok(function),
            Kind::Function(_) => fault(&fault::BAD_ADDRESS, format!("call of an address inside {}", name())),
            Kind::Variable(global) if self.module.globals[global].variable().is_none() => {
                unsupported(format_args!("a call of {}", name()))
            }
            _ => fault(&fault::BAD_ADDRESS, format!("call of {}, which is data and not a function", name())),
        };
        Err(self.with_story(stop, object))
    }

    pub(super) fn call(&mut self, code: &Code, base: usize, inst: &Inst, contract: &Contract) -> Result<()> {
        let (callee, arguments) = (inst.operands[0], &inst.operands[1..]);
        let function = self.callee(callee.slot.cell(&self.registers[base..], &code.constants))?;
        // The arguments go where the callee's registers start.
        let mut top = base + code.registers;
        self.registers.truncate(top);
        for (index, (argument, promise)) in arguments.iter().zip(&contract.params).enumerate() {
            let first = self.registers.len();
            for cell in 0..argument.form.cells {
                self.registers.push(argument.slot.plus(cell).cell(&self.registers[base..], &code.constants));
            }
            self.keep(promise, argument.form, first, Role::Argument(index))?;
        }
        let mut tail_ban = self.tail_ban(inst);
        if self.module.globals[function].body().is_none() {
            let values = self.pushed(top, arguments.iter().map(|argument| argument.form));
            self.registers.truncate(top);
            for (tag, operands) in &contract.assumptions {
                let inputs = self.inputs(operands);
                self.assume(self.module.bytes(*tag), &inputs)?;
            }
            if let Some(addresses) = tail_ban {
                self.guard_tail(self.frames.len(), addresses);
            }
            let reply = self.call_builtin(function, &values, inst.result.form)?;
            return self.act_on(reply, inst, &values);
        }

        let callee = self.code(function)?;
        let theirs = &callee.contract;
        let is_plain = contract.signature == theirs.signature && !contract.has_copies && !theirs.has_copies;
        if !is_plain || contract.convention != theirs.convention {
            self.check_agreement(inst, contract, &callee)?;
        }
        let (stack_len, mut serves_task, mut variadic) = (self.memory.stack.len(), false, Cell::new(0));
        if self.module.signature(theirs.signature).is_some_and(|signature| signature.variadic) {
            let values = self.pushed(top, arguments.iter().map(|argument| argument.form));
            let fixed = callee.params.len();
            variadic = self.pack_variadic(&values[fixed..], &contract.params[fixed..])?;
        } else if is_plain && inst.operation.flags.contains(Flags::MUSTTAIL) {
            // The callee takes the caller's place, so that a loop of such calls needs no stack.
            serves_task = self.frame().serves_task;
            self.memory.unwind_stack(self.frame().stack_len, self.site());
            self.frames.pop();
            self.release_guards();
            self.registers.drain(base..top);
            (top, tail_ban) = (base, None);
        }
        let stack_len = stack_len.min(self.memory.stack.len());
        self.enter(Frame { code: callee.clone(), base: top, pc: 0, stack_len, serves_task, variadic })?;
        self.guard_frame(&callee, None);
        self.guard_frame(&callee, Some(contract));
        if let Some(addresses) = tail_ban {
            self.guard_tail(self.frames.len() - 1, addresses);
        }
        Ok(())
    }

    fn pushed(&self, mut first: usize, forms: impl Iterator<Item = Form>) -> super::Inputs {
        let value = |form: Form| {
            first += form.cells;
            Value { form, cells: self.registers[first - form.cells..first].into() }
        };
        forms.map(value).collect()
    }

    /// Goes on after a call of the library.
    fn act_on(&mut self, reply: Reply, inst: &Inst, inputs: &[Value]) -> Result<()> {
        match reply {
            Reply::Value(mut cells) => {
                self.apply_fast_math(inst.operation.flags, inputs, inst.result.form, &mut cells);
                self.finish_call(&cells)
            }
            Reply::Task(task) => self.begin_task(*task),
            Reply::Throw(exception) => self.throw(exception),
        }
    }

    /// The arguments are in the frame's first registers.
    #[inline]
    fn enter(&mut self, frame: Frame) -> Result<()> {
        let Frame { ref code, base, .. } = frame;
        if self.frames.len() as u64 >= self.limits.depth {
            return Err(fault(
                &fault::LIMIT,
                format!("the run reached its limit of {} nested calls", self.limits.depth),
            ));
        }
        self.check_room((code.registers * size_of::<Cell>()) as u64)?;
        self.charge(code.registers as u64 / 64);
        self.registers.truncate(base + code.params.last().map_or(0, |last| last.slot.index() + last.form.cells));
        self.registers.resize(base + code.registers, Cell::UNSET);
        if self.edge_counts.len() < code.first_edge + code.edges.len() {
            self.edge_counts.resize(code.first_edge + code.edges.len(), 0);
        }
        // A broken promise is blamed on the call, if the module has one.
        if frame.serves_task {
            let code = code.clone();
            self.frames.push(frame);
            return self.receive_arguments(&code, base);
        }
        self.receive_arguments(code, base)?;
        self.frames.push(frame);
        Ok(())
    }

    #[inline]
    fn receive_arguments(&mut self, code: &Code, base: usize) -> Result<()> {
        for (index, (param, promise)) in code.params.iter().zip(&code.contract.params).enumerate() {
            let first = base + param.slot.index();
            self.keep(promise, param.form, first, Role::Argument(index))?;
            if let Some((ty, align)) = promise.by_value {
                let size = self.program.stride(ty)?;
                let copy = self.allocate(Kind::Copy(ty), size, align)?;
                self.copy(copy, self.registers[first], size)?;
                self.registers[first] = copy;
            }
        }
        Ok(())
    }

    /// Calls a function that has a body on behalf of the newest task.
    pub(crate) fn call_for_task(&mut self, code: Rc<Code>, arguments: &[Value]) -> Result<()> {
        let is_met = code.params.len() <= arguments.len()
            && code.params.iter().zip(arguments).all(|(param, argument)| fits(argument.form, param.form));
        if !is_met {
            let types: Vec<_> = arguments.iter().map(|it| self.module.describe_type(it.form.ty)).collect();
            return Err(self.disagreement(code.function, &format!("the C library passes it ({})", types.join(", "))));
        }
        let (base, stack_len) = (self.registers.len(), self.memory.stack.len());
        self.registers.extend(arguments.iter().flat_map(|argument| &argument.cells));
        let is_variadic = self.module.signature(code.contract.signature).is_some_and(|signature| signature.variadic);
        let variadic = if is_variadic { self.pack_variadic(&[], &[])? } else { Cell::new(0) };
        self.enter(Frame { code: code.clone(), base, pc: 0, stack_len, serves_task: true, variadic })?;
        self.guard_frame(&code, None);
        Ok(())
    }

    /// Allows what C without prototypes does: a variadic call of a function that is not, and an ignored result.
    #[cold]
    fn check_agreement(&self, inst: &Inst, call: &Contract, callee: &Code) -> Result<()> {
        let (module, theirs, arguments) = (self.module, &callee.contract, &inst.operands[1..]);
        let (Some(made), Some(taken)) = (module.signature(call.signature), module.signature(theirs.signature)) else {
            return Ok(());
        };
        let count = |signature: Signature| module.type_lists[signature.params].len();
        let counts_agree = match (made.variadic, taken.variadic) {
            (false, false) => count(made) == count(taken),
            (false, true) => false,
            (true, _) => arguments.len() >= count(taken),
        };
        let result_agrees = made.result == TypeId::VOID && self.program.lane(taken.result).class != Class::Other
            || fits(self.program.form(taken.result)?, inst.result.form);
        let types_agree = arguments.iter().zip(&callee.params).all(|(given, taken)| fits(given.form, taken.form));
        let size = |promise: &Promise| promise.by_value.map(|(ty, _)| self.program.store_bytes(ty));
        let problem = if !(counts_agree && result_agrees && types_agree) {
            format!("it is called as `{}`", module.describe_type(call.signature))
        } else if call.convention != theirs.convention {
            "it is called with another calling convention".to_owned()
        } else if let Some(index) = call.params.iter().zip(&theirs.params).position(|(a, b)| size(a) != size(b)) {
            format!("the call does not agree with it on `byval` for argument {}", index + 1)
        } else {
            return Ok(());
        };
        Err(self.disagreement(callee.function, &problem))
    }

    fn disagreement(&self, function: GlobalId, problem: &str) -> Box<Stop> {
        let ty = self.module.describe_type(self.module.globals[function].value_type);
        let message = format!("`{}` has the type `{ty}`, but {problem}", self.module.describe_global(function));
        fault(&fault::BAD_CALL, message).at(Some(Entity::Global(function).part(Part::Name)), "defined here")
    }

    pub(super) fn leave(&mut self, code: &Code, base: usize, inst: &Inst) -> Result<()> {
        if code.contract.noreturn {
            return Err(fault(&fault::BROKEN_PROMISE, "a `noreturn` function returned"));
        }
        let mut result = Value::void();
        if let [operand] = inst.operands[..] {
            let first = self.registers.len();
            for cell in 0..operand.form.cells {
                self.registers.push(operand.slot.plus(cell).cell(&self.registers[base..], &code.constants));
            }
            self.keep(&code.contract.result, operand.form, first, Role::Result)?;
            result = Value { form: operand.form, cells: Cells::from_slice(&self.registers[first..]) };
            if let Some(index) = code.contract.returned {
                self.keep_returned(index, self.cells_in(self.frame(), code.params[index]), &result.cells)?;
            }
        }
        let serves_task = self.frame().serves_task;
        if serves_task {
            self.check_task_result(&result)?;
        }
        self.pop_frame();
        if serves_task { self.continue_task(result) } else { self.finish_call(&result.cells) }
    }

    #[inline]
    pub(crate) fn pop_frame(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.memory.unwind_stack(frame.stack_len, Some(frame.site()));
            self.registers.truncate(frame.base);
            self.release_guards();
        }
    }

    /// Gives the current instruction, a call, its result.
    #[inline]
    pub(crate) fn finish_call(&mut self, result: &[Cell]) -> Result<()> {
        let Frame { ref code, base, pc, .. } = *self.frame();
        let code = code.clone();
        let inst = &code.insts[pc];
        self.release_guards();
        let (form, first) = (inst.result.form, base + inst.result.slot.index());
        self.registers[first..first + form.cells].iter_mut().zip(result).for_each(|(register, &cell)| *register = cell);
        if let Extra::Call(contract) = &inst.extra {
            if contract.noreturn {
                return Err(fault(&fault::BROKEN_PROMISE, "a `noreturn` call returned"));
            }
            self.keep(&contract.result, form, first, Role::Result)?;
            if let Some((index, &argument)) = contract.returned.and_then(|at| Some((at, inst.operands.get(at + 1)?))) {
                self.keep_returned(index, self.cells_in(self.frame(), argument), result)?;
            }
        }
        self.keep(&inst.promise, form, first, Role::Result)?;
        self.frame_mut().pc = inst.edges.first().map_or(pc + 1, |&edge| self.take_edge(&code, base, edge));
        Ok(())
    }
}
