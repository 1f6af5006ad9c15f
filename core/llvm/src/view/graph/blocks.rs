//! The control-flow graph and the dominator tree of a function.

use foldhash::HashSet;

use super::{LINE_BYTES, nearest};
use crate::Span;
use crate::diagnostic::{Part, Place};
use crate::ir::cfg::Cfg;
use crate::ir::{BlockId, Body, BodyMap, Entity, GlobalId, Inst, InstId, Opcode};
use crate::view::Document;
use crate::view::{Graph, GraphEdge, GraphKind, GraphNode, demangle};

const MAX_BLOCKS: usize = 120;
const MAX_EDGES: usize = 400;
/// How many instructions a block shows.
const MAX_LINES: usize = 6;
/// How many values an edge of a `switch` shows.
const MAX_CASES: usize = 3;

struct Function<'a> {
    document: Document<'a>,
    id: GlobalId,
    body: &'a Body,
    map: BodyMap<&'a [Span]>,
    cfg: Cfg,
}

/// A path that reaches a use and skips the definition.
struct Bypass {
    path: Vec<BlockId>,
    definition: InstId,
}

pub(super) fn graph(document: Document<'_>, kind: GraphKind, offset: u32) -> Option<Graph> {
    let id = document.function_at(offset).or_else(|| nearest_function(document, offset))?;
    let body = document.module.globals[id].body().filter(|body| !body.blocks.is_empty())?;
    let function = Function { document, id, body, map: document.map().bodies.get(&id)?, cfg: Cfg::new(body) };
    let focus = function.block_at(offset);
    let bypass = function.bypass(offset);
    let path = bypass.as_ref().map_or(&[][..], |bypass| &bypass.path);
    let skipped = bypass.as_ref().map(|bypass| body.block_of(bypass.definition));

    let targets = function.targets(kind);
    let mut blocks: Vec<_> = body.blocks.ids().collect();
    if blocks.len() > MAX_BLOCKS {
        let seeds = focus.into_iter().chain(skipped).chain(path.iter().rev().copied());
        let seeds = seeds.chain(focus.is_none().then_some(BlockId::new(0)));
        let around = |block: BlockId| function.sources(kind, block).into_iter().chain(targets[block.index()].clone());
        blocks = nearest(seeds, MAX_BLOCKS, around);
        blocks.sort();
    }
    let index = |block: BlockId| blocks.binary_search(&block).ok().map(|index| index as u32);
    // The path to a `phi` in a loop passes its block twice.
    let steps: HashSet<_> = path.windows(2).map(|step| (step[0], step[1])).collect();
    let passed: HashSet<_> = path.iter().copied().collect();

    let omitted = (body.blocks.len() - blocks.len()) as u32;
    let mut graph = Graph::new(document.module.describe_global(id), focus.and_then(index), omitted);
    graph.demangled =
        str::from_utf8(document.module.name_bytes(document.module.globals[id].name)).ok().and_then(demangle);
    graph.caption = bypass.as_ref().map(|bypass| function.caption(bypass));
    for (&block, from) in blocks.iter().zip(0..) {
        let mut node = function.node(block);
        (node.on_path, node.skipped) = (passed.contains(&block), skipped == Some(block));
        node.hidden_edges =
            function.sources(kind, block).into_iter().filter(|&source| index(source).is_none()).count() as u32;
        for &target in &targets[block.index()] {
            let is_flow = kind == GraphKind::ControlFlow;
            let on_path = is_flow && steps.contains(&(block, target));
            match index(target).filter(|_| on_path || graph.edges.len() < MAX_EDGES) {
                Some(to) => {
                    let label = if is_flow { function.edge_label(block, target) } else { String::new() };
                    graph.edges.push(GraphEdge::new(from, to, label, on_path));
                }
                None => node.hidden_edges += 1,
            }
        }
        graph.nodes.push(node);
    }
    Some(graph)
}

/// With the cursor outside all functions, the next one, or else the last.
fn nearest_function(document: Document<'_>, offset: u32) -> Option<GlobalId> {
    let distance = |map: &BodyMap<_>| (map.whole.start < offset, map.whole.start.abs_diff(offset));
    document.map().bodies.iter().min_by_key(|(_, map)| distance(map)).map(|(id, _)| id)
}

fn distinct(blocks: &[BlockId]) -> Vec<BlockId> {
    let mut seen = HashSet::default();
    blocks.iter().copied().filter(|&block| seen.insert(block)).collect()
}

