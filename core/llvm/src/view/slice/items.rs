//! The definitions that a module's text is made of.

use foldhash::HashMap;

use crate::Span;
use crate::ir::Entity;
use crate::text::lexer::Kind;
use crate::view::Document;
use crate::view::navigation::Key;

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub span: Span,
    /// An attribute group has none.
    pub entity: Option<Entity>,
}

pub(super) struct Items<'a> {
    pub document: Document<'a>,
    /// In the order of the text.
    pub list: Vec<Item>,
    by_name: HashMap<Key<'a>, usize>,
}

impl<'a> Items<'a> {
    pub fn new(document: Document<'a>) -> Self {
        let (module, map, analysis) = (document.module, document.map(), document);
        let entities = [Entity::DataLayout, Entity::Triple]
            .into_iter()
            .chain(module.structs.ids().map(Entity::Struct))
            .chain(module.comdats.ids().map(Entity::Comdat))
            .chain(module.globals.ids().map(Entity::Global))
            .chain(module.metadata.named.ids().map(Entity::NamedMetadata))
            .chain(module.metadata.nodes.ids().filter(|&id| module.node(id).number().is_some()).map(Entity::Node));
        let item = |entity| {
            let span = match entity {
                Entity::Global(id) => document.global_span(id)?,
                Entity::DataLayout | Entity::Triple => analysis.lines_of(map.span(entity)?),
                _ => map.span(entity)?,
            };
            Some(Item { span, entity: Some(entity) })
        };
        let groups = map.attribute_groups.values().map(|&span| Item { span, entity: None });
        let mut list: Vec<_> = entities.filter_map(item).chain(groups).collect();
        list.sort_by_key(|item| (item.span.start, !item.span.end));
        // What is only mentioned may have the place of its first use, inside another item.
        list.dedup_by(|inner, outer| inner.span.start < outer.span.end);

        let name = |item: &Item| {
            let is_name = |kind| match item.entity {
                Some(Entity::Global(_)) => kind == Kind::Global,
                _ => kind != Kind::Word,
            };
            analysis.key(analysis.tokens(item.span).find(|token| is_name(token.kind))?)
        };
        let by_name = list.iter().enumerate().filter_map(|(index, item)| Some((name(item)?, index))).collect();
        Self { document, list, by_name }
    }

    pub fn named<'k>(&'k self, key: &Key<'k>) -> Option<usize> {
        let by_name: &HashMap<Key<'k>, usize> = &self.by_name;
        by_name.get(key).copied()
    }

    pub fn at(&self, offset: u32) -> Option<usize> {
        let index = self.list.partition_point(|item| item.span.start <= offset).checked_sub(1)?;
        (offset <= self.list[index].span.end).then_some(index)
    }
}
