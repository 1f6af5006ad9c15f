//! The Problems tab: each diagnostic with its places, its fix and its rule.

use std::rc::Rc;

use irlens_service::protocol::view::{Origin, Summary};
use irlens_service::protocol::{Language, Problem, Report, Severity, Spot, ask};
use web_sys::Element;
use yew::prelude::*;

use super::Tab;
use crate::app::{LinkTo, Message};
use crate::shim;
use crate::widgets::{
    Icon, button, counted, empty_state, fact, filter_box, grouped, listing, place_button, prose, span, when,
};
use crate::workspace::{Focus, Workspace, use_reply, use_workspace};

/// Cards differ in height, so they are drawn a page at a time as the list is scrolled.
const PAGE: usize = 25;
const FILTER_FROM: usize = 6;

#[derive(PartialEq, Properties)]
pub struct ProblemsProps {
    pub report: Rc<Report>,
    pub focus: Focus,
}

#[component]
pub fn Problems(ProblemsProps { report, focus }: &ProblemsProps) -> Html {
    let (filter, shown) = (use_state(String::new), use_state_eq(|| PAGE));
    if report.problems.is_empty() {
        return html! { <AllClear report={report.clone()} /> };
    }
    let filters = report.problems.len() >= FILTER_FROM || !filter.is_empty();
    let needle = filter.to_ascii_lowercase();
    let matches =
        |problem: &Problem| problem.code.contains(&needle) || problem.message.to_ascii_lowercase().contains(&needle);
    let current = report.problems.iter().position(|problem| is_at(problem, &focus.spot));
    let matching = report.problems.iter().enumerate().filter(|(_, problem)| matches(problem));
    let cards: Vec<Html> = matching
        .enumerate()
        .filter(|&(rank, (index, _))| rank < *shown || Some(index) == current)
        .map(|(_, (index, _))| html! { <Card report={report.clone()} {index} current={Some(index) == current} /> })
        .collect();
    let is_empty = cards.is_empty();
    let onscroll = move |event: Event| {
        let list: Element = event.target_unchecked_into();
        if list.scroll_top() + 2 * list.client_height() > list.scroll_height() {
            shown.set(*shown + PAGE);
        }
    };
    let setter = filter.setter();
    html! {
        <>
            <div class="bar" hidden={!filters}>
                { filter_box("Filter problems", &filter, Callback::from(move |text| setter.set(text))) }
            </div>
            <div class="scroll" tabindex="0" {onscroll}>
                <ul class="cards">{ for cards }</ul>
                if is_empty {
                    <p class="minor">{ "No problem matches the filter." }</p>
                }
                if report.omitted > 0 {
                    <p class="minor">{ format!("Not shown: {}.", counted(report.omitted, "more problem")) }</p>
                }
            </div>
        </>
    }
}

fn is_at(problem: &Problem, spot: &Spot) -> bool {
    problem.place.as_ref().is_some_and(|place| match spot {
        Spot::Cursor(at) => (place.range.start..=place.range.end).contains(at),
        Spot::Origin(origin) => origin.span.as_ref() == Some(&place.span),
    })
}

#[derive(PartialEq, Properties)]
struct AllClearProps {
    report: Rc<Report>,
}

#[component]
fn AllClear(AllClearProps { report }: &AllClearProps) -> Html {
    let summary = use_reply(Some(ask::Summary {}));
    let title = if report.broken_modules.is_empty() { "No problems found" } else { "No problems in this module" };
    let scope = format!("Judged {}.", report.terms);
    html! {
        <div class="scroll all-clear" tabindex="0">
            { empty_state(Icon::Check, title, &scope) }
            if let Some(Some(summary)) = summary.as_deref() {
                { at_a_glance(summary) }
            }
        </div>
    }
}

fn at_a_glance(summary: &Summary) -> Html {
    let texts = [("Source", &summary.source_filename), ("Target", &summary.triple)];
    let texts = texts.into_iter().filter_map(|(label, text)| Some(fact(label, text.as_ref()?.into())));
    let counts = [
        ("Functions", summary.defined_functions.len()),
        ("Declarations", summary.declarations),
        ("Variables", summary.variables),
        ("Aliases", summary.aliases),
        ("Instructions", summary.instructions),
        ("Metadata nodes", summary.metadata_nodes),
    ];
    let counts = counts.into_iter().filter(|&(_, count)| count > 0);
    let counts = counts.map(|(label, count)| fact(label, grouped(count as u64).into()));
    html! { <dl class="facts">{ for texts.chain(counts) }</dl> }
}

