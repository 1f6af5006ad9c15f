//! From a position to what stands there, and back.

use std::sync::PoisonError;

use super::{Document, Origin};
use crate::Span;
use crate::diagnostic::{Part, Place};
use crate::ir::{Entity, GlobalId, Id, NodeKind, SourceMap, Spans};
use crate::print::Excerpt;
use crate::text::lexer::{Kind, Lexer, Token};

/// About how much of a constant, node or instruction a row or a hover shows.
const EXCERPT_BYTES: usize = 240;
const LONG_ENTITY_BYTES: usize = 1000;

impl<'a> Document<'a> {
    pub fn excerpt(self) -> Excerpt<'a> {
        Excerpt::new(self.module, EXCERPT_BYTES)
    }

    pub fn origin(self, place: impl Into<Place>) -> Origin {
        let place = place.into();
        let Some((entity, span)) = self.part_of_long_entity(place) else {
            return self.locate(place);
        };
        Origin::new(Some(span), self.locate(entity.into()).bits)
    }

    /// `locate` reads an entity again for each part and gives up on a huge one. A table needs every part.
    fn part_of_long_entity(self, place: Place) -> Option<(Entity, Span)> {
        let Place::In(entity, part) = place else { return None };
        let whole = self.map().span(entity).filter(|whole| whole.range().len() > LONG_ENTITY_BYTES)?;
        let is_list = match entity {
            Entity::Node(id) => self.module.node(id).kind() == NodeKind::Tuple,
            _ => matches!(entity, Entity::NamedMetadata(_)),
        };
        let span = if let (true, Part::Element(index)) = (is_list, part) {
            let mut lists = self.cache.long_lists.lock().unwrap_or_else(PoisonError::into_inner);
            *lists.entry(entity).or_insert_with(|| self.last_list(whole)).get(index as usize)?
        } else {
            let mut parts = self.cache.long_parts.lock().unwrap_or_else(PoisonError::into_inner);
            (*parts.entry((entity, part)).or_insert_with(|| {
                let found = self.locate(place).span?;
                if part == Part::Initializer {
                    self.initializer(Span { start: found.start, ..whole })
                } else {
                    Some(found)
                }
            }))?
        };
        Some((entity, span))
    }

    /// All of the value that a span starts with.
    fn initializer(self, rest: Span) -> Option<Span> {
        let mut depth = 0;
        let tokens = self.tokens(rest).take_while(|token| {
            depth += token.kind.nesting();
            depth > 0 || !matches!(token.kind, Kind::Comma | Kind::AttributeGroup)
        });
        Some(rest.to(tokens.last()?.span))
    }

    /// The items between the last pair of outer brackets. A cast's `to` ends its item.
    pub fn last_list(self, span: Span) -> Vec<Span> {
        let (mut items, mut item) = (Vec::new(), None::<Span>);
        let mut depth = 0;
        for token in self.tokens(span) {
            let before = depth;
            depth += token.kind.nesting();
            let separates = token.kind == Kind::Comma || self.spelling(token) == "to";
            match (before, depth) {
                (0, 1) => items.clear(),
                (1, 0) => items.extend(item.take()),
                (1, 1) if separates => items.extend(item.take()),
                (1.., _) => item = Some(item.unwrap_or(token.span).to(token.span)),
                _ => {}
            }
        }
        items
    }

    /// The function whose definition holds the offset.
    pub fn function_at(self, offset: u32) -> Option<GlobalId> {
        let mut functions = self.map().bodies.iter().map(|(id, _)| id);
        functions.find(|&function| self.global_span(function).is_some_and(|span| touches(span, offset)))
    }

    /// With the body, for a function that has one.
    pub fn global_span(self, global: GlobalId) -> Option<Span> {
        let head = self.map().globals.get(global.index())?;
        Some(self.map().bodies.get(&global).map_or(head, |body| head.to(body.whole)))
    }

    /// What a list of uses calls the entity that has the use.
    pub fn owner_name(self, entity: Entity) -> String {
        let module = self.module;
        match entity {
            Entity::Global(id) | Entity::Inst(id, _) | Entity::Record(id, _) => module.describe_global(id),
            Entity::Node(id) => module.describe_node(id),
            Entity::NamedMetadata(id) => format!("!{}", module.text(module.metadata.named[id].name)),
            _ => String::new(),
        }
    }

    /// The entity as it is written.
    pub fn quote(self, entity: Entity) -> String {
        self.map().span(entity).map_or_else(String::new, |span| self.quote_span(span, EXCERPT_BYTES))
    }

    pub fn tokens(self, span: Span) -> Lexer<'a> {
        Lexer::new(self.readable_text(), span)
    }

    pub fn spelling(self, token: Token) -> &'a str {
        self.source(token.span)
    }

    pub fn source(self, span: Span) -> &'a str {
        self.readable_text().get(span.range()).unwrap_or_default()
    }

    /// The whole lines that a span lies on.
    pub fn lines_of(self, span: Span) -> Span {
        let text = self.readable_text().as_bytes();
        let (start, end) = (text.len().min(span.start as usize), text.len().min(span.end as usize));
        let start = memchr::memrchr(b'\n', &text[..start]).map_or(0, |at| at + 1);
        Span::new(start, memchr::memchr(b'\n', &text[end..]).map_or(text.len(), |at| end + at))
    }

    /// The token at a cursor. Between two, a word is preferred to punctuation.
    pub fn token_at(self, offset: u32) -> Option<Token> {
        let line = self.tokens(self.lines_of(Span { start: offset, end: offset }));
        let is_word = |token: &Token| token.kind.nesting() == 0 && !matches!(token.kind, Kind::Comma | Kind::Equals);
        line.take_while(|token| token.span.start <= offset)
            .filter(|token| token.span.end >= offset)
            .filter(is_word)
            .last()
    }

    /// A span as one line of about `limit` bytes at most.
    pub(super) fn quote_span(self, span: Span, limit: usize) -> String {
        let source = self.source(span);
        let kept = &source[..source.floor_char_boundary(limit)];
        let line = kept.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        if kept.len() < source.len() { line + "…" } else { line }
    }
}

