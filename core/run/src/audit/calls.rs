//! The attributes that last as long as a call: `captures`, `noalias`, `initializes` and the like.

use irlens_llvm::ir::{AttrKind, AttrListId, AttrSlot, AttrValue, Attrs, Opcode};

use super::{Audit, Audited, Step, doubt_if};
use crate::memory::{Kind, Mode, State};
use crate::{Cell, Class, Machine};

/// Of `captures`: all of a pointer, and its address.
const WHOLE: u64 = 15;
const ADDRESS: u64 = 3;

#[derive(Default)]
pub(super) struct OpenCall {
    pub will_return: bool,
    gives_fresh_memory: bool,
    /// An object, or zero for none, with what of it may be captured: as `captures` packs it.
    captures: Vec<(u32, u64)>,
    /// With the number of bytes.
    dead_on_return: Vec<(Cell, u64)>,
    dead_on_unwind: Vec<Cell>,
}

fn captures(attrs: Attrs<'_>) -> Option<u64> {
    if attrs.has(AttrKind::NoCapture) { Some(0) } else { attrs.int(AttrKind::Captures) }
}

impl Machine<'_> {
    /// Zero if it has none, as with null and poison.
    fn object_of(&self, pointer: Cell) -> u32 {
        self.memory.target(pointer).filter(|_| pointer.is_defined()).map_or(0, |object| object.id)
    }

    /// As many of the bytes as lie in the pointer's object.
    fn spoil(&mut self, pointer: Cell, len: u64) {
        let Ok(id) = self.reach(pointer, Mode::Write) else { return };
        let object = &mut self.memory[id];
        let start = pointer.bits.wrapping_sub(object.address).min(object.size);
        let len = len.min(object.size - start);
        if object.state == State::Live {
            object.bytes.fill(start as usize..(start + len) as usize, Cell::POISON);
            self.charge_bytes(len);
        }
    }
}

impl Audit {
    /// For the newest frame, whose call had these attributes.
    pub(super) fn open_call(&mut self, machine: &mut Machine<'_>, of_call: AttrListId) -> Audited {
        let (module, frame) = (machine.module, machine.frame().clone());
        let lists = [machine.function_attributes(frame.code.function), of_call];
        let has = |slot, kind| lists.iter().any(|&list| module.attrs(list, slot).has(kind));
        if has(AttrSlot::Function, AttrKind::NoRecurse) {
            machine.charge(machine.frames.len() as u64 / 16);
            let calls = machine.stack().filter(|site| site.function == frame.code.function).count();
            doubt_if(calls > 1, "breaks `norecurse`")?;
        }
        let mut call = OpenCall {
            will_return: has(AttrSlot::Function, AttrKind::WillReturn),
            gives_fresh_memory: has(AttrSlot::Result, AttrKind::NoAlias),
            ..OpenCall::default()
        };
        let params = frame.code.params.iter().zip(0..).filter(|(param, _)| param.form.lane.class == Class::Pointer);
        let cells =
            params.flat_map(|(&param, index)| machine.cells_in(&frame, param).iter().map(move |&it| (it, index)));
        let pointers: Vec<_> = cells.map(|(cell, index)| (cell, machine.object_of(cell), index)).collect();
        for &(pointer, object, index) in &pointers {
            let slot = AttrSlot::Param(index);
            if has(slot, AttrKind::NoAlias) && object != 0 && !machine.memory[object].is_constant() {
                let has_other_way = matches!(machine.memory[object].kind, Kind::Variable(_))
                    || self.stored.contains(&object)
                    || pointers.iter().any(|other| other.1 == object && other.2 != index);
                doubt_if(has_other_way, "may break `noalias`")?;
            }
            call.dead_on_unwind.extend(has(slot, AttrKind::DeadOnUnwind).then_some(pointer));
            for attrs in lists.map(|list| module.attrs(list, slot)) {
                call.captures.extend(captures(attrs).map(|allowed| (object, allowed)));
                if attrs.has(AttrKind::DeadOnReturn) {
                    call.dead_on_return.push((pointer, attrs.int(AttrKind::DeadOnReturn).unwrap_or(u64::MAX)));
                }
                if let Some(AttrValue::Ranges(bounds)) = attrs.get(AttrKind::Initializes) {
                    for range in module.number_lists[bounds].chunks_exact(2) {
                        machine.spoil(pointer.offset(range[0]), range[1].wrapping_sub(range[0]));
                    }
                }
            }
        }
        self.calls.push(call);
        Ok(())
    }

    /// All but the first `depth`, which the instruction `last` has ended.
    pub(super) fn close_calls(&mut self, machine: &mut Machine<'_>, depth: usize, last: Opcode) {
        for call in self.calls.drain(depth.min(self.calls.len())..) {
            match last {
                Opcode::Ret => call.dead_on_return.into_iter().for_each(|(start, len)| machine.spoil(start, len)),
                _ => call.dead_on_unwind.into_iter().for_each(|start| machine.spoil(start, u64::MAX)),
            }
        }
    }

    /// Any pointer to the object of an argument is taken to be based on that argument.
    pub(super) fn check_captures(&mut self, machine: &mut Machine<'_>, step: &Step<'_>) -> Audited {
        let objects = |at: usize| {
            let input = step.inputs.get(at);
            let is_typed = input.is_some_and(|input| input.form.lane.class == Class::Pointer);
            let cells = input.into_iter().flat_map(|input| &input.cells);
            cells
                .filter(|cell| is_typed || cell.mark != 0 && cell.is_defined())
                .map(|&cell| machine.object_of(cell))
                .collect()
        };
        let (mut captured, mut calls): (Vec<u32>, _) = (objects(0), &self.calls[..]);
        let needed = match step.inst.opcode {
            Opcode::Store | Opcode::AtomicRmw | Opcode::CmpXchg => {
                if step.inst.opcode != Opcode::Store {
                    captured = objects(step.inputs.len() - 1);
                }
                self.stored.extend(&captured);
                // Whichever argument is null, most nulls that are stored are not it.
                captured.retain(|_| step.body.operands_of(step.inst)[0].as_const().is_none());
                WHOLE << 4
            }
            Opcode::PtrToInt | Opcode::PtrToAddr => ADDRESS << 4,
            Opcode::ICmp => {
                let others: Vec<u32> = objects(1);
                let tells_nothing = captured == others || captured == [0] || others == [0];
                captured = if tells_nothing { Vec::new() } else { [captured, others].concat() };
                ADDRESS << 4
            }
            Opcode::Ret => {
                calls = &calls[calls.len().saturating_sub(1)..];
                let is_old = |&id: &u32| id != 0 && !matches!(machine.memory[id].kind, Kind::Heap(_));
                let is_promised_fresh = calls.iter().any(|call| call.gives_fresh_memory);
                doubt_if(is_promised_fresh && captured.iter().any(is_old), "may break `noalias`")?;
                captured.retain(|_| step.body.operands_of(step.inst)[0].as_const().is_none());
                WHOLE
            }
            _ => return Ok(()),
        };
        if captured.is_empty() {
            return Ok(());
        }
        machine.charge(calls.len() as u64 / 16);
        let mut limits = calls.iter().flat_map(|call| &call.captures);
        doubt_if(
            limits.any(|(object, allowed)| captured.contains(object) && needed & !allowed != 0),
            "may break `captures`",
        )
    }
}
