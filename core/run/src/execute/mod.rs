//! Instructions that touch memory or choose what runs next.

mod atomic;
pub mod call;
pub mod quick;

use std::rc::Rc;

use irlens_llvm::ir::{Detail, InstId, Opcode};
use smallvec::SmallVec;

use crate::fault::{self, Result, fault, unsupported};
use crate::lower::{Code, Extra, Inst, Operand};
use crate::memory::{Kind, State};
use crate::promise::Role;
use crate::value::{Cells, join};
use crate::{Cell, Machine, Site, Value};

/// A call in progress.
#[derive(Clone)]
pub(crate) struct Frame {
    pub code: Rc<Code>,
    /// Its first register.
    pub base: usize,
    /// The instruction that runs next, or the call that it waits for.
    pub pc: usize,
    /// How many objects the stack had before it.
    pub stack_len: usize,
    /// Whether it returns to the newest task of the library, and not to the frame below.
    pub serves_task: bool,
    /// The address of its variadic arguments.
    pub variadic: Cell,
}

impl Frame {
    pub fn site(&self) -> Site {
        Site { function: self.code.function, inst: InstId::new(self.pc) }
    }

    pub fn inst(&self) -> &Inst {
        &self.code.insts[self.pc]
    }
}

pub(crate) type Inputs = SmallVec<[Value; 4]>;

impl Machine<'_> {
    /// Runs until it is time to pause.
    pub(crate) fn run_steps(&mut self) -> Result<()> {
        while self.steps < self.pause_at {
            let Frame { ref code, base, pc, .. } = *self.frame();
            let code = code.clone();
            let pc = self.hurry(&code, base, pc);
            self.frame_mut().pc = pc;
            if self.steps < self.pause_at {
                self.steps += 1;
                self.execute(&code, base, &code.insts[pc])?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn frame(&self) -> &Frame {
        self.frames.last().expect("a run that has not ended has a frame")
    }

    #[inline(always)]
    pub(crate) fn frame_mut(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a run that has not ended has a frame")
    }

    #[inline(always)]
    pub(crate) fn cells_in<'a>(&'a self, frame: &'a Frame, operand: Operand) -> &'a [Cell] {
        &operand.slot.cells(&self.registers[frame.base..], &frame.code.constants)[..operand.form.cells]
    }

    pub(crate) fn inputs(&mut self, operands: &[Operand]) -> Inputs {
        self.charge(operands.iter().map(|operand| operand.form.cells as u64 / 4).sum());
        let value =
            |&operand: &Operand| Value { form: operand.form, cells: self.cells_in(self.frame(), operand).into() };
        operands.iter().map(value).collect()
    }

    fn execute(&mut self, code: &Code, base: usize, inst: &Inst) -> Result<()> {
        let edge = match (&inst.extra, inst.operation.opcode) {
            (Extra::Fails(stop), _) => return Err(stop.clone()),
            (Extra::Call(contract), _) => return self.call(code, base, inst, contract),
            (_, Opcode::Ret) => return self.leave(code, base, inst),
            (&Extra::Alloca { stride, align, starts_dormant }, _) => {
                let pointer = self.alloca(inst, stride, align)?;
                if starts_dormant {
                    self.memory[pointer.mark].set_state(State::Dormant);
                }
                self.registers[base + inst.result.slot.index()] = pointer;
                self.frame_mut().pc += 1;
                return Ok(());
            }
            (_, Opcode::Br | Opcode::Switch | Opcode::IndirectBr) => self.choose_edge(code, inst)?,
            (_, Opcode::Unreachable) => return Err(fault(&fault::BROKEN_PROMISE, "`unreachable` was reached")),
            (_, Opcode::Resume) => {
                let exception = self.inputs(&inst.operands)[0].cell();
                return self.unwind(exception);
            }
            _ => {
                let inputs = self.inputs(&inst.operands);
                let cells = self.compute(inst, &inputs)?;
                self.charge(cells.len() as u64 / 4);
                let first = base + inst.result.slot.index();
                self.registers[first..first + inst.result.form.cells].copy_from_slice(&cells);
                self.keep(&inst.promise, inst.result.form, first, Role::Result)?;
                self.frame_mut().pc += 1;
                return Ok(());
            }
        };
        self.frame_mut().pc = self.take_edge(code, base, edge);
        Ok(())
    }

    fn compute(&mut self, inst: &Inst, inputs: &[Value]) -> Result<Cells> {
        let form = inst.result.form;
        match (inst.operation.opcode, inst.operation.detail, inputs) {
            (Opcode::Fence, ..) => Ok(Default::default()),
            (Opcode::Load, Detail::Access(access), [pointer]) => {
                Ok(self.load(pointer.cell(), form, self.program.access_align(form.ty, access.align))?.cells)
            }
            (Opcode::Store, Detail::Access(access), [value, pointer]) => {
                let align = self.program.access_align(value.form.ty, access.align);
                self.store(pointer.cell(), value, align).map(|()| Default::default())
            }
            (_, Detail::Access(access), [pointer, values @ ..]) => self.atomic(inst, access, pointer.cell(), values),
            (Opcode::VaArg, _, [list]) => Ok(self.next_variadic(list.cell(), form)?.cells),
            (Opcode::LandingPad, ..) => self.landed(form),
            (opcode, ..) if opcode.is_terminator() || opcode.is_eh_pad() || opcode == Opcode::Phi => {
                Err(unsupported(format_args!("`{opcode}`")))
            }
            _ => self.evaluate(&inst.operation, inputs),
        }
    }

    #[inline]
    fn alloca(&mut self, inst: &Inst, stride: u64, align: u64) -> Result<Cell> {
        let Detail::Alloca(allocation) = inst.operation.detail else { return Err(unsupported("this `alloca`")) };
        let mut count = 1;
        if let [operand] = inst.operands[..] {
            let cells = self.cells_in(self.frame(), operand);
            self.require(cells, "the count of this `alloca`")?;
            count = join(cells).try_into().unwrap_or(u64::MAX);
        }
        self.allocate(Kind::Stack(allocation.ty), stride.saturating_mul(count), align)
    }

    fn choose_edge(&self, code: &Code, inst: &Inst) -> Result<u32> {
        let cells = |&operand: &Operand| self.cells_in(self.frame(), operand);
        let Some(value) = inst.operands.first().map(cells) else { return Ok(inst.edges[0]) };
        self.require(value, "what this branch depends on")?;
        let case = match (&inst.extra, inst.operation.opcode) {
            (Extra::Cases(cases), _) => {
                cases.binary_search_by_key(&value[0].bits, |case| case.0).ok().map(|index| cases[index].1)
            }
            (_, Opcode::Br) => return Ok(inst.edges[usize::from(value[0].bits == 0)]),
            (_, Opcode::Switch) => {
                let is_equal = |case| cells(case).iter().map(|cell| cell.bits).eq(value.iter().map(|cell| cell.bits));
                inst.operands[1..].iter().position(is_equal).map(|index| inst.edges[index + 1])
            }
            _ => {
                let block = value[0].bits.wrapping_sub(self.memory.global(code.function).address + 1);
                let edge = inst.edges.iter().find(|&&edge| code.edges[edge as usize].to.index() as u64 == block);
                let stray =
                    || fault(&fault::BAD_ADDRESS, "the address is not that of a block in this `indirectbr`'s list");
                return edge.copied().ok_or_else(stray);
            }
        };
        Ok(case.unwrap_or(inst.edges[0]))
    }
}
