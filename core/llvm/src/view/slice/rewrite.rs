//! Cuts down one definition.

use super::Depth;
use super::cut::Cut;
use super::items::Item;
use crate::Span;
use crate::ir::{Entity, Field, GlobalId, GlobalKind, Linkage, NodeId, NodeKind};
use crate::print::Excerpt;
use crate::text::lexer::{Kind, Lexer, Token};
use crate::view::navigation::Key;

/// The fields that drag in the most, and that no node needs.
const LISTS: &[Field] = &[
    Field::Enums,
    Field::RetainedTypes,
    Field::Subprograms,
    Field::Globals,
    Field::Imports,
    Field::Macros,
    Field::RetainedNodes,
    Field::Variables,
    Field::Elements,
    Field::TemplateParams,
    Field::Declaration,
    Field::ThrownTypes,
    Field::VtableHolder,
    Field::ContainingType,
    Field::Source,
];

/// Long strings that compress badly, and that no node needs.
const ORNAMENTS: &[Field] =
    &[Field::LinkageName, Field::Identifier, Field::ChecksumKind, Field::Checksum, Field::Producer];

impl Cut<'_> {
    pub fn rewrite(&self, item: Item) -> String {
        let is_marked = self.is_marked(item.span);
        let rewritten = match item.entity {
            _ if self.depth == Depth::Everything => None,
            Some(Entity::Global(id)) if is_marked => self.function(id).filter(|_| self.depth < Depth::Functions),
            Some(Entity::Global(id)) => self.declaration(id),
            Some(Entity::Node(id)) if self.depth < Depth::Metadata => Some(self.node(id, item.span)),
            _ => None,
        };
        let text = rewritten.unwrap_or_else(|| self.without(item.span, []));
        match item.entity {
            _ if self.depth > Depth::Marks => text,
            Some(Entity::Struct(_)) if !is_marked => {
                format!("{}= type {{ i8 }}", text.rsplit_once("= type").map_or("", |it| it.0))
            }
            Some(Entity::Global(_)) => self.without_unmarked_groups(&text),
            _ => text,
        }
    }

    fn without_unmarked_groups(&self, text: &str) -> String {
        let document = self.items.document;
        let is_marked = |name| {
            let group = Key::new(Kind::AttributeGroup, name).and_then(|key| self.items.named(&key));
            group.is_some_and(|index| self.is_marked(self.items.list[index].span))
                || self.marks.iter().any(|&mark| document.source(mark) == name)
        };
        respelt(text, |kind, name| (kind == Kind::AttributeGroup && !is_marked(name)).then(String::new))
    }

    /// The text of a span, less some parts of it, which come in order.
    pub fn without(&self, span: Span, parts: impl IntoIterator<Item = Span>) -> String {
        let analysis = self.items.document;
        let (mut text, mut start) = (String::new(), span.start);
        for part in parts {
            text += analysis.source(Span { start, end: part.start.max(start) });
            start = part.end.max(start);
        }
        text + analysis.source(Span { start, end: span.end.max(start) })
    }

    /// Each `!kind !7` in a span, with the comma or space in front of it.
    pub fn attachments(&self, span: Span) -> Vec<Span> {
        let tokens: Vec<_> = self.items.document.tokens(span).collect();
        let attachments =
            tokens.windows(3).filter(|next| (next[1].kind, next[2].kind) == (Kind::MetadataName, Kind::MetadataId));
        let start = |before: Token| if before.kind == Kind::Comma { before.span.start } else { before.span.end };
        attachments.map(|next| Span { start: start(next[0]), end: next[2].span.end }).collect()
    }

    /// `None` if the global is better kept as it is.
    fn declaration(&self, id: GlobalId) -> Option<String> {
        let (document, analysis) = (self.items.document, self.items.document);
        let (global, head) = (&document.module.globals[id], document.map().globals.get(id.index())?);
        let ty = || Excerpt::new(document.module, head.range().len() * 2).ty(global.value_type);
        match &global.kind {
            GlobalKind::Function(_) if global.is_declaration() => Some(self.without(head, self.attachments(head))),
            GlobalKind::Function(_) => Some(self.function_declaration(head)),
            GlobalKind::Variable(variable) if self.depth < Depth::Functions => {
                let name = analysis.spelling(analysis.tokens(head).next()?);
                let local = if global.properties.thread_local.is_some() { "thread_local " } else { "" };
                let space = if global.space == 0 { String::new() } else { format!("addrspace({}) ", global.space) };
                let kind = if variable.is_constant { "constant" } else { "global" };
                Some(format!("{name} = external {local}{space}{kind} {}", ty()))
            }
            _ => None,
        }
    }

    /// The head of a definition, without its linkage and without what only a definition may have.
    fn function_declaration(&self, head: Span) -> String {
        const ENDINGS: [&str; 7] = ["section", "comdat", "prefix", "prologue", "personality", "gc", "partition"];
        let analysis = self.items.document;
        let (mut dropped, mut depth) = (Vec::new(), 0);
        for token in analysis.tokens(head) {
            depth += token.kind.nesting();
            let word = analysis.spelling(token);
            if depth == 0 && (ENDINGS.contains(&word) || token.kind == Kind::MetadataName) {
                dropped.push(token.span.to(head));
                break;
            }
            if ["define", "dllexport"].contains(&word) || Linkage::from_name(word).is_some() {
                dropped.push(Span { end: token.span.end + 1, ..token.span });
            }
        }
        format!("declare {}", self.without(head, dropped).trim())
    }

    fn node(&self, id: NodeId, span: Span) -> String {
        let (document, analysis) = (self.items.document, self.items.document);
        let kind = document.module.node(id).kind();
        let is_dropped = |field: Field| {
            let is_scope_chain = matches!((kind, field), (NodeKind::Subprogram, Field::Type | Field::Scope));
            LISTS.contains(&field)
                || (ORNAMENTS.contains(&field) && self.depth <= Depth::Marks)
                || (is_scope_chain && self.depth <= Depth::Scopes)
        };
        let (fields, list) = self.fields(span);
        let keep = |&(field, span): &(Option<Field>, Span)| match field {
            _ if self.is_marked(span) || !field.is_some_and(is_dropped) => Some(analysis.source(span)),
            // Since LLVM 23 a subprogram needs some type.
            Some(Field::Type) => Some("type: !DISubroutineType(types: null)"),
            _ => None,
        };
        let kept: Vec<_> = fields.iter().filter_map(keep).collect();
        if kept.iter().copied().eq(fields.iter().map(|&(_, span)| analysis.source(span))) {
            return self.without(span, []);
        }
        let (before, after) = (Span { end: list.start, ..span }, Span { start: list.end, ..span });
        [analysis.source(before), &kept.join(", "), analysis.source(after)].concat()
    }

    /// Each `name: value` of a node, and the span of them all.
    fn fields(&self, node: Span) -> (Vec<(Option<Field>, Span)>, Span) {
        let analysis = self.items.document;
        let (mut fields, mut depth) = (Vec::<(Option<Field>, Span)>::new(), 0);
        for token in analysis.tokens(node) {
            depth += token.kind.nesting();
            match (depth, token.kind, fields.last_mut()) {
                (1, Kind::Label, _) => {
                    fields.push((Field::from_name(analysis.spelling(token).trim_end_matches(':')), token.span))
                }
                (1, Kind::Comma, _) => {}
                (1.., _, Some((_, span))) => *span = span.to(token.span),
                _ => {}
            }
        }
        let all = fields.first().zip(fields.last()).map_or(node, |((_, first), (_, last))| first.to(*last));
        (fields, all)
    }
}

/// A text with some of its tokens spelt anew.
pub(super) fn respelt<'t>(text: &'t str, respell: impl Fn(Kind, &'t str) -> Option<String>) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for Token { kind, span, .. } in Lexer::new(text, Span::new(0, text.len())) {
        if let Some(new) = respell(kind, &text[span.range()]) {
            result.extend([&text[copied..span.start as usize], &new]);
            copied = span.end as usize;
        }
    }
    result + &text[copied..]
}
