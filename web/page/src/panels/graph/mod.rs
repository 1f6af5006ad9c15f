//! The Graph tab: control flow, dominators or metadata around the cursor, to pan, zoom and save.

mod camera;
mod drawing;
mod trail;
mod viewport;

use std::cell::Cell;
use std::rc::Rc;

use irlens_service::protocol::ask;
use irlens_service::protocol::view::GraphKind;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use self::drawing::{Layout, Shape};
use self::viewport::Viewport;
use crate::shim;
use crate::widgets::{Icon, empty_state, segmented, setter, waiting};
use crate::worker::Worker;
use crate::workspace::{Focus, use_reply};

const KINDS: [(GraphKind, &str, &str); 3] = [
    (GraphKind::ControlFlow, "Control flow", "Put the cursor in a function that has a body."),
    (GraphKind::Dominators, "Dominators", "Put the cursor in a function that has a body."),
    (GraphKind::Metadata, "Metadata", "Put the cursor on a metadata node, such as `!7`."),
];

#[derive(PartialEq, Properties)]
pub struct GraphProps {
    /// Which of [`KINDS`] is chosen.
    pub kind: UseStateHandle<usize>,
    pub focus: Focus,
    /// A run whose path is to be marked, and how many steps it has taken.
    pub run: Option<(Worker, u64)>,
}

#[component]
pub fn GraphPanel(GraphProps { kind, focus, run }: &GraphProps) -> Html {
    let (graph_kind, _, advice) = KINDS[**kind];
    let reply = use_reply(Some(ask::Graph { kind: graph_kind, spot: focus.spot.clone() }));
    let graph = reply.as_deref().and_then(Option::as_ref).cloned();
    let run = run.clone().filter(|_| graph_kind == GraphKind::ControlFlow);
    let class = classes!("stack", run.is_some().then_some("has-run"));
    let graph = trail::use_trail(graph, run).map(Rc::new);
    let shape = graph.as_deref().map(Shape::of).unwrap_or_default();
    let laid_out = use_state(|| None);
    let keep = laid_out.setter();
    use_effect_with(shape.clone(), |shape| {
        let (shape, is_outdated) = (shape.clone(), Rc::new(Cell::new(false)));
        let outdate = is_outdated.clone();
        spawn_local(async move {
            let layout = JsFuture::from(shim::lay_out(shim::to_js(&shape.boxes), shim::to_js(&shape.edges))).await;
            // While dagre loads, layouts can finish in any order.
            if !is_outdated.get() {
                keep.set(layout.ok().and_then(shim::from_js::<Layout>).map(|layout| (shape, Rc::new(layout))));
            }
        });
        move || outdate.set(true)
    });
    let layout = laid_out.as_ref().filter(|(made_for, _)| *made_for == shape).map(|(_, layout)| layout.clone());

    let name = graph.as_ref().map(|graph| graph.title.clone());
    let title = graph.as_ref().and_then(|graph| graph.demangled.clone()).or(name.clone());
    let content = match (graph, layout) {
        (Some(graph), Some(layout)) => html! { <Viewport {graph} {layout} /> },
        (None, _) if reply.is_some() => empty_state(Icon::Graph, "Nothing to draw here", advice),
        (None, _) => waiting(),
        (Some(_), None) => Html::default(),
    };
    html! {
        <>
            <div class="bar">
                { segmented("Kind of graph", &KINDS.map(|kind| kind.1), **kind, &setter(kind)) }
                <code class="graph-title" title={name}>{ title }</code>
            </div>
            <div {class}>{ content }</div>
        </>
    }
}
