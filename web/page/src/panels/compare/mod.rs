//! The Compare tab: what differs from an older version, what each pass of a log did, and how large functions are.

mod changes;
mod guilt;
mod rows;
mod sizes;
mod timeline;

use yew::prelude::*;

use crate::app::{Message, Search};
use crate::widgets::{Icon, button, icon_button, segmented, setter, take_files, when};
use crate::workspace::{Focus, use_workspace};

#[derive(PartialEq, Properties)]
pub struct CompareProps {
    pub is_log: bool,
    pub focus: Focus,
    pub baseline: Option<String>,
    pub search: Search,
}

#[component]
pub fn ComparePanel(CompareProps { is_log, focus, baseline, search }: &CompareProps) -> Html {
    let workspace = use_workspace();
    let chosen = use_state(|| 0);
    let views: &[_] = if *is_log { &["Passes", "Changes", "Sizes"] } else { &["Changes", "Sizes"] };
    let index = (*chosen).min(views.len() - 1);
    let content = match views[index] {
        "Passes" => html! { <timeline::TimelineView spot={focus.spot.clone()} search={search.clone()} /> },
        "Changes" => html! { <changes::ChangesView /> },
        _ => html! { <sizes::SizesView /> },
    };
    let pin = workspace.send_on_click(|| Message::PinDocument);
    let forget = workspace.send_on_click(|| Message::Pin(None));
    let onchange = when(&workspace.app, |event: Event| take_files(&event).pop().map(Message::PinFile));
    html! {
        <>
            <div class="bar wrapping">
                { segmented("What to compare", views, index, &setter(&chosen)) }
                if views[index] != "Passes" {
                    { button("quiet", Icon::Drafts, "Pin as “before”", pin) }
                    if let Some(name) = baseline {
                        <span class="baseline">{ "Before: " }<code>{ name }</code></span>
                        { icon_button(Icon::Close, "Forget the older version", forget) }
                    } else {
                        <label class="button quiet">
                            { Icon::Open.html() }<span>{ "Choose an older file" }</span><input type="file" {onchange} />
                        </label>
                    }
                }
            </div>
            { content }
        </>
    }
}
