//! A list to search and pick from: symbols, references or the modules of a file.

use std::rc::Rc;

use irlens_service::protocol::{Place, Report, Settings, ask, origin_of};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::app::Message;
use crate::shim;
use crate::widgets::{Icon, excerpt, grouped, span};
use crate::workspace::{use_reply, use_workspace};

/// Of a longer list, only the choices around the active one are drawn.
const DRAWN: usize = 500;
/// Less than this is not worth leaving out of a name.
const LEAST_SHARED_BYTES: usize = 12;

#[derive(Clone, PartialEq)]
pub enum Choices {
    Symbols,
    Places(Rc<[Place]>),
    Modules(Rc<Report>, Settings),
}

#[derive(PartialEq, Properties)]
pub struct PickerProps {
    pub choices: Choices,
    pub close: Callback<()>,
}

/// Gives each module's name without the words that all of them start or end with.
pub fn short_names(report: &Report) -> impl Fn(usize) -> String {
    let is_break = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric();
    let first = report.modules.first().map_or(&[][..], String::as_bytes);
    let shared = |count: &dyn Fn(&[u8]) -> usize| report.modules.iter().map(|name| count(name.as_bytes())).min();
    let head = shared(&|name| name.iter().zip(first).take_while(|(a, b)| a == b).count()).unwrap_or(0);
    let head = first[..head].iter().rposition(is_break).map_or(0, |at| at + 1);
    let tail = shared(&|name| name[head..].iter().rev().zip(first.iter().rev()).take_while(|(a, b)| a == b).count());
    let tail = first[first.len() - tail.unwrap_or(0)..].iter().skip_while(|byte| !is_break(byte)).count();
    let [head, tail] = [head, tail].map(|bytes| if bytes < LEAST_SHARED_BYTES { 0 } else { bytes });
    move |index| {
        let (name, dots) = (&report.modules[index], |cut: usize| if cut > 0 { "…" } else { "" });
        let mark = if is_broken(report, index) { "✗ " } else { "" };
        [mark, dots(head), &name[head..name.len() - tail], dots(tail)].concat()
    }
}

fn is_broken(report: &Report, module: usize) -> bool {
    report.broken_modules.binary_search(&(module as u32)).is_ok()
}

/// The index of each choice that has the query. The worker has matched the symbols already.
fn matching(choices: &Choices, query: &str, symbols: usize) -> Vec<usize> {
    match choices {
        Choices::Symbols => (0..symbols).collect(),
        Choices::Places(places) => {
            (0..places.len()).filter(|&at| places[at].excerpt.concat().contains(query)).collect()
        }
        Choices::Modules(report, _) => {
            let query = query.to_ascii_lowercase();
            let has_words = |&at: &usize| {
                let remark = if is_broken(report, at) { "has errors" } else { "" };
                let text = format!("{} {} {remark}", at + 1, report.modules[at].to_ascii_lowercase());
                query.split(' ').all(|word| text.contains(word))
            };
            (0..report.modules.len()).filter(has_words).collect()
        }
    }
}

