//! Short cuts for the commonest instructions on defined scalars of one word. At any doubt they change nothing and
//! leave the instruction to the general code.

use irlens_llvm::ir::{
    Body, ConstKind, Detail, Flags, FloatKind, FloatPredicate, InstId, IntPredicate, Opcode, Predicate, TypeId, eval,
    sign_extend,
};

use crate::eval::address::Term;
use crate::eval::integer;
use crate::lower::{Code, Extra, Inst, Operand, Slot};
use crate::memory::State;
use crate::value::mask;
use crate::{Cell, Choices, Class, Lane, Machine};

pub(crate) enum Quick {
    None,
    Nothing,
    Move(Slot),
    Integer { opcode: Opcode, flags: Flags, width: u8, a: Slot, b: Slot },
    Compare { predicate: IntPredicate, same_sign: bool, lane: Lane, a: Slot, b: Slot },
    Resize { is_signed: bool, flags: Flags, from: u8, to: u8, a: Slot },
    Float { opcode: Opcode, is_double: bool, a: Slot, b: Slot },
    CompareFloats { predicate: FloatPredicate, is_double: bool, a: Slot, b: Slot },
    Convert { opcode: Opcode, from: Lane, to: Lane, a: Slot },
    Select { condition: Slot, yes: Slot, no: Slot },
    Address { flags: Flags, base: Slot, indices: Box<[Index]> },
    Load { pointer: Slot, len: u8, mask: u64, misalignment: u32 },
    Store { pointer: Slot, len: u8, value: Slot, misalignment: u32 },
    Jump(u32),
    Branch { condition: Slot, edges: [u32; 2] },
}

/// A term of an address.
pub(crate) struct Index {
    /// The slot and width of the number of strides, unless that is one.
    count: Option<(Slot, u32)>,
    stride: i64,
}

fn is_native(lane: Lane) -> bool {
    matches!(lane.class, Class::Int | Class::Float(FloatKind::Single | FloatKind::Double))
}

/// Rounding the result of one operation to a `float` through a double gives the same as rounding once.
#[inline(always)]
fn widen(is_double: bool, bits: u64) -> f64 {
    if is_double { f64::from_bits(bits) } else { f32::from_bits(bits as u32).into() }
}

#[inline(always)]
fn narrow(is_double: bool, value: f64) -> Option<u64> {
    (!value.is_nan()).then(|| if is_double { value.to_bits() } else { (value as f32).to_bits().into() })
}

fn convert(opcode: Opcode, from: Lane, to: Lane, bits: u64) -> Option<u64> {
    let (value, is_double) = (widen(from.width == 64, bits), to.width == 64);
    let bound = |width: u32| (1u128 << width) as f64;
    match opcode {
        Opcode::FpToSi => (value.abs() < bound(to.width - 1)).then(|| value as i64 as u64 & mask(to.width)),
        Opcode::FpToUi => (value >= 0.0 && value < bound(to.width)).then_some(value as u64),
        Opcode::SiToFp | Opcode::UiToFp => {
            let whole = if opcode == Opcode::SiToFp { sign_extend(bits, from.width) } else { bits.try_into().ok()? };
            narrow(is_double, if is_double { whole as f64 } else { (whole as f32).into() })
        }
        _ => narrow(is_double, value),
    }
}

