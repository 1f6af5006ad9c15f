//! The places in the source that debug info stands for.

use std::iter::successors;

use crate::diagnostic::Part;
use crate::ir::{Entity, Field, NodeId, NodeKind, NodeRef};
use crate::view::Document;
use crate::view::{Entry, Section};

/// Chains of scopes and of inlining are followed this far, since broken ones go round in circles.
const MAX_CHAIN: usize = 100;
const MAX_NAME_BYTES: usize = 120;

fn chain(first: NodeRef<'_>, link: Field) -> impl Iterator<Item = NodeRef<'_>> {
    successors(Some(first), move |node| node.child(link)).take(MAX_CHAIN)
}

fn text(node: NodeRef<'_>, field: Field) -> Option<String> {
    let bytes = node.string(field).filter(|bytes| !bytes.is_empty())?;
    let ending = if bytes.len() > MAX_NAME_BYTES { "…" } else { "" };
    Some(format!("{}{ending}", String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_NAME_BYTES)])))
}

/// `file.c:3:7 in main`, as far as the node says.
fn place(node: NodeRef<'_>) -> Option<String> {
    let line = Some(node.int(Field::Line)).filter(|&line| line != 0 || node.kind() == NodeKind::Location)?;
    let file = chain(node, Field::Scope).find_map(|scope| text(scope.child(Field::File)?, Field::Filename));
    let mut place = format!("{}:{line}", file.as_deref().unwrap_or("?"));
    if node.int(Field::Column) != 0 {
        place += &format!(":{}", node.int(Field::Column));
    }
    let function = chain(node, Field::Scope).skip(1).find(|scope| scope.kind() == NodeKind::Subprogram);
    if let Some(name) = function.and_then(|function| text(function, Field::Name)) {
        place += &format!(" in {name}");
    }
    Some(place)
}

pub(super) fn meaning(node: NodeRef<'_>) -> Option<String> {
    Some(place(node)? + if node.child(Field::InlinedAt).is_some() { ", inlined" } else { "" })
}

impl Document<'_> {
    /// The place of a node, and for a location each call that it was inlined into.
    pub(in crate::view) fn source_section(self, id: NodeId) -> Section {
        let entries = chain(self.module.node(id), Field::InlinedAt).enumerate().filter_map(|(depth, node)| {
            let label = if depth == 0 { "At" } else { "Inlined at" };
            Some(Entry::new(label, place(node)?).at(self.origin(Entity::Node(node.id).part(Part::Name))))
        });
        Section::new("Source", entries.collect())
    }
}
