//! Which part of a drawing is in view.

use std::rc::Rc;

use yew::prelude::*;

use super::drawing::Point;

/// No move leaves less of the drawing in view than this.
const KEPT_IN_VIEW: f32 = 80.0;

/// Where the drawing's top left corner is in the viewport, and how large it is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    pub x: f32,
    pub y: f32,
    pub scale: f32,
}

/// What a move takes place in.
#[derive(Clone, Copy)]
pub struct Scene {
    pub viewport: Point,
    pub whole: Point,
    /// The centre and the size of the node that matters most.
    pub subject: (Point, Point),
}

pub enum Move {
    Pan(Point),
    /// By a factor, while the drawing's point at one place in the viewport goes to another.
    Zoom(f32, Point, Point),
    /// By a factor, about the middle.
    Step(f32),
    /// Show the whole drawing, or as much around the subject as fits at this least scale.
    Frame(f32),
    /// Bring the subject into the viewport, if it is not.
    Follow,
}

impl Reducible for Camera {
    type Action = (Move, Scene);

    fn reduce(self: Rc<Self>, (action, scene): Self::Action) -> Rc<Self> {
        let Scene { viewport, whole, subject: (centre, size) } = scene;
        let scale = match action {
            Move::Zoom(factor, ..) | Move::Step(factor) => (self.scale * factor).clamp(0.03, 4.0),
            Move::Frame(least) => (viewport.0 / whole.0).min(viewport.1 / whole.1).min(1.0).max(least),
            Move::Pan(_) | Move::Follow => self.scale,
        };
        let along = |axis: fn(Point) -> f32| {
            let (at, room, length) = (axis((self.x, self.y)), axis(viewport), axis(whole) * scale);
            let (start, extent) = ((axis(centre) - axis(size) / 2.0) * scale, axis(size) * scale);
            // Of a subject that does not fit, the start is the part to see.
            let centred = ((room - extent) / 2.0).max(0.0) - start;
            let zoomed = |from: f32, to: f32| to + (at - from) * scale / self.scale;
            let wanted = match action {
                Move::Pan(by) => at + axis(by),
                Move::Zoom(_, from, to) => zoomed(axis(from), axis(to)),
                Move::Step(_) => zoomed(room / 2.0, room / 2.0),
                Move::Frame(_) if length <= room => (room - length) / 2.0,
                Move::Frame(_) => centred.max(room - length).min(0.0),
                Move::Follow if at + start >= 0.0 && at + start + extent <= room => at,
                Move::Follow => centred,
            };
            let kept = KEPT_IN_VIEW.min(length);
            wanted.max(kept - length).min(room - kept)
        };
        Rc::new(Self { x: along(|point| point.0), y: along(|point| point.1), scale })
    }
}