impl Machine<'_> {
    pub(crate) fn short_cut(&self, body: &Body, id: InstId, inst: &Inst, constants: &[Cell]) -> Option<Quick> {
        use Opcode::*;
        let (opcode, flags, to) = (inst.operation.opcode, inst.operation.flags, inst.result.form.lane);
        if opcode == Call && self.does_nothing(body, id) {
            return Some(Quick::Nothing);
        }
        if matches!(inst.extra, Extra::Fails(_)) || flags.intersects(Flags::FAST) {
            return None;
        }
        if let (ExtractValue, Detail::Indices(list), [whole]) = (opcode, inst.operation.detail, &inst.operands[..]) {
            let first = self.program.first_cell(whole.form.ty, &self.module.number_lists[list]);
            return inst.result.form.is_word().then(|| Quick::Move(whole.slot.plus(first)));
        }
        let has_word = inst.result.form.is_word() || matches!(opcode, Store | Br);
        (has_word && inst.operands.iter().all(|operand| operand.form.is_word())).then_some(())?;
        let slot = |index: usize| inst.operands.get(index).map_or(Slot::default(), |operand| operand.slot);
        let (a, b, from) = (slot(0), slot(1), inst.operands.first().map_or(Lane::OTHER, |operand| operand.form.lane));
        let is_double = from.width == 64;
        Some(match (opcode, inst.operation.detail) {
            (Br, _) => match inst.edges[..] {
                [edge] => Quick::Jump(edge),
                [yes, no] => Quick::Branch { condition: a, edges: [no, yes] },
                _ => return None,
            },
            (Load | Store, Detail::Access(access)) => {
                let form = if opcode == Load { inst.result.form } else { inst.operands[0].form };
                let misalignment = (self.program.access_align(form.ty, access.align) - 1) as u32;
                let len = form.lane.bytes() as u8;
                match opcode {
                    _ if self.program.layout.big_endian || !inst.promise.holds_if_defined() => return None,
                    Load => Quick::Load { pointer: a, len, mask: mask(to.width), misalignment },
                    _ => Quick::Store { pointer: b, len, value: a, misalignment },
                }
            }
            (GetElementPtr, Detail::Element(element)) if self.program.index_width(inst.result.form.ty) == 64 => {
                let indices = &inst.operands[1..];
                let known = |slot: Slot| slot.is_constant().then(|| slot.cell(&[], constants));
                let numbers = indices.iter().map(|index| known(index.slot).unwrap_or_default().bits);
                let mut terms = Vec::new();
                for (term, index) in self.program.terms(element, numbers).ok()?.into_iter().zip(indices) {
                    let (count, stride) = match term {
                        _ if known(index.slot) == Some(Cell::new(0)) => continue,
                        Term::Field { offset } => (None, offset),
                        Term::Element { stride } => (Some((index.slot, index.form.lane.width)), stride),
                    };
                    terms.push(Index { count, stride: stride.try_into().ok()? });
                }
                Quick::Address { flags, base: a, indices: terms.into() }
            }
            (_, Detail::Predicate(Predicate::Int(predicate))) => {
                Quick::Compare { predicate, same_sign: flags.contains(Flags::SAMESIGN), lane: from, a, b }
            }
            (Select, _) => Quick::Select { condition: a, yes: b, no: slot(2) },
            (BitCast, _) => Quick::Move(a),
            (Trunc | ZExt | SExt | IntToPtr | PtrToInt, _) => {
                Quick::Resize { is_signed: opcode == SExt, flags, from: from.width as u8, to: to.width as u8, a }
            }
            _ if !is_native(from) || !is_native(to) => return None,
            (_, Detail::Predicate(Predicate::Float(predicate))) => Quick::CompareFloats { predicate, is_double, a, b },
            (FAdd | FSub | FMul | FDiv, _) => Quick::Float { opcode, is_double, a, b },
            (FpToSi | FpToUi | SiToFp | UiToFp | FpExt | FpTrunc, _) if flags.is_empty() => {
                Quick::Convert { opcode, from, to, a }
            }
            _ if opcode.is_binary() && opcode != FRem => Quick::Integer { opcode, flags, width: to.width as u8, a, b },
            _ => return None,
        })
    }

    /// Debug intrinsics, and the empty assembly that only stops the optimiser.
    fn does_nothing(&self, body: &Body, call: InstId) -> bool {
        let (module, call) = (self.module, &body.insts[call]);
        let callee = body.operands_of(call)[0].as_const().filter(|_| call.ty == TypeId::VOID);
        match callee.map(|callee| module.constants[callee].kind) {
            Some(ConstKind::Global(global)) => module.name_bytes(module.globals[global].name).starts_with(b"llvm.dbg."),
            Some(ConstKind::InlineAsm(asm)) => module.inline_asms[asm].text.is_empty(),
            _ => false,
        }
    }

    /// Runs from `pc` until it is time to pause or an instruction has no short cut, and gives that instruction.
    pub(super) fn hurry(&mut self, code: &Code, base: usize, mut pc: usize) -> usize {
        let allowed = self.pause_at.saturating_sub(self.steps);
        let mut left = allowed;
        while left > 0
            && let Some(next) = self.quick_step(code, base, pc)
        {
            (pc, left) = (next, left - 1);
        }
        self.steps += allowed - left;
        pc
    }

    #[inline(always)]
    fn quick_step(&mut self, code: &Code, base: usize, pc: usize) -> Option<usize> {
        let (quick, result) = &code.quick[pc];
        let registers = &self.registers[base..];
        let cell = |slot: Slot| slot.cell(registers, &code.constants);
        let defined = |slot: Slot| Some(cell(slot)).filter(|cell| cell.is_defined());
        let bits = |slot: Slot| defined(slot).map(|cell| cell.bits);
        let value = match *quick {
            Quick::None => return None,
            Quick::Nothing => return Some(pc + 1),
            Quick::Jump(edge) => return Some(self.take_edge(code, base, edge)),
            Quick::Branch { condition, edges } => {
                let edge = edges[bits(condition)? as usize & 1];
                return Some(self.take_edge(code, base, edge));
            }
            Quick::Store { pointer, len, value, misalignment } => {
                let (pointer, value) = (cell(pointer), cell(value));
                (pointer.bits as u32 & misalignment == 0).then_some(())?;
                return self.memory.store_word(pointer, len.into(), value).map(|()| pc + 1);
            }
            Quick::Load { pointer, len, mask, misalignment } => {
                let pointer = Some(cell(pointer)).filter(|pointer| pointer.bits as u32 & misalignment == 0)?;
                self.memory.load_word(pointer, len.into(), mask)?
            }
            Quick::Move(slot) => cell(slot),
            Quick::Select { condition, yes, no } => cell(if bits(condition)? != 0 { yes } else { no }),
            Quick::Integer { opcode, flags, width, a, b } => {
                Cell::new(integer::quick(opcode, flags, width.into(), bits(a)?, bits(b)?)?)
            }
            Quick::Compare { predicate, same_sign, lane, a, b } => {
                let (a, b) = (defined(a)?, defined(b)?);
                let holds = integer::quick_compare(predicate, same_sign, lane.width, a.bits, b.bits)?;
                self.note_comparison(predicate, lane, a, b);
                Cell::new(holds)
            }
            Quick::Resize { is_signed, flags, from, to, a } => {
                let a = defined(a)?;
                self.choices.set_if(Choices::ADDRESS, a.mark != 0);
                Cell::new(integer::quick_resize(is_signed, flags, from.into(), to.into(), a.bits)?)
            }
            Quick::Float { opcode, is_double, a, b } => {
                let (a, b) = (widen(is_double, bits(a)?), widen(is_double, bits(b)?));
                let value = match opcode {
                    Opcode::FAdd => a + b,
                    Opcode::FSub => a - b,
                    Opcode::FMul => a * b,
                    _ => a / b,
                };
                Cell::new(narrow(is_double, value)?)
            }
            Quick::CompareFloats { predicate, is_double, a, b } => {
                let order = widen(is_double, bits(a)?).partial_cmp(&widen(is_double, bits(b)?));
                Cell::new(eval::holds_for(predicate, order).into())
            }
            Quick::Convert { opcode, from, to, a } => Cell::new(convert(opcode, from, to, bits(a)?)?),
            Quick::Address { flags, base, ref indices } => {
                let mut pointer = defined(base)?;
                let object = match flags.contains(Flags::INBOUNDS) {
                    true => Some(self.memory.source(pointer).filter(|object| object.state != State::Opaque)?),
                    false => None,
                };
                let (start, mut total) = (pointer.bits, 0i64);
                for index in indices {
                    let count = index.count.map_or(Some(1), |(slot, width)| Some(sign_extend(bits(slot)?, width)))?;
                    total = total.checked_add(count.checked_mul(index.stride)?)?;
                    pointer.bits = start.checked_add_signed(total)?;
                    let strays = object.is_some_and(|object| !object.touches(start) || !object.touches(pointer.bits));
                    (!strays && (count >= 0 || !flags.contains(Flags::NUW))).then_some(())?;
                }
                pointer
            }
        };
        self.registers[base + *result as usize] = value;
        Some(pc + 1)
    }

    /// Gives the instruction at which the edge leads on.
    #[inline(always)]
    pub(crate) fn take_edge(&mut self, code: &Code, base: usize, edge: u32) -> usize {
        self.edge_counts[code.first_edge + edge as usize] += 1;
        let edge = &code.edges[edge as usize];
        match edge.moves[..] {
            [] => {}
            [(to, from)] if from.form.cells == 1 => {
                self.registers[base + to] = from.slot.cell(&self.registers[base..], &code.constants);
            }
            _ => self.move_together(code, base, &edge.moves),
        }
        edge.next
    }

    fn move_together(&mut self, code: &Code, base: usize, moves: &[(usize, Operand)]) {
        let registers = &mut self.registers[base..];
        self.scratch.clear();
        for (_, from) in moves {
            self.scratch.extend(from.slot.cells(registers, &code.constants)[..from.form.cells].iter().copied());
        }
        let targets = moves.iter().flat_map(|&(to, from)| to..to + from.form.cells);
        targets.zip(&self.scratch).for_each(|(to, &cell)| registers[to] = cell);
        self.charge(self.scratch.len() as u64 / 16);
    }
}
