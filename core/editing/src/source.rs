//! Between instructions and the source lines that debug info gives them; and which text is only debug info.

use std::iter::successors;

use foldhash::HashMap;
use irlens_core::{Analysis, Span};
use irlens_llvm::ir::{Body, Entity, Field, Inst, Md, Module, NodeId, NodeKind, NodeRef};
use irlens_llvm::text::lexer::Kind;
use irlens_llvm::view::Document;

use crate::hints::instructions_in;
use crate::lines_of;

/// Chains of scopes and of inlining are followed this far, since broken ones go round in circles.
const MAX_CHAIN: usize = 100;

/// The instructions that come from one source file.
pub struct Links {
    /// As the debug info has it.
    pub path: String,
    /// In order, each with a line. One that was inlined comes again for each call, from the innermost on.
    pub instructions: Vec<(Span, u32)>,
}

/// A browser knows only the name of a file. Of the paths that end in it, this takes the one with the most code.
pub fn links(analysis: &Analysis, name: &str) -> Option<Links> {
    let document = analysis.document()?;
    let module = document.module;
    let files = module.metadata.nodes.ids().map(|id| module.node(id)).filter(|node| node.kind() == NodeKind::File);
    let paths: HashMap<NodeId, _> =
        files.map(|file| (file.id, path_of(file))).filter(|(_, path)| file_name(path) == name).collect();
    let mut by_path: HashMap<_, _> = paths.values().map(|path| (path, Vec::new())).collect();
    for (function, id, span) in instructions_in(document, document.module_span()).take_while(|_| !paths.is_empty()) {
        let body = module.globals[function].body()?;
        let own = body.insts[id].location.filter(|_| !is_debug_call(module, body, &body.insts[id]));
        for place in successors(own.map(|id| module.node(id)), |it| it.child(Field::InlinedAt)).take(MAX_CHAIN) {
            let list = file_of(place).and_then(|file| by_path.get_mut(paths.get(&file.id)?));
            if let (Some(list), Ok(line @ 1..)) = (list, u32::try_from(place.int(Field::Line))) {
                list.push((span, line));
            }
        }
    }
    let (path, instructions) = by_path.into_iter().max_by_key(|(path, list)| (list.len(), *path))?;
    Some(Links { path: path.clone(), instructions })
}

/// The line of a source file that the instruction on a cursor's line comes from.
pub fn line_at(analysis: &Analysis, name: &str, offset: u32) -> Option<u32> {
    let here = lines_of(analysis.text(), crate::at(offset));
    let mut instructions = links(analysis, name)?.instructions.into_iter();
    instructions.find(|(span, _)| span.start <= here.end && here.start < span.end).map(|(_, line)| line)
}

pub(crate) fn file_of(location: NodeRef<'_>) -> Option<NodeRef<'_>> {
    successors(Some(location), |it| it.child(Field::Scope)).take(MAX_CHAIN).find_map(|scope| scope.child(Field::File))
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// One file can have several nodes, which divide its path in different ways.
fn path_of(file: NodeRef<'_>) -> String {
    let [directory, name] =
        [Field::Directory, Field::Filename].map(|it| String::from_utf8_lossy(file.string(it).unwrap_or_default()));
    let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
    let path = if is_absolute || directory.is_empty() { name.into_owned() } else { format!("{directory}/{name}") };
    path.replace('\\', "/").split('/').filter(|&part| part != ".").collect::<Vec<_>>().join("/")
}

pub(crate) fn is_debug_call(module: &Module, body: &Body, inst: &Inst) -> bool {
    let callee =
        body.operands_of(inst).first().filter(|_| inst.is_call()).and_then(|it| module.as_global(it.as_const()?));
    callee.is_some_and(|callee| module.name_bytes(module.globals[callee].name).starts_with(b"llvm.dbg."))
}

fn is_debug_node(node: NodeRef<'_>) -> bool {
    !matches!(node.kind(), NodeKind::Tuple | NodeKind::Unknown)
}

pub fn has_debug_info(analysis: &Analysis) -> bool {
    analysis.document().is_some_and(|it| it.module.metadata.nodes.ids().any(|id| is_debug_node(it.module.node(id))))
}

/// The text that is only debug info, in order. Whole lines take the line break in front of them along.
/// What a diagnostic points at is no noise.
pub fn noise(analysis: &Analysis) -> Vec<Span> {
    let Some(document) = analysis.document() else { return Vec::new() };
    let mut spans = attachments(document);
    spans.extend(debug_entities(document.module).filter_map(|it| own_lines(analysis.text(), document.map().span(it)?)));
    spans.sort();

    let diagnostics = analysis.diagnostics().iter();
    let places = diagnostics.flat_map(|it| it.labels.iter().map(|label| label.location).chain([it.location]));
    let mut pointed_at: Vec<_> = places.filter_map(|place| Some(place.span?.start)).collect();
    pointed_at.sort();
    spans.retain(|span| {
        pointed_at.get(pointed_at.partition_point(|&it| it < span.start)).is_none_or(|&it| it >= span.end)
    });

    spans.dedup_by(|next, last| {
        let joins = next.start <= last.end;
        last.end = if joins { last.end.max(next.end) } else { last.end };
        joins
    });
    spans
}

/// Records, calls of debug intrinsics, nodes, and the lists that hold only such nodes.
fn debug_entities(module: &Module) -> impl Iterator<Item = Entity> {
    let statements = module.bodies().flat_map(move |(function, body)| {
        let calls = body.insts.iter().filter(move |(_, inst)| is_debug_call(module, body, inst));
        let records = (0..body.records.len() as u32).map(move |index| Entity::Record(function, index));
        records.chain(calls.map(move |(id, _)| Entity::Inst(function, id)))
    });
    let is_debug = move |md: Md| md.as_node().is_some_and(|id| is_debug_node(module.node(id)));
    let nodes = module.metadata.nodes.ids().map(|id| module.node(id)).filter(move |&node| {
        is_debug_node(node) || node.elements().any(is_debug) && node.elements().all(|it| it.is_none() || is_debug(it))
    });
    statements.chain(nodes.map(|node| Entity::Node(node.id)))
}

/// `None` if something else stands on the same lines.
fn own_lines(text: &str, span: Span) -> Option<Span> {
    let lines = lines_of(text, span);
    let before = text.get(lines.start as usize..span.start as usize)?.trim();
    let after = text.get(span.end as usize..lines.end as usize)?.trim();
    let start = text[..lines.start as usize].strip_suffix('\n').map_or(0, |it| it.trim_end_matches('\r').len());
    (before.is_empty() && (after.is_empty() || after.starts_with(';'))).then(|| Span::new(start, lines.end as usize))
}

/// Each `!dbg !7` and `!DIAssignID !8`, with the comma or space in front of it.
fn attachments(document: Document<'_>) -> Vec<Span> {
    let (mut spans, mut tokens) = (Vec::new(), document.tokens(document.module_span()));
    let (Some(mut before), Some(mut kind)) = (tokens.next(), tokens.next()) else { return spans };
    for node in tokens {
        if node.kind == Kind::MetadataId && matches!(document.spelling(kind), "!dbg" | "!DIAssignID") {
            let start = if before.kind == Kind::Comma { before.span.start } else { before.span.end };
            spans.push(Span { start, end: node.span.end });
        }
        (before, kind) = (kind, node);
    }
    spans
}
