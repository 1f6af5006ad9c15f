//! The least of a function: its marked lines, a stand-in for each value that they use, and made-up branches that
//! leave each remaining block with the dominators that it had.

use std::collections::BTreeSet;

use super::cut::Cut;
use super::rewrite::respelt;
use crate::ir::cfg::Cfg;
use crate::ir::{BlockId, Body, BodyMap, Entity, GlobalId, InstId, Opcode, ValueKind};
use crate::print::Excerpt;
use crate::text::lexer::Kind;

const SKIPS_NUMBERS_SINCE: u8 = 18;
const HAS_POISON_SINCE: u8 = 12;
const MAX_TYPE_BYTES: usize = 4096;

struct Skeleton<'a> {
    body: &'a Body,
    cfg: Cfg,
    blocks: BTreeSet<BlockId>,
    /// The instructions that stay as they are written.
    real: BTreeSet<InstId>,
    /// Those whose result is needed.
    used: BTreeSet<InstId>,
}

impl Skeleton<'_> {
    fn keep(&mut self, first: InstId) {
        let (body, mut pending) = (self.body, vec![first]);
        while let Some(id) = pending.pop() {
            if !self.real.insert(id) {
                continue;
            }
            let (inst, home) = (&body.insts[id], body.block_of(id));
            self.blocks.insert(home);
            for operand in body.operands_of(inst) {
                match operand.kind() {
                    ValueKind::Inst(used) => self.need(used),
                    ValueKind::Block(block) => _ = self.blocks.insert(block),
                    _ => {}
                }
            }
            if inst.opcode == Opcode::Phi {
                self.blocks.extend(self.cfg.predecessors(home));
            }
            let landings = body.successors(inst).flat_map(|block| body.blocks[block].insts());
            pending.extend(landings.filter(|&landing| body.insts[landing].opcode.is_eh_pad()));
        }
    }

    fn need(&mut self, id: InstId) {
        self.used.insert(id);
        self.blocks.insert(self.body.block_of(id));
    }

    /// The remaining blocks that a block leads to through the others. No branch may lead to a pad.
    fn targets(&self, from: BlockId) -> Vec<BlockId> {
        let (mut targets, mut seen, mut pending) = (Vec::new(), BTreeSet::new(), vec![from]);
        while let Some(block) = pending.pop() {
            for &next in self.cfg.successors(block) {
                // A `phi` has an entry for each edge, so direct ones are repeated.
                match (self.blocks.contains(&next), seen.insert(next)) {
                    (true, is_new) if is_new || block == from => targets.push(next),
                    (false, true) => pending.push(next),
                    _ => {}
                }
            }
        }
        let is_pad = |inst: InstId| self.real.contains(&inst) && self.body.insts[inst].opcode.is_eh_pad();
        targets.retain(|&block| !self.body.blocks[block].insts().any(is_pad));
        targets
    }
}

impl Cut<'_> {
    pub fn skeleton(&self, function: GlobalId, head: &str, body: &Body, map: &BodyMap) -> String {
        let (document, module) = (self.items.document, self.items.document.module);
        let skeleton = self.bones(function, body, map);
        let label = |block: BlockId| module.describe_name('%', body.blocks[block].name);
        let mut records = (0..body.records.len()).filter(|&index| self.has_mark(&map.records, index)).peekable();
        let mut lines = vec![format!("{head} {{")];
        for &block in &skeleton.blocks {
            lines.push(format!("{}:", &label(block)[1..]));
            for id in body.blocks[block].insts() {
                while let Some(record) = records.next_if(|&record| body.records[record].before <= id) {
                    lines.extend(map.records.get(record).map(|span| format!("    {}", document.source(span))));
                }
                let inst = &body.insts[id];
                if let Some(span) = map.insts.get(id.index()).filter(|_| skeleton.real.contains(&id)) {
                    let dropped = if self.is_marked(span) { Vec::new() } else { self.attachments(span) };
                    lines.push(format!("  {}", self.without(span, dropped)));
                    continue;
                }
                if skeleton.used.contains(&id) {
                    let ty = Excerpt::new(module, MAX_TYPE_BYTES).ty(inst.ty);
                    let value = match document.release {
                        HAS_POISON_SINCE.. => format!("freeze {ty} poison"),
                        _ => format!("select i1 true, {ty} undef, {ty} undef"),
                    };
                    lines.push(format!("  {} = {value}", module.describe_name('%', inst.name.get())));
                }
                if inst.opcode.is_terminator() {
                    lines.push(branch(&skeleton.targets(block).into_iter().map(label).collect::<Vec<_>>()));
                }
            }
        }
        let text = lines.join("\n") + "\n}";
        respelt(&text, |kind, name| {
            let is_number = |name: &str| document.release < SKIPS_NUMBERS_SINCE && name.parse::<u32>().is_ok();
            match kind {
                Kind::Local if is_number(&name[1..]) => Some(format!("%_{}", &name[1..])),
                Kind::Label if is_number(name.trim_end_matches(':')) => Some(format!("_{name}")),
                _ => None,
            }
        })
    }

    fn bones<'b>(&self, function: GlobalId, body: &'b Body, map: &BodyMap) -> Skeleton<'b> {
        let blocks = body.blocks.ids().filter(|id| id.index() == 0 || self.has_mark(&map.blocks, id.index())).collect();
        let mut skeleton = Skeleton { body, cfg: Cfg::new(body), blocks, real: BTreeSet::new(), used: BTreeSet::new() };
        body.insts.ids().filter(|id| self.has_mark(&map.insts, id.index())).for_each(|id| skeleton.keep(id));
        let records = (0..body.records.len()).filter(|&index| self.has_mark(&map.records, index));
        skeleton.blocks.extend(records.map(|index| body.block_of(body.records[index].before)));
        for entity in self.named_on_marked_lines(map) {
            match entity {
                Entity::Inst(owner, used) if owner == function => skeleton.need(used),
                Entity::Block(owner, block) if owner == function => _ = skeleton.blocks.insert(block),
                _ => {}
            }
        }
        skeleton
    }
}

fn branch(labels: &[String]) -> String {
    match labels {
        [] => "  unreachable".to_owned(),
        [only] => format!("  br label {only}"),
        [first, second] => format!("  br i1 true, label {first}, label {second}"),
        [default, cases @ ..] => {
            let cases: String =
                cases.iter().zip(1..).map(|(label, case)| format!(" i32 {case}, label {label}")).collect();
            format!("  switch i32 0, label {default} [{cases} ]")
        }
    }
}
