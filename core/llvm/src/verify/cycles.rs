//! How the cycles of a control-flow graph nest, irreducible ones included.
//!
//! A cycle's header is its first block in a depth-first search. Headers are taken from the last to the first, so inner
//! cycles are found before outer ones, and each then counts as one block. An edge is followed only by a header above
//! both its ends in the search's tree, and only once, which keeps the cost near linear (Ramalingam, "Identifying loops
//! in almost linear time", 1999).

use std::ops::Range;

use super::forest::{Forest, Node, TOP};
use crate::ir::BlockId;
use crate::ir::cfg::Cfg;

pub(super) struct Cycles {
    /// A node for each cycle, below the cycle that encloses it.
    pub tree: Forest,
    /// The reachable blocks.
    pub reverse_postorder: Vec<BlockId>,
    innermost: Vec<Node>,
    blocks: Vec<Block>,
}

#[derive(Clone, Default)]
struct Block {
    /// The nodes of the block and its descendants in the search's tree. The first is its own.
    descendants: Range<Node>,
    /// Spans the nodes of all blocks with an edge to it or, if it is a header, to any block of its cycle.
    sources: Range<Node>,
    is_header: bool,
    /// For a header: whether its cycle is also entered elsewhere.
    has_side_entry: bool,
    /// The header of the cycle that it lies directly in; for a header, of the enclosing cycle.
    owner: Option<BlockId>,
    /// A shortcut along the owners.
    outermost: Option<BlockId>,
    /// The sources of the edges into it, or into its cycle, that the next header may follow.
    entries: Vec<BlockId>,
}

impl Cycles {
    pub fn new(cfg: &Cfg, count: usize) -> Self {
        let blocks = vec![Block::default(); count];
        let mut cycles =
            Self { tree: Forest::new(), reverse_postorder: Vec::new(), innermost: vec![TOP; count], blocks };
        let (preorder, search) = cycles.search(cfg);
        // Each edge, behind the lowest node of the search that is above both its ends.
        let mut edges = Vec::new();
        for &source in &preorder {
            let from = cycles.blocks[source.index()].descendants.start;
            for &target in cfg.successors(source) {
                let block = &mut cycles.blocks[target.index()];
                block.sources = hull(&block.sources, &(from..from + 1));
                edges.push((search.common_ancestor(from, block.descendants.start), source, target));
            }
        }
        edges.sort_unstable();
        for &header in preorder.iter().rev() {
            let node = cycles.blocks[header.index()].descendants.start;
            while let Some((_, source, target)) = edges.pop_if(|edge| edge.0 == node) {
                let entered = cycles.outermost(target);
                cycles.blocks[entered.index()].entries.push(source);
            }
            cycles.collect(header);
        }
        for block in preorder {
            let Block { is_header, owner, .. } = cycles.blocks[block.index()];
            let outer = owner.map_or(TOP, |owner| cycles.innermost[owner.index()]);
            cycles.innermost[block.index()] = if is_header { cycles.tree.add(outer) } else { outer };
        }
        cycles
    }

    /// [`TOP`] for a block in no cycle.
    pub fn innermost(&self, block: BlockId) -> Node {
        self.innermost[block.index()]
    }

    /// Whether the block heads a cycle that can be entered nowhere else.
    pub fn is_only_entry(&self, block: BlockId) -> bool {
        self.blocks[block.index()].is_header && !self.blocks[block.index()].has_side_entry
    }

