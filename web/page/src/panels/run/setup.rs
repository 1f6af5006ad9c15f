//! What a run starts with: the function, its arguments, standard input and the limits.

use irlens_service::protocol::run::{Call, Entry, Limits};
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::app::{Command, Message, Runner};
use crate::workspace::Workspace;

/// The most that a JavaScript number holds exactly.
const MAX_LIMIT: u64 = (1 << 53) - 1;

type Setting = fn(&mut Limits) -> &mut u64;

/// Each with its unit.
const LIMITS: [(&str, Setting, u64); 4] = [
    ("Steps", |limits| &mut limits.steps, 1),
    ("Memory in MiB", |limits| &mut limits.memory, 1 << 20),
    ("Call depth", |limits| &mut limits.depth, 1),
    ("Output in MiB", |limits| &mut limits.output, 1 << 20),
];

/// The function that the user chose, or else `@main` or the first, with a call that suits it.
pub fn chosen<'a>(entries: &'a [Entry], call: &Call) -> Option<(&'a Entry, Call)> {
    let named = |name: &str| entries.iter().find(|entry| entry.name == name);
    let entry = named(&call.entry).or_else(|| named("main")).or(entries.first())?;
    let mut arguments = if entry.name == call.entry { call.arguments.clone() } else { Vec::new() };
    let takes_defaults = entry.name == "main" && arguments.iter().all(String::is_empty);
    arguments.resize(if takes_defaults { 0 } else { entry.parameters.len() }, String::new());
    Some((entry, Call { entry: entry.name.clone(), arguments }))
}

/// Also of a `<textarea>`, which has the same property.
fn value_of(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

fn labelled(label: Html, control: Html) -> Html {
    html! { <label>{ label }{ control }</label> }
}

pub fn form(workspace: &Workspace, entries: &[Entry], chosen: Option<(&Entry, Call)>, runner: &Runner) -> Html {
    let Some((entry, call)) = chosen else { return Html::default() };
    let command = workspace.app.reform(Message::Run);
    let options = entries.iter().map(|other| {
        let selected = other.name == entry.name;
        let key = format!("{selected}{}", other.name);
        html! { <option {key} {selected} value={other.name.clone()}>{ "@" }{ &other.name }</option> }
    });
    let onchange = command.reform(|event: Event| {
        let entry = event.target_unchecked_into::<HtmlSelectElement>().value();
        Command::Choose(Call { entry, arguments: Vec::new() })
    });
    let arguments = entry.parameters.iter().enumerate().map(|(index, parameter)| {
        let (value, call) = (call.arguments.get(index).cloned().unwrap_or_default(), call.clone());
        let count = entry.parameters.len();
        let oninput = command.reform(move |event: InputEvent| {
            let mut call = call.clone();
            call.arguments.resize(count, String::new());
            call.arguments[index] = value_of(&event);
            Command::Choose(call)
        });
        let input = html! { <input spellcheck="false" placeholder="An IR constant" {value} {oninput} /> };
        labelled(html! { <code>{ parameter }</code> }, input)
    });
    let limits = LIMITS.map(|(label, setting, unit)| {
        let mut limits = runner.limits;
        let value = (*setting(&mut limits) / unit).to_string();
        let onchange = command.reform(move |event: Event| {
            let mut limits = limits;
            if let Ok(count) = value_of(&event).parse::<u64>() {
                *setting(&mut limits) = count.saturating_mul(unit).min(MAX_LIMIT);
            }
            Command::Limit(limits)
        });
        labelled(span(label), html! { <input type="number" min="1" {value} {onchange} /> })
    });
    let oninput = command.reform(|event: InputEvent| Command::Input(value_of(&event)));
    let input = html! { <textarea rows="1" spellcheck="false" value={runner.input.clone()} {oninput} /> };
    html! {
        <div class="card setup">
            { labelled(span("Function"), html! { <select {onchange}>{ for options }</select> }) }
            <>{ for arguments }</>
            { labelled(span("Standard input"), input) }
            <details><summary>{ "Limits" }</summary>{ for limits }</details>
        </div>
    }
}

fn span(label: &str) -> Html {
    crate::widgets::span("minor", label)
}
