//! LLVM checks only the nodes that the module leads to, each once.

use super::shape::{Checked, Tuple, only_in};
use super::{Checker, MALFORMED};
use crate::diagnostic::Releases;
use crate::ir::{Module, NodeId, NodeKind};

/// What a `DILocation` means below the place where a walk starts.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::verify) enum Locations {
    Allowed,
    Forbidden,
    /// LLVM removes it before it checks anything.
    Stripped,
}

pub(super) struct State {
    is_reached: Vec<bool>,
    pending: Vec<NodeId>,
}

impl State {
    pub fn new(module: &Module) -> Self {
        Self { is_reached: vec![false; module.metadata.nodes.len()], pending: Vec::new() }
    }
}

impl Checker<'_> {
    /// Checks a node and all that it leads to, unless that has been done.
    #[inline]
    pub(in crate::verify) fn reach(&mut self, root: NodeId, locations: Locations) {
        if !std::mem::replace(&mut self.walk.is_reached[root.index()], true) {
            self.walk_from(root, locations);
        }
    }

    /// Checks a debug-info node but not what it leads to. No walk may follow.
    pub(in crate::verify) fn reach_alone(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self.walk.is_reached[id.index()], true) {
            self.debug_node(self.module.node(id));
        }
    }

    fn walk_from(&mut self, root: NodeId, locations: Locations) {
        let module = self.module;
        let mut next = Some(root);
        while let Some(id) = next {
            let node = module.node(id);
            match node.kind() {
                NodeKind::Tuple => self.any_tuple(Tuple { node, what: "a loop's estimated trip count" }),
                _ => self.debug_node(node),
            }
            let is_stray = |child| locations != Locations::Allowed && module.node(child).kind() == NodeKind::Location;
            let mut has_stray = false;
            for child in node.children() {
                if is_stray(child) {
                    has_stray = true;
                } else if !std::mem::replace(&mut self.walk.is_reached[child.index()], true) {
                    self.walk.pending.push(child);
                }
            }
            if has_stray && locations == Locations::Forbidden {
                let strays = node.operands().enumerate().filter(|(_, operand)| operand.as_node().is_some_and(is_stray));
                strays.for_each(|(position, _)| self.stray_location(node, position));
            }
            next = self.walk.pending.pop();
        }
    }

    /// One loop property is checked wherever it stands.
    fn any_tuple(&mut self, tuple: Tuple<'_>) {
        if tuple.as_string(0) == Some(b"llvm.loop.estimated_trip_count")
            && let Err(flaw) = only_in(Releases::since(22), trip_count(tuple))
        {
            flaw.report(&MALFORMED, self.out);
        }
    }
}

fn trip_count(property: Tuple<'_>) -> Checked {
    property.expect_len(2..=2, "its name and the count")?;
    match property.as_int(1) {
        Some(count) if count.bits <= 32 => Ok(()),
        _ => Err(property.mismatch(1, "the value", "an integer of at most 32 bits")),
    }
}
