//! The tabs beside the editor. Only the open one asks the worker anything.

mod bitstream;
mod compare;
mod graph;
mod inspector;
mod problems;
mod run;
mod shader;
mod tree;
mod versions;

use std::rc::Rc;

use irlens_service::protocol::run::Call;
use irlens_service::protocol::view::{TreeState, View};
use irlens_service::protocol::{Language, Report, Settings};
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::app::{Message, Runner, Search};
use crate::shim;
use crate::widgets::{grouped, waiting};
use crate::workspace::{Focus, use_workspace};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Problems,
    Constants,
    Metadata,
    Dxil,
    Bitstream,
    Versions,
    Graph,
    Run,
    Compare,
}

/// In the order of [`Tab`]. The ids are in permalinks, so they never change.
const TABS: [(Tab, &str, &str); 9] = [
    (Tab::Problems, "problems", "Problems"),
    (Tab::Constants, "constants", "Constants"),
    (Tab::Metadata, "metadata", "Metadata"),
    (Tab::Dxil, "dxil", "DXIL"),
    (Tab::Bitstream, "bitstream", "Bitstream"),
    (Tab::Versions, "versions", "Versions"),
    (Tab::Graph, "graph", "Graph"),
    (Tab::Run, "run", "Run"),
    (Tab::Compare, "compare", "Compare"),
];

impl Tab {
    pub fn id(self) -> &'static str {
        TABS[self as usize].1
    }

    pub fn with_id(id: &str) -> Option<Self> {
        TABS.iter().find(|tab| tab.1 == id).map(|tab| tab.0)
    }

    /// Whether it can have anything to show for an input.
    pub fn applies_to(self, report: &Report) -> bool {
        match self {
            Self::Problems => true,
            Self::Dxil => report.is_shader,
            Self::Bitstream => report.binary && report.has_module && report.language != Language::Spirv,
            Self::Constants | Self::Graph | Self::Compare => report.has_module,
            Self::Metadata | Self::Versions | Self::Run => report.has_module && report.language != Language::Spirv,
        }
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct PanelsProps {
    /// The document's; the panels start afresh with each.
    pub serial: u32,
    pub tab: Tab,
    pub report: Option<Rc<Report>>,
    pub settings: Settings,
    pub focus: Focus,
    pub call: Call,
    pub runner: Runner,
    /// The name of the older version.
    pub baseline: Option<String>,
    pub search: Search,
}

#[component]
pub fn Panels(props: &PanelsProps) -> Html {
    let workspace = use_workspace();
    let nodes = use_memo((), |()| TABS.map(|_| NodeRef::default()));
    // The page also turns to a tab by itself, and a narrow pane has no room for them all.
    use_effect_with(nodes[props.tab as usize].clone(), |tab| tab.cast().iter().for_each(shim::scroll_into_view));
    let onkeydown = {
        let (app, nodes, current) = (workspace.app.clone(), nodes.clone(), props.tab as usize);
        move |event: KeyboardEvent| {
            let next = match event.key().as_str() {
                "ArrowRight" => (current + 1) % TABS.len(),
                "ArrowLeft" => (current + TABS.len() - 1) % TABS.len(),
                "Home" => 0,
                "End" => TABS.len() - 1,
                _ => return,
            };
            event.prevent_default();
            app.emit(Message::Tab(TABS[next].0));
            drop(nodes[next].cast::<HtmlElement>().map(|tab| tab.focus()));
        }
    };
    let report = props.report.as_deref();
    let tabs = TABS.map(|(tab, id, label)| {
        let selected = tab == props.tab;
        let is_spirv = report.is_some_and(|report| report.language == Language::Spirv);
        html! {
            <button
                role="tab"
                id={format!("tab-{id}")}
                ref={&nodes[tab as usize]}
                aria-selected={selected.to_string()}
                aria-controls={selected.then_some("panel")}
                tabindex={if selected { "0" } else { "-1" }}
                onclick={workspace.send_on_click(move || Message::Tab(tab))}
            >
                { if tab == Tab::Dxil && is_spirv { "SPIR-V" } else { label } }
                { report.filter(|_| tab == Tab::Problems).and_then(problem_count) }
            </button>
        }
    });
    let content = match props.report {
        Some(_) => html! { <Content key={props.serial} ..props.clone() /> },
        None => waiting(),
    };
    html! {
        <section class="panels" aria-label="Analysis">
            <div role="tablist" aria-label="Views" {onkeydown}>{ for tabs }</div>
            <div role="tabpanel" id="panel" aria-labelledby={format!("tab-{}", props.tab.id())}>
                { for [content] }
            </div>
        </section>
    }
}

fn problem_count(report: &Report) -> Option<Html> {
    let count = report.problems.len() as u64 + u64::from(report.omitted);
    let tone = match (report.errors, report.warnings) {
        (0, 0) => "note",
        (0, _) => "warning",
        _ => "error",
    };
    (count > 0).then(|| html! { <>{ " " }<span class={classes!("count", tone)}>{ grouped(count) }</span></> })
}

#[component]
fn Content(PanelsProps { tab, report, settings, focus, call, runner, baseline, search, .. }: &PanelsProps) -> Html {
    // Filters, open rows and the kind of graph outlive a visit to another tab.
    let (constants, metadata, bitstream) =
        (use_state_eq(TreeState::default), use_state_eq(TreeState::default), use_state_eq(TreeState::default));
    let kind = use_state_eq(|| 0);
    let (Some(report), focus) = (report.clone(), focus.clone()) else { return Html::default() };
    let is_binary = report.binary;
    let tree = |view, state| html! { <tree::Tree key={tab.id()} {view} {state} {is_binary} focus={focus.clone()} /> };
    match tab {
        Tab::Problems => html! { <problems::Problems {report} {focus} /> },
        Tab::Constants => tree(View::Constants, constants),
        Tab::Metadata => tree(View::Metadata, metadata),
        Tab::Bitstream => tree(View::Bitstream, bitstream),
        Tab::Dxil => html! { <shader::Shader /> },
        Tab::Versions => html! { <versions::VersionsPanel llvm={settings.known_llvm()} /> },
        Tab::Graph => html! { <graph::GraphPanel {kind} {focus} run={runner.at_rest()} /> },
        Tab::Compare => html! {
            <compare::ComparePanel
                is_log={report.is_pass_log}
                {focus}
                baseline={baseline.clone()}
                search={search.clone()}
            />
        },
        Tab::Run => html! { <run::RunPanel {report} call={call.clone()} runner={runner.clone()} /> },
    }
}
