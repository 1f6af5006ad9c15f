//! Panning and zooming over a drawing.

use irlens_service::protocol::origin_of;
use web_sys::Element;
use yew::prelude::*;

use super::camera::{Camera, Move, Scene};
use super::drawing::{Drawing, DrawingProps, Point, size_of};
use crate::shim;
use crate::widgets::{Icon, counted, icon_button, prose, span, when};
use crate::workspace::use_workspace;

const PAN_STEP: f32 = 60.0;
const ZOOM_STEP: f32 = 1.25;
/// A graph opens no smaller than this, so that its text can be read.
const LEGIBLE_SCALE: f32 = 0.7;

/// Where an event is within the viewport.
fn place_of(event: &MouseEvent, viewport: &NodeRef) -> Option<Point> {
    let bounds = viewport.cast::<Element>()?.get_bounding_client_rect();
    Some((event.client_x() as f32 - bounds.left() as f32, event.client_y() as f32 - bounds.top() as f32))
}

/// What a pointer does to the drawing: one drags it, and two pinch it. `pressed` has the last place of each.
fn gesture(pressed: &mut Vec<(i32, Point)>, event: &PointerEvent, here: Point) -> Option<Move> {
    let (id, kind) = (event.pointer_id(), event.type_());
    let before = pressed.iter().position(|&(other, _)| other == id).map(|index| pressed.remove(index).1);
    if kind == "pointerdown" {
        // The end of the last gesture may have gone unheard, outside the viewport.
        pressed.retain(|_| !event.is_primary());
        pressed.push((id, here));
        return None;
    }
    let before = before.filter(|_| kind == "pointermove" && event.buttons() == 1)?;
    let other = pressed.first().map(|&(_, place)| place);
    pressed.push((id, here));
    let Some(other) = other else { return Some(Move::Pan((here.0 - before.0, here.1 - before.1))) };
    let distance = |(x, y): Point| ((x - other.0) * (x - other.0) + (y - other.1) * (y - other.1)).sqrt().max(1.0);
    let middle = |(x, y): Point| (x.midpoint(other.0), y.midpoint(other.1));
    Some(Move::Zoom(distance(here) / distance(before), middle(before), middle(here)))
}

#[component]
pub fn Viewport(DrawingProps { graph, layout }: &DrawingProps) -> Html {
    let workspace = use_workspace();
    let camera = use_reducer_eq(|| Camera { x: 0.0, y: 0.0, scale: 1.0 });
    let (node, drawing) = (use_node_ref(), use_node_ref());
    let pressed = use_mut_ref(Vec::new);
    // With the cursor in no node, as on a function's name, the first stands for it.
    let current = graph.focus.unwrap_or(0) as usize;
    let subject = layout.1.get(current).zip(graph.nodes.get(current).map(size_of));
    let subject = subject.map(|(&centre, (width, height))| (centre, (width as f32, height as f32))).unwrap_or_default();
    let moves = {
        let (camera, node, whole) = (camera.dispatcher(), node.clone(), layout.0);
        Callback::from(move |action| {
            let Some(element) = node.cast::<Element>() else { return };
            let viewport = (element.client_width() as f32, element.client_height() as f32);
            camera.dispatch((action, Scene { viewport, whole, subject }));
        })
    };
    let (opening, following) = (moves.clone(), moves.clone());
    use_effect_with(layout.clone(), move |_| opening.emit(Move::Frame(LEGIBLE_SCALE)));
    use_effect_with(subject, move |_| following.emit(Move::Follow));

    let viewport = node.clone();
    let on_pointer = when(&moves, move |event: PointerEvent| {
        gesture(&mut pressed.borrow_mut(), &event, place_of(&event, &viewport)?)
    });
    let viewport = node.clone();
    let onwheel = when(&moves, move |event: WheelEvent| {
        event.prevent_default();
        let (at, dx, dy) = (place_of(&event, &viewport)?, -event.delta_x() as f32, -event.delta_y() as f32);
        // Browsers report a pinch on a touchpad as the wheel with Ctrl held.
        Some(if event.ctrl_key() || event.meta_key() {
            Move::Zoom(1.0 + dy.clamp(-25.0, 25.0) / 125.0, at, at)
        } else {
            Move::Pan((dx, dy))
        })
    });
    let onkeydown = {
        let (moves, graph) = (moves.clone(), graph.clone());
        move |event: KeyboardEvent| {
            let choose = |index: usize, jump| {
                let span = graph.nodes.get(index).and_then(|node| node.span);
                span.into_iter().for_each(|span| workspace.choose(origin_of(span), None, jump));
            };
            match event.key().as_str() {
                _ if event.ctrl_key() || event.meta_key() => return,
                "ArrowLeft" => moves.emit(Move::Pan((PAN_STEP, 0.0))),
                "ArrowRight" => moves.emit(Move::Pan((-PAN_STEP, 0.0))),
                "ArrowUp" => moves.emit(Move::Pan((0.0, PAN_STEP))),
                "ArrowDown" => moves.emit(Move::Pan((0.0, -PAN_STEP))),
                "+" | "=" => moves.emit(Move::Step(ZOOM_STEP)),
                "-" => moves.emit(Move::Step(1.0 / ZOOM_STEP)),
                "0" => moves.emit(Move::Frame(0.0)),
                "PageDown" | "n" => choose(current + usize::from(graph.focus.is_some()), false),
                "PageUp" | "p" => choose(current.saturating_sub(1), false),
                "Enter" => choose(current, true),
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
    let transform = format!("transform:translate({}px,{}px) scale({}e-4)", x as i32, y as i32, (scale * 1e4) as i32);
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
                aria-label="Drawing. Arrow keys pan, plus and minus zoom, N and P choose a node, and Enter goes to it."
                aria-activedescendant={graph.focus.map(|_| "current-node")}
                onpointerdown={&on_pointer}
                onpointermove={&on_pointer}
                onpointerup={&on_pointer}
                onpointercancel={&on_pointer}
                {onwheel}
                {onkeydown}
            >
                <div ref={drawing} style={transform}><Drawing graph={graph.clone()} layout={layout.clone()} /></div>
            </div>
            <div class="controls">
                { icon_button(Icon::Plus, "Zoom in", moves.reform(|_| Move::Step(ZOOM_STEP))) }
                { icon_button(Icon::Minus, "Zoom out", moves.reform(|_| Move::Step(1.0 / ZOOM_STEP))) }
                { icon_button(Icon::Fit, "Fit the whole graph", moves.reform(|_| Move::Frame(0.0))) }
                { icon_button(Icon::Save, "Save as SVG", save) }
            </div>
            if graph.caption.is_some() || omitted.is_some() {
                <p class="caption">{ graph.caption.as_deref().map(prose) }{ " " }{ omitted }</p>
            }
        </div>
    }
}
