//! Reads a large module on several threads.
//!
//! Each thread reads the outline, which is all but the bodies and the metadata at the end, and then its share of the
//! bodies. The first also reads that metadata, and takes over the others' bodies. This is for modules without a fault:
//! at the first, reading starts over on one thread, so that faults are always found in the order of the text.

use std::ops::Range;

use foldhash::HashMap;
use irlens_base::threads;

use super::lexer::Kind;
use super::parser::Parser;
use super::{BYTES_PER_THREAD, Source};
use crate::Span;
use crate::ir::graft::{Extent, Graft};
use crate::ir::{Body, Entity, GlobalId, Md, NodeId, NodeKind, Spelling};

/// How printers end a body. One that ends otherwise is not read as a whole, which stops the attempt.
const END_OF_BODY: &[u8] = b"\n}";

/// The bodies that were passed over while the outline was read.
#[derive(Default)]
pub(super) struct Skipped {
    /// Each with its header.
    definitions: Vec<(GlobalId, Span)>,
    bytes: usize,
}

/// A parser that has read the outline and its own share.
struct Share<'a> {
    parser: Parser<'a>,
    outline: Extent,
    functions: Vec<GlobalId>,
}

/// A parser that has read every entity, as if on one thread.
pub(super) fn read(source: Source<'_>, typed_pointers: bool, count: usize) -> Option<Parser<'_>> {
    let shares = threads::map((0..count).collect(), |index| Share::read(source, typed_pointers, index, count));
    let mut shares = shares.into_iter();
    let mut whole = shares.next()??.parser;
    for share in shares {
        whole.take_over(share?)?;
    }
    Some(whole)
}

impl<'a> Share<'a> {
    fn read(source: Source<'a>, typed_pointers: bool, index: usize, count: usize) -> Option<Self> {
        let mut parser = Parser::new(source, typed_pointers);
        let last_body = memchr::memmem::rfind(parser.bytes(source.span), END_OF_BODY)? as u32 + source.span.start;
        let is_at_metadata = |parser: &Parser<'_>| parser.at(Kind::MetadataId) && parser.token.span.start > last_body;
        parser.skipped = Some(Skipped::default());
        parser.sound_entities(|parser| is_at_metadata(parser) || parser.has_heavy_outline())?;
        if parser.has_heavy_outline() {
            return None;
        }
        let (definitions, outline) = (parser.skipped.take()?.definitions, Extent::of(&parser.module));
        let rest = Span { start: parser.token.span.start, ..source.span };
        if index == 0 {
            parser.sound_entities(|_| false)?;
        }
        if parser.names.preamble_end > definitions.first()?.1.start {
            return None;
        }

        let first_uses = parser.take_spellings();
        let own = &definitions[part_of(&definitions, rest.range().len(), index, count)];
        for &(function, span) in own {
            let faults = parser.redefine(Entity::Global(function), span)?;
            (faults.count() == 0 && !parser.names.is_tangled).then_some(())?;
        }
        keep_first_uses(&mut parser.spellings, first_uses);
        Some(Self { parser, outline, functions: own.iter().map(|&(function, _)| function).collect() })
    }
}

/// One of `count` runs of definitions. The first is shorter by the `extra` bytes that its thread also reads.
fn part_of(definitions: &[(GlobalId, Span)], extra: usize, index: usize, count: usize) -> Range<usize> {
    let Some(((_, first), (_, last))) = definitions.first().zip(definitions.last()) else { return 0..0 };
    let bytes = first.to(*last).range().len();
    let lead = ((bytes + extra) / count).saturating_sub(extra);
    let start = |index: usize| {
        let offset = index.checked_sub(1).map_or(0, |index| lead + index * (bytes - lead) / (count - 1));
        definitions.partition_point(|(_, span)| ((span.start - first.start) as usize) < offset)
    };
    start(index)..start(index + 1)
}

/// Merges the spellings of parts that were not read in order.
pub(super) fn keep_first_uses(uses: &mut HashMap<Spelling, Span>, more: impl IntoIterator<Item = (Spelling, Span)>) {
    for (spelling, span) in more {
        uses.entry(spelling).and_modify(|first| *first = span.min(*first)).or_insert(span);
    }
}

impl Parser<'_> {
    /// Reads entities up to the end or a stop. `None` at the first fault.
    fn sound_entities(&mut self, stops: impl Fn(&Self) -> bool) -> Option<()> {
        while !self.at(Kind::End) && !stops(self) {
            self.statement = self.token.span.start;
            self.entity().ok().filter(|()| self.out.count() == 0 && !self.names.is_tangled)?;
        }
        Some(())
    }

    /// Whether so much of the text is outline that threads would mostly repeat each other's work, and its memory.
    fn has_heavy_outline(&self) -> bool {
        const ENOUGH_TO_JUDGE: usize = 10_000;
        let Some(Skipped { definitions, bytes }) = &self.skipped else { return false };
        let read_since = |start: u32| (self.token.span.start - start) as usize - bytes;
        // This shows early, before the copies have taken much memory.
        let has_slight_bodies = definitions.len() > ENOUGH_TO_JUDGE && read_since(definitions[0].1.start) > *bytes;
        has_slight_bodies
            || read_since(self.source.span.start) > (self.source.span.range().len() / 4).max(BYTES_PER_THREAD)
    }

    /// Passes over a body if only the outline is being read, and notes where its definition stands.
    pub fn skip_body(&mut self, function: GlobalId, header: Span) -> Option<Body> {
        self.skipped.as_ref()?;
        let rest = Span { start: self.token.span.start, ..self.source.span };
        let end = memchr::memmem::find(self.bytes(rest), END_OF_BODY)
            .map_or(rest.end, |at| rest.start + (at + END_OF_BODY.len()) as u32);
        let skipped = self.skipped.as_mut()?;
        skipped.definitions.push((function, Span { end, ..header }));
        skipped.bytes += (end - rest.start) as usize;
        self.seek(end);
        Some(Body::default())
    }

    fn take_over(&mut self, Share { parser: mut other, outline, functions }: Share<'_>) -> Option<()> {
        other.resolve_groups();
        if other.out.count() > 0 || !other.names.block_addresses.is_empty() {
            return None;
        }
        keep_first_uses(&mut self.spellings, other.take_spellings());
        let new_nodes = (outline.nodes..other.module.metadata.nodes.len()).map(NodeId::new);
        let nodes = new_nodes.map(|id| self.same_node(&other, id)).collect::<Option<_>>()?;
        // An expression of the outline may have its first use in one of those bodies.
        for &id in other.names.inline_expressions.values().filter(|id| id.index() < outline.nodes) {
            self.place_first_use(id, other.module.map.nodes.get(id.index())?);
        }
        let mut graft = Graft::new(other.module, &mut self.module, outline, nodes)?;
        functions.into_iter().try_for_each(|function| graft.function(function))
    }

    /// This parser's id for a node that another has met in a body.
    fn same_node(&mut self, other: &Parser<'_>, id: NodeId) -> Option<NodeId> {
        if let Some(number) = other.names.number_of(id) {
            return self.names.node(number);
        }
        let node = Some(other.module.node(id)).filter(|node| node.kind() == NodeKind::Expression)?;
        let metadata = &mut self.module.metadata;
        let operands =
            node.elements().map(|element| Some(metadata.pack(Md::Int(element.as_int()?)))).collect::<Option<_>>()?;
        let shared = self.names.inline_expressions.entry(operands);
        let same = *shared.or_insert_with_key(|operands| metadata.add(NodeKind::Expression, false, operands));
        self.place_first_use(same, other.module.map.nodes.get(id.index())?);
        Some(same)
    }
}
