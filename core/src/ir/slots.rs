//! The numbers that nodes get in print.

use super::Module;

/// The `N` of each node's `!N`, by node.
pub fn number_nodes(module: &Module) -> Vec<Option<u32>> {
    (0..module.metadata.nodes.len() as u32).map(Some).collect()
}
