//! The passes of a log that changed a function. The editor's cursor says which of them is chosen.

use irlens_service::protocol::compare::{Extent, History, InLog, Step, Timeline};
use irlens_service::protocol::{Spot, ask, origin_of};
use web_sys::{Element, HtmlSelectElement};
use yew::prelude::*;

use super::guilt;
use super::rows::{diff, line_counts};
use crate::app::Search;
use crate::shim;
use crate::widgets::{Icon, counted, empty_state, filter_box, grouped, prose, setter, span, waiting, when};
use crate::workspace::{use_reply, use_workspace};

#[derive(PartialEq, Properties)]
pub struct TimelineProps {
    pub spot: Spot,
    pub search: Search,
}

/// The function to show: the one at the cursor, or else one that the cursor's pass changed, or else the last one shown.
fn function_at(timeline: &Timeline, here: Option<&InLog>, last: Option<usize>) -> usize {
    let functions = &timeline.functions;
    let last = last.filter(|&last| last < functions.len());
    let is_changed = |&index: &usize| here.is_some_and(|here| step_at(&functions[index], here.pass).is_some());
    let at_cursor = here.and_then(|here| here.origin).map(|origin| origin.function as usize);
    let changed = || last.into_iter().chain(0..functions.len()).find(is_changed);
    let first = || functions.iter().position(|function| !function.steps.is_empty());
    at_cursor.filter(|&index| index < functions.len()).or_else(changed).or(last).or_else(first).unwrap_or(0)
}

fn step_at(history: &History, pass: u32) -> Option<usize> {
    history.steps.iter().position(|step| step.pass == pass)
}

#[component]
pub fn TimelineView(TimelineProps { spot, search }: &TimelineProps) -> Html {
    let workspace = use_workspace();
    let reply = use_reply(Some(ask::Timeline {}));
    let here = use_reply(Some(ask::InLog { spot: spot.clone() }));
    let (filter, shows_all, last, current) =
        (use_state(String::new), use_state(|| false), use_mut_ref(|| None), use_node_ref());
    let (timeline, here) = (reply.as_deref().and_then(Option::as_ref), here.as_deref().and_then(Option::as_ref));
    let function = timeline.map(|timeline| function_at(timeline, here, *last.borrow()));
    *last.borrow_mut() = function;
    let history = timeline.zip(function).and_then(|(timeline, function)| timeline.functions.get(function));
    let chosen = history.zip(here).and_then(|(history, here)| step_at(history, here.pass));
    let rows = use_reply(function.zip(chosen).map(|(function, step)| ask::StepRows {
        function: function as u32,
        step: step as u32,
        shows_all: *shows_all,
    }));
    use_effect_with((function, chosen, current.clone()), |(_, _, node)| {
        node.cast::<Element>().iter().for_each(shim::scroll_into_view);
    });
    let (Some(timeline), Some(history)) = (timeline, history) else {
        let advice = "No dump in this log holds a function.";
        return if reply.is_some() { empty_state(Icon::Graph, "No passes to show", advice) } else { waiting() };
    };

    let pass_of = |step: &Step| &timeline.passes[step.pass as usize];
    let place_of = |step: &Step| step.span.unwrap_or(pass_of(step).heading);
    let go = {
        let workspace = workspace.clone();
        Callback::from(move |span| workspace.choose(origin_of(span), None, false))
    };
    let needle = filter.to_ascii_lowercase();
    let steps = history.steps.iter().enumerate();
    let steps: Vec<_> = steps.filter(|(_, step)| pass_of(step).name.to_ascii_lowercase().contains(&needle)).collect();
    let tallest = history.steps.iter().map(|step| step.instructions).fold(history.instructions.max(1), u32::max);
    let items = steps.iter().map(|&(index, step)| {
        let (pass, place, is_chosen) = (pass_of(step), place_of(step), Some(index) == chosen);
        let style = format!("--share:{}%", u64::from(step.instructions) * 100 / u64::from(tallest));
        let node = if is_chosen { current.clone() } else { NodeRef::default() };
        let (onclick, size) = (go.reform(move |_| place), grouped(step.instructions.into()));
        html! {
            <li ref={node} key={index * 2 + usize::from(is_chosen)}>
                <button class="item" tabindex="-1" aria-current={is_chosen.then_some("true")} {onclick}>
                    { span("minor number", &(step.pass + 1).to_string()) }{ " " }<code>{ &pass.name }</code>{ " " }
                    { (step.extent == Extent::Loop).then(|| span("minor", "on a loop ")) }
                    { pass.is_broken.then(|| span("count error", "broken ")) }
                    { line_counts(step.lines_added, step.lines_removed) }{ " " }
                    <span class="share" {style} title="Instructions afterwards">{ size }</span>
                </button>
            </li>
        }
    });
    let pass = here.map(|here| here.pass);
    let next = steps.iter().find(|(_, step)| Some(step.pass) > pass).map(|(_, step)| place_of(step));
    let previous = steps.iter().rfind(|(_, step)| Some(step.pass) < pass).map(|(_, step)| place_of(step));
    let onkeydown = when(&go, move |event: KeyboardEvent| {
        let place = match event.key().as_str() {
            "ArrowDown" | "j" => next,
            "ArrowUp" | "k" => previous,
            _ => return None,
        };
        event.prevent_default();
        place
    });
    // A chosen row is drawn afresh, so the list keeps the keyboard's focus.
    let onmousedown = |event: MouseEvent| {
        event.prevent_default();
        let list = event.target_unchecked_into::<Element>().closest(".passes").ok().flatten();
        drop(list.map(|list| wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(list).focus()));
    };

    let starts: Vec<_> = timeline.functions.iter().map(|it| it.steps.first().map_or(it.span, place_of)).collect();
    let onchange = when(&go, move |event: Event| {
        let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize;
        *last.borrow_mut() = Some(index);
        starts.get(index).copied()
    });
    let options = timeline.functions.iter().enumerate().map(|(index, it)| {
        let selected = Some(index) == function;
        let name = format!("{} ({})", it.demangled.as_ref().unwrap_or(&it.name), it.steps.len());
        html! { <option key={index * 2 + usize::from(selected)} {selected}>{ name }</option> }
    });
    html! {
        <>
            <div class="bar wrapping timeline-bar">
                <select aria-label="Function" {onchange}>{ for options }</select>
                { filter_box("Filter passes", &filter, setter(&filter)) }
                { guilt::control(&workspace, search) }
            </div>
            <ul class="passes" tabindex="0" aria-label="Passes. Up and down step through them." {onkeydown} {onmousedown}>
                { for items }
            </ul>
            <div class="scroll run" tabindex="0">
                <p class="advice">{ overview(timeline, history) }</p>
                if let Search::Done(found) = search {
                    { guilt::finding(&workspace, timeline, found) }
                }
                <p class="remark">{ prose(&remark(timeline, history, here, chosen)) }</p>
                if let Some(Some(rows)) = rows.as_deref() {
                    { diff(&workspace, rows, &setter(&shows_all)) }
                }
            </div>
        </>
    }
}

