//! The modal dialogs: symbol search, references, modules, drafts, the preview of a link to one problem, and help.

use std::rc::Rc;

use irlens_service::protocol::{Place, Report, Settings};
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use crate::app::{Draft, DraftList, Message};
use crate::picker::{Choices, Picker};
use crate::shim;
use crate::widgets::{Icon, button, counted, fact, grouped, icon_button, listing, prose, span, when};
use crate::workspace::{Workspace, use_workspace};

#[derive(Clone, PartialEq)]
pub enum Dialog {
    Symbols,
    References { places: Rc<[Place]>, total: u32 },
    Modules { report: Rc<Report>, settings: Settings },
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
        Callback::from(move |()| node.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close))
    };
    let on_backdrop = when(&close, |event: MouseEvent| event.target_dyn_into::<HtmlDialogElement>().map(drop));
    let onclose = workspace.app.reform(|_| Message::Dialog(None));
    let picker = |choices| html! { <Picker {choices} close={close.clone()} /> };
    let (title, body) = match dialog {
        Dialog::Symbols => ("Go to symbol".to_owned(), picker(Choices::Symbols)),
        Dialog::Modules { report, settings } => {
            (counted(report.modules.len() as u32, "module"), picker(Choices::Modules(report.clone(), *settings)))
        }
        Dialog::References { places, total } => {
            let shown =
                if places.len() < *total as usize { format!("The first {} of ", places.len()) } else { String::new() };
            (shown + &counted(*total, "reference"), picker(Choices::Places(places.clone())))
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
                { icon_button(Icon::Close, "Close", close.reform(drop)) }
            </div>
        </dialog>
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

const SHORTCUTS: [(&str, &str); 13] = [
    ("Go to definition", "`F12`, `Ctrl B` or `Ctrl` click"),
    ("Find references", "`Shift F12` or `Ctrl Shift B`"),
    ("Go back", "`Alt B`, on a Mac `⌃ -`"),
    ("Go to symbol", "`Ctrl P`"),
    ("Explain what is at the cursor", "`Ctrl I` or hover"),
    ("Next and previous problem", "`F8` and `Shift F8`"),
    ("Apply the fix on this line", "`Ctrl .`"),
    ("Complete", "`Ctrl Space`, then `Tab`"),
    ("Rename", "`F2`"),
    ("Format", "`Shift Alt F`, on a Mac `⇧ ⌃ F`"),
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
