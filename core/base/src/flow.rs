//! The edges between a function's blocks, and which blocks dominate which.

/// A block, known by its position among those of its function. The entry is at 0.
pub trait BlockIndex: Copy + Eq {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

impl BlockIndex for u32 {
    fn from_index(index: usize) -> Self {
        index as u32
    }

    fn index(self) -> usize {
        self as usize
    }
}

const NONE: u32 = u32::MAX;

/// The control-flow graph of one function. One value can serve many functions in turn, and keeps its buffers.
pub struct FlowGraph<B> {
    successors: Edges<B>,
    predecessors: Edges<B>,
    /// Each block's position in `vertices`, or [`NONE`] if it cannot be reached.
    numbers: Vec<u32>,
    /// The reachable blocks, in depth-first preorder.
    vertices: Vec<Vertex<B>>,
    stack: Vec<(u32, u32)>,
}

/// A list of blocks for each block.
struct Edges<B> {
    bounds: Vec<u32>,
    blocks: Vec<B>,
}

/// A reachable block. Its links are positions in [`FlowGraph::vertices`].
#[derive(Clone, Copy)]
struct Vertex<B> {
    block: B,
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

impl<B: BlockIndex> Edges<B> {
    #[inline]
    fn of(&self, block: B) -> &[B] {
        &self.blocks[self.bounds[block.index()] as usize..self.bounds[block.index() + 1] as usize]
    }
}

impl<B> Default for FlowGraph<B> {
    fn default() -> Self {
        let edges = || Edges { bounds: Vec::new(), blocks: Vec::new() };
        Self {
            successors: edges(),
            predecessors: edges(),
            numbers: Vec::new(),
            vertices: Vec::new(),
            stack: Vec::new(),
        }
    }
}

impl<B: BlockIndex> FlowGraph<B> {
    /// From the successors of each block in turn, which must all be blocks of the graph.
    pub fn new(successors: impl IntoIterator<Item = impl IntoIterator<Item = B>>) -> Self {
        let mut graph = Self::default();
        graph.compute(successors);
        graph
    }

    /// Becomes another graph, in O(edges × log blocks).
    pub fn compute(&mut self, successors: impl IntoIterator<Item = impl IntoIterator<Item = B>>) {
        self.find_edges(successors);
        self.number_blocks(self.successors.bounds.len() - 1);
        self.find_dominators();
        self.rank_dominator_tree();
    }

    /// Once for each edge, in the order of the terminator's operands.
    pub fn successors(&self, block: B) -> &[B] {
        self.successors.of(block)
    }

    /// Once for each edge, in ascending order.
    pub fn predecessors(&self, block: B) -> &[B] {
        self.predecessors.of(block)
    }

    #[inline]
    pub fn is_reachable(&self, block: B) -> bool {
        self.vertex(block).is_some()
    }

    /// The reachable blocks, each after all that dominate it.
    pub fn preorder(&self) -> impl DoubleEndedIterator<Item = B> + ExactSizeIterator {
        self.vertices.iter().map(|vertex| vertex.block)
    }

    /// The entry and unreachable blocks have none.
    pub fn immediate_dominator(&self, block: B) -> Option<B> {
        self.vertices.get(self.vertex(block)?.dominator as usize).map(|vertex| vertex.block)
    }

    /// Whether every path from the entry to `block` passes `dominator`. So all blocks dominate an unreachable one.
    #[inline]
    pub fn dominates(&self, dominator: B, block: B) -> bool {
        let Some(inner) = self.vertex(block) else { return true };
        self.vertex(dominator).is_some_and(|outer| inner.rank.wrapping_sub(outer.rank) < outer.size)
    }

    /// A shortest path from the entry to `goal` over the edges that `may_take` allows.
    pub fn path_to(&self, goal: B, may_take: impl Fn(B, B) -> bool) -> Option<Vec<B>> {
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
    fn vertex(&self, block: B) -> Option<&Vertex<B>> {
        self.vertices.get(self.numbers[block.index()] as usize)
    }

    fn find_edges(&mut self, lists: impl IntoIterator<Item = impl IntoIterator<Item = B>>) {
        let Self { successors, predecessors, .. } = self;
        successors.blocks.clear();
        successors.bounds.clear();
        successors.bounds.push(0);
        for list in lists {
            successors.blocks.extend(list);
            successors.bounds.push(successors.blocks.len() as u32);
        }

        // A counting sort: each bound starts at the end of its list and moves down as the list fills.
        predecessors.bounds.clear();
        predecessors.bounds.resize(successors.bounds.len(), 0);
        for target in &successors.blocks {
            predecessors.bounds[target.index()] += 1;
        }
        let mut total = 0;
        for bound in &mut predecessors.bounds {
            total += *bound;
            *bound = total;
        }
        predecessors.blocks.resize(successors.blocks.len(), B::from_index(0));
        for source in (0..successors.bounds.len() - 1).rev().map(B::from_index) {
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
            let (block, number) = (B::from_index(index as usize), self.vertices.len() as u32);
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
                semi = semi.min(match numbers[source.index()] {
                    later if later != NONE && later as usize > current => {
                        let best = best_ancestor(vertices, stack, later);
                        vertices[best as usize].semi
                    }
                    other => other,
                });
            }
            (vertices[current].semi, vertices[current].ancestor) = (semi, parent);
            if semi == parent {
                vertices[current].dominator = parent;
            } else {
                vertices[current].next_in_bucket =
                    std::mem::replace(&mut vertices[semi as usize].bucket, current as u32);
            }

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
fn best_ancestor<B: Copy>(vertices: &mut [Vertex<B>], stack: &mut Vec<(u32, u32)>, start: u32) -> u32 {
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
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]
        #[test]
        fn a_dominator_is_a_block_that_no_path_avoids(targets in vec(vec(0..60u32, 0..4), 1..14)) {
            let count = targets.len() as u32;
            let graph = FlowGraph::new(targets.iter().map(|list| list.iter().map(|target| target % count)));
            for dominator in 0..count {
                for block in 0..count {
                    let detour = graph.path_to(block, |_, to| to != dominator).filter(|_| dominator != 0);
                    prop_assert_eq!(graph.dominates(dominator, block), detour.is_none());
                }
            }
        }
    }

    #[test]
    fn a_long_chain_needs_no_deep_stack() {
        let graph = FlowGraph::new((1..=200_000u32).map(|next| [next % 200_000, 1]));
        assert_eq!(graph.immediate_dominator(199_999), Some(199_998));
        assert_eq!(graph.predecessors(1).len(), 200_001);
    }
}
