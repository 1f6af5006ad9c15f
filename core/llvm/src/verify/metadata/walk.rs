//! LLVM checks only the nodes that the module leads to, each once.

use super::shape::{Checked, Tuple};
use super::{Checker, MALFORMED};
use crate::diagnostic::Releases;
use crate::ir::{Module, NodeId, NodeKind, NodeRef};

/// What a `DILocation` means below the place where a walk starts.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::verify) enum Locations {
    Allowed,
    Forbidden,
    /// LLVM removes it before it checks anything.
    Stripped,
    /// LLVM does not look below the node.
    Unseen,
}

pub(super) struct State {
    /// For each node, what the walk that reached it made of locations.
    reached: Vec<Option<Locations>>,
    /// Set when a node is met again by a walk that might have judged it otherwise, had that one come first.
    pub depends_on_order: bool,
    pending: Vec<NodeId>,
}

impl State {
    pub fn new(module: &Module) -> Self {
        Self { reached: vec![None; module.metadata.nodes.len()], depends_on_order: false, pending: Vec::new() }
    }

    /// Whether a node is met for the first time.
    #[inline]
    fn enter(&mut self, module: &Module, id: NodeId, locations: Locations) -> bool {
        match self.reached[id.index()] {
            None => {
                self.reached[id.index()] = Some(locations);
                return true;
            }
            // The strictest walk has seen all that another would.
            Some(first) if first != locations && first != Locations::Forbidden => {
                self.depends_on_order |= module.node(id).children().next().is_some()
            }
            Some(_) => {}
        }
        false
    }
}

impl Checker<'_> {
    /// Checks a node and all that it leads to, unless that has been done.
    #[inline]
    pub(in crate::verify) fn reach(&mut self, root: NodeId, locations: Locations) {
        if self.walk.enter(self.module, root, locations) {
            self.walk_from(root, locations);
        }
    }

    /// Checks a debug-info node but not what it leads to. All walks of the module must be done.
    pub(in crate::verify) fn reach_alone(&mut self, id: NodeId) {
        if self.walk.reached[id.index()].is_none() {
            self.walk.reached[id.index()] = Some(Locations::Unseen);
            self.debug_node(self.module.node(id));
        }
    }

    fn walk_from(&mut self, root: NodeId, locations: Locations) {
        let module = self.module;
        let mut next = Some(root);
        while let Some(id) = next {
            let node = module.node(id);
            match node.kind() {
                NodeKind::Tuple => self.any_tuple(node),
                _ => self.debug_node(node),
            }
            let is_stray = |child| locations != Locations::Allowed && module.node(child).kind() == NodeKind::Location;
            let mut has_stray = false;
            for child in node.children() {
                if is_stray(child) {
                    has_stray = true;
                } else if self.walk.enter(module, child, locations) {
                    self.walk.pending.push(child);
                }
            }
            if has_stray && locations == Locations::Forbidden {
                self.walk.depends_on_order = true;
                let strays = node.operands().enumerate().filter(|(_, operand)| operand.as_node().is_some_and(is_stray));
                strays.for_each(|(position, _)| self.stray_location(node, position));
            }
            next = self.walk.pending.pop();
        }
    }

    /// One loop property is checked wherever it stands.
    fn any_tuple(&mut self, node: NodeRef<'_>) {
        let tuple = Tuple { node, what: "a loop's estimated trip count", open: Releases::ALL };
        if tuple.as_string(0) == Some(b"llvm.loop.estimated_trip_count")
            && let Err(flaw) = tuple.only_in(Releases::since(22), trip_count(tuple))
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
