//! Structured control flow, which shaders must have.
//!
//! The specification defines each construct as a set of blocks. Here each block gets its innermost construct, in one
//! walk down the dominator tree, and then each branch is judged by the constructs at its two ends.

use std::ops::Range;

use foldhash::HashMap;
use irlens_base::flow::FlowGraph;

use super::Checker;
use super::fault::{Checked, ensure, fault};
use crate::functions::{Function, last_of, merge_of};
use crate::grammar::op;
use crate::module::Instruction;

const MAX_NESTING: u32 = 1023;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Function,
    Selection,
    Switch,
    Case,
    Loop,
    Continue,
}

/// Its links are positions in [`Walk::constructs`].
#[derive(Clone, Copy)]
struct Construct {
    kind: Kind,
    /// The block with the merge instruction.
    header: u32,
    /// The block that it starts with.
    entry: u32,
    depth: u32,
    /// The innermost loop or continue construct that it is or is in, and the innermost switch within that.
    looping: Option<usize>,
    switch: Option<usize>,
    /// The header of the innermost loop in whose continue construct it is.
    continuing: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct Block {
    merge: Option<u32>,
    continue_target: Option<u32>,
    /// The header whose merge block this is.
    merge_of: Option<u32>,
    /// The construct that it is in as it starts, and the one that its terminator is in.
    outer: usize,
    inner: usize,
    /// The construct whose blocks may branch to it without leaving.
    around: usize,
    /// For a loop's header, the block that branches back to it.
    latch: Option<u32>,
    /// For the first block of a case, the case that it falls through to, and the word that says so.
    falls_to: Option<(u32, u32)>,
    is_case: bool,
    /// When a depth-first search left it. An edge to a block that was left no earlier leads back.
    finished: u32,
    is_accounted_for: bool,
}

/// Buffers that serve each function in turn.
#[derive(Default)]
pub(super) struct Structure {
    /// With an edge from each header to its merge block and continue target.
    graph: FlowGraph<u32>,
    blocks: Vec<Block>,
    constructs: Vec<Construct>,
    postorder: Vec<u32>,
}

struct Walk<'w, 'a> {
    checker: &'w Checker<'a>,
    function: &'w Function,
    graph: &'w FlowGraph<u32>,
    blocks: &'w mut [Block],
    constructs: &'w mut Vec<Construct>,
}

impl Structure {
    pub fn check(&mut self, checker: &Checker<'_>, function: &Function, branches: &FlowGraph<u32>) -> Checked {
        let Self { graph, blocks, constructs, postorder } = self;
        blocks.clear();
        blocks.extend(function.blocks.iter().map(|block| {
            let mut targets =
                merge_of(checker.module, block).into_iter().flat_map(|merge| checker.functions.targets(merge));
            let mut next = || targets.next().map(|(target, _)| target);
            Block { merge: next(), continue_target: next(), ..Block::default() }
        }));
        graph.compute((0..).zip(blocks.iter()).map(|(number, block)| {
            let named = block.merge.into_iter().chain(block.continue_target.filter(|&target| target != number));
            branches.successors(number).iter().copied().chain(named)
        }));
        postorder.clear();
        search(graph, 0, blocks, postorder);
        let reachable = postorder.len();
        (0..blocks.len() as u32).for_each(|root| search(graph, root, blocks, postorder));
        let (postorder, unreachable) = postorder.split_at(reachable);
        constructs.clear();
        let mut walk = Walk { checker, function, graph, blocks, constructs };
        walk.merges()?;
        unreachable.iter().try_for_each(|&block| walk.unreachable(block))?;
        graph.preorder().try_for_each(|block| walk.place(block))?;
        postorder.iter().rev().try_for_each(|&block| walk.branches(block))?;
        postorder.iter().rev().try_for_each(|&block| walk.header(block))
    }
}

/// Lists in postorder the blocks that `root` leads to and that are not listed yet, and notes each one's place.
fn search(graph: &FlowGraph<u32>, root: u32, blocks: &mut [Block], postorder: &mut Vec<u32>) {
    if blocks[root as usize].finished != 0 {
        return;
    }
    blocks[root as usize].finished = u32::MAX;
    let mut stack = vec![(root, graph.successors(root).iter())];
    while let Some((block, successors)) = stack.last_mut() {
        if let Some(&next) = successors.find(|&&next| blocks[next as usize].finished == 0) {
            blocks[next as usize].finished = u32::MAX;
            stack.push((next, graph.successors(next).iter()));
        } else {
            postorder.push(*block);
            blocks[*block as usize].finished = postorder.len() as u32;
            stack.pop();
        }
    }
}

impl<'a> Walk<'_, 'a> {
    fn label(&self, block: u32) -> Instruction<'a> {
        self.checker.label(self.function, block)
    }

    fn terminator(&self, block: u32) -> Instruction<'a> {
        last_of(self.checker.module, &self.function.blocks[block as usize])
    }

    fn merge_instruction(&self, header: u32) -> Instruction<'a> {
        merge_of(self.checker.module, &self.function.blocks[header as usize]).unwrap_or(self.label(header))
    }

    /// Each merge block and continue target belongs to one header, and is reached only through it.
    fn merges(&mut self) -> Checked {
        for header in 0..self.blocks.len() as u32 {
            let Block { merge: Some(merge), continue_target, .. } = self.blocks[header as usize] else { continue };
            let instruction = self.merge_instruction(header);
            ensure!(merge != header, STRUCTURE, instruction.at(1), "a block cannot be its own merge block");
            if let Some(other) = self.blocks[merge as usize].merge_of.replace(header) {
                let fault =
                    fault!(STRUCTURE, instruction.at(1), "{} is the merge block of two constructs", self.label(merge));
                return Err(fault.with(self.merge_instruction(other).at(1), "the other"));
            }
            for (target, word, role) in [(Some(merge), 1, "merge block"), (continue_target, 2, "continue target")] {
                let Some(target) =
                    target.filter(|&target| self.graph.is_reachable(header) && !self.graph.dominates(header, target))
                else {
                    continue;
                };
                let mut fault = fault!(
                    STRUCTURE,
                    instruction.at(word),
                    "the {role} {} can be reached without passing its header {}",
                    self.label(target),
                    self.label(header)
                );
                if let Some(&outsider) =
                    self.graph.predecessors(target).iter().find(|&&from| !self.graph.dominates(header, from))
                {
                    fault = fault.with(self.terminator(outsider).range(), "from here");
                }
                return Err(fault);
            }
        }
        Ok(())
    }

    fn open(&mut self, kind: Kind, header: u32, entry: u32, parent: usize) -> usize {
        let position = self.constructs.len();
        let outermost = Construct { kind, header, entry, depth: 0, looping: None, switch: None, continuing: None };
        let parent = self.constructs.get(parent).copied().unwrap_or(outermost);
        let mut construct =
            Construct { kind, header, entry, depth: parent.depth + u32::from(kind != Kind::Case), ..parent };
        match kind {
            Kind::Loop | Kind::Continue => (construct.looping, construct.switch) = (Some(position), None),
            Kind::Switch => construct.switch = Some(position),
            _ => {}
        }
        construct.continuing = (kind == Kind::Continue).then_some(header).or(parent.continuing);
        self.constructs.push(construct);
        position
    }

    /// Finds the constructs of a block, given those of its dominator.
    fn place(&mut self, number: u32) -> Checked {
        let block = self.blocks[number as usize];
        let (outer, around) =
            match self.graph.immediate_dominator(number).map(|above| (above, self.blocks[above as usize])) {
                None => (self.open(Kind::Function, 0, 0, 0), 0),
                Some((_, above)) if above.merge == Some(number) => (above.outer, above.outer),
                Some((header, above)) if above.continue_target == Some(number) => {
                    (self.open(Kind::Continue, header, number, above.outer), above.inner)
                }
                Some((header, above)) if block.is_case && self.constructs[above.inner].kind == Kind::Switch => {
                    (self.open(Kind::Case, header, number, above.inner), above.inner)
                }
                Some((_, above)) => (above.inner, above.inner),
            };
        let terminator = self.terminator(number);
        let inner = match (block.merge, block.continue_target) {
            (None, _) => outer,
            (_, Some(target)) => {
                self.open(if target == number { Kind::Continue } else { Kind::Loop }, number, number, outer)
            }
            _ if terminator.is(op::Switch) => self.open(Kind::Switch, number, number, outer),
            _ => self.open(Kind::Selection, number, number, outer),
        };
        ensure!(
            self.constructs[inner].depth <= MAX_NESTING + 1,
            LIMIT,
            terminator.range(),
            "control flow nests at most {MAX_NESTING} deep"
        );
        self.blocks[number as usize] = Block { outer, inner, around, ..block };
        if terminator.is(op::Switch) {
            ensure!(
                block.merge.is_some(),
                STRUCTURE,
                terminator.at(0),
                "in a shader, an `OpSwitch` needs an `OpSelectionMerge` before it"
            );
            for (case, word) in
                self.checker.functions.targets(terminator).filter(|&(case, _)| Some(case) != block.merge)
            {
                let is_own = case != number && self.graph.dominates(number, case);
                ensure!(
                    is_own,
                    STRUCTURE,
                    word..word + 1,
                    "the case {} can be reached without passing its `OpSwitch`",
                    self.label(case)
                );
                self.blocks[case as usize].is_case = true;
            }
        }
        Ok(())
    }

    fn branches(&mut self, from: u32) -> Checked {
        let (block, terminator) = (self.blocks[from as usize], self.terminator(from));
        for named in block.merge.into_iter().chain(block.continue_target) {
            self.blocks[named as usize].is_accounted_for = true;
        }
        if let Some(header) = self.constructs[block.inner].continuing.filter(|_| self.graph.successors(from).is_empty())
        {
            return Err(fault!(
                STRUCTURE,
                terminator.range(),
                "a continue construct must lead back to its loop's header, and cannot end in {terminator}"
            )
            .with(self.merge_instruction(header).range(), "the loop"));
        }
        let mut fresh = 0;
        for (to, word) in self.checker.functions.targets(terminator) {
            if self.blocks[to as usize].finished >= block.finished {
                self.back_edge(from, to, word..word + 1)?;
            } else {
                self.forward_edge(from, to, word..word + 1)?;
            }
            if !terminator.is(op::Branch) {
                fresh += u32::from(!std::mem::replace(&mut self.blocks[to as usize].is_accounted_for, true));
            }
        }
        let is_selection = block.merge.is_some() && block.continue_target.is_none();
        if fresh > 1 && !is_selection {
            return Err(fault!(
                STRUCTURE,
                terminator.range(),
                "in a shader, a branch that splits the flow needs an `OpSelectionMerge` before it"
            )
            .note("only a branch that breaks or continues on one side can do without"));
        }
        Ok(())
    }

    /// Of a block that nothing reaches, only a cycle can be at fault.
    fn unreachable(&self, from: u32) -> Checked {
        let leads_back =
            |&(to, _): &(u32, u32)| self.blocks[to as usize].finished >= self.blocks[from as usize].finished;
        let targets = self.checker.functions.targets(self.terminator(from));
        targets.filter(leads_back).try_for_each(|(to, word)| self.loop_header(to, word..word + 1))
    }

    fn loop_header(&self, block: u32, at: Range<u32>) -> Checked {
        let is_loop = self.blocks[block as usize].continue_target.is_some();
        ensure!(is_loop, STRUCTURE, at, "this branch leads back to {}, which has no `OpLoopMerge`", self.label(block));
        Ok(())
    }

    fn back_edge(&mut self, from: u32, to: u32, at: Range<u32>) -> Checked {
        self.loop_header(to, at.clone())?;
        let (header, construct) = (self.label(to), self.constructs[self.blocks[from as usize].inner]);
        let is_latch =
            construct.kind == Kind::Continue && construct.header == to && (construct.entry != to || from == to);
        if !is_latch {
            return Err(fault!(STRUCTURE, at, "only the end of its continue construct may branch back to {header}")
                .with(self.merge_instruction(to).at(2), "the continue target"));
        }
        match self.blocks[to as usize].latch.replace(from).filter(|&other| other != from) {
            Some(other) => Err(fault!(STRUCTURE, at, "two blocks branch back to {header}")
                .with(self.terminator(other).range(), "the other")),
            None => Ok(()),
        }
    }

    fn forward_edge(&mut self, from: u32, to: u32, at: Range<u32>) -> Checked {
        let (source, target) = (self.blocks[from as usize].inner, self.blocks[to as usize]);
        let construct = self.constructs[source];
        let header_of = |position: usize| self.blocks[self.constructs[position].header as usize];
        let leaves_loop = construct.looping.is_some_and(|looping| match self.constructs[looping].kind {
            Kind::Loop => [header_of(looping).merge, header_of(looping).continue_target].contains(&Some(to)),
            // Only the block that branches back may leave instead.
            _ => {
                header_of(looping).merge == Some(to)
                    && self.graph.successors(from).contains(&self.constructs[looping].header)
            }
        });
        let is_merge = matches!(construct.kind, Kind::Selection) && header_of(source).merge == Some(to);
        let leaves_switch = construct.switch.is_some_and(|switch| header_of(switch).merge == Some(to));
        if leaves_loop || is_merge || leaves_switch || target.around == source {
            return Ok(());
        }
        let entered = self.constructs[target.outer];
        if construct.kind == Kind::Case
            && entered.kind == Kind::Case
            && entered.entry == to
            && entered.header == construct.header
        {
            return match self.blocks[construct.entry as usize]
                .falls_to
                .replace((to, at.start))
                .filter(|&(other, _)| other != to)
            {
                Some((_, other)) => Err(fault!(STRUCTURE, at, "a case can fall through to only one other")
                    .with(other..other + 1, "it also falls through here")),
                None => Ok(()),
            };
        }
        let (noun, ways) = match construct.kind {
            Kind::Loop => ("loop", "its merge block or its continue target"),
            Kind::Continue => ("continue construct", "the block that branches back to the header"),
            Kind::Case | Kind::Switch => {
                ("case", "the switch's merge block or the next case, or by a break or continue")
            }
            Kind::Selection | Kind::Function => ("selection", "its merge block, or by a break or continue"),
        };
        Err(fault!(STRUCTURE, at, "this branch to {} leaves its {noun} in a way that shaders may not", self.label(to))
            .with(self.merge_instruction(construct.header).range(), "the construct")
            .note(format!("a {noun} is left through {ways}")))
    }

    fn header(&self, header: u32) -> Checked {
        let (block, terminator) = (self.blocks[header as usize], self.terminator(header));
        if block.continue_target.is_some() && block.latch.is_none() {
            return Err(fault!(
                STRUCTURE,
                self.merge_instruction(header).range(),
                "nothing branches back to {}, the header of this loop",
                self.label(header)
            ));
        }
        if terminator.is(op::Switch) { self.fall_through(terminator) } else { Ok(()) }
    }

    /// A case falls through only to the one that its switch lists next. The default has no place in that order.
    fn fall_through(&self, switch: Instruction<'a>) -> Checked {
        let mut targets = self.checker.functions.targets(switch).map(|(target, _)| target);
        let (Some(default), mut cases) = (targets.next(), targets.collect::<Vec<_>>()) else { return Ok(()) };
        cases.dedup();
        let falls_to = |case: u32| {
            self.blocks[case as usize]
                .falls_to
                .filter(|_| self.constructs[self.blocks[case as usize].outer].entry == case)
        };
        let is_default_listed = cases.contains(&default);
        let mut sources = HashMap::default();
        for (case, (to, word)) in cases.iter().chain([&default]).filter_map(|&case| Some((case, falls_to(case)?))) {
            if let (other, other_word) = *sources.entry(to).or_insert((case, word))
                && other != case
            {
                return Err(fault!(STRUCTURE, word..word + 1, "two cases fall through to {}", self.label(to))
                    .with(other_word..other_word + 1, "the other"));
            }
        }
        for (position, &case) in cases.iter().enumerate() {
            let Some((to, word)) = falls_to(case) else { continue };
            let next = if to == default && !is_default_listed { falls_to(default).map(|(to, _)| to) } else { Some(to) };
            if let Some(next) = next.filter(|next| cases.get(position + 1) != Some(next)) {
                return Err(fault!(
                    STRUCTURE,
                    word..word + 1,
                    "{} falls through to {}, so the `OpSwitch` must list that right after it",
                    self.label(case),
                    self.label(next)
                )
                .with(switch.range(), "the switch"));
            }
        }
        Ok(())
    }
}
