//! Between a record's bits and its entity's place in the listing.

use super::index::{Item, What};
use super::{Bitstream, LONGEST_TEXT};
use crate::bitcode::codes::{function, metadata, module, types};
use crate::ir::{Entity, Id};

impl Bitstream<'_> {
    /// What a record or a function's block defines, if that has a place in the listing.
    pub(super) fn entity(&self, item: &Item) -> Option<Entity> {
        let function = |block: u32| Some(self.index.scopes[self.index.blocks[block as usize].scope?].global);
        let (map, start) = (&self.trace.map, self.bits(item).start);
        // Ids follow the order of the file, but for those of structs, which can be used ahead of their record.
        let node = || map.nodes.starting_at(start).map(|index| Entity::Node(Id::new(index)));
        match (item.what, self.index.blocks[item.parent as usize].id?) {
            (What::Block(block), module::BLOCK) => function(block).map(Entity::Global),
            (What::Record { .. }, function::BLOCK) => {
                let function = function(item.parent)?;
                let body = map.bodies.get(&function)?;
                let inst = body.insts.starting_at(start).map(|index| Entity::Inst(function, Id::new(index)));
                inst.or_else(|| body.records.starting_at(start).map(|index| Entity::Record(function, index as u32)))
                    .or_else(node)
            }
            (What::Record { .. }, metadata::BLOCK) => node()
                .or_else(|| map.named_metadata.starting_at(start).map(|index| Entity::NamedMetadata(Id::new(index)))),
            (What::Record { .. }, module::BLOCK) => {
                let global = map.globals.starting_at(start).map(|index| Entity::Global(Id::new(index)));
                let comdat = map.comdats.starting_at(start).map(|index| Entity::Comdat(Id::new(index)));
                let entities = [global, comdat, Some(Entity::Triple), Some(Entity::DataLayout)];
                entities.into_iter().flatten().find(|&entity| map.span(entity).is_some_and(|span| span.start == start))
            }
            (What::Record { .. }, types::BLOCK) => {
                let order = &self.module.struct_order;
                let start_of = |id: &Id<_>| map.span(Entity::Struct(*id)).map(|span| span.start);
                Some(Entity::Struct(order[order.binary_search_by_key(&Some(start), start_of).ok()?]))
            }
            _ => None,
        }
    }

    /// The start of an entity's text.
    pub(super) fn line(&self, entity: Entity) -> Option<String> {
        let text = self.document.text().get(self.document.map().span(entity)?.range())?;
        let line = text[..text.floor_char_boundary(LONGEST_TEXT)].lines().next()?;
        Some(if line.len() < text.len() { format!("{line}...") } else { line.to_owned() })
    }
}
