//! The Metadata view: named metadata, then each numbered node.

mod flags;
mod source;

use std::sync::OnceLock;

use foldhash::HashSet;

use super::Document;
use super::places::entity_at;
use super::strings::{self, legible};
use super::tree::{Column, Filter, Node, Point, RowSource};
use super::uses::{self, Site, Used, Uses, operand_part, search_places};
use super::{Details, Entry, Origin, Section, glossary};
use crate::diagnostic::Part;
use crate::ir::{Entity, FieldSpec, Id, Md, Module, NamedMetadata, NodeId, NodeKind, NodeRef};

/// How many operands the details of a node list.
const MAX_OPERANDS: usize = 40;

pub(super) struct Index {
    numbered: Vec<NodeId>,
    pub uses: Uses,
    module_flags: HashSet<NodeId>,
}

impl Index {
    fn new(module: &Module) -> Self {
        let mut uses = Uses::new(module.metadata.nodes.len());
        uses::in_module(module, &mut |used, site| {
            if let Used::Node(id) = used {
                uses.add(id.index(), site);
            }
        });
        let module_flags = module.named_nodes("llvm.module.flags").map(|node| node.id).collect();
        Self { numbered: uses::numbered_nodes(module), uses: uses.sorted(), module_flags }
    }
}

/// What a row stands for.
#[derive(Clone, Copy)]
enum Item {
    Named(Id<NamedMetadata>),
    /// A node in the list of named metadata.
    Listed(Id<NamedMetadata>, usize),
    Node(NodeId),
    /// By its position among the node's operands.
    Operand(NodeId, usize),
}

impl From<Item> for Node {
    fn from(item: Item) -> Self {
        let (kind, id, part) = match item {
            Item::Named(id) => (0, id.index(), 0),
            Item::Listed(id, index) => (1, id.index(), index),
            Item::Node(id) => (2, id.index(), 0),
            Item::Operand(id, position) => (3, id.index(), position),
        };
        Self { kind, id: id as u32, part: part as u32 }
    }
}

impl From<Node> for Item {
    fn from(node: Node) -> Self {
        let (id, part) = (node.id as usize, node.part as usize);
        match node.kind {
            0 => Self::Named(Id::new(id)),
            1 => Self::Listed(Id::new(id), part),
            2 => Self::Node(Id::new(id)),
            _ => Self::Operand(Id::new(id), part),
        }
    }
}

/// The positions of the operands that a node opens into. Bitcode has every field, so those that say nothing are hidden.
struct Shown {
    fields: Vec<usize>,
    elements: std::ops::Range<usize>,
}

impl Shown {
    fn of(node: NodeRef<'_>) -> Self {
        let says_something = |spec: &FieldSpec| match node.get(spec.field) {
            Md::Absent | Md::Null => false,
            Md::Int(value) => value != spec.default,
            Md::String(text) => !text.is_empty(),
            Md::Node(_) | Md::Const(_) => true,
        };
        let specs = node.kind().fields();
        let fields = (0..specs.len()).filter(|&position| says_something(&specs[position])).collect();
        let end = if node.kind() == NodeKind::Expression { 0 } else { node.operands().len() };
        Self { fields, elements: specs.len()..end }
    }

    fn len(&self) -> usize {
        self.fields.len() + self.elements.len()
    }

    fn position(&self, index: usize) -> usize {
        self.fields.get(index).copied().unwrap_or_else(|| self.elements.start + index - self.fields.len())
    }
}

/// A field's name, or an element's index.
pub(super) fn operand_label(node: NodeRef<'_>, position: usize) -> String {
    match operand_part(node, position) {
        Part::Field(field) => field.name().to_owned(),
        _ => format!("[{}]", position - node.kind().fields().len()),
    }
}

