//! The edges between a function's blocks, and which blocks dominate which.

use super::{BlockId, Body};

const NONE: u32 = u32::MAX;

/// The control-flow graph of one function. One value can serve many functions in turn, and keeps its buffers.
#[derive(Default)]
pub struct Cfg {
    successors: Edges,
    predecessors: Edges,
    /// Each block's position in `vertices`, or [`NONE`] if it cannot be reached.
    numbers: Vec<u32>,
    /// The reachable blocks, in depth-first preorder.
    vertices: Vec<Vertex>,
    stack: Vec<(u32, u32)>,
}

/// A list of blocks for each block.
#[derive(Default)]
struct Edges {
    bounds: Vec<u32>,
    blocks: Vec<BlockId>,
}

/// A reachable block. Its links are positions in [`Cfg::vertices`].
#[derive(Clone, Copy)]
struct Vertex {
    block: BlockId,
    parent: u32,
    dominator: u32,
    /// The blocks that it dominates have the ranks `rank..rank + size`.
    rank: u32,
    size: u32,
    // The working state of Lengauer and Tarjan's algorithm.
    semi: u32,
    ancestor: u32,
    best: u32,
    bucket: u32,
    next_in_bucket: u32,
}

impl Edges {
    #[inline]
    fn of(&self, block: BlockId) -> &[BlockId] {
        &self.blocks[self.bounds[block.index()] as usize..self.bounds[block.index() + 1] as usize]
    }
}

impl Cfg {
    pub fn new(body: &Body) -> Self {
        let mut cfg = Self::default();
        cfg.compute(body);
        cfg
    }

    /// Becomes the graph of `body`, in O(edges × log blocks).
    pub fn compute(&mut self, body: &Body) {
        self.find_edges(body);
        self.number_blocks(body.blocks.len());
        self.find_dominators();
        self.rank_dominator_tree();
    }

    /// Once for each edge, in the order of the terminator's operands.
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        self.successors.of(block)
    }

    /// Once for each edge, in ascending order.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        self.predecessors.of(block)
    }

    #[inline]
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.vertex(block).is_some()
    }

    /// The reachable blocks, each after all that dominate it.
    pub fn preorder(&self) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator {
        self.vertices.iter().map(|vertex| vertex.block)
    }

    /// The entry and unreachable blocks have none.
    pub fn immediate_dominator(&self, block: BlockId) -> Option<BlockId> {
        self.vertices.get(self.vertex(block)?.dominator as usize).map(|vertex| vertex.block)
    }

    /// Whether every path from the entry to `block` passes `dominator`. So all blocks dominate an unreachable one.
    #[inline]
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let Some(inner) = self.vertex(block) else { return true };
        self.vertex(dominator).is_some_and(|outer| inner.rank.wrapping_sub(outer.rank) < outer.size)
    }

    /// A shortest path from the entry to `goal` over the edges that `may_take` allows.
    pub fn path_to(&self, goal: BlockId, may_take: impl Fn(BlockId, BlockId) -> bool) -> Option<Vec<BlockId>> {
        let entry = self.vertices.first()?.block;
        let mut came_from = vec![None; self.numbers.len()];
        let mut queue = std::collections::VecDeque::from([entry]);
        while let Some(block) = queue.pop_front() {
            if block == goal {
                let mut path: Vec<_> = std::iter::successors(Some(goal), |step| came_from[step.index()]).collect();
                path.reverse();
                return Some(path);
            }
            for &next in self.successors(block) {
                if next != entry && came_from[next.index()].is_none() && may_take(block, next) {
                    came_from[next.index()] = Some(block);
                    queue.push_back(next);
                }
            }
        }
        None
    }

    #[inline]
    fn vertex(&self, block: BlockId) -> Option<&Vertex> {
        self.vertices.get(self.numbers[block.index()] as usize)
    }

    fn find_edges(&mut self, body: &Body) {
        let Self { successors, predecessors, .. } = self;
        successors.blocks.clear();
        successors.bounds.clear();
        successors.bounds.push(0);
        for block in body.blocks.items() {
            if let Some(last) = block.last() {
                successors.blocks.extend(body.successors(&body.insts[last]));
            }
            successors.bounds.push(successors.blocks.len() as u32);
        }

        // A counting sort: each bound starts at the end of its list and moves down as the list fills.
        predecessors.bounds.clear();
        predecessors.bounds.resize(body.blocks.len() + 1, 0);
        for target in &successors.blocks {
            predecessors.bounds[target.index()] += 1;
        }
        let mut total = 0;
        for bound in &mut predecessors.bounds {
            total += *bound;
            *bound = total;
        }
        predecessors.blocks.resize(successors.blocks.len(), BlockId::new(0));
        for source in body.blocks.ids().rev() {
            for target in successors.of(source) {
                let bound = &mut predecessors.bounds[target.index()];
                *bound -= 1;
                predecessors.blocks[*bound as usize] = source;
            }
        }
    }

    fn number_blocks(&mut self, count: usize) {
        self.numbers.clear();
        self.numbers.resize(count, NONE);
        self.vertices.clear();
        self.stack.extend((count > 0).then_some((0, NONE)));
        while let Some((index, parent)) = self.stack.pop() {
            if self.numbers[index as usize] != NONE {
                continue;
            }
            let (block, number) = (BlockId::new(index as usize), self.vertices.len() as u32);
            self.numbers[block.index()] = number;
            self.vertices.push(Vertex {
                block,
                parent,
                dominator: NONE,
                rank: 0,
                size: 1,
                semi: number,
                ancestor: NONE,
                best: number,
                bucket: NONE,
                next_in_bucket: NONE,
            });
            self.stack.extend(self.successors.of(block).iter().rev().map(|next| (next.index() as u32, number)));
        }
    }

    fn find_dominators(&mut self) {
        let Self { vertices, stack, numbers, predecessors, .. } = self;
        for current in (1..vertices.len()).rev() {
            let Vertex { block, parent, .. } = vertices[current];
            let mut semi = parent;
            for source in predecessors.of(block) {
                if numbers[source.index()] != NONE {
                    let best = best_ancestor(vertices, stack, numbers[source.index()]);
                    semi = semi.min(vertices[best as usize].semi);
                }
            }
            let next_in_bucket = std::mem::replace(&mut vertices[semi as usize].bucket, current as u32);
            vertices[current] = Vertex { semi, next_in_bucket, ancestor: parent, ..vertices[current] };

            let mut waiting = std::mem::replace(&mut vertices[parent as usize].bucket, NONE);
            while waiting != NONE {
                let best = best_ancestor(vertices, stack, waiting);
                let is_deferred = vertices[best as usize].semi < vertices[waiting as usize].semi;
                vertices[waiting as usize].dominator = if is_deferred { best } else { parent };
                waiting = vertices[waiting as usize].next_in_bucket;
            }
        }
        for current in 1..vertices.len() {
            let Vertex { dominator, semi, .. } = vertices[current];
            if dominator != semi {
                vertices[current].dominator = vertices[dominator as usize].dominator;
            }
        }
    }

    fn rank_dominator_tree(&mut self) {
        let vertices = &mut self.vertices;
        // Children come later than their dominator, so a subtree is complete when its root is reached. Ranks are
        // relative to the dominator at first.
        for current in (1..vertices.len()).rev() {
            let Vertex { dominator, size, .. } = vertices[current];
            vertices[current].rank = vertices[dominator as usize].size;
            vertices[dominator as usize].size += size;
        }
        for current in 1..vertices.len() {
            vertices[current].rank += vertices[vertices[current].dominator as usize].rank;
        }
    }
}

