//! Completes metadata: kinds of node, their fields, and the values of those.

use irlens_llvm::ir::dwarf::{self, Names};
use irlens_llvm::ir::{Entity, Field, FieldType, NodeKind};
use irlens_llvm::text::lexer::Kind;
use irlens_llvm::versions::construct::Construct;
use irlens_llvm::view::{Document, glossary};

use super::Offers;
use super::context::Context;
use super::ir::is_read;
use crate::Role;

/// The kind of node between whose brackets the cursor is.
pub fn node_around(context: &Context<'_>) -> Option<NodeKind> {
    NodeKind::from_name(context.word(context.open?.checked_sub(1)).strip_prefix('!')?)
}

pub fn within_node(context: &Context<'_>, kind: NodeKind, offers: &mut Offers) {
    let field_at = |position: usize| Field::from_name(context.word(Some(position)).strip_suffix(':')?);
    if kind == NodeKind::Expression {
        names(&dwarf::OPERATIONS, offers);
    } else if context.item == context.tokens.len() {
        let given: Vec<_> = (context.open.unwrap_or(0)..context.item).filter_map(field_at).collect();
        let mut fields: Vec<_> = kind.fields().iter().filter(|spec| !given.contains(&spec.field)).collect();
        fields.sort_by_key(|spec| !spec.required);
        for spec in fields.into_iter().filter(|spec| is_read(context.document, Construct::Field(kind, spec.field))) {
            offers.add(format!("{}:", spec.field), Role::Field, |it| {
                it.detail = if spec.required { "required" } else { "" }.to_owned();
                it.help = glossary::line(&format!(".{}", spec.field)).unwrap_or_default().to_owned();
            });
        }
    } else if context.tokens.last().is_some_and(|last| matches!(last.kind, Kind::Label | Kind::Bar)) {
        match field_at(context.item).and_then(|field| kind.position(field)).map(|at| kind.fields()[at].ty) {
            Some(FieldType::Named(table, _) | FieldType::Flags(table)) => names(table, offers),
            Some(FieldType::Bool) => offers.words(Role::Enumerant, ["true", "false"]),
            Some(FieldType::Ref) => {
                nodes(context.document, offers);
                offers.words(Role::Enumerant, ["null"]);
                kinds(context.document, offers);
            }
            _ => {}
        }
    }
}

fn names(table: &Names, offers: &mut Offers) {
    for (name, value) in table.entries() {
        offers.add([table.prefix, name].concat(), Role::Enumerant, |it| it.detail = format!("{value:#x}"));
    }
}

pub fn kinds(document: Document<'_>, offers: &mut Offers) {
    let written = NodeKind::ALL.iter().filter(|kind| !matches!(kind, NodeKind::Unknown | NodeKind::Tuple));
    let read = written.filter(|&&kind| is_read(document, Construct::Node(kind)));
    offers.words(Role::Metadata, read.map(|kind| format!("!{kind}")));
}

/// The numbered nodes, each with the start of its definition.
pub fn nodes(document: Document<'_>, offers: &mut Offers) {
    let module = document.module;
    for id in module.metadata.nodes.ids().filter(|&id| module.node(id).kind() != NodeKind::Unknown) {
        let Some(number) = module.node(id).number() else { continue };
        offers.add(format!("!{number}"), Role::Metadata, |it| {
            let whole = document.quote(Entity::Node(id));
            it.detail = whole.split_once("= ").map_or(&*whole, |(_, node)| node).to_owned();
        });
    }
}
