//! Metadata, as written: equal nodes are not merged, and unreachable ones are kept.

use std::sync::OnceLock;

use super::{Arena, ConstId, Field, Id, Interner, Module, NodeKind, Symbol};

pub type NodeId = Id<Node>;

/// An element of a tuple, or the value of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Md {
    /// A field that the file does not give.
    Absent,
    Null,
    Node(NodeId),
    String(Symbol),
    Const(ConstId),
    /// A number, a boolean, a DWARF name or flags. Signed fields are sign-extended.
    Int(u64),
}

impl Md {
    /// Whether it is null or absent.
    pub fn is_none(self) -> bool {
        matches!(self, Self::Absent | Self::Null)
    }

    pub fn as_node(self) -> Option<NodeId> {
        if let Self::Node(id) = self { Some(id) } else { None }
    }

    pub fn as_string(self) -> Option<Symbol> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_const(self) -> Option<ConstId> {
        if let Self::Const(id) = self { Some(id) } else { None }
    }

    pub fn as_int(self) -> Option<u64> {
        if let Self::Int(value) = self { Some(value) } else { None }
    }
}

/// An [`Md`] in four bytes: debug info is mostly these. The low bits say which kind it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PackedMd(u32);

impl PackedMd {
    pub const ABSENT: Self = Self(0);
    pub const NULL: Self = Self(1);
    const NODE: u32 = 2;
    const STRING: u32 = 3;
    const CONST: u32 = 4;
    const SMALL_INT: u32 = 5;
    const LARGE_INT: u32 = 6;
    const KIND_BITS: u32 = 3;

    fn new(kind: u32, payload: usize) -> Self {
        Self((payload as u32) << Self::KIND_BITS | kind)
    }
}

/// Its operands are one for each of [`NodeKind::fields`], then the elements of a tuple, expression or generic node.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub distinct: bool,
    start: u32,
    len: u32,
}

#[derive(Clone, Debug)]
pub struct NamedMetadata {
    pub name: Symbol,
    pub nodes: Vec<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attachment {
    /// The name, without its `!`.
    pub kind: Symbol,
    pub node: NodeId,
}

#[derive(Default)]
pub struct Metadata {
    pub nodes: Arena<Node>,
    /// One entry for each line of text, so a name can recur.
    pub named: Arena<NamedMetadata>,
    /// The `N` of each node's `!N`. Text gives them; for bitcode they are worked out when first asked for.
    pub numbers: OnceLock<Vec<Option<u32>>>,
    operands: Vec<PackedMd>,
    large_ints: Interner<u64>,
}

impl Metadata {
    /// A node that stays [`NodeKind::Unknown`] until it is defined.
    #[inline]
    pub fn reserve(&mut self) -> NodeId {
        self.nodes.push(Node { kind: NodeKind::Unknown, distinct: false, start: 0, len: 0 })
    }

    #[inline]
    pub fn define(&mut self, id: NodeId, kind: NodeKind, distinct: bool, operands: &[PackedMd]) {
        debug_assert!(operands.len() >= kind.fields().len());
        self.nodes[id] = Node { kind, distinct, start: self.operands.len() as u32, len: operands.len() as u32 };
        self.operands.extend_from_slice(operands);
    }

    #[inline]
    pub fn add(&mut self, kind: NodeKind, distinct: bool, operands: &[PackedMd]) -> NodeId {
        let id = self.reserve();
        self.define(id, kind, distinct, operands);
        id
    }

    /// Fields and elements alike.
    #[inline]
    pub fn packed_operands(&self, id: NodeId) -> &[PackedMd] {
        let Node { start, len, .. } = self.nodes[id];
        &self.operands[start as usize..][..len as usize]
    }

    /// For readers, which patch forward references.
    pub fn packed_operands_mut(&mut self, id: NodeId) -> &mut [PackedMd] {
        let Node { start, len, .. } = self.nodes[id];
        &mut self.operands[start as usize..][..len as usize]
    }

    #[inline(always)]
    pub fn pack(&mut self, md: Md) -> PackedMd {
        match md {
            Md::Absent => PackedMd::ABSENT,
            Md::Null => PackedMd::NULL,
            Md::Node(id) => PackedMd::new(PackedMd::NODE, id.index()),
            Md::String(id) => PackedMd::new(PackedMd::STRING, id.index()),
            Md::Const(id) => PackedMd::new(PackedMd::CONST, id.index()),
            Md::Int(value) if value >> (32 - PackedMd::KIND_BITS) == 0 => {
                PackedMd::new(PackedMd::SMALL_INT, value as usize)
            }
            Md::Int(value) => PackedMd::new(PackedMd::LARGE_INT, self.large_ints.intern(value).index()),
        }
    }

