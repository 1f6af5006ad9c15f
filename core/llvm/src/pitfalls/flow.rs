//! Which instructions can run, and which can run again. Both are worked out only when a warning depends on them.

use super::{Pass, Site};
use crate::ir::eval::{self, Number};
use crate::ir::{AttrKind, AttrSlot, BlockId, ConstKind, Detail, Inst, InstId, IntPredicate, Opcode, Predicate, Value};

/// How many instructions deep a condition is folded.
const MAX_DEPTH: usize = 4;

impl Pass<'_> {
    pub(super) fn can_run(&self, site: Site<'_>) -> bool {
        site.id < self.live_until.get_or_init(|| self.find_live())[site.block.index()]
    }

    /// Generic code is full of branches on constants, behind which anything may stand.
    fn find_live(&self) -> Vec<InstId> {
        let body = self.body;
        let mut live_until = vec![InstId::new(0); body.blocks.len()];
        // What could not be read may be just what makes the rest sound.
        let is_whole = !body.operands.contains(&Value::ERROR)
            && body.insts.items().iter().all(|inst| inst.opcode != Opcode::Error);
        let mut pending = Vec::from_iter(is_whole.then_some(BlockId::new(0)));
        while let Some(block) = pending.pop() {
            if live_until[block.index()].index() > 0 {
                continue;
            }
            let ends = |&id: &InstId| body.insts[id].opcode == Opcode::Call && self.never_returns(&body.insts[id]);
            let Some(last) = body.blocks[block].insts().find(ends).or(body.blocks[block].last()) else { continue };
            live_until[block.index()] = InstId::new(last.index() + 1);
            let last = &body.insts[last];
            match self.only_successor(last) {
                Some(next) => pending.extend(next.as_block()),
                None => pending.extend(body.successors(last)),
            }
        }
        live_until
    }

    fn never_returns(&self, call: &Inst) -> bool {
        let has = |list| self.module.attrs(list, AttrSlot::Function).has(AttrKind::NoReturn);
        let callee = self.callee(call);
        self.body.call_of(call).is_some_and(|call| has(call.attributes))
            || callee.is_some_and(|(_, function)| has(function.attributes))
            || matches!(self.external_name(call), b"exit" | b"_exit" | b"abort" | b"llvm.trap")
    }

    fn only_successor(&self, terminator: &Inst) -> Option<Value> {
        match (terminator.opcode, self.body.operands_of(terminator)) {
            (Opcode::Br, &[condition, yes, no]) => Some(if self.settled(condition)? != 0 { yes } else { no }),
            (Opcode::Switch, &[value, default, ref cases @ ..]) => {
                let value = self.settled(value)?;
                Some(
                    cases
                        .chunks_exact(2)
                        .find(|case| self.unsigned(case[0]) == Some(value))
                        .map_or(default, |case| case[1]),
                )
            }
            (Opcode::Invoke, &[.., unwind]) if self.never_returns(terminator) => Some(unwind),
            _ => None,
        }
    }

    fn settled(&self, value: Value) -> Option<u64> {
        self.fold(value, MAX_DEPTH)?.unsigned().try_into().ok()
    }

    /// An integer or null that constants settle.
    fn fold(&self, value: Value, depth: usize) -> Option<Number> {
        let ty = self.module.ty(self.type_of(value));
        let number = |bits: i128| Number::wrapping(ty.literal_bits().unwrap_or(64), bits.into());
        let Some(inst) = value.as_inst().map(|id| &self.body.insts[id]) else {
            let null = (self.constant_kind(value)? == ConstKind::Null).then_some(0);
            return self.unsigned(value).or(null).map(|bits| number(bits.into()));
        };
        let operands = self.body.operands_of(inst);
        let operand = |index: usize| self.fold(*operands.get(index)?, depth.checked_sub(1)?);
        match (inst.opcode, inst.detail, operand(0), operand(1)) {
            (Opcode::Freeze, _, same, _) => same,
            (Opcode::Call, .., same) => same.filter(|_| self.external_name(inst).starts_with(b"llvm.expect.")),
            (Opcode::And, _, a, b) if [&a, &b].contains(&&Some(number(0))) => Some(number(0)),
            (Opcode::Or, _, a, b) if [&a, &b].contains(&&Some(number(-1))) => Some(number(-1)),
            // Nothing is below zero, which is how a check of an index into an empty array looks.
            (_, Detail::Predicate(Predicate::Int(IntPredicate::Ult)), _, Some(b)) if b.unsigned() == 0.into() => {
                Some(number(0))
            }
            (_, Detail::Predicate(predicate), a, b) => eval::compare(predicate, &a?, &b?).ok(),
            (opcode, _, a, b) if opcode.is_binary() => eval::binary(opcode, &a?, &b?).ok(),
            (opcode, _, a, _) => eval::cast(opcode, &a?, ty).ok(),
        }
    }

    /// Whether a block is in a loop, in a function that never gives stack back.
    pub(super) fn grows_stack(&self, block: BlockId) -> bool {
        let restores = |inst: &Inst| self.external_name(inst).starts_with(b"llvm.stackrestore");
        let find = || if self.body.insts.items().iter().any(restores) { Vec::new() } else { self.find_loops() };
        self.loops.get_or_init(find).get(block.index()) == Some(&true)
    }

    /// Outer loops come first and hold the inner ones, so each block is marked once.
    fn find_loops(&self) -> Vec<bool> {
        let (cfg, mut is_in_loop) = (self.cfg, vec![false; self.body.blocks.len()]);
        let can_leave =
            |block: BlockId| self.body.blocks[block].last().is_some_and(|last| self.can_run(self.site(block, last)));
        let goes_to = |block: BlockId, head: BlockId| {
            let only = self.body.blocks[block].last().and_then(|last| self.only_successor(&self.body.insts[last]));
            can_leave(block) && only.is_none_or(|only| only == Value::block(head))
        };
        for head in cfg.preorder() {
            let latches =
                cfg.predecessors(head).iter().copied().filter(|&from| cfg.dominates(head, from) && goes_to(from, head));
            let mut pending: Vec<_> = latches.collect();
            is_in_loop[head.index()] |= !pending.is_empty();
            while let Some(block) = pending.pop() {
                if cfg.is_reachable(block) && !std::mem::replace(&mut is_in_loop[block.index()], true) {
                    pending.extend(cfg.predecessors(block));
                }
            }
        }
        is_in_loop
    }
}
