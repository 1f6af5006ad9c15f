//! The metadata around a node: what it refers to, and some of what refers to it.

use super::{LINE_BYTES, nearest};
use crate::ir::{Entity, Field, Md, NodeId, NodeKind, NodeRef};
use crate::print::Excerpt;
use crate::view::Document;
use crate::view::metadata::{Metadata, operand_label};
use crate::view::strings::legible;
use crate::view::{Graph, GraphEdge, GraphNode};

const MAX_NODES: usize = 24;
const MAX_REFERRERS: usize = 5;
/// How many of one node's references are followed.
const MAX_FOLLOWED: usize = 8;
/// The fields that tell nodes of one kind apart.
const SHOWN_FIELDS: [Field; 6] = [Field::Tag, Field::Name, Field::Filename, Field::Line, Field::Column, Field::Value];

pub(super) fn graph(document: Document<'_>, offset: u32) -> Option<Graph> {
    let module = document.module;
    let uses = &Metadata::new(document, &document.cache.metadata).index.uses;
    let focus = document.node_at(offset).or_else(|| module.metadata.named.items().first()?.nodes.first().copied())?;
    let referrers =
        uses.sites(focus.index()).filter_map(|site| if let Entity::Node(id) = site.0 { Some(id) } else { None });
    let referrers: Vec<_> = referrers.take(MAX_REFERRERS).collect();
    let followed = |id| references(module.node(id)).take(MAX_FOLLOWED).map(|(_, target)| target);
    let mut shown = nearest([focus], MAX_NODES - referrers.len(), followed);
    shown.extend(referrers);
    shown.sort_by_key(|&id| (module.node(id).number(), id));
    shown.dedup();

    let index = |id: NodeId| shown.iter().position(|&other| other == id).map(|index| index as u32);
    let omitted = (module.metadata.nodes.len() - shown.len()) as u32;
    let mut graph = Graph::new(module.describe_node(focus), index(focus), omitted);
    for (&id, from) in shown.iter().zip(0..) {
        let mut node = graph_node(document, module.node(id));
        let first_edge = graph.edges.len();
        for (position, target) in references(module.node(id)) {
            let Some(to) = index(target) else {
                node.hidden_edges += 1;
                continue;
            };
            let label = operand_label(module.node(id), position);
            match graph.edges[first_edge..].iter_mut().find(|edge| edge.to == to) {
                Some(edge) if edge.label.len() < LINE_BYTES / 2 => edge.label += &format!(", {label}"),
                Some(_) => {}
                None => graph.edges.push(GraphEdge::new(from, to, label, false)),
            }
        }
        graph.nodes.push(node);
    }
    Some(graph)
}

fn references(node: NodeRef<'_>) -> impl Iterator<Item = (usize, NodeId)> {
    node.operands().enumerate().filter_map(|(position, operand)| Some((position, operand.as_node()?)))
}

fn graph_node(document: Document<'_>, node: NodeRef<'_>) -> GraphNode {
    let excerpt = || Excerpt::new(document.module, LINE_BYTES);
    let name = document.module.describe_node(node.id);
    let (title, lines) = match node.kind() {
        NodeKind::Tuple | NodeKind::Expression | NodeKind::Unknown => (name, vec![excerpt().node(node.id)]),
        kind => {
            let given = SHOWN_FIELDS.into_iter().filter(|&field| !matches!(node.get(field), Md::Absent | Md::Null));
            let lines = given.map(|field| format!("{field}: {}", excerpt().field(node.id, field))).collect();
            (if node.number().is_some() { format!("{name} {kind}") } else { kind.to_string() }, lines)
        }
    };
    GraphNode::new(title, lines.into_iter().map(legible).collect(), document.map().span(Entity::Node(node.id)))
}
