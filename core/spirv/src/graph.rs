//! The control-flow graph and the dominator tree of a function.

use std::ops::Range;

use irlens_base::flow::FlowGraph;
use irlens_base::view::{Graph, GraphEdge, GraphKind, GraphNode};

use crate::Spirv;
use crate::functions::{Function, last_of, merge_of};
use crate::grammar::op;
use crate::listing::operand_text;
use crate::module::Instruction;

const MAX_BLOCKS: u32 = 120;
const MAX_EDGES: usize = 400;
/// How many instructions a block shows, and how much of each.
const MAX_LINES: usize = 6;
const LINE_BYTES: usize = 60;
/// How many values an edge of a switch shows.
const MAX_CASES: usize = 3;

pub(crate) fn graph(spirv: &Spirv, kind: GraphKind, offset: u32) -> Option<Graph> {
    let (module, functions) = (&spirv.module, &spirv.functions);
    let cursor = spirv.instruction_at(offset).unwrap_or(module.instruction(0));
    // Outside all functions, the next one, or else the last.
    let mut bodies = functions.list.iter().filter(|function| !function.blocks.is_empty());
    let function = bodies.clone().find(|function| cursor.index < function.extent.end).or(bodies.next_back())?;
    let flow = FlowGraph::new(function.blocks.iter().map(|block| functions.successors(module, block)));
    let count = function.blocks.len() as u32;
    let edges: Vec<(u32, u32, String)> = match kind {
        GraphKind::ControlFlow => (0..count).flat_map(|from| branches(spirv, function, from)).collect(),
        GraphKind::Dominators => {
            (0..count).filter_map(|to| Some((flow.immediate_dominator(to)?, to, String::new()))).collect()
        }
        _ => return None,
    };

    // Blocks follow their dominators in the file, so a block's neighbours there are mostly its neighbours in the graph.
    let focus = functions.block_of(cursor).filter(|_| function.extent.contains(&cursor.index));
    let first = focus.unwrap_or(0).saturating_sub(MAX_BLOCKS / 2).min(count.saturating_sub(MAX_BLOCKS));
    let shown = first..count.min(first + MAX_BLOCKS);
    let index = |block: u32| shown.contains(&block).then(|| block - first);

    let title = spirv.name_or_id(module.instruction(function.extent.start));
    let mut graph = Graph::new(title, focus.and_then(index), count - shown.len() as u32);
    let (skipped, path) = bypass(spirv, function, &flow, cursor).unzip();
    let path = path.unwrap_or_default();
    graph.caption = skipped.map(|value| {
        format!("The marked path reaches a use of {} without passing its definition.", module.spell(value.id()))
    });
    graph.nodes.extend(shown.clone().map(|block| {
        let mut node = node(spirv, &function.blocks[block as usize]);
        (node.unreachable, node.on_path) = (!flow.is_reachable(block), path.contains(&block));
        node.skipped = skipped.and_then(|value| functions.block_of(value)) == Some(block);
        node
    }));
    for (from, to, label) in edges {
        match (index(from), index(to)) {
            (Some(source), Some(target)) if graph.edges.len() < MAX_EDGES => {
                let on_path = kind == GraphKind::ControlFlow && path.windows(2).any(|step| step == [from, to]);
                graph.edges.push(GraphEdge::new(source, target, label, on_path));
            }
            (source, target) => {
                source.or(target).into_iter().for_each(|end| graph.nodes[end as usize].hidden_edges += 1)
            }
        }
    }
    Some(graph)
}

fn node(spirv: &Spirv, block: &Range<u32>) -> GraphNode {
    let module = &spirv.module;
    let (label, last) = (module.instruction(block.start), last_of(module, block));
    let line = |instruction| {
        let line = spirv.line(instruction);
        let shown = &line[..line.floor_char_boundary(LINE_BYTES)];
        format!("{}{}", shown.trim_end(), if shown.len() < line.len() { "…" } else { "" })
    };
    let body =
        module.run(block.start + 1..last.index + 1).filter(|&it| !crate::functions::is_line(it) && !it.is_debug_info());
    let ending: Vec<_> = merge_of(module, block).into_iter().chain([last]).collect();
    let lines = match body.clone().count() {
        ..=MAX_LINES => body.map(line).collect(),
        count => {
            let opening = body.take(MAX_LINES - 1 - ending.len()).map(line);
            opening.chain([format!("… {} more", count + 1 - MAX_LINES)]).chain(ending.into_iter().map(line)).collect()
        }
    };
    let name = spirv.annotations.name(module, label.id()).map(|name| format!(" {name}")).unwrap_or_default();
    GraphNode::new(module.spell(label.id()) + &name, lines, Some(spirv.span_of(label).to(spirv.span_of(last))))
}

/// One edge for each block that `from` branches to, with the conditions under which it does.
fn branches(spirv: &Spirv, function: &Function, from: u32) -> Vec<(u32, u32, String)> {
    let last = last_of(&spirv.module, &function.blocks[from as usize]);
    let mut targets: Vec<_> = spirv.functions.targets(last).filter(|_| crate::functions::is_terminator(last)).collect();
    targets.sort_unstable();
    let condition = |&(_, word): &(u32, u32)| match (last.opcode(), word - last.range().start) {
        (op::BranchConditional, 2) => "true".to_owned(),
        (op::BranchConditional, _) => "false".to_owned(),
        (op::Switch, ..=2) => "default".to_owned(),
        (op::Switch, _) => {
            operand_text(last, last.operands()[last.operands().partition_point(|it| it.start < word) - 1])
        }
        _ => String::new(),
    };
    let edge = |group: &[(u32, u32)]| {
        let conditions =
            group.iter().take(MAX_CASES).map(condition).chain((group.len() > MAX_CASES).then(|| "…".to_owned()));
        (from, group[0].0, conditions.collect::<Vec<_>>().join(", "))
    };
    targets.chunk_by(|first, second| first.0 == second.0).map(edge).collect()
}

/// The value nearest to the cursor that is used where it may be undefined, and a path that shows so.
fn bypass<'a>(
    spirv: &'a Spirv,
    function: &Function,
    flow: &FlowGraph<u32>,
    cursor: Instruction<'_>,
) -> Option<(Instruction<'a>, Vec<u32>)> {
    let (module, functions) = (&spirv.module, &spirv.functions);
    let uses = module
        .run(function.extent.clone())
        .flat_map(|user| user.uses().map(move |(id, operand)| (user, module.def(id), operand)));
    let undominated = uses.filter_map(|(user, value, operand)| {
        let home = functions.block_of(value).filter(|_| value.is_value() && function.extent.contains(&value.index))?;
        let point = functions.point_of_use(user, operand)?;
        (!flow.dominates(home, point)).then_some((user, value, home, point))
    });
    let (_, value, home, point) = undominated.min_by_key(|(user, ..)| user.index.abs_diff(cursor.index))?;
    Some((value, flow.path_to(point, |from, _| from != home)?))
}