pub fn places_and_notes(workspace: &Workspace, problem: &Problem) -> Html {
    let places = problem.labels.iter().enumerate().map(|(index, (place, remark))| {
        let is_primary = index == 0 && problem.place.is_some();
        html! { <div class={is_primary.then_some("primary")}>{ place_button(workspace, place, remark) }</div> }
    });
    html! {
        <>
            <div class="places">{ for places }</div>
            { for problem.notes.iter().map(|note| html! { <p class="advice">{ prose(note) }</p> }) }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct CardProps {
    report: Rc<Report>,
    index: usize,
    current: bool,
}

#[component]
fn Card(&CardProps { ref report, index, current }: &CardProps) -> Html {
    let workspace = use_workspace();
    let problem = &report.problems[index];
    let explained = use_state(|| false);
    let rule = use_reply(explained.then(|| ask::Explain { code: problem.code.clone() }));
    let node = use_node_ref();
    use_effect_with((current, node.clone()), |(current, node)| {
        node.cast::<Element>().filter(|_| *current).iter().for_each(shim::scroll_into_view);
    });

    let (class, icon) = match problem.severity {
        Severity::Error => ("error", Icon::Error),
        Severity::Warning => ("warning", Icon::Warning),
        Severity::Note => ("note", Icon::Note),
    };
    let line = problem.place.as_ref().map(|place| format!("line {}:{}", place.line, place.column));
    let position = [Some(class.to_owned()), line, problem.bits.map(|bits| format!("bit {}", bits.start))];
    let position = position.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let fix = problem.fix.as_ref().map(|fix| {
        // By the second half of a double click, the next problem's button has moved here.
        let onclick =
            when(&workspace.app, move |event: MouseEvent| (event.detail() <= 1).then_some(Message::Fix(index)));
        button("fix", Icon::Fix, &fix.title.replace('`', ""), onclick)
    });
    let show_bits = problem.bits.map(|bits| {
        let (workspace, mut origin) = (workspace.clone(), Origin::default());
        (origin.span, origin.bits) = (problem.place.as_ref().map(|place| place.span), Some(bits));
        Callback::from(move |_| {
            workspace.choose(origin.clone(), None, false);
            workspace.app.emit(Message::Tab(Tab::Bitstream));
        })
    });
    let is_in_llvm_module = report.has_module && report.language != Language::Spirv && problem.place.is_some();
    let can_slice = is_in_llvm_module && problem.severity != Severity::Note;
    let link = can_slice.then(|| {
        button(
            "quiet",
            Icon::Link,
            "Link to this problem",
            workspace.send_on_click(move || Message::Share(LinkTo::Problem(index as u32))),
        )
    });
    let onclick = problem.place.as_ref().map(|place| workspace.jump_on_click(place.span)).or(show_bits.clone());
    let is_explained = *explained;
    let explain = move |_| explained.set(!is_explained);
    html! {
        <li class={classes!("card", class)} ref={node} aria-current={current.then_some("true")}>
            <p class="message" {onclick}>{ icon.html() }<span>{ prose(&problem.message) }</span></p>
            <p class="where">{ span("minor", &position) }{ " " }<code>{ &problem.code }</code>
                { problem.dxc_rule.as_ref().map(|id| html! { <code>{ "DXC: " }{ id }</code> }) }</p>
            { places_and_notes(&workspace, problem) }
            <div class="actions">
                { fix }
                { show_bits.map(|onclick| button("quiet", Icon::Chip, "Show its bytes", onclick)) }
                <button class="button quiet" aria-expanded={is_explained.to_string()} onclick={explain}>
                    { Icon::Book.html() }<span>{ "Explain the rule" }</span>
                </button>
                { link }
            </div>
            if let Some(Some(rule)) = rule.as_deref() {
                <div class="rule">
                    <p>{ prose(&rule.explanation) }</p>
                    if !rule.example.is_empty() {
                        { span("minor", "This breaks it:") }
                        { listing(&rule.example) }
                    }
                </div>
            }
        </li>
    }
}