#[component]
pub fn Picker(PickerProps { choices, close }: &PickerProps) -> Html {
    let workspace = use_workspace();
    let query = use_state(String::new);
    let active = use_state(|| if let Choices::Modules(report, _) = choices { report.module as usize } else { 0 });
    let reply = use_reply((*choices == Choices::Symbols).then(|| ask::Symbols { query: (*query).clone() }));
    let symbols = reply.as_deref().map_or(&[][..], Vec::as_slice);
    let matches = matching(choices, &query, symbols.len());
    let content: Box<dyn Fn(usize) -> Html> = match choices {
        Choices::Symbols => Box::new(|at| {
            let (symbol, name) = (&symbols[at], &symbols[at].name);
            let shown = symbol.demangled.as_ref().unwrap_or(name);
            html! { <><code title={name.clone()}>{ shown }</code>{ span("minor", &symbol.kind) }</> }
        }),
        Choices::Places(places) => Box::new(|at| {
            html! { <>{ span("line-number", &places[at].line.to_string()) }{ excerpt(&places[at]) }</> }
        }),
        Choices::Modules(report, _) => {
            let short = short_names(report);
            Box::new(move |at| {
                let name = html! { <code title={report.modules[at].clone()}>{ short(at) }</code> };
                let remark = is_broken(report, at).then(|| span("minor", "has errors"));
                html! { <>{ span("line-number", &(at + 1).to_string()) }{ name }{ remark }</> }
            })
        }
    };
    let pick = {
        let (workspace, choices, close) = (workspace.clone(), choices.clone(), close.clone());
        Callback::from(move |(query, at): (String, usize)| match &choices {
            Choices::Places(places) => workspace.choose(origin_of(places[at].span), None, true),
            Choices::Modules(_, settings) => {
                workspace.app.emit(Message::Configure(Settings { module: Some(at as u32), ..*settings }));
                close.emit(());
            }
            // The list on show may still be that of an earlier query.
            Choices::Symbols => {
                let (workspace, question) = (workspace.clone(), ask::Symbols { query });
                spawn_local(async move {
                    if let Some(symbol) = workspace.worker.ask(question).await.unwrap_or_default().get(at) {
                        workspace.choose(origin_of(symbol.span), None, true);
                    }
                });
            }
        })
    };
    let last = matches.len().saturating_sub(1);
    let current = (*active).min(last);
    let current_node = use_node_ref();
    let node = current_node.clone();
    use_effect(move || node.cast::<Element>().iter().for_each(shim::scroll_into_view));

    let oninput = {
        let (query, active) = (query.setter(), active.setter());
        move |event: InputEvent| {
            query.set(event.target_unchecked_into::<HtmlInputElement>().value());
            active.set(0);
        }
    };
    let onkeydown = {
        let (pick, choices, drawn_for) = (pick.clone(), choices.clone(), (*query).clone());
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                "ArrowDown" => active.set(last.min(current + 1)),
                "ArrowUp" => active.set(current.saturating_sub(1)),
                // It may follow a paste so closely that the list has not been drawn again.
                "Enter" => {
                    let query = event.target_unchecked_into::<HtmlInputElement>().value();
                    let rank = if query == drawn_for { current } else { 0 };
                    let Some(&at) = matching(&choices, &query, rank + 1).get(rank) else { return };
                    pick.emit((query, at));
                }
                _ => return,
            }
            event.prevent_default();
        }
    };
    let any = !matches.is_empty();
    let first = current.saturating_sub(DRAWN / 2).min(matches.len().saturating_sub(DRAWN));
    let options = matches.iter().enumerate().skip(first).take(DRAWN).map(|(index, &at)| {
        let (is_current, query) = (index == current, (*query).clone());
        html! {
            <div
                role="option"
                id={is_current.then_some("picked")}
                ref={if is_current { current_node.clone() } else { NodeRef::default() }}
                aria-selected={is_current.to_string()}
                onclick={pick.reform(move |_| (query.clone(), at))}
            >
                { content(at) }
            </div>
        }
    });
    html! {
        <>
            <div class="filter">
                { Icon::Search.html() }
                <input
                    role="combobox"
                    aria-label="Search"
                    aria-controls="choices"
                    aria-expanded={any.to_string()}
                    aria-activedescendant={any.then_some("picked")}
                    placeholder="Type to narrow the list"
                    spellcheck="false"
                    {oninput}
                    {onkeydown}
                />
            </div>
            <div id="choices" role="listbox" aria-label="Matches" hidden={!any}>{ for options }</div>
            <p class="minor" hidden={any}>{ "Nothing matches." }</p>
            if matches.len() > DRAWN {
                <p class="minor">{ format!("{DRAWN} of {} matches are listed.", grouped(matches.len() as u64)) }</p>
            }
        </>
    }
}
