//! Brings a census up to date after an edit of one body.

use super::census::{Found, MAX_PLACES, census, census_of_body};
use crate::diagnostic::Place;
use crate::ir::{Entity, GlobalId, Module};

/// A census keeps only the first few uses of each construct, and most bodies have none of those.
pub fn recount(module: &Module, function: GlobalId, found: &mut Vec<Found>) {
    let local = census_of_body(module, function);
    let is_spelling = |found: &&Found| matches!(found.places[..], [Place::Text(_), ..]);
    let spellings: Vec<_> = local.iter().filter(is_spelling).cloned().collect();
    let has_same_spellings =
        found.iter().filter(is_spelling).map(|it| it.construct).eq(spellings.iter().map(|it| it.construct));

    let start = |id: GlobalId| module.map.globals.get(id.index());
    let is_inside = |place: &Place| matches!(place, Place::In(entity, _) if entity.function() == Some(function));
    let is_above = |place: &Place| match *place {
        Place::In(Entity::Struct(_), _) => true,
        Place::In(Entity::Global(id), _) => start(id) <= start(function),
        Place::In(entity, _) => entity.function().is_some_and(|id| start(id) < start(function)),
        _ => false,
    };
    let adds_nothing = |new: &Found| {
        let old = found.iter().find(|old| old.construct == new.construct);
        old.is_some_and(|old| {
            new.places.is_empty() || old.places.iter().filter(|it| is_above(it)).count() == MAX_PLACES
        })
    };
    let had_no_part = !found.iter().flat_map(|found| &found.places).any(is_inside);
    if has_same_spellings && had_no_part && local.iter().filter(|it| !is_spelling(it)).all(adds_nothing) {
        // Spellings come first, and may have moved.
        found.splice(..spellings.len(), spellings);
    } else {
        *found = census(module);
    }
}
