//! The menu of examples and drafts.

use yew::prelude::*;

use super::document::Draft;
use super::{Message, Source};
use crate::examples;
use crate::workspace::use_workspace;

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub drafts: Vec<Draft>,
}

#[component]
pub fn Menu(MenuProps { drafts }: &MenuProps) -> Html {
    let workspace = use_workspace();
    let item = |title: &str, about: &str, source: Source| {
        let onclick = workspace.send_on_click(move || Message::Open(source.clone()));
        html! {
            <button popovertarget="examples" popovertargetaction="hide" {onclick}>
                <strong>{ title }</strong>{ " " }<span>{ about }</span>
            </button>
        }
    };
    let group = |title: &str, items: Html| html! { <div><h2>{ title }</h2>{ items }</div> };
    let examples = examples::GROUPS.iter().map(|(title, examples)| {
        group(title, examples.iter().map(|one| item(one.title, one.about, Source::Example(one))).collect())
    });
    let abouts = use_memo(drafts.clone(), |drafts| drafts.iter().map(Draft::started).collect::<Vec<_>>());
    let drafts = drafts.iter().zip(&*abouts);
    let drafts = drafts.map(|(draft, started)| item(&draft.cover.name, started, Source::Draft(draft.clone())));
    let blank = item("Empty document", "Start from nothing", Source::Blank);
    html! {
        <div id="examples" class="menu" popover="auto">
            { for examples }
            { group("Your drafts", drafts.chain([blank]).collect()) }
        </div>
    }
}
