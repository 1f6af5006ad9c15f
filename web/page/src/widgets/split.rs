//! Two panes with a handle between them, for the pointer and the keyboard. The style sheet decides the direction.

use web_sys::Element;
use yew::prelude::*;

const LIMITS: (i32, i32) = (150, 850);
const KEY_STEP: i32 = 25;

#[derive(PartialEq, Properties)]
pub struct SplitProps {
    pub class: &'static str,
    pub label: &'static str,
    /// The first pane's share at first, in percent.
    pub start: i32,
    pub first: Html,
    pub second: Html,
}

#[component]
pub fn Split(props: &SplitProps) -> Html {
    let thousandths = use_state_eq(|| props.start * 10);
    let whole = use_node_ref();
    let set = {
        let thousandths = thousandths.setter();
        move |share: i32| thousandths.set(share.clamp(LIMITS.0, LIMITS.1))
    };
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        // Without the capture, a drag still works while the pointer stays on the handle.
        let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    };
    let onpointermove = {
        let (whole, set) = (whole.clone(), set.clone());
        move |event: PointerEvent| {
            let handle: Element = event.target_unchecked_into();
            let Some(whole) = whole.cast::<Element>().filter(|_| handle.has_pointer_capture(event.pointer_id())) else {
                return;
            };
            let bounds = whole.get_bounding_client_rect();
            let share = if handle.client_height() > handle.client_width() {
                (f64::from(event.client_x()) - bounds.left()) / bounds.width()
            } else {
                (f64::from(event.client_y()) - bounds.top()) / bounds.height()
            };
            set((share * 1000.0) as i32);
        }
    };
    let share = *thousandths;
    let onkeydown = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "ArrowLeft" | "ArrowUp" => set(share - KEY_STEP),
            "ArrowRight" | "ArrowDown" => set(share + KEY_STEP),
            _ => return,
        }
        event.prevent_default();
    };
    let style = format!("--first:{share}fr;--second:{}fr", 1000 - share);
    let orientation = if props.class == "columns" { "vertical" } else { "horizontal" };
    html! {
        <div class={classes!("split", props.class)} ref={whole} {style}>
            { props.first.clone() }
            <div
                role="separator"
                tabindex="0"
                aria-label={props.label}
                aria-orientation={orientation}
                aria-valuenow={(share / 10).to_string()}
                {onpointerdown}
                {onpointermove}
                {onkeydown}
            />
            { props.second.clone() }
        </div>
    }
}
