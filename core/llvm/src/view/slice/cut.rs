//! Gathers the marked definitions, and all that they still refer to once they are cut down.

use std::collections::BTreeMap;

use super::Depth;
use super::items::{Item, Items};
use crate::Span;
use crate::ir::{Entity, NodeId};
use crate::text::lexer::{Kind, Lexer};
use crate::view::navigation::Key;

pub(super) struct Cut<'a> {
    pub items: &'a Items<'a>,
    /// The places that the diagnostic points at.
    pub marks: &'a [Span],
    pub depth: Depth,
    /// The text of each definition, by where it starts.
    kept: BTreeMap<u32, String>,
    /// The marked nodes that nothing else brought in.
    loose: Vec<NodeId>,
}

impl<'a> Cut<'a> {
    pub fn new(items: &'a Items<'a>, marks: &'a [Span], depth: Depth) -> Self {
        Self { items, marks, depth, kept: BTreeMap::new(), loose: Vec::new() }
    }

    pub fn is_marked(&self, span: Span) -> bool {
        self.marks.iter().any(|mark| mark.start <= span.end && span.start <= mark.start)
    }

    pub fn marks_node(&self) -> bool {
        let mut marked = self.marks.iter().filter_map(|mark| self.items.list[self.items.at(mark.start)?].entity);
        marked.any(|entity| matches!(entity, Entity::Node(_)))
    }

    pub fn text(mut self) -> String {
        let (items, analysis) = (self.items, self.items.document);
        for mark in self.marks {
            match items.at(mark.start) {
                Some(index) => {
                    if let Item { span, entity: Some(Entity::Node(id)) } = items.list[index]
                        && !self.kept.contains_key(&span.start)
                    {
                        self.loose.push(id);
                    }
                    self.keep(vec![index]);
                }
                // What could not be read at all is no item.
                None => {
                    let lines = analysis.lines_of(*mark);
                    let needed = self.add(lines.start, analysis.source(lines).to_owned());
                    self.keep(needed);
                }
            }
        }
        let has_nodes = items.document.module.metadata.nodes.ids().any(|id| self.has_node(id));
        let is_setting = |item: &Item| match item.entity {
            Some(Entity::DataLayout | Entity::Triple) => true,
            Some(entity @ Entity::NamedMetadata(_)) => match &*items.document.owner_name(entity) {
                "!llvm.module.flags" if has_nodes => true,
                "!llvm.dbg.cu" => false,
                _ => self.depth >= Depth::Functions,
            },
            _ => false,
        };
        self.keep((0..items.list.len()).filter(|&index| is_setting(&items.list[index])).collect());
        let roots = self.roots();
        self.kept.into_values().chain(roots).map(|line| line + "\n").collect()
    }

    fn keep(&mut self, mut pending: Vec<usize>) {
        while let Some(index) = pending.pop() {
            let item = self.items.list[index];
            if !self.kept.contains_key(&item.span.start) {
                let text = self.rewrite(item);
                pending.extend(self.add(item.span.start, text));
            }
        }
    }

    /// Keeps a piece of text, and gives the items that it names.
    fn add(&mut self, start: u32, text: String) -> Vec<usize> {
        let mut named = Vec::new();
        let mut own_name = None;
        for token in Lexer::new(&text, Span::new(0, text.len())) {
            let spelling = &text[token.span.range()];
            own_name = own_name.or((token.kind == Kind::Global).then_some(spelling));
            // A bare `comdat` means the one with the global's own name.
            let (kind, spelling) =
                own_name.filter(|_| spelling == "comdat").map_or((token.kind, spelling), |name| (Kind::Comdat, name));
            let key = Key::new(kind, spelling).filter(|_| !matches!(kind, Kind::Label | Kind::MetadataName));
            named.extend(
                key.and_then(|key| self.items.named(&key)).filter(|&index| self.items.list[index].span.start != start),
            );
        }
        self.kept.insert(start, text);
        named
    }

    fn has_node(&self, id: NodeId) -> bool {
        self.items.document.map().span(Entity::Node(id)).is_some_and(|span| self.kept.contains_key(&span.start))
    }

    /// Named metadata that lists the compile units, and that keeps LLVM from dropping marked nodes.
    fn roots(&self) -> Vec<String> {
        let module = self.items.document.module;
        let lists_units = self.kept.values().any(|text| text.starts_with("!llvm.dbg.cu"));
        let units =
            module.named_nodes("llvm.dbg.cu").map(|node| node.id).filter(|&id| !lists_units && self.has_node(id));
        let lists = [("llvm.dbg.cu", units.collect()), ("slice", self.loose.clone())];
        let line = |(name, nodes): (&str, Vec<NodeId>)| {
            let nodes: Vec<_> = nodes.into_iter().map(|id| module.describe_node(id)).collect();
            format!("!{name} = !{{{}}}", nodes.join(", "))
        };
        lists.into_iter().filter(|(_, nodes)| !nodes.is_empty()).map(line).collect()
    }
}
