//! Who uses each constant and each node. The model keeps no use lists, so one walk finds them.

use foldhash::HashMap;
use irlens_base::view::LISTED_USES;

use super::Document;
use super::strings::{self, legible};
use super::tree::Word;
use super::{Entry, Section};
use crate::diagnostic::Part;
use crate::ir::{
    Attachment, Body, ConstId, Entity, FieldType, Global, GlobalKind, Id, List, Md, MetadataValue, Module, NodeId,
    NodeRef, ValueKind,
};

#[derive(Clone, Copy)]
pub(super) enum Used {
    Constant(ConstId),
    Node(NodeId),
}

/// Where a use is. A constant inside another is an element of an [`Entity::Constant`].
pub(super) type Site = (Entity, Part);

/// The uses of each of a kind of thing, by its index.
pub(super) struct Uses {
    counts: Vec<u32>,
    sites: Vec<(u32, Site)>,
}

impl Uses {
    pub fn new(len: usize) -> Self {
        Self { counts: vec![0; len], sites: Vec::new() }
    }

    /// Whether it is the first use.
    pub fn add(&mut self, index: usize, site: Site) -> bool {
        self.sites.push((index as u32, site));
        self.counts[index] += 1;
        self.counts[index] == 1
    }

    /// Must follow the last [`Self::add`].
    pub fn sorted(mut self) -> Self {
        self.sites.sort_by_key(|&(index, _)| index);
        self
    }

    pub fn count(&self, index: usize) -> u32 {
        self.counts[index]
    }

    pub fn sites(&self, index: usize) -> impl Iterator<Item = Site> {
        let first = self.sites.partition_point(|&(used, _)| (used as usize) < index);
        self.sites[first..][..self.count(index) as usize].iter().map(|&(_, site)| site)
    }

    /// `@main`, or `@main and 3 more`.
    pub fn cell(&self, index: usize, name: impl Fn(Entity) -> String) -> String {
        match (self.sites(index).next(), self.count(index)) {
            (None, _) => "nothing".to_owned(),
            (Some((entity, _)), 1) => name(entity),
            (Some((entity, _)), count) => format!("{} and {} more", name(entity), count - 1),
        }
    }

    pub fn section(&self, index: usize, first: u32, entry: impl Fn(Site) -> Entry) -> Section {
        let entries = self.sites(index).skip(first as usize).take(LISTED_USES as usize).map(entry);
        let omitted = self.count(index).saturating_sub(first).saturating_sub(LISTED_USES);
        Section::new("Used by", entries.collect()).omitting(omitted)
    }

    /// For each thing, whether the word is in the name of one of its users.
    pub fn by_user(&self, document: Document<'_>, word: &Word) -> Vec<bool> {
        let mut is_used = vec![false; self.counts.len()];
        // A bare number is in the name of many a node, but is meant as a value.
        if word.as_str().parse::<i64>().is_ok() {
            return is_used;
        }
        let mut known = HashMap::default();
        // The parts of a constant precede it, so it is settled before they are.
        for &(used, (entity, _)) in self.sites.iter().rev() {
            let owner = match entity {
                Entity::Inst(function, _) | Entity::Record(function, _) => Entity::Global(function),
                other => other,
            };
            is_used[used as usize] |= match owner {
                Entity::Constant(outer) => is_used[outer.index()],
                _ => *known.entry(owner).or_insert_with(|| strings::has(&document.owner_name(owner), word)),
            };
        }
        is_used
    }
}

impl Document<'_> {
    pub fn use_entry(self, (entity, part): Site) -> Entry {
        Entry::new(legible(self.owner_name(entity)), legible(self.quote(entity))).at(self.origin(entity.part(part)))
    }
}

/// The nodes that have a number, in its order.
pub(super) fn numbered_nodes(module: &Module) -> Vec<NodeId> {
    let mut nodes: Vec<_> =
        module.metadata.nodes.ids().filter_map(|id| Some((module.node(id).number()?, id))).collect();
    nodes.sort();
    nodes.into_iter().map(|(_, id)| id).collect()
}

/// Visits every use in the order of a printed module, whichever order the file has.
pub(super) fn in_module(module: &Module, visit: &mut dyn FnMut(Used, Site)) {
    let mut walk = |entity| in_entity(module, entity, &mut |used, part| visit(used, (entity, part)));
    let rank = |global: &Global| match global.kind {
        GlobalKind::Variable(_) => 0,
        GlobalKind::Alias(_) | GlobalKind::IFunc(_) => 1,
        GlobalKind::Function(_) | GlobalKind::Unknown => 2,
    };
    let in_order = (0..3).flat_map(|wanted| module.ordered_globals().filter(move |(_, global)| rank(global) == wanted));
    for (id, global) in in_order {
        walk(Entity::Global(id));
        let Some(body) = global.body() else { continue };
        body.insts.ids().for_each(|inst| walk(Entity::Inst(id, inst)));
        (0..body.records.len()).for_each(|record| walk(Entity::Record(id, record as u32)));
    }
    module.metadata.named.ids().for_each(|id| walk(Entity::NamedMetadata(id)));
    let inline = module.metadata.nodes.ids().filter(|&id| module.node(id).number().is_none());
    numbered_nodes(module).into_iter().chain(inline).for_each(|id| walk(Entity::Node(id)));
}

