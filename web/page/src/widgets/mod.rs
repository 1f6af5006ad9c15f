//! Pieces that several parts of the page use.

mod details;
mod icon;
mod scroller;
mod split;

use irlens_service::protocol::Place;
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

pub use self::details::{DetailsProps, DetailsView};
pub use self::icon::Icon;
pub use self::scroller::use_scroller;
pub use self::split::Split;
use crate::shim;
use crate::workspace::Workspace;

/// A listener that calls `callback` for those events that `pick` makes something of.
pub fn when<E: 'static, T: 'static>(callback: &Callback<T>, pick: impl Fn(E) -> Option<T> + 'static) -> Callback<E> {
    let callback = callback.clone();
    Callback::from(move |event| pick(event).into_iter().for_each(|value| callback.emit(value)))
}

pub fn button(class: &'static str, icon: Icon, label: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class={classes!("button", class)} {onclick}>{ icon.html() }<span>{ label }</span></button> }
}

pub fn icon_button(icon: Icon, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="icon-button" aria-label={label} title={label} {onclick}>{ icon.html() }</button> }
}

pub fn filter_box(label: &str, value: &str, on_change: Callback<String>) -> Html {
    let oninput = on_change.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    let (label, value) = (AttrValue::from(label.to_owned()), value.to_owned());
    html! {
        <div class="filter">
            { Icon::Search.html() }
            <input type="search" aria-label={&label} placeholder={&label} spellcheck="false" {value} {oninput} />
        </div>
    }
}

/// The files that were just chosen in an input.
pub fn take_files(event: &Event) -> Vec<File> {
    let input: HtmlInputElement = event.target_unchecked_into();
    let files = input.files().map(|list| (0..list.length()).filter_map(|index| list.get(index)).collect());
    // Choosing the same file again, once it is rebuilt, must count as a change.
    input.set_value("");
    files.unwrap_or_default()
}

/// Buttons of which one is pressed.
pub fn segmented(label: &'static str, choices: &[&'static str], chosen: usize, choose: &Callback<usize>) -> Html {
    let buttons = choices.iter().enumerate().map(|(index, choice)| {
        let onclick = choose.reform(move |_| index);
        html! { <button aria-pressed={(index == chosen).to_string()} {onclick}>{ *choice }</button> }
    });
    html! { <div class="segmented" role="group" aria-label={label}>{ for buttons }</div> }
}

pub fn switch(label: &'static str, state: &UseStateHandle<bool>) -> Html {
    let (checked, setter) = (**state, state.setter());
    let onchange = move |_| setter.set(!checked);
    html! { <label class="switch"><input type="checkbox" {checked} {onchange} />{ label }</label> }
}

pub fn setter<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let setter = state.setter();
    Callback::from(move |value| setter.set(value))
}

pub fn waiting() -> Html {
    html! { <p class="loading prompt">{ "Waiting for the checker…" }</p> }
}

/// Stands where a panel has nothing to show, and says how to get something.
pub fn empty_state(icon: Icon, title: &str, advice: &str) -> Html {
    html! { <div class="empty">{ icon.html() }<h2>{ title }</h2><p>{ prose(advice) }</p></div> }
}

/// A sentence with code in backticks.
pub fn prose(text: &str) -> Html {
    let pieces = text.split('`').enumerate();
    pieces
        .map(|(index, piece)| {
            if index % 2 == 0 {
                piece.into()
            } else {
                html! { <code>{ piece }</code> }
            }
        })
        .collect()
}

/// One line of IR, in the editor's colours.
pub fn code(line: &str) -> Html {
    shim::tokenize(line).chunks_exact(2).map(|token| span(&token[0], &token[1])).collect()
}

/// Lines of IR that scroll on their own.
pub fn listing(text: &str) -> Html {
    const COLOURED_LINES: usize = 500;
    let mut lines = text.split_inclusive('\n');
    let coloured: Html = lines.by_ref().take(COLOURED_LINES).map(code).collect();
    html! { <pre class="listing" tabindex="0">{ coloured }{ lines.collect::<String>() }</pre> }
}

pub fn span(class: &str, text: &str) -> Html {
    html! { <span class={class.to_owned()}>{ text }</span> }
}

pub fn excerpt(place: &Place) -> Html {
    let [before, marked, after] = &place.excerpt;
    html! { <code class="excerpt">{ code(before) }<mark>{ code(marked) }</mark>{ code(after) }</code> }
}

/// A line of the input with a remark on it, which leads there.
pub fn place_button(workspace: &Workspace, place: &Place, remark: &str) -> Html {
    html! {
        <button class="place" onclick={workspace.jump_on_click(place.span)}>
            <span class="line-number">{ span("unseen", "Line ") }{ place.line }{ " " }</span>
            { excerpt(place) }
            if !remark.is_empty() {
                <span class="remark">{ prose(remark) }</span>
            }
        </button>
    }
}

pub fn table(class: &'static str, columns: &[&str], rows: impl IntoIterator<Item = Vec<Html>>) -> Html {
    fn assemble(class: &'static str, columns: &[&str], rows: Vec<Vec<Html>>) -> Html {
        let row =
            |cells: Vec<Html>| html! { <tr>{ for cells.into_iter().map(|cell| html! { <td>{ cell }</td> }) }</tr> };
        html! {
            <div class={classes!("table", class)} tabindex="0">
                <table>
                    <thead><tr>{ for columns.iter().map(|column| html! { <th>{ *column }</th> }) }</tr></thead>
                    <tbody>{ for rows.into_iter().map(row) }</tbody>
                </table>
            </div>
        }
    }
    assemble(class, columns, rows.into_iter().collect())
}

/// A name and its value in a `<dl>`.
pub fn fact(label: &str, value: Html) -> Html {
    html! { <div><dt>{ label }</dt><dd>{ value }</dd></div> }
}

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub fn counted(count: u32, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count.into()), if count == 1 { "" } else { "s" })
}

pub fn byte_size(bytes: u64) -> String {
    let (tenths, unit) = match bytes {
        ..1000 => return format!("{bytes} B"),
        1000..999_950 => ((bytes + 50) / 100, "kB"),
        _ => ((bytes + 50_000) / 100_000, "MB"),
    };
    format!("{}.{} {unit}", tenths / 10, tenths % 10)
}
