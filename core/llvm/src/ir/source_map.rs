//! Where each entity of a module stands: in text, in bitcode, or in a listing printed from bitcode.

use super::{BlockId, ComdatId, ConstId, GlobalId, Id, InstId, NamedMetadata, NodeId, StructId};
use crate::Span;

/// Something that stands in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    Triple,
    DataLayout,
    Struct(StructId),
    Comdat(ComdatId),
    /// Of a function definition, the part before the `{`.
    Global(GlobalId),
    NamedMetadata(Id<NamedMetadata>),
    Node(NodeId),
    /// In bitcode, the first record that defines it. Text has no place for a constant but its uses.
    Constant(ConstId),
    /// The type, attributes and name of a parameter of a definition.
    Arg(GlobalId, u32),
    /// The label, or else the start of the first instruction.
    Block(GlobalId, BlockId),
    Inst(GlobalId, InstId),
    /// A debug record, by its position in the body.
    Record(GlobalId, u32),
}

/// A dense map to spans. The empty span means that the place is not known.
#[derive(Clone, Debug, Default)]
pub struct Spans(pub Vec<Span>);

impl Spans {
    #[inline]
    pub fn set(&mut self, index: usize, span: Span) {
        if index >= self.0.len() {
            self.0.resize(index + 1, Span::default());
        }
        self.0[index] = span;
    }

    pub fn get(&self, index: usize) -> Option<Span> {
        self.0.get(index).copied().filter(|span| !span.is_empty())
    }
}

#[derive(Debug, Default)]
pub struct SourceMap {
    pub triple: Option<Span>,
    pub data_layout: Option<Span>,
    pub structs: Spans,
    pub comdats: Spans,
    pub globals: Spans,
    pub named_metadata: Spans,
    pub nodes: Spans,
    pub constants: Spans,
    /// Each `attributes #N = { ... }`, by its number.
    pub attribute_groups: foldhash::HashMap<u32, Span>,
    pub bodies: foldhash::HashMap<GlobalId, BodyMap>,
}

#[derive(Clone, Debug, Default)]
pub struct BodyMap {
    /// From `{` to `}`, or the function's block in bitcode.
    pub whole: Span,
    pub args: Spans,
    pub blocks: Spans,
    pub insts: Spans,
    pub records: Spans,
    /// Beside `Body::operands`: each value, without its type. Bitcode has none.
    pub operands: Spans,
}

impl BodyMap {
    /// Empties it, but keeps its room for the next function.
    pub fn clear(&mut self) {
        for spans in [&mut self.args, &mut self.blocks, &mut self.insts, &mut self.records, &mut self.operands] {
            spans.0.clear();
        }
    }
}

impl SourceMap {
    pub fn span(&self, entity: Entity) -> Option<Span> {
        match entity {
            Entity::Triple => self.triple,
            Entity::DataLayout => self.data_layout,
            Entity::Struct(id) => self.structs.get(id.index()),
            Entity::Comdat(id) => self.comdats.get(id.index()),
            Entity::Global(id) => self.globals.get(id.index()),
            Entity::NamedMetadata(id) => self.named_metadata.get(id.index()),
            Entity::Node(id) => self.nodes.get(id.index()),
            Entity::Constant(id) => self.constants.get(id.index()),
            Entity::Arg(function, index) => self.bodies.get(&function)?.args.get(index as usize),
            Entity::Block(function, id) => self.bodies.get(&function)?.blocks.get(id.index()),
            Entity::Inst(function, id) => self.bodies.get(&function)?.insts.get(id.index()),
            Entity::Record(function, index) => self.bodies.get(&function)?.records.get(index as usize),
        }
    }
}
