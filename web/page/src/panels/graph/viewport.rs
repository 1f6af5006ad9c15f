//! Panning and zooming over a drawing.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::drawing::{Drawing, DrawingProps, Point};
use crate::shim;
use crate::widgets::{Icon, counted, icon_button, prose, span, when};

const PAN_STEP: f32 = 60.0;
const ZOOM_STEP: f32 = 1.25;
/// A graph opens no smaller than this, so that its text can be read.
const LEGIBLE_SCALE: f32 = 0.7;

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

#[component]
pub fn Viewport(DrawingProps { graph, layout }: &DrawingProps) -> Html {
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
