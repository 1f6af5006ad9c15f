//! The Graph tab: control flow, dominators or metadata around the cursor, to pan, zoom and save.

use std::rc::Rc;

use irlens_core::view::{Graph, GraphEdge, GraphKind, GraphNode};
use irlens_web::protocol::{Question, Reply, origin_of};
use serde::Deserialize;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Element;
use yew::prelude::*;

use crate::shim;
use crate::widgets::{Icon, counted, empty_state, icon_button, prose, span, when};
use crate::workspace::{Focus, Workspace, use_reply, use_workspace};

const KINDS: [(GraphKind, &str, &str); 3] = [
    (GraphKind::ControlFlow, "Control flow", "Put the cursor in a function that has a body."),
    (GraphKind::Dominators, "Dominators", "Put the cursor in a function that has a body."),
    (GraphKind::Metadata, "Metadata", "Put the cursor on a metadata node, such as `!7`."),
];

// The drawing's font is monospaced at 12 pixels.
const CHARACTER_WIDTH: f32 = 7.2;
const LINE_HEIGHT: i32 = 17;
const TITLE_HEIGHT: i32 = 26;
const PADDING: i32 = 10;
const PAN_STEP: f32 = 60.0;
const ZOOM_STEP: f32 = 1.25;
/// A graph opens no smaller than this, so that its text can be read.
const LEGIBLE_SCALE: f32 = 0.7;

type Point = (f32, f32);

/// The size of each box, and the ends and label width of each edge: all that a layout depends on.
#[derive(Clone, Default, PartialEq)]
struct Shape {
    boxes: Vec<(i32, i32)>,
    edges: Vec<(u32, u32, i32)>,
}

/// The whole's size, each box's centre, and each edge's route and label position.
#[derive(PartialEq, Deserialize)]
struct Layout(Point, Vec<Point>, Vec<(Vec<Point>, Point)>);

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

fn size_of(node: &GraphNode) -> (i32, i32) {
    let widest = node.lines.iter().map(|line| text_width(line)).fold(text_width(&title_of(node)), i32::max);
    let body = if node.lines.is_empty() { 0 } else { node.lines.len() as i32 * LINE_HEIGHT + PADDING };
    (widest + 2 * PADDING, TITLE_HEIGHT + body)
}

impl Shape {
    fn of(graph: &Graph) -> Self {
        let edges = graph.edges.iter().map(|edge| (edge.from, edge.to, text_width(&edge.label))).collect();
        Self { boxes: graph.nodes.iter().map(size_of).collect(), edges }
    }
}

/// Where the drawing's top left corner is in the viewport, and how large it is drawn.
#[derive(Clone, Copy, PartialEq)]
struct Camera {
    x: f32,
    y: f32,
    scale: f32,
}

enum Move {
    Pan(Point),
    /// By a factor, about a point in the viewport.
    Zoom(f32, Point),
    /// Show the whole of a drawing in a viewport, or as much around a point as fits at the least scale.
    Frame {
        viewport: Point,
        whole: Point,
        around: Point,
        least_scale: f32,
    },
    /// Bring a point of the drawing into the viewport, if it is outside.
    Show {
        viewport: Point,
        point: Point,
    },
}

impl Reducible for Camera {
    type Action = Move;

    fn reduce(self: Rc<Self>, action: Move) -> Rc<Self> {
        let Self { x, y, scale } = *self;
        Rc::new(match action {
            Move::Pan((dx, dy)) => Self { x: x + dx, y: y + dy, scale },
            Move::Zoom(factor, (px, py)) => {
                let factor = (scale * factor).clamp(0.03, 4.0) / scale;
                Self { x: px + (x - px) * factor, y: py + (y - py) * factor, scale: scale * factor }
            }
            Move::Frame { viewport, whole, around, least_scale } => {
                let scale = (viewport.0 / whole.0).min(viewport.1 / whole.1).min(1.0).max(least_scale);
                let place = |room: f32, size: f32, around: f32| match room - size * scale {
                    spare if spare >= 0.0 => spare / 2.0,
                    spare => (room / 2.0 - around * scale).max(spare).min(0.0),
                };
                Self { x: place(viewport.0, whole.0, around.0), y: place(viewport.1, whole.1, around.1), scale }
            }
            Move::Show { viewport, point } => {
                let place = |room: f32, at: f32, point: f32| {
                    if (0.0..room).contains(&(at + point * scale)) { at } else { room / 2.0 - point * scale }
                };
                Self { x: place(viewport.0, x, point.0), y: place(viewport.1, y, point.1), scale }
            }
        })
    }
}

fn size_of_viewport(node: &NodeRef) -> Point {
    node.cast::<Element>().map_or((1.0, 1.0), |element| (element.client_width() as f32, element.client_height() as f32))
}

