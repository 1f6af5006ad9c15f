//! Between instructions and the source lines that debug info gives them; and which text is only debug info.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use foldhash::HashMap;
use irlens_core::{Analysis, Span};
use irlens_llvm::ir::{Body, Entity, Field, Inst, Md, Module, NodeId, NodeKind, NodeRef};
use irlens_llvm::view::Document;
use serde::{Deserialize, Serialize};

use crate::hints::instructions_in;
use crate::{at, lines_of};

/// Chains of scopes and of inlining are followed this far, since broken ones go round in circles.
const MAX_CHAIN: usize = 100;

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// As the debug info has it.
    pub path: String,
    /// Its lines that have instructions, in order. They count from 1.
    pub lines: Vec<u32>,
}

/// A browser knows only the name of a file. Of the paths that end in it, this takes the one with the most code.
pub fn file_named(analysis: &Analysis, name: &str) -> Option<SourceFile> {
    let document = analysis.document()?;
    let paths = paths(document.module, |path| file_name(path) == name);
    let mut lines: BTreeMap<_, _> = paths.values().map(|path| (path, BTreeSet::new())).collect();
    for (_, path, line) in origins(document, document.module_span(), &paths) {
        lines.entry(path).or_default().insert(line);
    }
    let (path, lines) = lines.into_iter().max_by_key(|(_, lines)| lines.len())?;
    Some(SourceFile { path: path.clone(), lines: lines.into_iter().collect() })
}

/// The line of a source file that the instruction on a cursor's line comes from.
pub fn line_at(analysis: &Analysis, path: &str, offset: u32) -> Option<u32> {
    let document = analysis.document()?;
    let (here, paths) = (lines_of(analysis.text(), at(offset)), paths(document.module, |it| it == path));
    origins(document, here, &paths).next().map(|(.., line)| line)
}

/// The instructions that come from a line of a source file, in order.
pub fn instructions_of(analysis: &Analysis, path: &str, line: u32) -> Vec<Span> {
    let Some(document) = analysis.document() else { return Vec::new() };
    let paths = paths(document.module, |it| it == path);
    origins(document, document.module_span(), &paths).filter(|&(.., it)| it == line).map(|(span, ..)| span).collect()
}

type Paths = HashMap<NodeId, String>;

fn paths(module: &Module, is_wanted: impl Fn(&str) -> bool) -> Paths {
    let files = module.metadata.nodes.ids().map(|id| module.node(id)).filter(|node| node.kind() == NodeKind::File);
    files.map(|file| (file.id, path_of(file))).filter(|(_, path)| is_wanted(path)).collect()
}

/// Each instruction in a window with its line in one of some files. One that was inlined comes again for each call,
/// from the innermost on.
fn origins<'a>(
    document: Document<'a>,
    window: Span,
    paths: &'a Paths,
) -> impl Iterator<Item = (Span, &'a String, u32)> {
    let module = document.module;
    instructions_in(document, window).flat_map(move |(function, id, span)| {
        let body = module.globals[function].body().filter(|body| !is_debug_call(module, body, &body.insts[id]));
        let own = body.and_then(|body| body.insts[id].location).map(|id| module.node(id));
        successors(own, |it| it.child(Field::InlinedAt)).take(MAX_CHAIN).filter_map(move |place| {
            let line = u32::try_from(place.int(Field::Line)).ok().filter(|&line| line > 0)?;
            Some((span, paths.get(&file_of(place)?.id)?, line))
        })
    })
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

/// The runs of lines that are only debug info, in order. A line that a diagnostic points at is left out.
pub fn debug_lines(analysis: &Analysis) -> Vec<Span> {
    let Some(document) = analysis.document() else { return Vec::new() };
    let lines = debug_entities(document.module).filter_map(|it| own_lines(analysis.text(), document.map().span(it)?));
    let mut spans: Vec<_> = lines.collect();
    spans.sort();

    let diagnostics = analysis.diagnostics().iter();
    let places = diagnostics.flat_map(|it| it.labels.iter().map(|label| label.location).chain([it.location]));
    let mut pointed_at: Vec<_> = places.filter_map(|place| Some(place.span?.start)).collect();
    pointed_at.sort();
    spans.retain(|span| {
        pointed_at.get(pointed_at.partition_point(|&it| it < span.start)).is_none_or(|&it| it >= span.end)
    });

    spans.dedup_by(|next, last| {
        let joins = next.start <= last.end + 1;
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
    (before.is_empty() && (after.is_empty() || after.starts_with(';'))).then_some(lines)
}