    #[inline]
    pub fn unpack(&self, packed: PackedMd) -> Md {
        let payload = (packed.0 >> PackedMd::KIND_BITS) as usize;
        match packed.0 & ((1 << PackedMd::KIND_BITS) - 1) {
            PackedMd::NODE => Md::Node(Id::new(payload)),
            PackedMd::STRING => Md::String(Id::new(payload)),
            PackedMd::CONST => Md::Const(Id::new(payload)),
            PackedMd::SMALL_INT => Md::Int(payload as u64),
            PackedMd::LARGE_INT => Md::Int(self.large_ints[Id::new(payload)]),
            _ if packed == PackedMd::NULL => Md::Null,
            _ => Md::Absent,
        }
    }
}

/// A node, ready to be asked.
#[derive(Clone, Copy)]
pub struct NodeRef<'m> {
    pub module: &'m Module,
    pub id: NodeId,
}

impl<'m> NodeRef<'m> {
    #[inline]
    pub fn kind(self) -> NodeKind {
        self.module.metadata.nodes[self.id].kind
    }

    pub fn is_distinct(self) -> bool {
        self.module.metadata.nodes[self.id].distinct
    }

    /// The `N` of its `!N`. A node that is written inside another has none.
    pub fn number(self) -> Option<u32> {
        let numbers = self.module.metadata.numbers.get_or_init(|| super::slots::number_nodes(self.module));
        numbers.get(self.id.index()).copied().flatten()
    }

    /// [`Md::Absent`] also if this kind of node has no such field.
    #[inline]
    pub fn get(self, field: Field) -> Md {
        let metadata = &self.module.metadata;
        let node = metadata.nodes[self.id];
        node.kind.position(field).map_or(Md::Absent, |at| metadata.unpack(metadata.operands[node.start as usize + at]))
    }

    /// The node in a field.
    #[inline]
    pub fn child(self, field: Field) -> Option<Self> {
        self.get(field).as_node().map(|id| self.module.node(id))
    }

    /// The number in a field, or else the field's default.
    pub fn int(self, field: Field) -> u64 {
        match self.get(field) {
            Md::Int(value) => value,
            Md::Const(id) => self.module.unsigned(id).unwrap_or(0),
            _ => self.kind().position(field).map_or(0, |at| self.kind().fields()[at].default),
        }
    }

    pub fn string(self, field: Field) -> Option<&'m [u8]> {
        self.get(field).as_string().map(|text| self.module.bytes(text))
    }

    /// Fields and elements alike.
    #[inline]
    pub fn operands(self) -> impl DoubleEndedIterator<Item = Md> + ExactSizeIterator + Clone + use<'m> {
        self.operands_from(0)
    }

    /// What a tuple, an expression or a generic node lists.
    #[inline]
    pub fn elements(self) -> impl DoubleEndedIterator<Item = Md> + ExactSizeIterator + Clone + use<'m> {
        self.operands_from(self.kind().fields().len())
    }

    /// [`Md::Absent`] past the last element.
    pub fn element(self, index: usize) -> Md {
        let metadata = &self.module.metadata;
        let packed = metadata.packed_operands(self.id)[self.kind().fields().len()..].get(index);
        packed.map_or(Md::Absent, |&packed| metadata.unpack(packed))
    }

    #[inline]
    fn operands_from(self, first: usize) -> impl DoubleEndedIterator<Item = Md> + ExactSizeIterator + Clone + use<'m> {
        let metadata = &self.module.metadata;
        metadata.packed_operands(self.id)[first..].iter().map(|&packed| metadata.unpack(packed))
    }
}

impl Module {
    #[inline]
    pub fn node(&self, id: NodeId) -> NodeRef<'_> {
        NodeRef { module: self, id }
    }

    /// The nodes that are listed under a name, which is given without its `!`.
    pub fn named_nodes<'m>(&'m self, name: &'m str) -> impl Iterator<Item = NodeRef<'m>> {
        let lists = self.metadata.named.items().iter().filter(move |named| self.bytes(named.name) == name.as_bytes());
        lists.flat_map(|named| &named.nodes).map(|&id| self.node(id))
    }
}
