//! The Constants, Metadata and Bitstream tabs: a window onto the worker's tree, over the chosen row's details.

use irlens_service::protocol::view::{Row, Rows, TreeState, View};
use irlens_service::protocol::{Spot, ask};
use wasm_bindgen_futures::spawn_local;
use web_sys::Element;
use yew::prelude::*;

use super::bitstream::{ByteMap, Hex};
use super::inspector::Inspector;
use crate::widgets::{Icon, Split, code, counted, empty_state, filter_box, span, use_scroller};
use crate::workspace::{Focus, Workspace, use_reply, use_workspace};

/// As in the style sheet.
const ROW_HEIGHT: u32 = 26;
const CHARACTER_WIDTH_TENTHS: usize = 77;

#[derive(PartialEq, Properties)]
pub struct TreeProps {
    pub view: View,
    pub state: UseStateHandle<TreeState>,
    pub is_binary: bool,
    pub focus: Focus,
}

/// What can be done to a row, besides choosing it.
#[derive(Clone, Copy, PartialEq)]
enum Action {
    Choose,
    Jump,
    Toggle,
    SetOpen(bool),
}

/// Acts on rows by their index, whether or not they are in the window.
#[derive(Clone)]
struct Controller {
    workspace: Workspace,
    view: View,
    state: UseStateHandle<TreeState>,
    chosen: UseStateHandle<Option<u32>>,
    /// What the user points at, if the filter hides it: the tree without a filter, and its row there.
    hidden: UseStateHandle<Option<(TreeState, u32)>>,
}

impl Controller {
    fn act(&self, index: u32, action: Action) {
        self.chosen.set(Some(index));
        self.hidden.set(None);
        let Self { workspace, view, state, .. } = self.clone();
        spawn_local(async move {
            let question = ask::Rows { view, state: (*state).clone(), window: index..index + 1 };
            let Some(mut found) = workspace.worker.ask(question).await else { return };
            let Some(row) = found.rows.pop() else { return };
            let open = match action {
                Action::Toggle => !row.open,
                Action::SetOpen(open) => open,
                Action::Choose | Action::Jump => row.open,
            };
            if open != row.open && row.children > 0 {
                let mut changed = (*state).clone();
                changed.set_open(&row.path, open);
                state.set(changed);
            }
            workspace.choose(row.origin, Some(view), action == Action::Jump);
        });
    }

    fn on_click(&self, index: u32, action: Action) -> Callback<MouseEvent> {
        let controller = self.clone();
        Callback::from(move |event: MouseEvent| {
            let on_twisty = event.target_unchecked_into::<Element>().class_name().contains("twisty");
            match (on_twisty, action) {
                (false, _) => controller.act(index, action),
                (true, Action::Choose) => controller.act(index, Action::Toggle),
                // A double click there has toggled twice already.
                (true, _) => {}
            }
        })
    }

    fn on_filter(&self) -> Callback<String> {
        let Self { state, chosen, hidden, .. } = self.clone();
        Callback::from(move |filter: String| {
            let mut changed = (*state).clone();
            changed.set_filter(&filter);
            state.set(changed);
            chosen.set(None);
            hidden.set(None);
        })
    }

    fn on_key(&self, event: &KeyboardEvent, rows: &Rows, page: u32) {
        let current = *self.chosen;
        let at = current.unwrap_or(0);
        let (index, action) = match event.key().as_str() {
            "ArrowDown" => (current.map_or(0, |at| at + 1), Action::Choose),
            "ArrowUp" => (at.saturating_sub(1), Action::Choose),
            "PageDown" => (at + page, Action::Choose),
            "PageUp" => (at.saturating_sub(page), Action::Choose),
            "Home" => (0, Action::Choose),
            "End" => (u32::MAX, Action::Choose),
            "ArrowRight" => (at, Action::SetOpen(true)),
            "ArrowLeft" => parent_of_closed(rows, at).map_or((at, Action::SetOpen(false)), |up| (up, Action::Choose)),
            " " => (at, Action::Toggle),
            "Enter" => (at, Action::Jump),
            _ => return,
        };
        event.prevent_default();
        self.act(index.min(rows.total.saturating_sub(1)), action);
    }