pub(super) fn in_entity(module: &Module, entity: Entity, visit: &mut dyn FnMut(Used, Part)) {
    match entity {
        Entity::Global(id) => in_global(module, &module.globals[id], visit),
        Entity::Inst(function, id) => {
            let Some(body) = module.globals[function].body() else { return };
            let Some(inst) = body.insts.items().get(id.index()) else { return };
            for (index, &operand) in body.operands_of(inst).iter().enumerate() {
                match operand.kind() {
                    ValueKind::Const(id) => visit(Used::Constant(id), Part::Operand(index as u32)),
                    ValueKind::Metadata(id) => in_metadata_value(body, id, Part::Operand(index as u32), visit),
                    ValueKind::Arg(_) | ValueKind::Inst(_) | ValueKind::Block(_) => {}
                }
            }
            inst.location.into_iter().for_each(|node| visit(Used::Node(node), Part::Location));
            in_attachments(module, inst.attachments, visit);
        }
        Entity::Record(function, index) => {
            module.globals[function].body().into_iter().for_each(|body| in_record(body, index, visit));
        }
        Entity::NamedMetadata(id) => {
            let nodes = module.metadata.named[id].nodes.iter().zip(0..);
            nodes.for_each(|(&node, index)| visit(Used::Node(node), Part::Element(index)));
        }
        Entity::Node(id) => in_node(module.node(id), visit),
        _ => {}
    }
}

fn in_global(module: &Module, global: &Global, visit: &mut dyn FnMut(Used, Part)) {
    let mut constant = |id: Option<ConstId>, part| id.into_iter().for_each(|id| visit(Used::Constant(id), part));
    match &global.kind {
        GlobalKind::Variable(variable) => constant(variable.initializer, Part::Initializer),
        GlobalKind::Alias(target) | GlobalKind::IFunc(target) => constant(Some(*target), Part::Initializer),
        GlobalKind::Function(function) => {
            constant(function.prefix, Part::Word("prefix"));
            constant(function.prologue, Part::Word("prologue"));
            constant(function.personality, Part::Word("personality"));
        }
        GlobalKind::Unknown => {}
    }
    in_attachments(module, global.attachments, visit);
}

fn in_attachments(module: &Module, attachments: List<Attachment>, visit: &mut dyn FnMut(Used, Part)) {
    for attachment in &module.attachment_lists[attachments] {
        visit(Used::Node(attachment.node), Part::Attachment(attachment.kind));
    }
}

fn in_metadata_value(body: &Body, id: Id<MetadataValue>, part: Part, visit: &mut dyn FnMut(Used, Part)) {
    let values = match body.metadata[id] {
        MetadataValue::Node(node) => return visit(Used::Node(node), part),
        MetadataValue::String(_) => return,
        MetadataValue::Value(at) => &body.operands[at as usize..=at as usize],
        MetadataValue::ArgList(list) => &body.operands[list.range()],
    };
    values.iter().filter_map(|value| value.as_const()).for_each(|id| visit(Used::Constant(id), part));
}

fn in_record(body: &Body, index: u32, visit: &mut dyn FnMut(Used, Part)) {
    let Some(record) = body.records.get(index as usize) else { return };
    let mut nodes = [None; 7];
    match (record.value, record.assignment) {
        (None, _) => (nodes[0], nodes[1]) = (Some(record.subject), Some(record.location)),
        (Some((value, expression)), assignment) => {
            in_metadata_value(body, value, Part::Element(0), visit);
            (nodes[1], nodes[2], nodes[3]) = (Some(record.subject), Some(expression), Some(record.location));
            if let Some(store) = assignment {
                in_metadata_value(body, store.address, Part::Element(4), visit);
                (nodes[3], nodes[5], nodes[6]) = (Some(store.id), Some(store.expression), Some(record.location));
            }
        }
    }
    for (node, argument) in nodes.into_iter().zip(0..) {
        node.into_iter().for_each(|node| visit(Used::Node(node), Part::Element(argument)));
    }
}

fn in_node(node: NodeRef<'_>, visit: &mut dyn FnMut(Used, Part)) {
    let fields = node.kind().fields();
    for (position, operand) in node.operands().enumerate() {
        // A field that is written as a bare number may be kept as a constant, but is not one to the reader.
        let is_value = fields.get(position).is_none_or(|spec| matches!(spec.ty, FieldType::Ref));
        match operand {
            Md::Node(id) => visit(Used::Node(id), operand_part(node, position)),
            Md::Const(id) if is_value => visit(Used::Constant(id), operand_part(node, position)),
            _ => {}
        }
    }
}

/// The field or element at a position among a node's operands.
pub(super) fn operand_part(node: NodeRef<'_>, position: usize) -> Part {
    let fields = node.kind().fields();
    fields.get(position).map_or_else(|| Part::Element((position - fields.len()) as u32), |spec| Part::Field(spec.field))
}

/// Of `count` places in the order of the text, the one at a cursor. Few of them are looked at.
pub(super) fn search_places(count: usize, offset: u32, span: impl Fn(usize) -> Option<crate::Span>) -> Option<usize> {
    // Short lists need no order: fields may be written in any.
    const SHORT: usize = 32;
    let (mut low, mut high) = (0, count);
    while high - low > SHORT {
        let middle = low.midpoint(high);
        if span(middle).is_some_and(|span| span.start > offset) { high = middle } else { low = middle }
    }
    (low..high).find(|&index| span(index).is_some_and(|span| super::places::touches(span, offset)))
}
