//! A graph as SVG: the sizes that its layout needs, and the picture once it has one.

use std::rc::Rc;

use irlens_service::protocol::origin_of;
use irlens_service::protocol::view::{Graph, GraphEdge, GraphNode};
use serde::Deserialize;
use yew::prelude::*;

use crate::shim;
use crate::widgets::counted;
use crate::workspace::{Workspace, use_workspace};

// The drawing's font is monospaced at 12 pixels.
const CHARACTER_WIDTH: f32 = 7.2;
const LINE_HEIGHT: i32 = 17;
const TITLE_HEIGHT: i32 = 26;
const PADDING: i32 = 10;

pub type Point = (f32, f32);

/// The size of each box, and the ends and label width of each edge: all that a layout depends on.
#[derive(Clone, Default, PartialEq)]
pub struct Shape {
    pub boxes: Vec<(i32, i32)>,
    pub edges: Vec<(u32, u32, i32)>,
}

/// The whole's size, each box's centre, and each edge's route and label position.
#[derive(PartialEq, Deserialize)]
pub struct Layout(pub Point, pub Vec<Point>, Vec<(Vec<Point>, Point)>);

fn text_width(text: &str) -> i32 {
    (text.chars().count() as f32 * CHARACTER_WIDTH) as i32
}

fn title_of(node: &GraphNode) -> String {
    match (node.hidden_edges, node.unreachable) {
        (_, true) => format!("{} (unreachable)", node.title),
        (0, _) => node.title.clone(),
        (hidden, _) => format!("{} (+{})", node.title, counted(hidden, "edge")),
    }
}

pub fn size_of(node: &GraphNode) -> (i32, i32) {
    let widest = node.lines.iter().map(|line| text_width(line)).fold(text_width(&title_of(node)), i32::max);
    let body = if node.lines.is_empty() { 0 } else { node.lines.len() as i32 * LINE_HEIGHT + PADDING };
    (widest + 2 * PADDING, TITLE_HEIGHT + body)
}

impl Shape {
    pub fn of(graph: &Graph) -> Self {
        let edges = graph.edges.iter().map(|edge| (edge.from, edge.to, text_width(&edge.label))).collect();
        Self { boxes: graph.nodes.iter().map(size_of).collect(), edges }
    }
}

#[derive(PartialEq, Properties)]
pub struct DrawingProps {
    pub graph: Rc<Graph>,
    pub layout: Rc<Layout>,
}

#[component]
pub fn Drawing(DrawingProps { graph, layout }: &DrawingProps) -> Html {
    let workspace = use_workspace();
    let Layout((width, height), centres, routes) = &**layout;
    let (width, height) = ((*width as i32).to_string(), (*height as i32).to_string());
    let arrow = |id: &'static str| {
        html! {
            <marker {id} refX="7" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto">
                <path d="M0 .5 8 4 0 7.5z" />
            </marker>
        }
    };
    let nodes = graph.nodes.iter().zip(centres).zip(0..);
    let nodes = nodes.map(|((one, centre), index)| node(&workspace, one, *centre, graph.focus == Some(index)));
    html! {
        <svg class="drawing" viewBox={format!("0 0 {width} {height}")} {width} {height}>
            <defs>{ arrow("arrow") }{ arrow("arrow-on-path") }</defs>
            <g>{ for graph.edges.iter().zip(routes).map(|(one, (route, label))| edge(one, route, *label)) }</g>
            <g>{ for nodes }</g>
        </svg>
    }
}

fn edge(edge: &GraphEdge, route: &[Point], label: Point) -> Html {
    let at = |(x, y): Point| format!("{} {}", x as i32, y as i32);
    // Curves through the midpoints between bends round off the corners.
    let mut path = route.first().map(|&first| format!("M{}", at(first))).unwrap_or_default();
    for (index, pair) in route.windows(2).enumerate().skip(1) {
        let (bend, next) = (pair[0], pair[1]);
        let end = if index + 2 == route.len() { next } else { ((bend.0 + next.0) / 2.0, (bend.1 + next.1) / 2.0) };
        path += &format!("Q{} {}", at(bend), at(end));
    }
    html! {
        <g class={classes!("edge", edge.on_path.then_some("on-path"))}>
            <path d={path} marker-end={if edge.on_path { "url(#arrow-on-path)" } else { "url(#arrow)" }} />
            <text x={(label.0 as i32).to_string()} y={(label.1 as i32 + 4).to_string()}>{ &edge.label }</text>
        </g>
    }
}

fn node(workspace: &Workspace, node: &GraphNode, centre: Point, current: bool) -> Html {
    let (width, height) = size_of(node);
    let marks =
        [(current, "current"), (node.on_path, "on-path"), (node.skipped, "skipped"), (node.unreachable, "unreachable")];
    let class: Classes = marks.into_iter().filter_map(|(is, class)| is.then_some(class)).chain(["node"]).collect();
    let (workspace, span) = (workspace.clone(), node.span);
    let onclick = move |_| span.iter().for_each(|span| workspace.choose(origin_of(*span), None, false));
    let text = |y: i32, content: Html| html! { <text x={PADDING.to_string()} y={y.to_string()}>{ content }</text> };
    let lines = node.lines.iter().zip(1..).map(|(line, number)| {
        let tokens = shim::tokenize(line);
        let tokens = tokens.chunks_exact(2).map(|token| html! { <tspan class={&token[0]}>{ &token[1] }</tspan> });
        text(TITLE_HEIGHT + number * LINE_HEIGHT, tokens.collect())
    });
    html! {
        <g
            {class}
            id={current.then_some("current-node")}
            role="button"
            transform={format!("translate({} {})", centre.0 as i32 - width / 2, centre.1 as i32 - height / 2)}
            {onclick}
        >
            <rect width={width.to_string()} height={height.to_string()} rx="7" />
            if !node.lines.is_empty() {
                <path d={format!("M1 {TITLE_HEIGHT}H{}", width - 1)} />
            }
            <g class="name">{ text(LINE_HEIGHT, title_of(node).into()) }</g>
            { for lines }
        </g>
    }
}
