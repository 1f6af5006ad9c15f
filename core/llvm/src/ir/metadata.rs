//! Metadata, as written: equal nodes are not merged, and unreachable ones are kept.

use std::ops::Range;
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
    const KIND_MASK: u32 = (1 << Self::KIND_BITS) - 1;

    #[inline(always)]
    pub fn as_node(self) -> Option<NodeId> {
        self.payload_of(Self::NODE).map(|index| Id::new(index as usize))
    }

    /// Whether it is null or absent.
    #[inline(always)]
    pub fn is_none(self) -> bool {
        self == Self::ABSENT || self == Self::NULL
    }

    #[inline(always)]
    fn payload_of(self, kind: u32) -> Option<u32> {
        (self.0 & Self::KIND_MASK == kind).then_some(self.0 >> Self::KIND_BITS)
    }

    fn new(kind: u32, payload: usize) -> Self {
        Self((payload as u32) << Self::KIND_BITS | kind)
    }
}

/// Its operands are one for each of [`NodeKind::fields`], then the elements of a tuple, expression or generic node.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub distinct: bool,
    /// Whether it has only fields. Most of those are absent, and take no room.
    is_sparse: bool,
    start: u32,
    /// If it is sparse, a bit for each field that is stored; otherwise how many operands there are.
    extent: u32,
}

impl Node {
    const UNKNOWN: Self = Self { kind: NodeKind::Unknown, distinct: false, is_sparse: false, start: 0, extent: 0 };

    #[inline(always)]
    fn stored(self) -> Range<usize> {
        let len = if self.is_sparse { self.extent.count_ones() } else { self.extent };
        self.start as usize..(self.start + len) as usize
    }

    /// Where an operand is stored, if it is.
    #[inline(always)]
    fn index_of(self, position: usize) -> Option<usize> {
        if !self.is_sparse {
            return (position < self.extent as usize).then(|| self.start as usize + position);
        }
        let bit = (position < u32::BITS as usize).then(|| 1 << position).filter(|bit| self.extent & bit != 0)?;
        Some((self.start + (self.extent & (bit - 1)).count_ones()) as usize)
    }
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
        self.nodes.push(Node::UNKNOWN)
    }

    #[inline]
    pub fn define(&mut self, id: NodeId, kind: NodeKind, distinct: bool, operands: &[PackedMd]) {
        debug_assert!(operands.len() >= kind.fields().len());
        let (start, is_sparse) = (self.operands.len(), !kind.fields().is_empty() && kind != NodeKind::Generic);
        self.operands.extend_from_slice(operands);
        let mut extent = operands.len() as u32;
        if is_sparse {
            let (stored, mut len) = (&mut self.operands[start..], 0);
            extent = 0;
            // Without a branch, which no processor could predict.
            for (position, &operand) in operands.iter().enumerate() {
                stored[len] = operand;
                len += usize::from(operand != PackedMd::ABSENT);
                extent |= u32::from(operand != PackedMd::ABSENT) << position;
            }
            self.operands.truncate(start + len);
        }
        self.nodes[id] = Node { kind, distinct, is_sparse, start: start as u32, extent };
    }

    #[inline]
    pub fn add(&mut self, kind: NodeKind, distinct: bool, operands: &[PackedMd]) -> NodeId {
        let id = self.reserve();
        self.define(id, kind, distinct, operands);
        id
    }

    /// Adds the nodes of another module from `first` on, with their operands converted.
    pub fn append(&mut self, other: &Self, first: usize, mut convert: impl FnMut(Md) -> Md) {
        for &node in &other.nodes.items()[first..] {
            self.nodes.push(Node { start: self.operands.len() as u32, ..node });
            for &operand in &other.operands[node.stored()] {
                let operand = self.pack(convert(other.unpack(operand)));
                self.operands.push(operand);
            }
        }
    }

    /// Takes back the node that was just added.
    #[inline]
    pub fn remove_last(&mut self) {
        if let Some(node) = self.nodes.items_mut().pop() {
            self.operands.truncate(node.start as usize);
        }
    }

    /// Equal for two nodes of a kind just if their operands are. For a tuple, the slice is its elements.
    #[inline]
    pub fn contents(&self, id: NodeId) -> (u32, &[PackedMd]) {
        (self.nodes[id].extent, &self.operands[self.nodes[id].stored()])
    }

    /// For readers, which patch forward references.
    pub fn set_operand(&mut self, id: NodeId, position: usize, operand: PackedMd) {
        let node = self.nodes[id];
        if let Some(index) = node.index_of(position) {
            self.operands[index] = operand;
            return;
        }
        let old = |at| node.index_of(at).map_or(PackedMd::ABSENT, |index| self.operands[index]);
        let fields: Vec<_> =
            (0..node.kind.fields().len()).map(|at| if at == position { operand } else { old(at) }).collect();
        self.define(id, node.kind, node.distinct, &fields);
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
        match packed.0 & PackedMd::KIND_MASK {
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
        self.module.metadata.unpack(self.packed(field))
    }

    /// [`Self::get`] for a caller that hopes for one kind of value, and need not tell all the others apart.
    #[inline]
    pub fn packed(self, field: Field) -> PackedMd {
        self.kind().position(field).map_or(PackedMd::ABSENT, |position| self.packed_at(position))
    }

    #[inline]
    fn packed_at(self, position: usize) -> PackedMd {
        let metadata = &self.module.metadata;
        metadata.nodes[self.id].index_of(position).map_or(PackedMd::ABSENT, |index| metadata.operands[index])
    }

    /// A field or an element; [`Md::Absent`] past the last.
    #[inline]
    pub fn operand(self, position: usize) -> Md {
        self.module.metadata.unpack(self.packed_at(position))
    }

    /// The node in a field.
    #[inline]
    pub fn child(self, field: Field) -> Option<Self> {
        self.packed(field).as_node().map(|id| self.module.node(id))
    }

    /// The number in a field, or else the field's default.
    pub fn int(self, field: Field) -> u64 {
        let packed = self.packed(field);
        if let Some(small) = packed.payload_of(PackedMd::SMALL_INT) {
            return small.into();
        }
        match self.module.metadata.unpack(packed) {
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
        (0..self.kind().fields().len() + self.elements().len()).map(move |position| self.operand(position))
    }

    /// The nodes among its operands.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = NodeId> + use<'m> {
        self.module.metadata.contents(self.id).1.iter().filter_map(|operand| operand.as_node())
    }

    /// What a tuple, an expression or a generic node lists.
    #[inline]
    pub fn elements(self) -> impl DoubleEndedIterator<Item = Md> + ExactSizeIterator + Clone + use<'m> {
        let metadata = &self.module.metadata;
        let elements = metadata.contents(self.id).1.get(self.kind().fields().len()..).unwrap_or_default();
        elements.iter().map(|&packed| metadata.unpack(packed))
    }

    /// [`Md::Absent`] past the last element.
    pub fn element(self, index: usize) -> Md {
        self.operand(index.saturating_add(self.kind().fields().len()))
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
