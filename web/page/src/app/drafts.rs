//! The list of drafts, and what the user can do in it.

use std::rc::Rc;

use irlens_service::protocol::Cover;
use serde::Deserialize;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{App, Message, Source, Tone};
use crate::dialogs::Dialog;
use crate::shim;
use crate::widgets::{Icon, button, counted, listing, span};
use crate::workspace::use_workspace;

/// What the list shows of a `DraftRecord` in `web/shim/drafts/store.ts`.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub id: String,
    cover: Cover,
    changed_at: f64,
    preview: String,
    typed: bool,
}

impl Draft {
    /// When it last changed, as the user's locale writes it.
    fn changed(&self) -> String {
        let format = shim::object(&[("dateStyle", "medium".into()), ("timeStyle", "short".into())]);
        js_sys::Date::new(&JsValue::from(self.changed_at)).to_locale_string("default", &format).into()
    }
}

impl App {
    /// Newest first. This reads all of storage, so it is not for each keystroke.
    pub(super) fn draft_list(&self) -> Vec<Draft> {
        shim::from_js(self.drafts.list()).unwrap_or_default()
    }

    pub(super) fn show_drafts(&mut self) {
        self.dialog = Some(Dialog::Drafts { drafts: self.draft_list().into(), open: self.drafts.current_id() });
    }

    /// This tab or another has changed the list.
    pub(super) fn drafts_changed(&mut self) {
        if let Some(name) = self.drafts.current_name().filter(|name| *name != self.document.name) {
            self.document.rename(name);
            self.keep_cover();
        }
        if let Some(Dialog::Drafts { .. }) = self.dialog {
            self.show_drafts();
        }
    }

    /// Deletes one draft, or with no id all. What is deleted does not stay on screen either.
    pub(super) fn delete_drafts(&mut self, id: Option<String>) {
        let (was_open, was_pinned) = (self.drafts.current_id().is_some(), self.drafts.pinned_id().is_some());
        let deleting = JsFuture::from(self.drafts.remove(id));
        if was_pinned && self.drafts.pinned_id().is_none() {
            self.pin(None, false);
        }
        if was_open && self.drafts.current_id().is_none() {
            self.open(Source::Blank);
        }
        self.drafts_changed();
        self.scope.send_future(async move {
            match deleting.await {
                Ok(_) => Message::DraftsChanged,
                Err(error) => {
                    let why = shim::describe(&error);
                    Message::toast(Tone::Error, format!("The browser's storage could not be fully cleared: {why}"))
                }
            }
        });
    }
}

#[derive(PartialEq, Properties)]
pub struct DraftListProps {
    pub drafts: Rc<[Draft]>,
    /// The id of the one in the editor.
    pub open: Option<String>,
}

#[component]
pub fn DraftList(DraftListProps { drafts, open }: &DraftListProps) -> Html {
    let workspace = use_workspace();
    let rows = drafts.iter().map(|draft| {
        html! { <DraftRow key={draft.id.clone()} draft={draft.clone()} is_open={open.as_ref() == Some(&draft.id)} /> }
    });
    let question = format!("Delete {} for good", counted(drafts.len() as u32, "draft"));
    html! {
        <>
            <p class="minor">
                { "All that you type or paste stays in this browser until you delete it, and so do the last few files \
                   that you only opened." }
            </p>
            if drafts.is_empty() {
                <p>{ "There are no drafts." }</p>
            } else {
                <ul class="drafts">{ for rows }</ul>
            }
            <div class="actions">
                { button("quiet", Icon::Plus, "Empty document", workspace.send_on_click(|| Message::Pick(Source::Blank))) }
                if !drafts.is_empty() {
                    <Delete label="Delete all" {question} id={None::<String>} />
                }
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct DraftRowProps {
    draft: Draft,
    is_open: bool,
}

#[component]
fn DraftRow(DraftRowProps { draft, is_open }: &DraftRowProps) -> Html {
    let workspace = use_workspace();
    let (id, name) = (draft.id.clone(), draft.cover.name.clone());
    let open = workspace.send_on_click(move || Message::Pick(Source::Draft(id.clone())));
    let id = draft.id.clone();
    let onchange = workspace.app.reform(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if input.value().trim().is_empty() {
            input.set_value(&name);
        }
        Message::RenameDraft { id: id.clone(), name: input.value().trim().to_owned() }
    });
    let remarks = [Some(draft.changed()), (!draft.typed).then(|| "not edited".to_owned())];
    let remarks = remarks.into_iter().chain([is_open.then(|| "open here".to_owned())]).flatten();
    html! {
        <li aria-current={is_open.then_some("true")}>
            <input aria-label="Rename" title="Rename" spellcheck="false" value={draft.cover.name.clone()} {onchange} />
            { span("minor", &remarks.collect::<Vec<_>>().join(" · ")) }
            if !draft.preview.is_empty() {
                { listing(&draft.preview) }
            }
            <div class="actions">
                { button("fix", Icon::Open, "Open", open) }
                <Delete label="Delete" question="Delete for good" id={Some(draft.id.clone())} />
            </div>
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct DeleteProps {
    label: &'static str,
    question: AttrValue,
    /// With none, all drafts.
    id: Option<String>,
}

/// A button that takes a second click, since what it deletes cannot be had back.
#[component]
fn Delete(DeleteProps { label, question, id }: &DeleteProps) -> Html {
    let workspace = use_workspace();
    let armed = use_state_eq(|| false);
    let (is_armed, id, disarm) = (*armed, id.clone(), armed.setter());
    let onclick = move |event: MouseEvent| match is_armed {
        // The second half of a double click is no second thought.
        true if event.detail() > 1 => {}
        true => workspace.app.emit(Message::DeleteDrafts(id.clone())),
        false => armed.set(true),
    };
    let class = classes!("button", if is_armed { "danger" } else { "quiet" });
    html! {
        <button {class} {onclick} onblur={move |_| disarm.set(false)}>
            { Icon::Bin.html() }<span>{ if is_armed { format!("{question}?") } else { (*label).to_owned() } }</span>
        </button>
    }
}
