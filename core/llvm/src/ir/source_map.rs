//! Where each entity of a module stands: in text, in bitcode, or in a listing printed from bitcode.

use std::ops::Deref;

use super::{BlockId, ComdatId, ConstId, GlobalId, Id, InstId, NamedMetadata, NodeId, StructId};
use crate::{Span, Splice};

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

impl Entity {
    /// The function in whose parameters or body it stands.
    pub fn function(self) -> Option<GlobalId> {
        match self {
            Self::Arg(id, _) | Self::Block(id, _) | Self::Inst(id, _) | Self::Record(id, _) => Some(id),
            _ => None,
        }
    }
}

/// A dense map to spans. The empty span means that the place is not known.
#[derive(Clone, Copy, Default)]
pub struct Spans<S = Vec<Span>> {
    stored: S,
    /// How far all of them have moved since they were stored, so that an edit above a body need not visit its spans.
    moved_by: i32,
}

impl Spans {
    /// So many places that are not known yet.
    pub fn unknown(len: usize) -> Self {
        Self { stored: vec![Span::default(); len], moved_by: 0 }
    }

    #[inline]
    pub fn push(&mut self, span: Span) {
        debug_assert_eq!(self.moved_by, 0);
        self.stored.push(span);
    }

    #[inline]
    pub fn set(&mut self, index: usize, span: Span) {
        debug_assert_eq!(self.moved_by, 0);
        if index >= self.stored.len() {
            self.stored.resize(index + 1, Span::default());
        }
        self.stored[index] = span;
    }

    pub fn truncate(&mut self, len: usize) {
        self.stored.truncate(len);
    }

    fn follow(&mut self, edit: Splice) {
        self.stored.iter_mut().for_each(|span| *span = edit.follow(*span));
    }
}

impl<S: Deref<Target = [Span]>> Spans<S> {
    pub fn borrowed(&self) -> Spans<&[Span]> {
        Spans { stored: &self.stored, moved_by: self.moved_by }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Span> {
        self.stored.get(index).filter(|span| !span.is_empty()).map(|span| span.moved_by(self.moved_by))
    }

    pub fn last(&self) -> Option<Span> {
        self.iter().next_back()
    }

    /// The unknown ones too.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Span> + ExactSizeIterator + Clone {
        self.stored.iter().map(|span| span.moved_by(self.moved_by))
    }

    /// The index of the span that starts here, among spans that are in order.
    pub fn starting_at(&self, start: u32) -> Option<usize> {
        self.stored.binary_search_by_key(&start, |span| span.moved_by(self.moved_by).start).ok()
    }
}

impl FromIterator<Span> for Spans {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        Self { stored: Vec::from_iter(spans), moved_by: 0 }
    }
}

impl<S: Deref<Target = [Span]>> PartialEq for Spans<S> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<S: Deref<Target = [Span]>> std::fmt::Debug for Spans<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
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
    pub bodies: BodyMaps,
}

/// The places in one body. Readers fill one that owns its lists, and [`BodyMaps`] lends it out again.
#[derive(Clone, Copy, Debug, Default)]
pub struct BodyMap<S: Deref<Target = [Span]> = Vec<Span>> {
    /// From `{` to `}`, or the function's block in bitcode.
    pub whole: Span,
    pub args: Spans<S>,
    pub blocks: Spans<S>,
    pub insts: Spans<S>,
    pub records: Spans<S>,
    /// Beside `Body::operands`: each value, without its type. Bitcode has none.
    pub operands: Spans<S>,
}

impl BodyMap {
    /// Empties it, but keeps its room for the next function.
    pub fn clear(&mut self) {
        for spans in [&mut self.args, &mut self.blocks, &mut self.insts, &mut self.records, &mut self.operands] {
            spans.truncate(0);
        }
    }
}

/// The map of each global that has a body.
#[derive(Debug, Default)]
pub struct BodyMaps(Vec<Option<Packed>>);

/// A [`BodyMap`] with its lists end to end. Five of their own would take more room than a small function does.
#[derive(Debug)]
struct Packed {
    whole: Span,
    spans: Box<[Span]>,
    /// Of all lists but the last.
    lengths: [u32; 4],
    moved_by: i32,
}

impl Packed {
    fn unpack(&self) -> BodyMap<&[Span]> {
        let (mut rest, moved_by) = (&*self.spans, self.moved_by);
        let [args, blocks, insts, records] =
            self.lengths.map(|len| Spans { stored: rest.split_off(..len as usize).unwrap_or_default(), moved_by });
        BodyMap { whole: self.whole, args, blocks, insts, records, operands: Spans { stored: rest, moved_by } }
    }
}

impl BodyMaps {
    pub fn get(&self, function: &GlobalId) -> Option<BodyMap<&[Span]>> {
        self.0.get(function.index())?.as_ref().map(Packed::unpack)
    }

    pub fn iter(&self) -> impl Iterator<Item = (GlobalId, BodyMap<&[Span]>)> {
        self.0.iter().enumerate().filter_map(|(index, map)| Some((Id::new(index), map.as_ref()?.unpack())))
    }

    pub fn insert(&mut self, function: GlobalId, map: &BodyMap) {
        let lists = [&map.args, &map.blocks, &map.insts, &map.records, &map.operands].map(|list| &*list.stored);
        let lengths = std::array::from_fn(|index| lists[index].len() as u32);
        *self.slot(function) = Some(Packed { whole: map.whole, spans: lists.concat().into(), lengths, moved_by: 0 });
    }

    pub fn remove(&mut self, function: GlobalId) {
        *self.slot(function) = None;
    }

    /// Moves a function's map over from another module that has the same globals.
    pub fn take_from(&mut self, other: &mut Self, function: GlobalId) {
        *self.slot(function) = other.slot(function).take();
    }

    fn slot(&mut self, function: GlobalId) -> &mut Option<Packed> {
        self.0.resize_with(self.0.len().max(function.index() + 1), || None);
        &mut self.0[function.index()]
    }
}

impl SourceMap {
    /// Moves all that stands after an edit. The places within the edited definition are left to its reader.
    pub fn follow(&mut self, edit: Splice) {
        let single = self.triple.iter_mut().chain(&mut self.data_layout).chain(self.attribute_groups.values_mut());
        single.for_each(|span| *span = edit.follow(*span));
        for spans in
            [&mut self.structs, &mut self.comdats, &mut self.globals, &mut self.named_metadata, &mut self.nodes]
        {
            spans.follow(edit);
        }
        for body in self.bodies.0.iter_mut().flatten().filter(|body| body.whole.start >= edit.removed.end) {
            body.whole = edit.follow(body.whole);
            body.moved_by += edit.growth();
        }
    }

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
