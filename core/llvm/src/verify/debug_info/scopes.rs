//! From a location or a scope up to the subprogram that it lies in.

use super::named;
use crate::ir::{Field, Module, NodeId, NodeKind, NodeRef};
use crate::verify::metadata::Checker;

/// Where a chain of scopes ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Subprogram(NodeId),
    /// At something that is no local scope, which the table of fields reports.
    Broken,
    Cycle,
}

/// Each node's [`Owner`], once it has been asked for.
pub(super) struct Owners {
    /// Packed, so that a table of unknowns is all zeros and costs nothing until it is used.
    table: Vec<u32>,
    path: Vec<NodeId>,
}

impl Owners {
    const UNKNOWN: u32 = 0;
    const BROKEN: u32 = 1;
    const CYCLE: u32 = 2;
    const FIRST_NODE: u32 = 3;

    pub fn new(module: &Module) -> Self {
        Self { table: vec![Self::UNKNOWN; module.metadata.nodes.len()], path: Vec::new() }
    }

    /// For a location, the subprogram of the function that it ends up in after inlining.
    #[inline]
    pub fn of(&mut self, node: NodeRef<'_>) -> Owner {
        let known = self.table[node.id.index()];
        match if known == Self::UNKNOWN { self.climb(node) } else { known } {
            Self::BROKEN => Owner::Broken,
            Self::CYCLE => Owner::Cycle,
            packed => Owner::Subprogram(NodeId::new((packed - Self::FIRST_NODE) as usize)),
        }
    }

    fn climb(&mut self, mut node: NodeRef<'_>) -> u32 {
        let owner = loop {
            let entry = &mut self.table[node.id.index()];
            if *entry != Self::UNKNOWN {
                break *entry;
            }
            // What a chain finds if it comes back here.
            *entry = Self::CYCLE;
            self.path.push(node.id);
            match outer(node) {
                Some(next) => node = next,
                None if node.kind() == NodeKind::Subprogram => break node.id.index() as u32 + Self::FIRST_NODE,
                None => break Self::BROKEN,
            }
        };
        self.path.drain(..).for_each(|id| self.table[id.index()] = owner);
        owner
    }
}

/// The next link: the call that a location was inlined at, or else the enclosing local scope.
fn outer(node: NodeRef<'_>) -> Option<NodeRef<'_>> {
    match node.kind() {
        NodeKind::Location if node.child(Field::InlinedAt).is_some() => {
            node.child(Field::InlinedAt).filter(|call| call.kind() == NodeKind::Location)
        }
        NodeKind::Location | NodeKind::LexicalBlock | NodeKind::LexicalBlockFile => local_scope(node),
        _ => None,
    }
}

/// A node's `scope`, if that is a subprogram or a block of one.
pub(super) fn local_scope(node: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let is_local = |scope: &NodeRef<'_>| {
        matches!(scope.kind(), NodeKind::Subprogram | NodeKind::LexicalBlock | NodeKind::LexicalBlockFile)
    };
    node.child(Field::Scope).filter(is_local)
}

impl Checker<'_> {
    /// The subprogram that a node's own `scope` lies in, whatever it was inlined into.
    #[inline]
    pub(super) fn subprogram_around(&mut self, node: NodeRef<'_>) -> Option<NodeId> {
        match self.debug.owners.of(local_scope(node)?) {
            Owner::Subprogram(id) => Some(id),
            Owner::Broken | Owner::Cycle => None,
        }
    }

    /// The way from a node through its own scopes.
    pub(super) fn chain(&self, node: NodeRef<'_>) -> String {
        write_chain(node, local_scope(node))
    }

    /// The way from a location through the calls that it was inlined at, and then their scopes.
    pub(super) fn inlined_chain(&self, location: NodeRef<'_>) -> String {
        write_chain(location, outer(location))
    }
}

fn write_chain<'m>(first: NodeRef<'m>, second: Option<NodeRef<'m>>) -> String {
    const LONGEST: usize = 8;
    let mut text = named(first);
    for (index, link) in std::iter::successors(second, |&link| outer(link)).enumerate().take(LONGEST + 1) {
        let step = match link.kind() {
            _ if index == LONGEST => "…".to_owned(),
            NodeKind::Location => format!("inlined at {}", named(link)),
            NodeKind::Subprogram => format!("subprogram {}", named(link)),
            _ => format!("block {}", named(link)),
        };
        text = format!("{text} → {step}");
    }
    text
}
