//! Loads from stack slots that nothing can have written yet.

use foldhash::HashMap;

use super::address::{Address, Object};
use super::{Pass, Site};
use crate::diagnostic::{Part, rules};
use crate::ir::cfg::Cfg;
use crate::ir::{AttrKind, AttrSlot, Attrs, BlockId, InstId, Opcode, Value};

rules! {
    "Pitfalls: fresh memory";
    /// An `alloca` starts out undefined, and no store to this one can run before the load. It often seems to hold zero
    /// until the optimizer is turned on.
    Warning UNWRITTEN "load-before-store" => "define i32 @f(i32 %n) {
  %total = alloca i32
  %before = load i32, ptr %total
  %after = add i32 %before, %n
  ret i32 %after
}";
}

/// What happens to a function's stack slots. Letting a pointer out of sight counts as a write.
#[derive(Default)]
pub(super) struct Slots {
    slots: Vec<Slot>,
    writes: Vec<(u32, BlockId)>,
    /// The loads that a write does not plainly precede.
    suspects: Vec<(u32, BlockId, InstId)>,
    phis: Vec<InstId>,
    /// By block, the slots that may have been written on the way to it.
    written: Vec<u128>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The blocks of the first and the latest write that the pass has seen.
    written_in: Option<(BlockId, BlockId)>,
    /// Its place in [`Slots::written`]. Suspects get one while they last.
    bit: Option<u8>,
}

impl Slots {
    pub fn reset(&mut self) {
        self.slots.clear();
        self.writes.clear();
        self.suspects.clear();
        self.phis.clear();
    }

    pub fn add(&mut self) -> u32 {
        self.slots.push(Slot::default());
        self.slots.len() as u32 - 1
    }

    #[inline]
    pub fn note_phi(&mut self, phi: InstId) {
        if !self.slots.is_empty() {
            self.phis.push(phi);
        }
    }

    #[inline]
    pub fn note_write(&mut self, slot: u32, block: BlockId) {
        let written_in = &mut self.slots[slot as usize].written_in;
        // After a write in the entry block there are no more suspects.
        if written_in.is_none_or(|(first, latest)| first.index() > 0 && latest != block) {
            *written_in = Some((written_in.map_or(block, |(first, _)| first), block));
            self.writes.push((slot, block));
        }
    }

    #[inline]
    pub fn note_load(&mut self, cfg: &Cfg, slot: u32, block: BlockId, load: InstId) {
        let precedes =
            |(first, latest): (BlockId, BlockId)| first.index() == 0 || latest == block || cfg.dominates(first, block);
        if !self.slots[slot as usize].written_in.is_some_and(precedes) {
            self.suspects.push((slot, block, load));
        }
    }

    /// Keeps the suspects that no write reaches. A block is visited again only for a new bit, so the work is linear.
    fn clear_the_innocent(&mut self, cfg: &Cfg, blocks: usize) {
        let mut bits = 0..u128::BITS as u8;
        for &(slot, ..) in &self.suspects {
            let bit = &mut self.slots[slot as usize].bit;
            *bit = bit.or_else(|| bits.next());
        }
        let mask = |slot: u32| self.slots[slot as usize].bit.map_or(0, |bit| 1u128 << bit);
        self.written.clear();
        self.written.resize(blocks, 0);
        for &(slot, block) in self.writes.iter().filter(|(slot, _)| mask(*slot) != 0) {
            cfg.successors(block).iter().for_each(|next| self.written[next.index()] |= mask(slot));
        }
        let mut pending: Vec<_> = cfg.preorder().rev().collect();
        while let Some(block) = pending.pop() {
            let known = self.written[block.index()];
            for &next in cfg.successors(block) {
                if known & !self.written[next.index()] != 0 {
                    self.written[next.index()] |= known;
                    pending.push(next);
                }
            }
        }
        self.suspects.retain(|&(slot, block, _)| mask(slot) & !self.written[block.index()] != 0);
    }
}

