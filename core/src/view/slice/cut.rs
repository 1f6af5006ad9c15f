//! Gathers the marked definitions, and all that they still refer to once they are cut down.

use std::collections::BTreeMap;

use super::Depth;
use super::items::{Item, Items};
use crate::Span;
use crate::ir::{Entity, NodeKind, NodeRef};
use crate::text::lexer::{Kind, Lexer};
use crate::view::navigation::Key;

pub(super) struct Cut<'a> {
    pub items: &'a Items<'a>,
    /// The places that the diagnostic points at.
    marks: &'a [Span],
    pub depth: Depth,
    /// The text of each definition, by where it starts.
    kept: BTreeMap<u32, String>,
    is_referred_to: Vec<bool>,
}

impl<'a> Cut<'a> {
    pub fn new(items: &'a Items<'a>, marks: &'a [Span], depth: Depth) -> Self {
        Self { items, marks, depth, kept: BTreeMap::new(), is_referred_to: vec![false; items.list.len()] }
    }

    pub fn is_marked(&self, span: Span) -> bool {
        self.marks.iter().any(|mark| mark.start <= span.end && span.start <= mark.start)
    }

    pub fn text(mut self) -> String {
        let (items, analysis) = (self.items, self.items.document.analysis);
        for mark in self.marks {
            match items.at(mark.start) {
                Some(index) => self.keep(vec![index]),
                // What could not be read at all is no item.
                None => {
                    let lines = analysis.lines_of(*mark);
                    let needed = self.add(lines.start, analysis.source(lines).to_owned());
                    self.keep(needed);
                }
            }
        }
        let has_nodes = self.kept_nodes().next().is_some();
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
        named.iter().for_each(|&index| self.is_referred_to[index] = true);
        self.kept.insert(start, text);
        named
    }

    fn kept_nodes(&self) -> impl Iterator<Item = (usize, NodeRef<'a>)> {
        self.kept.keys().filter_map(|&start| {
            let index = self.items.at(start)?;
            let Entity::Node(id) = self.items.list[index].entity? else { return None };
            Some((index, self.items.document.module.node(id)))
        })
    }

    /// Named metadata that lists the compile units, and that keeps LLVM from dropping marked nodes.
    fn roots(&self) -> Vec<String> {
        let module = self.items.document.module;
        let lists_units = self.kept.values().any(|text| text.starts_with("!llvm.dbg.cu"));
        let listed: Vec<_> = module.named_nodes("llvm.dbg.cu").filter(|_| !lists_units).map(|node| node.id).collect();
        let (mut units, mut loose) = (Vec::new(), Vec::new());
        for (index, node) in self.kept_nodes() {
            if node.kind() == NodeKind::CompileUnit && listed.contains(&node.id) {
                units.push(module.describe_node(node.id));
            } else if self.is_marked(self.items.list[index].span) && !self.is_referred_to[index] {
                loose.push(module.describe_node(node.id));
            }
        }
        let lists = [("llvm.dbg.cu", units), ("slice", loose)].into_iter().filter(|(_, nodes)| !nodes.is_empty());
        lists.map(|(name, nodes)| format!("!{name} = !{{{}}}", nodes.join(", "))).collect()
    }
}
