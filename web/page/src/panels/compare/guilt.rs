//! The search for the first pass after which a program behaves differently.

use irlens_service::protocol::compare::{Guilt, Timeline};
use yew::prelude::*;

use super::rows::counterexample;
use crate::app::{Message, Search};
use crate::widgets::{Icon, button, counted, prose};
use crate::workspace::Workspace;

pub fn control(workspace: &Workspace, search: &Search) -> Html {
    match search {
        Search::Going(_) => {
            button("busy", Icon::Spinner, "Stop the search", workspace.send_on_click(|| Message::EndSearch))
        }
        _ => button("fix", Icon::Play, "Find the guilty pass", workspace.send_on_click(|| Message::FindGuilt)),
    }
}

pub fn finding(workspace: &Workspace, timeline: &Timeline, guilt: &Guilt) -> Html {
    let pass = guilt.first_different.and_then(|index| timeline.passes.get(index as usize));
    let text = match (&guilt.undefined_from_start, pass) {
        (Some(what), _) => format!("The first dump already has undefined behaviour, so no pass is blamed: {what}"),
        (None, Some(pass)) => format!("Behaviour first differs after `{}` on `{}`", pass.name, pass.on),
        (None, None) => format!("No difference was found, with {} compared", counted(guilt.compared, "change")),
    };
    let notes = [
        guilt.is_shared.then(|| "One of the loop passes just before it may be to blame instead.".to_owned()),
        guilt.had_choice.then(|| "The first version had a free choice, so another result may be allowed.".to_owned()),
        guilt.doubt.as_ref().map(|doubt| format!("The program {doubt}, so the pass may be innocent.")),
        guilt.program_obstacle.as_ref().map(|why| format!("The program as a whole was not compared: {why}.")),
        (guilt.not_compared > 0).then(|| format!("{} could not be compared.", counted(guilt.not_compared, "change"))),
    ];
    let module = pass.and_then(|pass| pass.member).map(|member| member as u32);
    html! {
        <section class="card" aria-label="Guilty pass">
            <p class="message">
                <span>{ prose(&text) }</span>
                if let Some(pass) = pass {
                    <button class="link" onclick={workspace.jump_on_click(pass.heading)}>{ "Show" }</button>
                }
            </p>
            { for guilt.counterexample.iter().map(|found| counterexample(workspace, found, module)) }
            { for notes.into_iter().flatten().map(|note| html! { <p class="advice">{ prose(&note) }</p> }) }
        </section>
    }
}