impl Function<'_> {
    /// Where the edges of each block lead.
    fn targets(&self, kind: GraphKind) -> Vec<Vec<BlockId>> {
        if kind == GraphKind::ControlFlow {
            return self.body.blocks.ids().map(|block| distinct(self.cfg.successors(block))).collect();
        }
        let mut children = vec![Vec::new(); self.body.blocks.len()];
        for block in self.body.blocks.ids() {
            self.cfg.immediate_dominator(block).into_iter().for_each(|parent| children[parent.index()].push(block));
        }
        children
    }

    fn sources(&self, kind: GraphKind, block: BlockId) -> Vec<BlockId> {
        match kind {
            GraphKind::ControlFlow => distinct(self.cfg.predecessors(block)),
            _ => self.cfg.immediate_dominator(block).into_iter().collect(),
        }
    }

    fn block_at(&self, offset: u32) -> Option<BlockId> {
        let starts_before =
            |block: &BlockId| self.map.blocks.get(block.index()).is_some_and(|span| span.start <= offset);
        self.body.blocks.ids().rfind(starts_before).filter(|_| offset <= self.map.whole.end)
    }

    fn name(&self, block: BlockId) -> String {
        self.document.module.describe_name('%', self.body.blocks[block].name)
    }

    fn node(&self, id: BlockId) -> GraphNode {
        let block = &self.body.blocks[id];
        let span = |inst: InstId| self.map.insts.get(inst.index());
        let line = |inst| {
            let line = span(inst).map_or_else(String::new, |span| self.document.quote_span(span, LINE_BYTES));
            line.split(", !").next().unwrap_or_default().to_owned()
        };
        let lines = match block.insts().len().checked_sub(MAX_LINES + 1) {
            None => block.insts().map(line).collect(),
            Some(surplus) => (block.insts().take(MAX_LINES - 2).map(line))
                .chain([format!("… {} more", surplus + 2)])
                .chain(block.last().map(line))
                .collect(),
        };
        let end = block.last().and_then(span);
        let span = self.map.blocks.get(id.index()).map(|start| start.to(end.unwrap_or(start)));
        let mut node = GraphNode::new(self.name(id), lines, span);
        node.unreachable = !self.cfg.is_reachable(id);
        node
    }

    fn edge_label(&self, from: BlockId, to: BlockId) -> String {
        let Some(inst) = self.body.blocks[from].last().map(|inst| &self.body.insts[inst]) else { return String::new() };
        let successors = self.cfg.successors(from);
        let edges = (0..successors.len()).filter(|&edge| successors[edge] == to);
        let mut labels: Vec<_> = edges.take(MAX_CASES + 1).filter_map(|edge| self.condition(inst, edge)).collect();
        if let Some(surplus) = labels.get_mut(MAX_CASES) {
            *surplus = "…".to_owned();
        }
        labels.join(", ")
    }

    /// When a terminator takes one of its edges.
    fn condition(&self, inst: &Inst, edge: usize) -> Option<String> {
        let operands = self.body.operands_of(inst);
        let word = match (inst.opcode, edge) {
            (Opcode::Br, 0) if operands.len() > 1 => "true",
            (Opcode::Br, 1) => "false",
            (Opcode::Switch, 0) => "default",
            (Opcode::Switch, case) => {
                return Some(self.document.module.describe_value(self.body, *operands.get(2 * case)?));
            }
            (Opcode::Invoke, 1) | (Opcode::CleanupRet, _) => "unwind",
            (Opcode::CallBr, 1..) => "indirect",
            _ => return None,
        };
        Some(word.to_owned())
    }

    /// For the dominance error that is nearest to the cursor.
    fn bypass(&self, offset: u32) -> Option<Bypass> {
        let errors = self.document.findings.list.iter().filter(|found| found.rule.code() == "use-not-dominated");
        let uses = errors.filter_map(|found| match found.labels.first()?.0 {
            Place::In(Entity::Inst(function, inst), Part::Operand(at)) if function == self.id => {
                Some((inst, at as usize))
            }
            _ => None,
        });
        let distance = |inst: InstId| {
            self.map
                .insts
                .get(inst.index())
                .map(|it| it.start.saturating_sub(offset).max(offset.saturating_sub(it.end)))
        };
        let (user, at) = uses.min_by_key(|&(inst, _)| distance(inst))?;
        let operands = self.body.operands_of(&self.body.insts[user]);
        let definition = operands.get(at)?.as_inst()?;
        let (home, user_block) = (self.body.block_of(definition), self.body.block_of(user));
        // A terminator's result exists only along its first edge.
        let is_terminator = self.body.insts[definition].opcode.is_terminator();
        let skips = |from, to| from != home || (is_terminator && self.cfg.successors(home).first() != Some(&to));
        let path = match self.body.insts[user].opcode {
            Opcode::Phi => [self.cfg.path_to(operands.get(at + 1)?.as_block()?, skips)?, vec![user_block]].concat(),
            _ => self.cfg.path_to(user_block, skips)?,
        };
        Some(Bypass { path, definition })
    }

    fn caption(&self, bypass: &Bypass) -> String {
        let value = self.document.module.describe_name('%', self.body.insts[bypass.definition].name.get());
        let home = self.name(self.body.block_of(bypass.definition));
        format!("The marked path reaches a use of {value} without passing its definition in {home}.")
    }
}