impl Document<'_> {
    /// `!7 = !{...}`, or just the body of a node that has no number.
    fn definition_of(self, id: NodeId) -> String {
        let body = self.excerpt().node(id);
        self.module.node(id).number().map_or_else(|| body.clone(), |number| format!("!{number} = {body}"))
    }

    fn operand_value(self, node: NodeRef<'_>, position: usize) -> String {
        match (node.operand(position), operand_part(node, position)) {
            (Md::Node(id), _) => self.definition_of(id),
            (_, Part::Field(field)) => self.excerpt().field(node.id, field),
            (element, _) => self.excerpt().operand(element),
        }
    }

    /// A node without its users.
    pub fn node_details(self, id: NodeId) -> Details {
        let node = self.module.node(id);
        let shown = Shown::of(node);
        let entry = |position| {
            let target = node.operand(position).as_node().map(|target| Entity::Node(target).part(Part::Name));
            let origin = self.origin(target.unwrap_or(Entity::Node(id).part(operand_part(node, position))));
            Entry::new(operand_label(node, position), legible(self.operand_value(node, position))).at(origin)
        };
        let entries = (0..shown.len().min(MAX_OPERANDS)).map(|index| entry(shown.position(index))).collect();
        let omitted = shown.len().saturating_sub(MAX_OPERANDS) as u32;
        let title = if node.kind() == NodeKind::Tuple { "Elements" } else { "Fields" };
        let sections = [self.source_section(id), Section::new(title, entries).omitting(omitted)];
        Details::new(legible(self.definition_of(id)))
            .with_help(glossary::line(&format!("!{}", node.kind())).unwrap_or_default())
            .with_sections(sections.into_iter().filter(|section| !section.entries.is_empty()))
    }

    /// The node that is written or named at a cursor.
    pub fn node_at(self, offset: u32) -> Option<NodeId> {
        let named = self.token_at(offset).and_then(|token| self.target(token));
        match named.or_else(|| entity_at(self.map(), offset))? {
            Entity::Node(id) => Some(id),
            Entity::NamedMetadata(id) => self.module.metadata.named[id].nodes.first().copied(),
            Entity::Inst(function, id) => self.module.globals[function].body()?.insts.items().get(id.index())?.location,
            Entity::Record(function, at) => {
                Some(self.module.globals[function].body()?.records.get(at as usize)?.subject)
            }
            Entity::Global(id) => self.module.attachment(self.module.globals[id].attachments, "dbg"),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Metadata<'a> {
    document: Document<'a>,
    pub index: &'a Index,
}

impl<'a> Metadata<'a> {
    pub fn new(document: Document<'a>, index: &'a OnceLock<Index>) -> Self {
        Self { document, index: index.get_or_init(|| Index::new(document.module)) }
    }

    fn named(self, id: Id<NamedMetadata>) -> &'a [NodeId] {
        &self.document.module.metadata.named[id].nodes
    }

    /// The node that a row is, or refers to.
    fn target(self, item: Item) -> Option<NodeId> {
        match item {
            Item::Named(_) => None,
            Item::Listed(id, index) => Some(self.named(id)[index]),
            Item::Node(id) => Some(id),
            Item::Operand(id, position) => self.document.module.node(id).operand(position).as_node(),
        }
    }

    fn meaning(self, id: NodeId) -> String {
        let node = self.document.module.node(id);
        let meaning = if self.index.module_flags.contains(&id) { flags::meaning(node) } else { source::meaning(node) };
        meaning.unwrap_or_default()
    }

    fn named_value(self, id: Id<NamedMetadata>) -> String {
        let nodes = self.named(id);
        let names: Vec<_> = nodes.iter().take(MAX_OPERANDS).map(|&id| self.document.module.describe_node(id)).collect();
        format!("!{{{}{}}}", names.join(", "), if nodes.len() > names.len() { ", …" } else { "" })
    }

    /// The cells of a row, with strings and names as IR spells them.
    fn written_cells(self, node: Node) -> Vec<String> {
        let (document, item) = (self.document, Item::from(node));
        let (name, value) = match item {
            Item::Named(id) => (document.owner_name(Entity::NamedMetadata(id)), self.named_value(id)),
            Item::Listed(id, index) => (format!("[{index}]"), document.definition_of(self.named(id)[index])),
            Item::Node(id) => (document.module.describe_node(id), document.excerpt().node(id)),
            Item::Operand(id, position) => {
                let node = document.module.node(id);
                (operand_label(node, position), document.operand_value(node, position))
            }
        };
        let users = match item {
            Item::Node(id) => self.index.uses.cell(id.index(), |entity| document.owner_name(entity)),
            _ => String::new(),
        };
        vec![name, value, self.target(item).map_or_else(String::new, |id| self.meaning(id)), users]
    }

    /// A use in a node leads to that node, whose own uses lead further up.
    fn use_entry(self, site: Site) -> Entry {
        let is_node = matches!(site.0, Entity::Node(_));
        self.document.use_entry(if is_node { (site.0, Part::Name) } else { site })
    }

    /// The row of a node, or else that of its place in a numbered one.
    fn path_of(self, mut id: NodeId) -> Option<Vec<u32>> {
        let module = self.document.module;
        let mut inner = Vec::new();
        while module.node(id).number().is_none() && inner.len() < crate::limits::MAX_NESTING as usize {
            let (Entity::Node(outer), _) = self.index.uses.sites(id.index()).next()? else { return None };
            let shown = Shown::of(module.node(outer));
            let holds = |index: &usize| module.node(outer).operand(shown.position(*index)) == Md::Node(id);
            inner.push((0..shown.len()).find(holds)? as u32);
            id = outer;
        }
        let row = module.metadata.named.len() + self.index.numbered.iter().position(|&numbered| numbered == id)?;
        Some(std::iter::once(row as u32).chain(inner.into_iter().rev()).collect())
    }

    fn path_at(self, offset: u32) -> Option<Vec<u32>> {
        if let Some(Entity::NamedMetadata(id)) = entity_at(self.document.map(), offset) {
            let span = |index| self.document.origin(Entity::NamedMetadata(id).part(Part::Element(index as u32))).span;
            let listed = search_places(self.named(id).len(), offset, span);
            return Some(std::iter::once(id.index()).chain(listed).map(|index| index as u32).collect());
        }
        self.path_of(self.document.node_at(offset)?)
    }
}

