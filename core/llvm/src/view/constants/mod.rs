//! The Constants view: those that the module uses directly, then those that only stand inside others.

mod memory;
mod padding;
mod spans;
mod value;

use std::sync::{Mutex, OnceLock};

use foldhash::HashMap;

use super::Document;
use super::places::entity_at;
use super::strings::{self, legible};
use super::tree::{Column, Filter, Node, Point, RowSource, Word};
use super::uses::{self, Site, Used, Uses};
use super::{Details, Entry, Origin, Section};
use crate::Span;
use crate::diagnostic::Part;
use crate::ir::{ConstId, ConstKind, Entity, Type};

/// The row of constant `id`.
const WHOLE: u8 = 0;
/// The row of operand `part` of constant `id`.
const OPERAND: u8 = 1;

/// How many uses of a float the filter reads, for their spelling.
const SEARCHED_SPELLINGS: usize = 20;

pub(super) struct Index {
    rows: Vec<ConstId>,
    uses: Uses,
    /// For each constant that stands inside others, the entity that has the outermost.
    owners: Vec<Option<Entity>>,
    /// Where the operands of a constant are written at its first use.
    operand_spans: Mutex<HashMap<ConstId, Vec<Span>>>,
}

impl Index {
    fn new(document: Document<'_>) -> Self {
        let module = document.module;
        let (mut rows, mut uses) = (Vec::new(), Uses::new(module.constants.len()));
        let mut owners = vec![None; module.constants.len()];
        let mut add = |rows: &mut Vec<_>, id: ConstId, site: Site| {
            let is_listed = !matches!(module.constants[id].kind, ConstKind::Error | ConstKind::Global(_));
            if is_listed && uses.add(id.index(), site) {
                rows.push(id);
                owners[id.index()] =
                    if let Entity::Constant(outer) = site.0 { owners[outer.index()] } else { Some(site.0) };
            }
        };
        uses::in_module(module, &mut |used, site| {
            if let Used::Constant(id) = used {
                add(&mut rows, id, site);
            }
        });
        let mut next = 0;
        while let Some(&outer) = rows.get(next) {
            for (&inner, index) in document.operands(outer).iter().zip(0..) {
                add(&mut rows, inner, (Entity::Constant(outer), Part::Element(index)));
            }
            next += 1;
        }
        Self { rows, uses: uses.sorted(), owners, operand_spans: Mutex::default() }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Constants<'a> {
    document: Document<'a>,
    index: &'a Index,
}

impl<'a> Constants<'a> {
    pub fn new(document: Document<'a>, index: &'a OnceLock<Index>) -> Self {
        Self { document, index: index.get_or_init(|| Index::new(document)) }
    }

    fn constant(self, node: Node) -> ConstId {
        let id = ConstId::new(node.id as usize);
        if node.kind == WHOLE { id } else { self.document.module.constant_operands(id)[node.part as usize] }
    }

    fn owner_name(self, entity: Entity) -> String {
        let owner = if let Entity::Constant(outer) = entity { self.index.owners[outer.index()] } else { Some(entity) };
        owner.map_or_else(String::new, |owner| self.document.owner_name(owner))
    }

    fn use_entry(self, site: Site) -> Entry {
        let (Entity::Constant(outer), _) = site else { return self.document.use_entry(site) };
        // It leads to the outer constant, whose uses lead further up.
        let origin = Origin::new(self.first_site(outer).and_then(|site| self.site_span(site)), self.bits(outer));
        let inside = format!("inside {}", self.document.excerpt().constant(outer));
        Entry::new(legible(self.owner_name(site.0)), legible(inside)).at(origin)
    }

    /// The cells of a row, with strings and names as IR spells them.
    fn written_cells(self, node: Node) -> Vec<String> {
        let (module, id) = (self.document.module, self.constant(node));
        let ty = module.describe_type(module.constants[id].ty);
        let (value, hex) = self.document.value_and_hex(id);
        if node.kind == WHOLE {
            return vec![ty, value, hex, self.index.uses.cell(id.index(), |entity| self.owner_name(entity))];
        }
        let outer = ConstId::new(node.id as usize);
        let labelled = match (self.document.kind(outer), module.ty(module.constants[outer].ty)) {
            (ConstKind::Aggregate(_), Type::Array { .. } | Type::Vector { .. }) => format!("[{}] {ty}", node.part),
            (ConstKind::Aggregate(_), _) => format!(".{} {ty}", node.part),
            _ => ty,
        };
        let value = if self.is_padding(outer, node.part) { format!("{value} (padding)") } else { value };
        vec![labelled, value, hex, String::new()]
    }