    /// Returns the blocks in preorder, and the search's tree, whose nodes are numbered in that order.
    fn search(&mut self, cfg: &Cfg) -> (Vec<BlockId>, Forest) {
        let (mut preorder, mut tree) = (Vec::new(), Forest::new());
        // Each block to enter with the node that leads to it, and each block to leave with none.
        let mut stack = vec![(BlockId::new(0), Some(TOP))];
        while let Some((block, parent)) = stack.pop() {
            let descendants = &mut self.blocks[block.index()].descendants;
            match parent {
                None => {
                    descendants.end = preorder.len() + 1;
                    self.reverse_postorder.push(block);
                }
                Some(parent) if descendants.start == TOP => {
                    descendants.start = tree.add(parent);
                    preorder.push(block);
                    stack.push((block, None));
                    stack.extend(cfg.successors(block).iter().map(|&next| (next, Some(descendants.start))));
                }
                Some(_) => {}
            }
        }
        self.reverse_postorder.reverse();
        (preorder, tree)
    }

    /// Walks back from the edges that return to `header`, which are its only entries so far, and takes in what it meets.
    fn collect(&mut self, header: BlockId) {
        let mut pending = std::mem::take(&mut self.blocks[header.index()].entries);
        let (is_header, mut sources) = (!pending.is_empty(), Range::default());
        while let Some(block) = pending.pop() {
            let outermost = self.outermost(block);
            if outermost != header {
                let member = &mut self.blocks[outermost.index()];
                (member.owner, member.outermost) = (Some(header), Some(header));
                sources = hull(&sources, &member.sources);
                pending.extend(std::mem::take(&mut member.entries));
            }
        }
        let header = &mut self.blocks[header.index()];
        header.is_header = is_header;
        header.has_side_entry = hull(&header.descendants, &sources) != header.descendants;
        header.sources = hull(&header.sources, &sources);
    }

    fn outermost(&mut self, mut block: BlockId) -> BlockId {
        while let Some(next) = self.blocks[block.index()].outermost {
            let skip = self.blocks[next.index()].outermost.unwrap_or(next);
            self.blocks[block.index()].outermost = Some(skip);
            block = skip;
        }
        block
    }
}

/// The shortest range that holds both.
fn hull(a: &Range<Node>, b: &Range<Node>) -> Range<Node> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b.clone(),
        (_, true) => a.clone(),
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::diagnostic::Findings;
    use crate::text::{Source, read};

    const BLOCKS: usize = 9;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        /// A header's cycle is those of its descendants that lead back to it without leaving them.
        #[test]
        fn cycles_agree_with_their_definition(targets in proptest::collection::vec([1..BLOCKS, 1..BLOCKS], BLOCKS)) {
            let branch = |(from, [a, b]): (usize, &[usize; 2])| format!("b{from}: br i1 %c, label %b{a}, label %b{b}\n");
            let text = format!("define void @f(i1 %c) {{\n{}}}", targets.iter().enumerate().map(branch).collect::<String>());
            let module = read(Source::whole(&text), None, &mut Findings::default());
            let mut cfg = Cfg::default();
            cfg.compute(module.bodies().next().unwrap().1);
            let cycles = Cycles::new(&cfg, BLOCKS);
            let sources = |block| cfg.predecessors(block).iter().copied().filter(|&source| cfg.is_reachable(source));
            for &header in &cycles.reverse_postorder {
                let Block { descendants, is_header, .. } = &cycles.blocks[header.index()];
                let is_below = |block: &BlockId| descendants.contains(&cycles.blocks[block.index()].descendants.start);
                let (mut members, mut pending) = (Vec::new(), Vec::from_iter(sources(header).filter(is_below)));
                while let Some(block) = pending.pop() {
                    if !members.contains(&block) {
                        members.push(block);
                        pending.extend(sources(block).filter(is_below));
                    }
                }
                prop_assert_eq!(*is_header, !members.is_empty());
                for block in cycles.reverse_postorder.iter().filter(|_| *is_header) {
                    let is_inside = cycles.tree.contains(cycles.innermost(header), cycles.innermost(*block));
                    prop_assert_eq!(is_inside, members.contains(block));
                }
                let is_closed = |&block: &BlockId| block == header || sources(block).all(|it| members.contains(&it));
                prop_assert_eq!(cycles.is_only_entry(header), *is_header && members.iter().all(is_closed));
            }
        }
    }
}
