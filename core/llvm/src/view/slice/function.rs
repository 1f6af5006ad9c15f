//! Cuts down a function that a diagnostic points into.

use super::Depth;
use super::cut::Cut;
use crate::Span;
use crate::ir::{BlockId, Body, BodyMap, Entity, GlobalId, InstId, Opcode, Spans, ValueKind};
use crate::text::lexer::Kind;

/// A function that is longer than this loses the instructions that the marked ones do not need.
const LONG_BYTES: usize = 6000;
/// One that is longer than this may lose blocks too.
const VERY_LONG_BYTES: usize = 30_000;
/// How many names on marked lines are looked up, each by a search of the function.
const MAX_NAMES: usize = 100;
const MAX_LINE_BYTES: u32 = 4096;

impl Cut<'_> {
    pub fn function(&self, id: GlobalId) -> Option<String> {
        let document = self.items.document;
        let body = document.module.globals[id].body()?;
        let map = &self.with_whole_broken_lines(body, document.map().bodies.get(&id)?);
        let head = document.map().globals.get(id.index())?;
        let keeps_attachments =
            !(Depth::Marks..Depth::Scopes).contains(&self.depth) || self.is_marked(head) || self.marks_node();
        let mut dropped = if keeps_attachments { Vec::new() } else { self.attachments(head) };
        if self.depth <= Depth::Skeleton {
            return Some(self.skeleton(id, &self.without(head, dropped), body, map));
        }
        if map.whole.range().len() > LONG_BYTES {
            return Some(format!("{} {{\n{}}}", self.without(head, dropped), self.needed_lines(id, body, map)));
        }
        let is_unmarked = |span: &Span| !span.is_empty() && !self.is_marked(*span);
        dropped.extend(map.insts.iter().filter(is_unmarked).flat_map(|inst| self.attachments(inst)));
        dropped.extend(map.records.iter().filter(is_unmarked).map(|record| {
            let before = document.source(Span { start: map.whole.start, end: record.start });
            let indent = before.len() - before.trim_end_matches([' ', '\t']).trim_end_matches(['\r', '\n']).len();
            Span { start: record.start - indent as u32, ..record }
        }));
        dropped.sort();
        Some(self.without(document.global_span(id)?, dropped))
    }

    /// The span of an instruction that could not be read stops short of the fault.
    fn with_whole_broken_lines(&self, body: &Body, map: BodyMap<&[Span]>) -> BodyMap {
        let inside = map.whole.end.saturating_sub(1);
        let mut insts = Spans::default();
        for (mut span, inst) in map.insts.iter().zip(body.insts.items()) {
            if inst.opcode == Opcode::Error {
                let rest = Span { start: span.end, end: inside.min(span.end + MAX_LINE_BYTES) };
                span.end += self.items.document.source(rest).lines().next().unwrap_or_default().len() as u32;
            }
            insts.push(span);
        }
        BodyMap {
            whole: map.whole,
            blocks: map.blocks.iter().collect(),
            insts,
            records: map.records.iter().collect(),
            ..BodyMap::default()
        }
    }

    pub fn has_mark(&self, spans: &Spans, index: usize) -> bool {
        spans.get(index).is_some_and(|span| self.is_marked(span))
    }

    /// A block whose terminator is not needed ends in `unreachable`.
    fn needed_lines(&self, function: GlobalId, body: &Body, map: &BodyMap) -> String {
        let analysis = self.items.document;
        let Needs { blocks, insts, .. } = self.needs(function, body, map);
        let mut records = (0..body.records.len()).filter(|&index| self.has_mark(&map.records, index)).peekable();
        let mut lines = Vec::new();
        for (id, block) in body.blocks.iter().filter(|(id, _)| blocks[id.index()]) {
            let start = map.blocks.get(id.index()).map(|start| Span { end: u32::MAX, ..start });
            let label = start.and_then(|start| analysis.tokens(start).next()).filter(|token| token.kind == Kind::Label);
            lines.extend(label.map(|label| analysis.spelling(label).to_owned()));
            for inst in block.insts() {
                while let Some(record) = records.next_if(|&record| body.records[record].before <= inst) {
                    lines.extend(map.records.get(record).map(|span| format!("    {}", analysis.source(span))));
                }
                if let Some(span) = map.insts.get(inst.index()).filter(|_| insts[inst.index()]) {
                    let dropped = if self.is_marked(span) { Vec::new() } else { self.attachments(span) };
                    lines.push(format!("  {}", self.without(span, dropped)));
                } else if body.insts[inst].opcode.is_terminator() {
                    lines.push("  unreachable".to_owned());
                }
            }
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }

    /// A record, a metadata argument or a line that could not be read uses more than its operands say.
    pub fn named_on_marked_lines(&self, map: &BodyMap) -> Vec<Entity> {
        let document = self.items.document;
        let marked = map.records.iter().chain(map.insts.iter()).filter(|&span| self.is_marked(span));
        let names = marked.flat_map(|line| document.tokens(line)).filter(|token| token.kind == Kind::Local);
        names.take(MAX_NAMES).filter_map(|name| document.target(name)).collect()
    }

    fn needs<'b>(&self, function: GlobalId, body: &'b Body, map: &BodyMap) -> Needs<'b> {
        let keeps_flow = self.depth > Depth::Blocks || map.whole.range().len() <= VERY_LONG_BYTES;
        let (blocks, insts) = (vec![false; body.blocks.len()], vec![false; body.insts.len()]);
        let mut needs = Needs { body, blocks, insts, pending: Vec::new() };
        for (id, block) in body.blocks.iter() {
            if keeps_flow || self.has_mark(&map.blocks, id.index()) {
                needs.pending.extend(block.last());
            } else if id.index() == 0 {
                needs.add_block(id);
            }
        }
        needs.pending.extend(body.insts.ids().filter(|id| self.has_mark(&map.insts, id.index())));
        for record in (0..body.records.len()).filter(|&index| self.has_mark(&map.records, index)) {
            needs.add_block(body.block_of(body.records[record].before));
        }
        for entity in self.named_on_marked_lines(map) {
            match entity {
                Entity::Inst(owner, used) if owner == function => needs.pending.push(used),
                Entity::Block(owner, block) if owner == function => needs.add_block(block),
                _ => {}
            }
        }
        needs.close();
        needs
    }
}

/// The blocks and instructions that stay.
struct Needs<'a> {
    body: &'a Body,
    blocks: Vec<bool>,
    insts: Vec<bool>,
    pending: Vec<InstId>,
}

impl Needs<'_> {
    fn add_block(&mut self, id: BlockId) {
        let body = self.body;
        if !std::mem::replace(&mut self.blocks[id.index()], true) {
            self.pending.extend(body.blocks[id].insts().filter(|&inst| body.insts[inst].opcode.is_eh_pad()));
        }
    }

    /// Adds all that the pending instructions use.
    fn close(&mut self) {
        let body = self.body;
        while let Some(id) = self.pending.pop() {
            if std::mem::replace(&mut self.insts[id.index()], true) {
                continue;
            }
            self.add_block(body.block_of(id));
            let inst = &body.insts[id];
            for &operand in body.operands_of(inst) {
                match operand.kind() {
                    ValueKind::Inst(used) => self.pending.push(used),
                    ValueKind::Block(from) if inst.opcode == Opcode::Phi => {
                        self.pending.extend(body.blocks[from].last())
                    }
                    ValueKind::Block(to) => self.add_block(to),
                    _ => {}
                }
            }
        }
    }
}