    fn show(&self, state: TreeState, index: u32) {
        if state != *self.state {
            self.state.set(state);
        }
        self.chosen.set(Some(index));
        self.hidden.set(None);
    }

    /// Chooses the row for what the user points at elsewhere.
    fn follow(self, Focus { spot, tree }: Focus) {
        if tree == Some(self.view) && (self.chosen.is_some() || self.hidden.is_some()) {
            return;
        }
        spawn_local(async move {
            let reveal = |state| self.workspace.worker.ask(ask::Reveal { view: self.view, state, spot: spot.clone() });
            let hidden = match reveal((*self.state).clone()).await {
                None => return,
                Some(Some((state, index))) => return self.show(state, index),
                Some(None) if self.state.filter().is_empty() => None,
                Some(None) => reveal(TreeState::default()).await.flatten(),
            };
            // A cursor passes over much that has no row, but bits outside all records must not seem to be in one.
            if hidden.is_some() || matches!(&spot, Spot::Origin(origin) if origin.span.is_none()) {
                self.chosen.set(None);
                self.hidden.set(hidden);
            }
        });
    }
}

fn parent_of_closed(rows: &Rows, index: u32) -> Option<u32> {
    let (row, above) = rows.rows.get(..=index.checked_sub(rows.start)? as usize)?.split_last()?;
    let parent = above.iter().rposition(|other| other.path.len() < row.path.len()).filter(|_| !row.open)?;
    Some(rows.start + parent as u32)
}

#[component]
pub fn Tree(&TreeProps { view, ref state, is_binary, ref focus }: &TreeProps) -> Html {
    let workspace = use_workspace();
    let (chosen, total) = (use_state_eq(|| None), use_state_eq(|| 0));
    let scroller = use_scroller(ROW_HEIGHT, ROW_HEIGHT, *total);
    let window = use_reply(Some(ask::Rows { view, state: (**state).clone(), window: scroller.window() }));
    let hidden = use_state_eq(|| None);
    let inspected = chosen.map(|index| ((**state).clone(), index)).or((*hidden).clone());
    let controller =
        Controller { workspace: workspace.clone(), view, state: state.clone(), chosen: chosen.clone(), hidden };

    let no_rows = Rows::default();
    let rows = window.as_deref().unwrap_or(&no_rows);
    use_effect_with(rows.total, move |rows| total.set(*rows));
    let follower = controller.clone();
    use_effect_with((focus.clone(), workspace.revision), |(focus, _)| follower.follow(focus.clone()));
    let shower = scroller.clone();
    use_effect_with((*chosen, scroller.reaches(*chosen)), move |(row, _)| row.iter().for_each(|&row| shower.show(row)));

    let onkeydown = {
        let (controller, window, page) = (controller.clone(), window.clone(), scroller.page_rows());
        move |event| {
            if let Some(rows) = window.as_deref() {
                controller.on_key(&event, rows, page);
            }
        }
    };
    let (name, class, missing) = wording(view);
    let applies = window.is_none() || !rows.columns.is_empty();
    let is_bitstream = view == View::Bitstream;
    let drawn = rows.start..rows.start + rows.rows.len() as u32;
    let body = rows.rows.iter().zip(drawn.clone()).map(|(one, index)| row(&controller, one, index)).collect();
    let why_empty = if state.filter().is_empty() { "There are none." } else { "Nothing matches the filter." };
    let list = html! {
        <div class="list">
            <div
                class={classes!("tree", class)}
                style={widths(rows)}
                role="treegrid"
                aria-label={name}
                aria-rowcount={(rows.total + 1).to_string()}
                aria-activedescendant={chosen.filter(|index| drawn.contains(index)).map(|_| "chosen-row")}
                tabindex="0"
                ref={&scroller.node}
                onscroll={&scroller.onscroll}
                {onkeydown}
            >
                <div role="row" class="heading">
                    { for rows.columns.iter().map(|column| html! { <div role="columnheader">{ column }</div> }) }
                </div>
                { scroller.content(rows.start, body) }
            </div>
            if window.is_some() && rows.total == 0 {
                <p class="no-rows minor">{ why_empty }</p>
            }
        </div>
    };
    let on_unfilter = (*controller.hidden).clone().map(|(state, index)| {
        let controller = controller.clone();
        Callback::from(move |_| controller.show(state.clone(), index))
    });
    let has_bytes = is_bitstream && applies;
    let inspector = html! { <Inspector {view} row={inspected} {has_bytes} {on_unfilter} focus={focus.clone()} /> };
    html! {
        <>
            <div class="stack trees" hidden={!applies}>
                <div class="bar">
                    { filter_box(&format!("Filter {class}"), state.filter(), controller.on_filter()) }
                    { span("minor", &counted(rows.total, "row")) }
                </div>
                if is_bitstream {
                    <ByteMap />
                }
                <Split class="rows" label="Resize the list" start={52} first={list} second={inspector} />
            </div>
            if !applies && is_bitstream && is_binary {
                <p class="caption minor">{ "No bitcode was read from this file. These are its bytes." }</p>
                <Hex row={None} focus={focus.clone()} />
            } else if !applies {
                { empty_state(Icon::File, &format!("No {class} here"), missing) }
            }
        </>
    }
}

