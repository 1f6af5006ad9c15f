//! The modal dialogs: symbol search, references, drafts, the preview of a link to one problem, and help.

use std::rc::Rc;

use irlens_service::protocol::{Place, Span, ask, origin_of};
use web_sys::{Element, HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

use crate::app::{Draft, DraftList, Message};
use crate::shim;
use crate::widgets::{Icon, button, counted, excerpt, fact, grouped, icon_button, listing, prose, span, when};
use crate::workspace::{Workspace, use_reply, use_workspace};

#[derive(Clone, PartialEq)]
pub enum Dialog {
    Symbols,
    References { places: Rc<[Place]>, total: u32 },
    Slice { fragment: Rc<str>, text: Rc<str> },
    Drafts { drafts: Rc<[Draft]>, open: Option<String> },
    Help,
}

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub dialog: Dialog,
}

#[component]
pub fn DialogView(DialogProps { dialog }: &DialogProps) -> Html {
    let workspace = use_workspace();
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| drop(node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal())));
    // Closing it, rather than removing it, gives the keyboard back to where it was.
    let close = {
        let node = node.clone();
        Callback::from(move |_: MouseEvent| node.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close))
    };
    let on_backdrop = when(&close, |event: MouseEvent| event.target_dyn_into::<HtmlDialogElement>().map(|_| event));
    let onclose = workspace.app.reform(|_| Message::Dialog(None));
    let (title, body) = match dialog {
        Dialog::Symbols => ("Go to symbol".to_owned(), html! { <Picker places={None} /> }),
        Dialog::References { places, total } => {
            let shown =
                if places.len() < *total as usize { format!("The first {} of ", places.len()) } else { String::new() };
            (shown + &counted(*total, "reference"), html! { <Picker places={places.clone()} /> })
        }
        Dialog::Slice { fragment, text } => {
            ("A link to this problem alone".to_owned(), slice(&workspace, fragment, text))
        }
        Dialog::Drafts { drafts, open } => {
            ("Your drafts".to_owned(), html! { <DraftList drafts={drafts.clone()} open={open.clone()} /> })
        }
        Dialog::Help => ("Using irlens".to_owned(), help()),
    };
    html! {
        <dialog ref={node} aria-label={title.clone()} onclick={on_backdrop} {onclose}>
            <div>
                <h2>{ title }</h2>
                { body }
                { icon_button(Icon::Close, "Close", close) }
            </div>
        </dialog>
    }
}

#[derive(PartialEq, Properties)]
struct PickerProps {
    /// What to pick from. Without any, the module's symbols.
    places: Option<Rc<[Place]>>,
}

#[component]
fn Picker(PickerProps { places }: &PickerProps) -> Html {
    let workspace = use_workspace();
    let (query, active) = (use_state(String::new), use_state(|| 0usize));
    let symbols = use_reply(places.is_none().then(|| ask::Symbols { query: (*query).clone() }));
    let choices: Vec<(Span, Html)> = match (places, symbols.as_deref()) {
        (Some(places), _) => places
            .iter()
            .filter(|place| place.excerpt.concat().contains(query.as_str()))
            .map(|place| {
                (place.span, html! { <>{ span("line-number", &place.line.to_string()) }{ excerpt(place) }</> })
            })
            .collect(),
        (_, Some(symbols)) => symbols
            .iter()
            .map(|symbol| {
                let name = symbol.demangled.as_ref().unwrap_or(&symbol.name);
                (
                    symbol.span,
                    html! { <><code title={symbol.name.clone()}>{ name }</code>{ span("minor", &symbol.kind) }</> },
                )
            })
            .collect(),
        _ => Vec::new(),
    };
    let last = choices.len().saturating_sub(1);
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
        let (workspace, chosen) = (workspace.clone(), choices.get(current).map(|(span, _)| *span));
        move |event: KeyboardEvent| {
            match (event.key().as_str(), &chosen) {
                ("ArrowDown", _) => active.set(last.min(current + 1)),
                ("ArrowUp", _) => active.set(current.saturating_sub(1)),
                ("Enter", Some(span)) => workspace.choose(origin_of(*span), None, true),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let any = !choices.is_empty();
    let options = choices.into_iter().enumerate().map(|(index, (span, content))| {
        let is_current = index == current;
        html! {
            <div
                role="option"
                id={is_current.then_some("picked")}
                ref={if is_current { current_node.clone() } else { NodeRef::default() }}
                aria-selected={is_current.to_string()}
                onclick={workspace.jump_on_click(span)}
            >
                { content }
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
        </>
    }
}

fn slice(workspace: &Workspace, fragment: &Rc<str>, text: &str) -> Html {
    let size = format!(
        "{} lines, in a link of {} characters",
        text.lines().count(),
        grouped(shim::address_of(fragment).len() as u64)
    );
    let fragment = fragment.clone();
    let copy = workspace.send_on_click(move || Message::CopyLink(fragment.to_string()));
    html! {
        <>
            <p>{ "This is all that the link holds. It still gives the same problem." }</p>
            { listing(text) }
            <div class="actions">
                { span("minor", &size) }
                { button("primary", Icon::Link, "Copy link", copy) }
            </div>
        </>
    }
}

const SHORTCUTS: [(&str, &str); 10] = [
    ("Go to definition", "`F12`, `Ctrl B` or `Ctrl` click"),
    ("Find references", "`Shift F12` or `Ctrl Shift B`"),
    ("Go back", "`Alt B`, on a Mac `⌃ -`"),
    ("Go to symbol", "`Ctrl P`"),
    ("Explain what is at the cursor", "`Ctrl I` or hover"),
    ("Next and previous problem", "`F8` and `Shift F8`"),
    ("Apply the fix on this line", "`Ctrl .`"),
    ("Find and replace", "`Ctrl F`"),
    ("Fold and unfold", "`Ctrl Shift [` and `Ctrl Shift ]`"),
    ("Copy a link", "`Ctrl S`"),
];

fn help() -> Html {
    html! {
        <>
            <p>
                { "Paste, drop or open LLVM IR, bitcode, an object file or archive with bitcode in it, a DXIL \
                   container or SPIR-V. It is checked as you type, on this device, and the page works offline." }
            </p>
            <dl class="facts shortcuts">{ for SHORTCUTS.map(|(action, keys)| fact(action, prose(keys))) }</dl>
            <p class="minor">{ "On a Mac, read ⌘ for Ctrl. irlens " }{ env!("CARGO_PKG_VERSION") }</p>
        </>
    }
}
