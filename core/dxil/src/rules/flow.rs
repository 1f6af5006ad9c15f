//! Rules for control flow: no recursion, and loops with one way in and some way out; and for the order of a node's calls.

use foldhash::HashMap;

use super::calls::{Call, CallGraph, Function};
use super::{Checker, Dxc, Locus};
use irlens_llvm::diagnostic::Place;
use irlens_llvm::ir::cfg::Cfg;
use irlens_llvm::ir::{BlockId, Entity, GlobalId, Value};

impl Checker<'_> {
    pub(super) fn recursion(&mut self, graph: &CallGraph) {
        let module = self.module;
        // Whether each function that has been reached is still on the stack.
        let mut is_open: HashMap<GlobalId, bool> = HashMap::default();
        for (root, _) in module.bodies() {
            if is_open.contains_key(&root) {
                continue;
            }
            is_open.insert(root, true);
            let mut stack = vec![(root, graph[&root].iter())];
            while let Some((caller, calls)) = stack.last_mut() {
                let caller = *caller;
                let Some(&(inst, callee)) = calls.next() else {
                    is_open.insert(caller, false);
                    stack.pop();
                    continue;
                };
                let call = Place::from(Entity::Inst(caller, inst));
                match is_open.get(&callee) {
                    Some(true) => {
                        let name = module.describe_global(callee);
                        self.error(
                            Dxc::RECURSION,
                            call,
                            format!("this call leads back to `{name}`, but a shader cannot recurse"),
                        );
                    }
                    Some(false) => {}
                    None => {
                        is_open.insert(callee, true);
                        stack.push((callee, graph[&callee].iter()));
                    }
                }
            }
        }
    }

    pub(super) fn loops(&mut self, function: &Function<'_>) {
        let body = function.body;
        if body.broken_flow {
            return;
        }
        let cfg = Cfg::new(body);
        let place = |block| Place::from(Entity::Block(function.id, block));
        if let Some(block) = second_way_in(&cfg, body.blocks.len()) {
            self.error(
                Dxc::REDUCIBLE,
                place(block),
                "this block is in a loop that can be entered in more than one place",
            );
        } else if let Some(block) = without_exit(&cfg, body.blocks.len(), None)
            .rfind(|&block| cfg.predecessors(block).iter().any(|&from| cfg.dominates(block, from)))
        {
            self.error(Dxc::DEAD_LOOP, place(block), "this loop has no way out");
        }
    }

    /// Once a node has sent its records on, they are no longer its own.
    pub(super) fn completed_records(&mut self, function: &Function<'_>, calls: &[Call<'_>]) {
        /// A handle is completed once on each path, so few places do it.
        const COMPLETIONS_READ: usize = 64;
        let body = function.body;
        let mut completions: HashMap<Value, Vec<&Call<'_>>> = HashMap::default();
        for call in calls.iter().filter(|call| call.operation.name == "OutputComplete") {
            completions.entry(call.arguments[1]).or_default().push(call);
        }
        if completions.is_empty() || body.broken_flow {
            return;
        }
        let cfg = Cfg::new(body);
        for call in calls {
            let precedes = |completion: &&&Call<'_>| match [completion.id, call.id].map(|id| body.block_of(id)) {
                [first, second] if first == second => completion.id < call.id,
                [first, second] => cfg.dominates(first, second),
            };
            let own = call.arguments.get(1).and_then(|records| completions.get(records));
            if let Some(completion) = own.into_iter().flatten().take(COMPLETIONS_READ).find(precedes) {
                self.error(Dxc::USE_AFTER_COMPLETE, call.argument(1), "these records have already been sent on")
                    .at(completion.place(), "completed here");
            }
        }
    }
}

/// The reachable blocks from which no path leads out of the function without passing `avoided`.
pub(super) fn without_exit(
    cfg: &Cfg,
    blocks: usize,
    avoided: Option<BlockId>,
) -> impl DoubleEndedIterator<Item = BlockId> {
    let mut can_leave = vec![false; blocks];
    let mut pending: Vec<_> = cfg.preorder().filter(|&block| cfg.successors(block).is_empty()).collect();
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && !std::mem::replace(&mut can_leave[block.index()], true) {
            pending.extend(cfg.predecessors(block));
        }
    }
    cfg.preorder().filter(move |block| !can_leave[block.index()])
}

/// A block of a cycle that is left when the edges back to dominators are taken away.
fn second_way_in(cfg: &Cfg, blocks: usize) -> Option<BlockId> {
    let forward = |from: BlockId| cfg.successors(from).iter().copied().filter(move |&to| !cfg.dominates(to, from));
    let mut waiting = vec![0u32; blocks];
    cfg.preorder().flat_map(forward).for_each(|to| waiting[to.index()] += 1);
    let mut ready: Vec<_> = cfg.preorder().take(1).collect();
    while let Some(block) = ready.pop() {
        for to in forward(block) {
            waiting[to.index()] -= 1;
            ready.extend((waiting[to.index()] == 0).then_some(to));
        }
    }
    (0..blocks).map(BlockId::new).find(|block| waiting[block.index()] > 0)
}
