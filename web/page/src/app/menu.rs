//! The menu of examples.

use yew::prelude::*;

use super::{Message, Source};
use crate::examples::{self, Example};
use crate::workspace::use_workspace;

#[component]
pub fn Menu() -> Html {
    let workspace = use_workspace();
    let item = |example: &'static Example| {
        let onclick = workspace.send_on_click(move || Message::Open(Source::Example(example)));
        html! {
            <button popovertarget="examples" popovertargetaction="hide" {onclick}>
                <strong>{ example.title }</strong>{ " " }<span>{ example.about }</span>
            </button>
        }
    };
    let groups = examples::GROUPS
        .iter()
        .map(|(title, examples)| html! { <div><h2>{ *title }</h2>{ for examples.iter().map(item) }</div> });
    html! { <div id="examples" class="menu" popover="auto">{ for groups }</div> }
}