#[derive(PartialEq, Properties)]
pub struct GraphProps {
    pub focus: Focus,
}

#[component]
pub fn GraphPanel(GraphProps { focus }: &GraphProps) -> Html {
    let kind = use_state(|| 0);
    let (graph_kind, _, advice) = KINDS[*kind];
    let reply = use_reply(Some(Question::Graph(graph_kind, focus.spot.clone())));
    let graph = if let Some(Reply::Graph(graph)) = reply.as_deref() { Some(Rc::new(graph.clone())) } else { None };
    let shape = graph.as_deref().map(Shape::of).unwrap_or_default();
    let laid_out = use_state(|| None);
    let setter = laid_out.setter();
    use_effect_with(shape.clone(), |shape| {
        let shape = shape.clone();
        spawn_local(async move {
            let layout = JsFuture::from(shim::lay_out(shim::to_js(&shape.boxes), shim::to_js(&shape.edges))).await;
            setter.set(layout.ok().and_then(shim::from_js::<Layout>).map(|layout| (shape, Rc::new(layout))));
        });
    });
    let layout = laid_out.as_ref().filter(|(made_for, _)| *made_for == shape).map(|(_, layout)| layout.clone());

    let kinds = KINDS.iter().enumerate().map(|(index, (_, label, _))| {
        let (pressed, kind) = (index == *kind, kind.setter());
        html! { <button aria-pressed={pressed.to_string()} onclick={move |_| kind.set(index)}>{ *label }</button> }
    });
    let title = graph.as_ref().map_or("", |graph| &graph.title).to_owned();
    let content = match (graph, layout) {
        (Some(graph), Some(layout)) => html! { <Viewport {graph} {layout} /> },
        (None, _) if reply.is_some() => empty_state(Icon::Graph, "Nothing to draw here", advice),
        _ => Html::default(),
    };
    html! {
        <>
            <div class="bar">
                <div class="segmented" role="group" aria-label="Kind of graph">{ for kinds }</div>
                <code class="graph-title">{ title }</code>
            </div>
            { content }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct DrawingProps {
    graph: Rc<Graph>,
    layout: Rc<Layout>,
}

#[component]
fn Viewport(DrawingProps { graph, layout }: &DrawingProps) -> Html {
    let camera = use_reducer_eq(|| Camera { x: 0.0, y: 0.0, scale: 1.0 });
    let (node, drawing) = (use_node_ref(), use_node_ref());
    let dragged_from = use_mut_ref(|| None);
    let moves = {
        let camera = camera.dispatcher();
        Callback::from(move |action| camera.dispatch(action))
    };
    let whole = layout.0;
    let around = graph.focus.and_then(|index| layout.1.get(index as usize).copied()).unwrap_or((whole.0 / 2.0, 0.0));
    let frame = {
        let node = node.clone();
        moves.reform(move |least_scale| Move::Frame { viewport: size_of_viewport(&node), whole, around, least_scale })
    };
    let zoom = {
        let node = node.clone();
        moves.reform(move |factor| {
            let (width, height) = size_of_viewport(&node);
            Move::Zoom(factor, (width / 2.0, height / 2.0))
        })
    };
    let opening = frame.clone();
    use_effect_with(layout.clone(), move |_| opening.emit(LEGIBLE_SCALE));
    let (following, viewport) = (moves.clone(), node.clone());
    use_effect_with(around, move |&point| following.emit(Move::Show { viewport: size_of_viewport(&viewport), point }));

    let onpointermove = when(&moves, move |event: PointerEvent| {
        let here = (event.client_x() as f32, event.client_y() as f32);
        let dragging = event.is_primary() && event.buttons() == 1 && event.type_() == "pointermove";
        let from = dragged_from.replace(Some(here)).filter(|_| dragging)?;
        Some(Move::Pan((here.0 - from.0, here.1 - from.1)))
    });
    let viewport = node.clone();
    let onwheel = when(&moves, move |event: WheelEvent| {
        event.prevent_default();
        let bounds = viewport.cast::<Element>()?.get_bounding_client_rect();
        let at = (event.client_x() as f32 - bounds.left() as f32, event.client_y() as f32 - bounds.top() as f32);
        let (dx, dy) = (-event.delta_x() as f32, -event.delta_y() as f32);
        // Browsers report a pinch as the wheel with Ctrl held.
        Some(if event.ctrl_key() || event.meta_key() {
            Move::Zoom(1.0 + dy.clamp(-25.0, 25.0) / 125.0, at)
        } else {
            Move::Pan((dx, dy))
        })
    });
    let onkeydown = {
        let (zoom, frame) = (zoom.clone(), frame.clone());
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                _ if event.ctrl_key() || event.meta_key() => return,
                "ArrowLeft" => moves.emit(Move::Pan((PAN_STEP, 0.0))),
                "ArrowRight" => moves.emit(Move::Pan((-PAN_STEP, 0.0))),
                "ArrowUp" => moves.emit(Move::Pan((0.0, PAN_STEP))),
                "ArrowDown" => moves.emit(Move::Pan((0.0, -PAN_STEP))),
                "+" | "=" => zoom.emit(ZOOM_STEP),
                "-" => zoom.emit(1.0 / ZOOM_STEP),
                "0" => frame.emit(0.0),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let save = {
        let (drawing, name) = (drawing.clone(), graph.title.trim_start_matches(['@', '!']).to_owned() + ".svg");
        let svg = move || drawing.cast::<Element>()?.first_element_child();
        Callback::from(move |_| svg().iter().for_each(|svg| shim::save_svg(&name, svg)))
    };
    let Camera { x, y, scale } = *camera;
    let transform =
        format!("transform:translate({}px,{}px) scale({}%)", x as i32, y as i32, (scale * 100.0).round() as i32);
    let omitted = (graph.omitted > 0).then(|| {
        span(
            "",
            &format!(
                "Only the neighbourhood of the cursor is drawn, without {}.",
                counted(graph.omitted, "other node")
            ),
        )
    });
    html! {
        <div class="graph">
            <div
                class="viewport"
                ref={node}
                tabindex="0"
                role="group"
                aria-label="Drawing. Arrow keys pan, plus and minus zoom."
                onpointerdown={&onpointermove}
                {onpointermove}
                {onwheel}
                {onkeydown}
            >
                <div ref={drawing} style={transform}><Drawing graph={graph.clone()} layout={layout.clone()} /></div>
            </div>
            <div class="controls">
                { icon_button(Icon::Plus, "Zoom in", zoom.reform(|_| ZOOM_STEP)) }
                { icon_button(Icon::Minus, "Zoom out", zoom.reform(|_| 1.0 / ZOOM_STEP)) }
                { icon_button(Icon::Fit, "Fit the whole graph", frame.reform(|_| 0.0)) }
                { icon_button(Icon::Save, "Save as SVG", save) }
            </div>
            if graph.caption.is_some() || omitted.is_some() {
                <p class="caption">{ graph.caption.as_deref().map(prose) }{ " " }{ omitted }</p>
            }
        </div>
    }
}

#[component]
fn Drawing(DrawingProps { graph, layout }: &DrawingProps) -> Html {
    let workspace = use_workspace();
    let Layout((width, height), centres, routes) = &**layout;
    let (width, height) = ((*width as i32).to_string(), (*height as i32).to_string());
    let arrow = |id: &'static str| {
        html! {
            <marker {id} viewBox="0 0 8 8" refX="7" refY="4" markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto">
                <path d="M0 .5 8 4 0 7.5z" />
            </marker>
        }
    };
    let nodes = graph.nodes.iter().zip(centres).zip(0..);
    html! {
        <svg class="drawing" viewBox={format!("0 0 {width} {height}")} {width} {height}>
            <defs>{ arrow("arrow") }{ arrow("arrow-on-path") }</defs>
            <g>{ for graph.edges.iter().zip(routes).map(|(one, (route, label))| edge(one, route, *label)) }</g>
            <g>{ for nodes.map(|((one, centre), index)| node(&workspace, one, *centre, graph.focus == Some(index))) }</g>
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
    let choose = {
        let (workspace, span) = (workspace.clone(), node.span);
        Callback::from(move |jump| span.iter().for_each(|span| workspace.choose(origin_of(*span), None, jump)))
    };
    let text = |y: i32, content: Html| html! { <text x={PADDING.to_string()} y={y.to_string()}>{ content }</text> };
    let lines = node.lines.iter().zip(1..).map(|(line, number)| {
        let tokens = shim::tokenize(line);
        let tokens = tokens.chunks_exact(2).map(|token| html! { <tspan class={&token[0]}>{ &token[1] }</tspan> });
        text(TITLE_HEIGHT + number * LINE_HEIGHT, tokens.collect())
    });
    html! {
        <g
            {class}
            role="button"
            tabindex="0"
            transform={format!("translate({} {})", centre.0 as i32 - width / 2, centre.1 as i32 - height / 2)}
            onclick={choose.reform(|_| false)}
            onfocus={when(&choose, |event: FocusEvent| by_keyboard(&event).then_some(false))}
            onkeydown={when(&choose, |event: KeyboardEvent| (event.key() == "Enter").then_some(true))}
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

fn by_keyboard(event: &FocusEvent) -> bool {
    event.target_unchecked_into::<Element>().matches(":focus-visible").unwrap_or_default()
}
