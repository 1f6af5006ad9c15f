//! The control-flow graph of a function.

use irlens_base::flow::{BlockIndex, FlowGraph};

use super::{BlockId, Body};

/// One value can serve many functions in turn, and keeps its buffers.
#[derive(Default)]
pub struct Cfg(FlowGraph<BlockId>);

impl Cfg {
    pub fn new(body: &Body) -> Self {
        let mut cfg = Self::default();
        cfg.compute(body);
        cfg
    }

    /// Becomes the graph of `body`.
    pub fn compute(&mut self, body: &Body) {
        let terminators = body.blocks.items().iter().map(|block| block.last());
        self.0.compute(terminators.map(|last| last.into_iter().flat_map(|last| body.successors(&body.insts[last]))));
    }
}

impl std::ops::Deref for Cfg {
    type Target = FlowGraph<BlockId>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl BlockIndex for BlockId {
    #[inline]
    fn from_index(index: usize) -> Self {
        Self::new(index)
    }

    #[inline]
    fn index(self) -> usize {
        Self::index(self)
    }
}