impl RowSource for Metadata<'_> {
    fn columns(&self) -> &'static [Column] {
        &[("name", "Name"), ("value", "Value"), ("meaning", "Meaning"), ("used_by", "Used by")]
    }

    fn child_count(&self, parent: Option<Node>) -> u32 {
        let module = self.document.module;
        (match parent.map(Item::from) {
            None => module.metadata.named.len() + self.index.numbered.len(),
            Some(Item::Named(id)) => self.named(id).len(),
            Some(item) => self.target(item).map_or(0, |id| Shown::of(module.node(id)).len()),
        }) as u32
    }

    fn child(&self, parent: Option<Node>, index: u32) -> Node {
        let (module, index) = (self.document.module, index as usize);
        let parent = parent.map(Item::from);
        Node::from(match (parent, parent.and_then(|item| self.target(item))) {
            (Some(Item::Named(id)), _) => Item::Listed(id, index),
            (_, Some(id)) => Item::Operand(id, Shown::of(module.node(id)).position(index)),
            _ => match index.checked_sub(module.metadata.named.len()) {
                Some(index) => Item::Node(self.index.numbered[index]),
                None => Item::Named(Id::new(index)),
            },
        })
    }

    fn cells(&self, node: Node) -> Vec<String> {
        self.written_cells(node).into_iter().map(legible).collect()
    }

    fn origin(&self, node: Node) -> Origin {
        self.document.origin(match Item::from(node) {
            Item::Named(id) => Entity::NamedMetadata(id).into(),
            Item::Listed(id, index) => Entity::NamedMetadata(id).part(Part::Element(index as u32)),
            Item::Node(id) => Entity::Node(id).into(),
            Item::Operand(id, position) => Entity::Node(id).part(operand_part(self.document.module.node(id), position)),
        })
    }

    fn details(&self, node: Node) -> Details {
        let (document, item) = (self.document, Item::from(node));
        if let Some(id) = self.target(item) {
            let mut details = document.node_details(id);
            if self.index.module_flags.contains(&id) {
                details.sections.insert(0, flags::section(document.module.node(id)));
            }
            details.sections.extend(self.uses_from(node, 0));
            return details;
        }
        let cells = self.cells(node);
        let (key, title) = match item {
            Item::Operand(id, position) => match document.module.node(id).operand(position) {
                Md::Const(constant) => return document.constant_details(constant),
                _ => (format!(".{}", cells[0]), format!("{}: {}", cells[0], cells[1])),
            },
            _ => (cells[0].clone(), format!("{} = {}", cells[0], cells[1])),
        };
        Details::new(title).with_help(glossary::line(&key).unwrap_or_default())
    }

    fn uses_from(&self, node: Node, first: u32) -> Option<Section> {
        Some(self.index.uses.section(self.target(node.into())?.index(), first, |site| self.use_entry(site)))
    }

    fn search(&self, filter: &Filter) -> Vec<Node> {
        let module = self.document.module;
        let used: Vec<_> = filter.words.iter().map(|word| self.index.uses.by_user(self.document, word)).collect();
        let matches = |&node: &Node| {
            let (target, cells) = (self.target(node.into()), self.written_cells(node));
            filter.words.iter().zip(&used).all(|(word, is_used)| {
                let texts = |id| module.node(id).operands().filter_map(Md::as_string).map(|text| module.bytes(text));
                let hides = |id: NodeId| is_used[id.index()] || texts(id).any(|text| strings::bytes_have(text, word));
                cells.iter().any(|cell| strings::has(cell, word)) || target.is_some_and(hides)
            })
        };
        (0..self.child_count(None)).map(|index| self.child(None, index)).filter(matches).collect()
    }

    fn find(&self, position: Point) -> Option<Vec<u32>> {
        match position {
            Point::Text(offset) => self.path_at(offset),
            Point::Bit(bit) => match entity_at(&self.document.trace()?.map, bit)? {
                Entity::Node(id) => self.path_of(id),
                Entity::NamedMetadata(id) => Some(vec![id.index() as u32]),
                _ => None,
            },
        }
    }

    fn identity(&self, node: Node) -> Option<u32> {
        self.target(node.into()).map(|id| id.index() as u32)
    }
}