/// Whether a cursor is in a span or at its end.
pub(super) fn touches(span: Span, offset: u32) -> bool {
    span.start <= offset && offset <= span.end
}

/// The innermost entity at a byte or bit. A scan of a million spans is too quick to deserve an index.
pub(crate) fn entity_at(map: &SourceMap, position: u32) -> Option<Entity> {
    let mut header = [(map.triple, Entity::Triple), (map.data_layout, Entity::DataLayout)].into_iter();
    if let Some((_, entity)) = header.find(|(span, _)| span.is_some_and(|span| span.contains(position))) {
        return Some(entity);
    }
    let mut best: Option<(u32, Entity)> = None;
    let mut scan = |spans: Spans<&[Span]>, entity: &dyn Fn(usize) -> Entity| {
        for (index, span) in spans.iter().enumerate().filter(|(_, span)| span.contains(position)) {
            let length = span.end - span.start;
            // Of constants that share a record, the aggregate comes last.
            if best.is_none_or(|(shortest, _)| length <= shortest) {
                best = Some((length, entity(index)));
            }
        }
    };
    scan(map.structs.borrowed(), &|index| Entity::Struct(Id::new(index)));
    scan(map.comdats.borrowed(), &|index| Entity::Comdat(Id::new(index)));
    scan(map.globals.borrowed(), &|index| Entity::Global(Id::new(index)));
    scan(map.named_metadata.borrowed(), &|index| Entity::NamedMetadata(Id::new(index)));
    scan(map.nodes.borrowed(), &|index| Entity::Node(Id::new(index)));
    scan(map.constants.borrowed(), &|index| Entity::Constant(Id::new(index)));
    for (function, body) in map.bodies.iter().filter(|(_, body)| body.whole.contains(position)) {
        scan(body.insts, &|index| Entity::Inst(function, Id::new(index)));
        scan(body.records, &|index| Entity::Record(function, index as u32));
    }
    best.map(|(_, entity)| entity)
}
