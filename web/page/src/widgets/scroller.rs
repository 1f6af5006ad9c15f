//! Scrolling through more rows than can be drawn.

use std::ops::Range;

use wasm_bindgen::JsValue;
use web_sys::Element;
use yew::prelude::*;

use crate::shim;

/// Browsers cap an element's height. Past this, one pixel of scrolling moves the rows by more than one.
const MAX_HEIGHT: f64 = 8_000_000.0;
/// Windows start and end on multiples of this, so that most scrolling asks the worker nothing.
const BATCH: u32 = 16;

#[derive(Clone)]
pub struct Scroller {
    /// The element that scrolls.
    pub node: NodeRef,
    pub onscroll: Callback<Event>,
    row_height: f64,
    top: f64,
    height: f64,
    total: u32,
}

/// `node` must be on an element for as long as the component lives. `heading` pixels of it stay in place at its top.
#[hook]
pub fn use_scroller(row_height: u32, heading: u32, total: u32) -> Scroller {
    let node = use_node_ref();
    let (top, height) = (use_state_eq(|| 0), use_state_eq(|| 0));
    let set_height = height.setter();
    use_effect_with(node.clone(), move |node| {
        let on_height = shim::listener(move |height| set_height.set(shim::number(&height).saturating_sub(heading)));
        let stop = node.cast::<Element>().map(|element| shim::observe_height(&element, on_height));
        move || drop(stop.map(|stop| stop.call0(&JsValue::UNDEFINED)))
    });
    let set_top = top.setter();
    let onscroll =
        Callback::from(move |event: Event| set_top.set(event.target_unchecked_into::<Element>().scroll_top()));
    Scroller { node, onscroll, row_height: row_height.into(), top: (*top).into(), height: (*height).into(), total }
}

impl Scroller {
    fn full_height(&self) -> f64 {
        f64::from(self.total) * self.row_height
    }

    /// How far the rows move for each pixel scrolled.
    fn gearing(&self) -> f64 {
        ((self.full_height() - self.height) / (MAX_HEIGHT - self.height)).max(1.0)
    }

    pub fn page_rows(&self) -> u32 {
        (self.height / self.row_height) as u32
    }

    /// Whether the list is laid out, and long enough yet to scroll to a row.
    pub fn reaches(&self, row: Option<u32>) -> bool {
        row.is_some_and(|row| row < self.total) && self.height > 0.0
    }

    /// The rows on screen, with some to spare.
    pub fn window(&self) -> Range<u32> {
        let first = (self.top * self.gearing() / self.row_height) as u32;
        (first / BATCH).saturating_sub(1) * BATCH..((first + self.page_rows()) / BATCH + 2) * BATCH
    }

    /// The content of the scrolling element, given the rows from `start` on.
    pub fn content(&self, start: u32, rows: Html) -> Html {
        let offset = f64::from(start) * self.row_height - self.top * (self.gearing() - 1.0);
        html! {
            <div class="extent" style={format!("height:{}px", self.full_height().min(MAX_HEIGHT) as u32)}>
                <div style={format!("top:{}px", offset as i32)}>{ rows }</div>
            </div>
        }
    }

    /// Scrolls a row into view: by as little as will do if it is near, and otherwise to the middle.
    pub fn show(&self, row: u32) {
        let Some(element) = self.node.cast::<Element>() else { return };
        let (top, height) = (f64::from(element.scroll_top()) * self.gearing(), self.height);
        let wanted = f64::from(row) * self.row_height;
        let nearest = top.max(wanted + self.row_height - height).min(wanted);
        let target = if (nearest - top).abs() <= 2.0 * self.row_height { nearest } else { wanted - height / 2.0 };
        if nearest != top && height > 0.0 {
            element.set_scroll_top((target / self.gearing()).round() as i32);
        }
    }
}