fn overview(timeline: &Timeline, history: &History) -> String {
    let (dumps, size) = (counted(timeline.passes.len() as u32, "dump"), counted(history.instructions, "instruction"));
    let cut = if timeline.is_cut { " The log is cut off in its last dump." } else { "" };
    format!("It starts with {size}, and changes in {} of {dumps}.{cut}", history.steps.len())
}

/// What there is to say about the pass and the line at the cursor.
fn remark(timeline: &Timeline, history: &History, here: Option<&InLog>, chosen: Option<usize>) -> String {
    let name = |pass: u32| timeline.passes.get(pass as usize).map(|it| format!("`{}` (dump {})", it.name, pass + 1));
    let Some((here, pass)) = here.and_then(|here| Some((here, name(here.pass)?))) else {
        return "Choose a pass to see what it did.".to_owned();
    };
    let mut text = match chosen.map(|step| history.steps[step].extent) {
        None => format!("The log shows no change of this function by {pass}."),
        Some(Extent::Hidden) => format!("{pass} deleted a loop, so the log does not show its work."),
        Some(Extent::Shared) => format!("The work of {pass}, and of earlier ones that the log does not show in full."),
        Some(_) => format!("The work of {pass}."),
    };
    if let Some(origin) = here.origin {
        let step = |step: Option<u32>| name(history.steps.get(step? as usize)?.pass);
        let source =
            step(origin.added_by).map_or("was there from the start".to_owned(), |it| format!("came with {it}"));
        let change = step(origin.changed_by).map(|it| format!(", and was last changed by {it}")).unwrap_or_default();
        text += &format!(" The line at the cursor {source}{change}.");
    }
    text
}
