//! Each id is defined once, within the bound, and before it is used.

use foldhash::HashSet;

use super::Checker;
use super::fault::{Checked, Reporter, ensure, fault};
use crate::grammar::{Kind, op};
use crate::module::{Instruction, Operand};

/// The largest id bound that every implementation must take.
const MAX_BOUND: u32 = 0x3f_ffff;

impl Checker<'_> {
    pub(super) fn ids(&mut self, out: &mut Reporter<'_>) {
        let module = self.module;
        if let Some(&bound) = module.words.get(3).filter(|&&bound| bound > MAX_BOUND) {
            out.check(Err(fault!(ID_BOUND, 3..4, "the id bound is {bound}, past SPIR-V's limit of {MAX_BOUND}")));
        }
        let announced: HashSet<u32> = module.all(op::TypeForwardPointer).map(|found| found.word(1)).collect();
        for user in module.instructions() {
            let mut is_sound = out.check(self.result_id(user));
            if let Some(first) = module.definition(user.id()).filter(|&first| first != user) {
                // Its users may mean either definition.
                self.marked[first.index as usize] = true;
            }
            for (id, operand) in user.uses().filter(|_| user.is_whole()) {
                is_sound &= out.check(self.id_use(user, id, operand, &announced).map_err(|fault| fault.caused_by(id)));
            }
            self.marked[user.index as usize] |= !is_sound;
        }
    }

    fn result_id(&self, instruction: Instruction<'_>) -> Checked {
        let Some(operand) = instruction.operand(Kind::Result) else { return Ok(()) };
        let (id, bound) = (instruction.id(), self.module.words[3]);
        ensure!(id != 0, ID_BOUND, operand.range(), "a result id cannot be 0: ids start at 1");
        let name = || self.module.spell(id);
        if id >= bound {
            let fault = fault!(ID_BOUND, operand.range(), "`{}` is not below the module's id bound of {bound}", name());
            return Err(fault.with(3..4, "the bound").caused_by(bound));
        }
        let first = self.module.def(id);
        if first != instruction {
            let fault = fault!(DUPLICATE_ID, operand.range(), "`{}` is defined twice", name());
            return Err(fault.with(first.range(), "first defined here"));
        }
        Ok(())
    }

    fn id_use(&self, user: Instruction<'_>, id: u32, operand: Operand, announced: &HashSet<u32>) -> Checked {
        let (module, at) = (self.module, operand.range());
        let (definition, name) = (module.def(id), || module.spell(id));
        if !definition.exists() {
            ensure!(
                module.is_cut_short || module.lost.contains(&id),
                UNDEFINED_ID,
                at,
                "`{}` is never defined",
                name()
            );
        } else if definition.index >= user.index {
            let is_allowed = match user.is_type() && !user.is(op::TypeForwardPointer) {
                true => announced.contains(&id) && definition.is_pointer() && definition != user,
                false => operand.kind == Kind::Id && may_look_ahead(user, definition),
            };
            ensure!(is_allowed || definition != user, EARLY_USE, at, "`{}` is used in its own definition", name());
            ensure!(is_allowed, EARLY_USE, at, "`{}` is used before it is defined", name());
        } else if operand.kind == Kind::ResultType && definition.is_whole() {
            ensure!(definition.is_type(), TYPE, at, "`{}` is used as a result type, but it is not a type", name());
            ensure!(
                !definition.is(op::TypeFunction),
                TYPE,
                at,
                "no value can have a function type, such as {definition}"
            );
        }
        Ok(())
    }
}

/// Whether `user` may name `definition` ahead of it.
fn may_look_ahead(user: Instruction<'_>, definition: Instruction<'_>) -> bool {
    match user.opcode() {
        op::Phi | op::ExtInstWithForwardRefsKHR | op::TypeForwardPointer => true,
        // The older sets of debug information have cycles, and no instruction of their own for them.
        op::ExtInst => {
            let name = user.extended().and_then(|(_, entry)| entry).map(|entry| entry.name);
            !user.is_non_semantic() && matches!(name, Some("DebugFunction" | "DebugTypeComposite"))
        }
        op::Source | op::GroupDecorate | op::GroupMemberDecorate => {
            definition.id() != user.word(1) && !user.is(op::Source)
        }
        _ if super::sections::is_preamble(user) => true,
        _ => matches!(definition.opcode(), op::Label | op::Function | op::GraphARM) && !user.is_composite(),
    }
}
