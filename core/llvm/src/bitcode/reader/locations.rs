//! Source locations. Each instruction's record spells one out, but equal ones are one node, as they are in text.

use super::Reader;
use super::words::{Result, Words};
use crate::ir::{Field, IdTable, Md, Metadata, NodeId, NodeKind, PackedMd};

#[derive(Default)]
pub(super) struct Locations {
    shared: IdTable,
    /// No other function can name a local scope, so its locations go in a small table that stays in the cache.
    local: IdTable,
    /// The nodes from here on belong to the current function.
    first_local_node: Option<NodeId>,
}

impl Locations {
    pub(super) fn begin_function(&mut self, first_node: NodeId) {
        self.first_local_node = Some(first_node);
        self.local.clear();
    }

    /// The first location that is equal to this one.
    #[inline]
    fn intern(&mut self, metadata: &Metadata, scope: NodeId, id: NodeId) -> NodeId {
        let is_local = self.first_local_node.is_some_and(|first| scope >= first);
        let table = if is_local { &mut self.local } else { &mut self.shared };
        let contents = metadata.contents(id);
        let hash = table.hash(contents.1);
        if let Some(index) = table.find(hash, |index| metadata.contents(NodeId::new(index)) == contents) {
            return NodeId::new(index);
        }
        table.insert(hash, id.index());
        id
    }
}

impl Reader<'_> {
    /// The node for a `DEBUG_LOC` record.
    pub(super) fn debug_location(&mut self, mut words: Words<'_>) -> Result<NodeId> {
        let (line, column) = (words.next()? as u32, u16::try_from(words.next()?).unwrap_or(0));
        let scope = self.node_by_id(words.next()?.wrapping_sub(1))?;
        let inlined_at = words.next()?.checked_sub(1).map(|id| self.node_by_id(id)).transpose()?;
        let metadata = &mut self.module.metadata;
        let mut number = |word| if word == 0 { PackedMd::ABSENT } else { metadata.pack(Md::Int(word)) };
        let [line, column, is_implicit, group, rank] =
            [line.into(), column.into(), words.or_zero(), words.or_zero(), words.or_zero()].map(&mut number);
        let inlined_at = inlined_at.map_or(PackedMd::ABSENT, |node| metadata.pack(Md::Node(node)));
        let fields = [line, column, metadata.pack(Md::Node(scope)), inlined_at, is_implicit, group, rank];
        let new = metadata.add(NodeKind::Location, false, &fields);
        let id = self.locations.intern(metadata, scope, new);
        if id == new {
            self.place_node(id);
        } else {
            metadata.remove_last();
        }
        Ok(id)
    }

    /// For a node that another thread has read: whether one thread would have made a node of its own for it too.
    /// Functions can share a location only if all its nodes precede `first_local`.
    pub(super) fn is_unlike_other_locations(&mut self, id: NodeId, first_local: NodeId) -> bool {
        let node = self.module.node(id);
        if node.kind() != NodeKind::Location || node.is_distinct() || node.children().any(|child| child >= first_local)
        {
            return true;
        }
        self.locations.intern(&self.module.metadata, NodeId::new(0), id) == id
    }

    /// Makes a location that a metadata block defines known to [`Self::debug_location`].
    pub(super) fn share_location(&mut self, id: NodeId) {
        if let Some(scope) = self.module.node(id).get(Field::Scope).as_node() {
            self.locations.intern(&self.module.metadata, scope, id);
        }
    }
}