/// The vertex with the lowest semidominator among `start` and its linked ancestors. Shortens the links on the way.
fn best_ancestor(vertices: &mut [Vertex], stack: &mut Vec<(u32, u32)>, start: u32) -> u32 {
    let mut current = start;
    loop {
        let ancestor = vertices[current as usize].ancestor;
        if vertices.get(ancestor as usize).is_none_or(|above| above.ancestor == NONE) {
            break;
        }
        stack.push((current, ancestor));
        current = ancestor;
    }
    while let Some((below, above)) = stack.pop() {
        let (below, above) = (below as usize, vertices[above as usize]);
        if vertices[above.best as usize].semi < vertices[vertices[below].best as usize].semi {
            vertices[below].best = above.best;
        }
        vertices[below].ancestor = above.ancestor;
    }
    vertices[start as usize].best
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::ir::{Block, Detail, Flags, Inst, List, Name, Opcode, Operands, TypeId, Value};

    /// One `indirectbr` for each block.
    fn body_with_edges(targets: &[Vec<usize>]) -> Body {
        let mut body = Body::default();
        for list in targets {
            let operands = Operands { start: body.operands.len() as u32, len: 1 + list.len() as u32 };
            body.operands.push(Value::ERROR);
            body.operands.extend(list.iter().map(|target| Value::block(BlockId::new(target % targets.len()))));
            let first = body.insts.push(Inst {
                opcode: Opcode::IndirectBr,
                flags: Flags::empty(),
                ty: TypeId::VOID,
                name: Name::None.into(),
                operands,
                detail: Detail::None,
                location: None,
                attachments: List::EMPTY,
            });
            body.blocks.push(Block { name: Name::None, first, end: body.insts.next_id() });
        }
        body
    }

    proptest! {
        #[test]
        fn a_dominator_is_a_block_that_no_path_avoids(targets in vec(vec(0..60usize, 0..4), 1..14)) {
            let body = body_with_edges(&targets);
            let cfg = Cfg::new(&body);
            for dominator in body.blocks.ids() {
                for block in body.blocks.ids() {
                    let detour = cfg.path_to(block, |_, to| to != dominator).filter(|_| dominator.index() != 0);
                    prop_assert_eq!(cfg.dominates(dominator, block), detour.is_none());
                }
            }
        }
    }

    #[test]
    fn a_long_chain_needs_no_deep_stack() {
        let targets: Vec<_> = (1..=200_000).map(|next| vec![next, 1]).collect();
        let cfg = Cfg::new(&body_with_edges(&targets));
        assert_eq!(cfg.immediate_dominator(BlockId::new(199_999)), Some(BlockId::new(199_998)));
        assert_eq!(cfg.predecessors(BlockId::new(1)).len(), 200_001);
    }
}