impl Pass<'_> {
    /// Anything may be written through a pointer that goes where this pass does not follow.
    #[inline(always)]
    pub(super) fn escape(&mut self, block: BlockId, value: Value) {
        if let Some(Address { object: Object::Stack(_, slot), .. }) =
            value.as_inst().and_then(|id| self.addresses.of(id))
        {
            self.slots.note_write(slot, block);
        }
    }

    pub(super) fn report_unwritten(&mut self) {
        // The store may be what was left out, or what could not be read.
        let is_damaged = || {
            self.body.operands.contains(&Value::ERROR)
                || self.body.insts.items().iter().any(|inst| inst.opcode == Opcode::Error)
        };
        if self.slots.suspects.is_empty() || self.module.is_fragment || is_damaged() {
            return;
        }
        for index in 0..self.slots.phis.len() {
            for pair in self.body.operands_of(&self.body.insts[self.slots.phis[index]]).chunks_exact(2) {
                if let Some(Address { object: Object::Stack(_, slot), .. }) =
                    pair[0].as_inst().and_then(|id| self.addresses.of(id))
                {
                    self.slots.writes.extend(pair[1].as_block().map(|from| (slot, from)));
                }
            }
        }
        self.slots.clear_the_innocent(self.cfg, self.body.blocks.len());
        if !self.slots.suspects.is_empty() {
            self.report_uses();
        }
    }

    /// Only a load whose value matters is reported. Compilers load padding, and bit-fields that they are about to set.
    #[cold]
    fn report_uses(&mut self) {
        let mut loads: HashMap<_, _> = self.slots.suspects.iter().map(|&(_, block, load)| (load, block)).collect();
        for block in self.cfg.preorder() {
            for user in self.body.blocks[block].insts() {
                let user = self.site(block, user);
                for (index, id) in
                    user.operands.iter().enumerate().filter_map(|(index, value)| Some((index, value.as_inst()?)))
                {
                    let Some(load) = loads.get(&id).map(|&block| self.site(block, id)) else { continue };
                    let Some(Address { object, .. }) = self.address(load.operands[0]) else { continue };
                    if self.depends_on(user, index, object) && self.can_run(user) {
                        loads.remove(&id);
                        let ((name, slot), used) =
                            (self.identify(object), self.place(user.id, Part::Operand(index as u32)));
                        let message = format!("nothing has been stored in {name} when this loads it");
                        if let Some(finding) = self.warn(load, Some(0), &UNWRITTEN, message) {
                            finding.at(slot, "starts out undefined").at(used, "the value is used here");
                        }
                    }
                }
            }
        }
    }

    fn depends_on(&self, user: Site<'_>, operand: usize, slot: Object) -> bool {
        use Opcode::*;
        let is_promised = |attrs: Attrs<'_>| attrs.has(AttrKind::NoUndef) || !self.is_from_large_compiler();
        match user.inst.opcode {
            ICmp | FCmp if self.is_from_large_compiler() => {
                let last = self.body.blocks[user.block].last().map(|last| self.site(user.block, last));
                last.is_some_and(|last| last.operands.first() == Some(&Value::inst(user.id)))
            }
            Br | Switch | ICmp | FCmp | Load | GetElementPtr | SExt | SiToFp | FpExt | FpToSi => true,
            Store => operand == 1,
            And | Or | Shl | LShr | AShr => false,
            // C lets a function run off its end, for which Clang returns its first slot.
            Ret => {
                is_promised(self.attrs(AttrSlot::Result))
                    && !(self.is_from_large_compiler() && matches!(slot, Object::Stack(_, 0)))
            }
            opcode => match self.body.call_of(user.inst) {
                Some(call) => {
                    operand == 0 || is_promised(self.module.attrs(call.attributes, AttrSlot::Param(operand as u32 - 1)))
                }
                None => opcode.is_binary(),
            },
        }
    }
}