    /// Whether a word is in what the row has no room for: the rest of a string, or a number as the text spells it.
    fn hides(self, id: ConstId, word: &Word) -> bool {
        let is_written_at = |site| self.site_span(site).is_some_and(|span| word.is_in(self.document.source(span)));
        let may_be_literal = word.as_str().contains("0x") || word.as_str().contains('.');
        match self.document.module.constants[id].kind {
            ConstKind::Bytes(text) => strings::bytes_have(self.document.module.bytes(text), word),
            ConstKind::Float { .. } | ConstKind::Zero if may_be_literal && self.document.number(id).is_some() => {
                self.index.uses.sites(id.index()).take(SEARCHED_SPELLINGS).any(is_written_at)
            }
            _ => false,
        }
    }

    /// The record that defines a constant.
    fn bits(self, id: ConstId) -> Option<Span> {
        let module = self.document.module;
        let entity = module.as_global(id).map_or(Entity::Constant(id), Entity::Global);
        self.document.trace()?.map.span(entity)
    }

    fn first_site(self, id: ConstId) -> Option<Site> {
        self.index.uses.sites(id.index()).next()
    }
}

impl RowSource for Constants<'_> {
    fn columns(&self) -> &'static [Column] {
        &[("type", "Type"), ("value", "Value"), ("hex", "Hex"), ("used_by", "Used by")]
    }

    fn child_count(&self, parent: Option<Node>) -> u32 {
        let operands = |node| self.document.operands(self.constant(node)).len();
        parent.map_or(self.index.rows.len(), operands) as u32
    }

    fn child(&self, parent: Option<Node>, index: u32) -> Node {
        match parent {
            None => Node { kind: WHOLE, id: self.index.rows[index as usize].index() as u32, part: 0 },
            Some(parent) => Node { kind: OPERAND, id: self.constant(parent).index() as u32, part: index },
        }
    }

    fn cells(&self, node: Node) -> Vec<String> {
        self.written_cells(node).into_iter().map(legible).collect()
    }

    fn origin(&self, node: Node) -> Origin {
        let id = self.constant(node);
        let site = match node.kind {
            WHOLE => self.first_site(id),
            _ => Some((Entity::Constant(ConstId::new(node.id as usize)), Part::Element(node.part))),
        };
        // The elements of a data array have no record of their own.
        let shared_bits = || if let (Entity::Constant(outer), _) = site? { self.bits(outer) } else { None };
        Origin::new(site.and_then(|site| self.site_span(site)), self.bits(id).or_else(shared_bits))
    }

    fn details(&self, node: Node) -> Details {
        let id = self.constant(node);
        let mut details = self.document.constant_details(id);
        let homes = self.homes(id);
        details.memory = self.document.memory_layout(id, &homes);
        details.sections.extend(self.uses_from(node, 0));
        details
    }

    fn uses_from(&self, node: Node, first: u32) -> Option<Section> {
        let (uses, index) = (&self.index.uses, self.constant(node).index());
        (uses.count(index) > 0).then(|| uses.section(index, first, |site| self.use_entry(site)))
    }

    fn search(&self, filter: &Filter) -> Vec<Node> {
        let used: Vec<_> = filter.words.iter().map(|word| self.index.uses.by_user(self.document, word)).collect();
        let matches = |&node: &Node| {
            let (id, cells) = (self.constant(node), self.written_cells(node));
            filter.words.iter().zip(&used).all(|(word, is_used)| {
                is_used[id.index()] || cells.iter().any(|cell| strings::has(cell, word)) || self.hides(id, word)
            })
        };
        (0..self.child_count(None)).map(|index| self.child(None, index)).filter(matches).collect()
    }

    fn find(&self, position: Point) -> Option<Vec<u32>> {
        let (outermost, inner_path) = match position {
            Point::Text(offset) => self.document.constant_at(offset).map(|found| (found.outermost, found.path))?,
            Point::Bit(bit) => match entity_at(&self.document.trace()?.map, bit)? {
                Entity::Constant(id) => (id, Vec::new()),
                _ => return None,
            },
        };
        let row = self.index.rows.iter().position(|&id| id == outermost)?;
        Some([vec![row as u32], inner_path].concat())
    }
}
