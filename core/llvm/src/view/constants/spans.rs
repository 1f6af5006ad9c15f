//! Where constants are written. Only uses have a place, and operands are found by reading the use again.

use std::sync::PoisonError;

use super::Constants;
use crate::Span;
use crate::diagnostic::Part;
use crate::ir::{ConstId, ConstKind, Entity, Opcode};
use crate::view::Document;
use crate::view::places::{entity_at, touches};
use crate::view::uses::{self, Site, Used, search_places};

/// Each level reads its text again, so anything deeper takes the place of an outer constant.
const MAX_DEPTH: usize = 32;

pub(in crate::view) struct Found {
    pub outermost: ConstId,
    /// The operands that lead from there to the innermost.
    pub path: Vec<u32>,
    pub innermost: ConstId,
}

impl Document<'_> {
    pub(in crate::view) fn constant_at(self, offset: u32) -> Option<Found> {
        let entity = entity_at(self.map(), offset).or_else(|| entity_at(self.map(), offset.checked_sub(1)?))?;
        let mut candidates = Vec::new();
        uses::in_entity(self.module, entity, &mut |used, part| {
            if let Used::Constant(id) = used {
                candidates.push((id, part));
            }
        });
        let span = |index: usize| self.origin(entity.part(candidates[index].1)).span;
        let index = search_places(candidates.len(), offset, span)?;
        let (outermost, mut span) = (candidates[index].0, span(index)?);
        let mut found = Found { outermost, path: Vec::new(), innermost: outermost };
        while found.path.len() < MAX_DEPTH {
            let spans = self.operand_spans(found.innermost, span);
            let Some(index) = spans.iter().position(|&span| touches(span, offset)) else { break };
            found.path.push(index as u32);
            (found.innermost, span) = (self.module.constant_operands(found.innermost)[index], spans[index]);
        }
        Some(found)
    }

    /// Each operand, with its type, of the constant that is written at `span`. Nothing if they are not there.
    fn operand_spans(self, id: ConstId, span: Span) -> Vec<Span> {
        let count = self.operands(id).len();
        if count == 0 {
            return Vec::new();
        }
        let mut items = self.last_list(span);
        let constant = self.module.constants[id];
        if let ([packed], ConstKind::Aggregate(_)) = (&items[..], constant.kind) {
            // A packed struct has two pairs of brackets.
            let closes_angle = self.source(span).ends_with('>');
            if closes_angle && self.module.ty(constant.ty).is_struct() {
                items = self.last_list(*packed);
            }
        }
        let is_gep =
            matches!(constant.kind, ConstKind::Expr(expr) if self.module.exprs[expr].opcode == Opcode::GetElementPtr);
        let skipped = usize::from(is_gep && items.len() > count);
        items.get(skipped..skipped + count).unwrap_or_default().to_vec()
    }
}

impl Constants<'_> {
    pub(super) fn site_span(self, mut site: Site) -> Option<Span> {
        let mut levels = Vec::new();
        while let (Entity::Constant(outer), Part::Element(index)) = site {
            if levels.len() == MAX_DEPTH {
                return self.document.map().span(self.index.owners[outer.index()]?);
            }
            levels.push((outer, index as usize));
            site = self.first_site(outer)?;
        }
        let use_span = || self.document.origin(site.0.part(site.1)).span;
        let mut known = self.index.operand_spans.lock().unwrap_or_else(PoisonError::into_inner);
        let mut span = None;
        for (outer, index) in levels.into_iter().rev() {
            let read = || span.or_else(use_span).map_or_else(Vec::new, |span| self.document.operand_spans(outer, span));
            let Some(&operand) = known.entry(outer).or_insert_with(read).get(index) else { break };
            span = Some(operand);
        }
        span.or_else(use_span)
    }
}
