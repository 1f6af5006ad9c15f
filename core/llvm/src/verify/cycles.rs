//! How the cycles of a control-flow graph nest, irreducible ones included.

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
    /// The positions of the block and its descendants in a depth-first search.
    descendants: std::ops::Range<usize>,
    is_header: bool,
    /// The header of the cycle that it lies directly in; for a header, of the enclosing cycle.
    owner: Option<BlockId>,
    /// A shortcut along the owners.
    outermost: Option<BlockId>,
    /// For a header: the blocks from which its cycle is entered elsewhere.
    side_entries: Vec<BlockId>,
}

impl Cycles {
    pub fn new(cfg: &Cfg, count: usize) -> Self {
        let blocks = vec![Block::default(); count];
        let mut cycles =
            Self { tree: Forest::new(), reverse_postorder: Vec::new(), innermost: vec![TOP; count], blocks };
        let preorder = cycles.search(cfg);
        for &header in preorder.iter().rev() {
            cycles.collect(cfg, header);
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
        self.blocks[block.index()].is_header && self.blocks[block.index()].side_entries.is_empty()
    }

    /// Returns the blocks in preorder.
    fn search(&mut self, cfg: &Cfg) -> Vec<BlockId> {
        let (mut preorder, mut stack) = (Vec::new(), vec![(BlockId::new(0), false)]);
        while let Some((block, is_finished)) = stack.pop() {
            let descendants = &mut self.blocks[block.index()].descendants;
            if is_finished {
                descendants.end = preorder.len();
                self.reverse_postorder.push(block);
            } else if descendants.end == 0 {
                *descendants = preorder.len()..usize::MAX;
                preorder.push(block);
                stack.push((block, true));
                stack.extend(cfg.successors(block).iter().map(|&next| (next, false)));
            }
        }
        self.reverse_postorder.reverse();
        preorder
    }

    /// Walks back from the edges that return to `header`, and takes in what it meets.
    fn collect(&mut self, cfg: &Cfg, header: BlockId) {
        let inside = self.blocks[header.index()].descendants.clone();
        let is_inside = |blocks: &[Block], block: BlockId| inside.contains(&blocks[block.index()].descendants.start);
        let sources = |block| cfg.predecessors(block).iter().copied().filter(|&source| cfg.is_reachable(source));
        let mut pending: Vec<_> = sources(header).filter(|&source| is_inside(&self.blocks, source)).collect();
        self.blocks[header.index()].is_header = !pending.is_empty();
        while let Some(block) = pending.pop() {
            if !is_inside(&self.blocks, block) {
                self.blocks[header.index()].side_entries.push(block);
                continue;
            }
            let outermost = self.outermost(block);
            if outermost != header {
                let member = &mut self.blocks[outermost.index()];
                (member.owner, member.outermost) = (Some(header), Some(header));
                pending.extend(sources(outermost).chain(member.side_entries.iter().copied()));
            }
        }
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
