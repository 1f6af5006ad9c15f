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

    /// The node with these fields, which is `new` unless there is one already.
    #[inline]
    fn intern(&mut self, metadata: &Metadata, scope: NodeId, fields: &[PackedMd], new: NodeId) -> NodeId {
        let is_local = self.first_local_node.is_some_and(|first| scope >= first);
        let table = if is_local { &mut self.local } else { &mut self.shared };
        let hash = table.hash(fields);
        if let Some(index) = table.find(hash, |index| metadata.packed_operands(NodeId::new(index)) == fields) {
            return NodeId::new(index);
        }
        table.insert(hash, new.index());
        new
    }
}

impl Reader<'_> {
    /// The node for a `DEBUG_LOC` record.
    pub(super) fn debug_location(&mut self, mut words: Words<'_>) -> Result<NodeId> {
        let (line, column) = (words.next()? as u32, u16::try_from(words.next()?).unwrap_or(0));
        let scope = self.node_by_id(words.next()?.wrapping_sub(1))?;
        let inlined_at = words.next()?.checked_sub(1).map(|id| self.node_by_id(id)).transpose()?;
        let metadata = &mut self.module.metadata;
        let mut fields = [PackedMd::ABSENT; 7];
        fields[0] = metadata.pack(Md::Int(line.into()));
        fields[1] = metadata.pack(Md::Int(column.into()));
        fields[2] = metadata.pack(Md::Node(scope));
        fields[3] = inlined_at.map_or(PackedMd::NULL, |node| metadata.pack(Md::Node(node)));
        for (field, &word) in fields[4..].iter_mut().zip(words.0).filter(|&(_, &word)| word != 0) {
            *field = metadata.pack(Md::Int(word));
        }
        let new = metadata.nodes.next_id();
        let id = self.locations.intern(metadata, scope, &fields, new);
        if id == new {
            metadata.add(NodeKind::Location, false, &fields);
            self.module.map.nodes.set(id.index(), self.span);
        }
        Ok(id)
    }

    /// Makes a location that a metadata block defines known to [`Self::debug_location`].
    pub(super) fn share_location(&mut self, id: NodeId) {
        if let Some(scope) = self.module.node(id).get(Field::Scope).as_node() {
            let metadata = &self.module.metadata;
            self.locations.intern(metadata, scope, metadata.packed_operands(id), id);
        }
    }
}
