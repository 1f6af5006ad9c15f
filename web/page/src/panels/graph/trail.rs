//! The path that a run has taken, marked in a function's control flow.

use irlens_service::protocol::run::{Edge, Path};
use irlens_service::protocol::view::Graph;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::widgets::grouped;
use crate::worker::Worker;

#[hook]
pub fn use_trail(graph: Option<Graph>, run: Option<(Worker, u64)>) -> Option<Graph> {
    // A run numbers blocks by their position, as only a whole graph does.
    let start = graph.as_ref().filter(|graph| graph.omitted == 0).and_then(|graph| graph.nodes.first()?.span);
    let wanted = run.zip(start);
    let taken = use_state(|| None);
    let setter = taken.setter();
    use_effect_with(wanted.clone(), |wanted| {
        let wanted = wanted.clone();
        spawn_local(async move {
            if let Some(((worker, _), start)) = &wanted
                && let Some(edges) = worker.ask(Path { offset: start.start }).await
            {
                setter.set(Some((wanted, edges)));
            }
        });
    });
    let mut graph = graph?;
    if let Some((_, edges)) = taken.as_ref().filter(|(asked, edges)| *asked == wanted && !edges.is_empty()) {
        mark(&mut graph, edges);
    }
    Some(graph)
}

fn mark(graph: &mut Graph, taken: &[Edge]) {
    for edge in &mut graph.edges {
        let Some(taken) = taken.iter().find(|taken| (taken.from, taken.to) == (edge.from, edge.to)) else { continue };
        edge.label = format!("{} ×{}", edge.label, grouped(taken.count));
        edge.on_path = true;
        for end in [edge.from, edge.to] {
            graph.nodes[end as usize].on_path = true;
        }
    }
    graph.caption = Some("The run took the marked edges, each as often as it says.".to_owned());
}
