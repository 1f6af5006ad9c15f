//! What differs between two versions, a card for each function or other thing.

use irlens_service::protocol::ask;
use irlens_service::protocol::compare::{Change, Kind, Status};
use yew::prelude::*;

use super::rows::{counterexample, diff, line_counts};
use crate::widgets::{Icon, button, counted, empty_state, filter_box, prose, setter, span, switch, waiting};
use crate::workspace::{use_reply, use_workspace};

const OPEN_AT_FIRST: usize = 3;
const MAX_CARDS: usize = 200;

#[component]
pub fn ChangesView() -> Html {
    let (debug_info, filter) = (use_state(|| false), use_state(String::new));
    let reply = use_reply(Some(ask::Changes { debug_info: *debug_info }));
    let found = match reply.as_deref() {
        None => return waiting(),
        Some(None) => {
            let advice = "Drop two files, or pin this text as “before” and edit it. A pasted pair works too: \
                          `@src` and `@tgt`, or two parts with `=>` between them.";
            return empty_state(Icon::Drafts, "Nothing to compare with", advice);
        }
        Some(Some(Err(why))) => return empty_state(Icon::Warning, "These cannot be compared", why),
        Some(Some(Ok(found))) => found,
    };
    let matching = || found.changes.iter().filter(|change| title(change).contains(&*filter));
    let cards = matching().take(MAX_CARDS).enumerate().map(|(rank, change)| {
        let key = format!("{} {} {}", change.kind as u8, change.status as u8, change.name);
        html! { <Card {key} change={change.clone()} debug_info={*debug_info} starts_open={rank < OPEN_AT_FIRST} /> }
    });
    let omitted = found.omitted + matching().skip(MAX_CARDS).count() as u32;
    html! {
        <>
            <div class="bar">
                { filter_box("Filter changes", &filter, setter(&filter)) }
                { switch("Debug info", &debug_info) }
            </div>
            <div class="scroll" tabindex="0">
                <h2 class="verdict-of-diff">{ &found.summary }</h2>
                <ul class="cards">{ for cards }</ul>
                if omitted > 0 {
                    <p class="minor">{ format!("Not shown: {}.", counted(omitted, "more change")) }</p>
                }
            </div>
        </>
    }
}

fn title(change: &Change) -> &str {
    change.demangled.as_ref().unwrap_or(&change.name)
}

#[derive(PartialEq, Properties)]
struct CardProps {
    change: Change,
    debug_info: bool,
    starts_open: bool,
}

#[component]
fn Card(&CardProps { ref change, debug_info, starts_open }: &CardProps) -> Html {
    let workspace = use_workspace();
    let (open, shows_all, tries) = (use_state(|| starts_open), use_state(|| false), use_state(|| false));
    let (kind, name) = (change.kind, change.name.clone());
    let rows = use_reply(open.then(|| ask::ChangeRows { kind, name: name.clone(), debug_info, shows_all: *shows_all }));
    let trial = use_reply((*open && *tries).then_some(ask::Trial { function: name }));
    let status = match change.status {
        Status::Added => "added",
        Status::Removed => "removed",
        _ => "changed",
    };
    let behaviour = match trial.as_deref() {
        _ if !*open || (kind, change.status) != (Kind::Function, Status::Changed) => Html::default(),
        _ if !*tries => {
            let onclick = setter(&tries).reform(|_| true);
            html! { <div class="actions">{ button("quiet", Icon::Play, "Compare behaviour", onclick) }</div> }
        }
        None => span("advice", "Trying inputs…"),
        Some(None) => span("advice", "not compared"),
        Some(Some(trial)) => html! {
            <>
                <p class="remark">{ prose(&trial.summary) }</p>
                { for trial.counterexample.iter().map(|found| counterexample(&workspace, found, None)) }
            </>
        },
    };
    let is_open = *open;
    html! {
        <li class="card">
            <button class="item" aria-expanded={is_open.to_string()} onclick={setter(&open).reform(move |_| !is_open)}>
                <span class={classes!("twisty", is_open.then_some("open"))} />
                <code>{ title(change) }</code>{ " " }{ span("minor", status) }{ " " }
                { line_counts(change.lines_added, change.lines_removed) }
            </button>
            if let Some(Some(rows)) = rows.as_deref() {
                { diff(&workspace, rows, &setter(&shows_all)) }
            }
            { behaviour }
        </li>
    }
}
