//! Rules on a function's graph of blocks: where branches lead, what phis list, and that definitions dominate uses.

use irlens_base::flow::FlowGraph;

use super::Checker;
use super::fault::{Checked, Reporter, ensure, fault};
use super::structured::Structure;
use crate::functions::{Function, is_terminator};
use crate::grammar::op;
use crate::module::Instruction;

impl<'a> Checker<'a> {
    pub(super) fn control_flow(&self, sound_functions: &[bool], out: &mut Reporter<'_>) {
        let mut graph = FlowGraph::default();
        let mut structure = Structure::default();
        for (function, _) in self.functions.list.iter().zip(sound_functions).filter(|&(_, &is_sound)| is_sound) {
            let instructions = self.module.run(function.extent.clone());
            let mut branches = instructions
                .clone()
                .filter(|&it| is_terminator(it) || matches!(it.opcode(), op::LoopMerge | op::SelectionMerge));
            let has_graph = branches.all(|branch| self.is_sound(branch) && out.check(self.targets(branch)));
            if !has_graph || function.blocks.is_empty() {
                continue;
            }
            graph.compute(function.blocks.iter().map(|block| self.functions.successors(self.module, block)));
            // One wrong edge can break each of these rules many times over, so the first that fails ends them.
            let is_ordered = (!self.features.is_shader || out.check(structure.check(self, function, &graph)))
                && out.check(self.block_order(function, &graph));
            let mut phis = instructions.clone().filter(|&phi| phi.is(op::Phi) && self.is_sound(phi));
            if is_ordered && phis.all(|phi| out.check(self.phi(function, &graph, phi))) {
                for user in instructions.filter(|&user| self.is_sound(user)) {
                    out.check(self.dominance(function, &graph, user));
                }
            }
        }
    }

    pub(super) fn label(&self, function: &Function, block: u32) -> Instruction<'a> {
        self.module.instruction(function.blocks[block as usize].start)
    }

    fn targets(&self, branch: Instruction<'a>) -> Checked {
        for (label, operand) in
            branch.uses().map(|(id, operand)| (self.module.def(id), operand)).filter(|(it, _)| it.is(op::Label))
        {
            let is_own = self.functions.number_of(label) == self.functions.number_of(branch);
            ensure!(is_own, BRANCH, operand.range(), "{label} is a block of another function");
            ensure!(
                self.functions.block_of(label) != Some(0),
                BRANCH,
                operand.range(),
                "{label} is the function's first block, which nothing may branch to"
            );
        }
        Ok(())
    }

    fn block_order(&self, function: &Function, graph: &FlowGraph<u32>) -> Checked {
        for block in 0..function.blocks.len() as u32 {
            if let Some(dominator) = graph.immediate_dominator(block).filter(|&dominator| dominator > block) {
                let (label, dominator) = (self.label(function, block), self.label(function, dominator));
                return Err(fault!(
                    BRANCH,
                    label.range(),
                    "{label} must come after {dominator}, since every path to it passes there"
                )
                .with(dominator.range(), "its dominator"));
            }
        }
        Ok(())
    }

    fn phi(&self, function: &Function, graph: &FlowGraph<u32>, phi: Instruction<'a>) -> Checked {
        let Some(block) = self.functions.block_of(phi) else { return Ok(()) };
        let (label, predecessors) = (self.label(function, block), graph.predecessors(block));
        let mut listed = Vec::new();
        for word in (4..phi.words().len()).step_by(2) {
            let source = phi.def(word);
            let from = self
                .functions
                .block_of(source)
                .filter(|_| self.functions.number_of(source) == self.functions.number_of(phi));
            match from.filter(|from| predecessors.binary_search(from).is_ok()) {
                Some(from) => listed.push((from, word)),
                None => {
                    return Err(fault!(
                        PHI,
                        phi.at(word),
                        "{source} does not branch to {label}, the block of this `OpPhi`"
                    ));
                }
            }
        }
        listed.sort_unstable();
        if let Some(&[(_, first), (_, second)]) = listed.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(fault!(PHI, phi.at(second), "this `OpPhi` lists {} twice", phi.def(second))
                .with(phi.at(first), "the first"));
        }
        let is_missing = |from: &&u32| listed.binary_search_by_key(*from, |&(from, _)| from).is_err();
        let Some(&from) = predecessors.iter().find(is_missing) else { return Ok(()) };
        let branch = crate::functions::last_of(self.module, &function.blocks[from as usize]);
        Err(fault!(
            PHI,
            phi.range(),
            "this `OpPhi` has no value for {}, which branches to {label}",
            self.label(function, from)
        )
        .with(branch.range(), "the branch"))
    }

    fn dominance(&self, function: &Function, graph: &FlowGraph<u32>, user: Instruction<'a>) -> Checked {
        let functions = self.functions;
        let Some(here) = functions.block_of(user) else { return Ok(()) };
        for (id, operand) in user.uses() {
            let (used, at) = (self.module.def(id), operand.range());
            let Some(owner) = functions.number_of(used).filter(|_| used.is_value()) else { continue };
            ensure!(Some(owner) == functions.number_of(user), DOMINANCE, at, "{used} belongs to another function");
            let Some(home) = functions.block_of(used) else { continue };
            if used.is(op::SampledImage) && !user.is_extended() {
                let is_at_hand = home == here && !matches!(user.opcode(), op::Phi | op::Select);
                ensure!(
                    is_at_hand,
                    IMAGE,
                    at,
                    "the result of an `OpSampledImage` must be used directly, and in its own block"
                );
            }
            let point = functions.point_of_use(user, operand).unwrap_or(here);
            if graph.is_reachable(here) && !graph.dominates(home, point) {
                return Err(fault!(DOMINANCE, at, "{used} is not defined on every path to this use")
                    .with(used.range(), "a path from the entry avoids this definition")
                    .caused_by(self.label(function, home).id()));
            }
        }
        Ok(())
    }
}