/// The width in characters that each column would like, for the style sheet.
fn widths(rows: &Rows) -> String {
    let width = |column: usize| {
        let indent = |row: &Row| if column == 0 { 2 * row.path.len() + 1 } else { 0 };
        let cells = rows.rows.iter().map(|row| row.cells.get(column).map_or(0, String::len) + indent(row));
        format!(
            "--w{column}:{}px;",
            cells.fold(rows.columns[column].len() + 3, usize::max) * CHARACTER_WIDTH_TENTHS / 10
        )
    };
    (0..rows.columns.len()).map(width).collect()
}

/// A view's name, its name inside a sentence, and what to say when it does not apply.
fn wording(view: View) -> (&'static str, &'static str, &'static str) {
    match view {
        View::Constants => ("Constants", "constants", "Constants show for LLVM IR, bitcode, DXIL and SPIR-V."),
        View::Metadata => ("Metadata", "metadata", "Metadata shows for LLVM IR, bitcode and DXIL."),
        _ => (
            "Bitstream",
            "bitstream",
            "Open a `.bc` file, an object with bitcode in it or a DXIL container to see its blocks, records and bits.",
        ),
    }
}

fn row(controller: &Controller, row: &Row, index: u32) -> Html {
    let is_chosen = *controller.chosen == Some(index);
    let opens = opens(row);
    html! {
        <div
            key={index}
            role="row"
            id={is_chosen.then_some("chosen-row")}
            style={format!("--depth:{}", row.path.len().saturating_sub(1))}
            aria-level={row.path.len().to_string()}
            aria-rowindex={(index + 2).to_string()}
            aria-selected={is_chosen.to_string()}
            aria-expanded={opens.then(|| row.open.to_string())}
            onclick={controller.on_click(index, Action::Choose)}
            ondblclick={controller.on_click(index, if opens { Action::Toggle } else { Action::Jump })}
        >
            <Cells row={row.clone()} />
        </div>
    }
}

fn opens(row: &Row) -> bool {
    row.children > 0 && !row.cycle
}

#[derive(PartialEq, Properties)]
struct CellsProps {
    row: Row,
}

/// A component, so that a row is coloured once and not at each scroll or keystroke.
#[component]
fn Cells(CellsProps { row }: &CellsProps) -> Html {
    let cell = |(column, text): (usize, &String)| {
        let class = classes!("twisty", row.open.then_some("open"), (!opens(row)).then_some("leaf"));
        let twisty = (column == 0).then(|| html! { <span {class} /> });
        let cycle = (column == 0 && row.cycle).then(|| span("tag", "cycle"));
        html! { <div role="gridcell" title={text.clone()}>{ twisty }{ code(text) }{ cycle }</div> }
    };
    row.cells.iter().enumerate().map(cell).collect()
}
