//! Turns what the window and the editor report into messages and questions.

use std::cell::Cell;
use std::rc::Rc;

use irlens_service::protocol::{References, Request, ask, origin_of};
use js_sys::{Array, Object, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::File;
use yew::html::Scope;

use super::{App, LinkTo, Message, Source, Tone};
use crate::dialogs::Dialog;
use crate::shim::{self, Change, Drafts, listener, number};
use crate::widgets::{DetailsProps, DetailsView};
use crate::worker::Worker;

pub fn sending(scope: &Scope<App>, message: fn(JsValue) -> Message) -> JsValue {
    let scope = scope.clone();
    listener(move |value| scope.send_message(message(value)))
}

pub fn of_window(scope: &Scope<App>) -> Object {
    shim::object(&[
        ("files", sending(scope, |array| Message::TakeFiles(files(&array)))),
        ("link", sending(scope, |_| Message::Open(Source::of_address().unwrap_or(Source::Blank)))),
        ("share", sending(scope, |_| Message::Share(LinkTo::Input))),
        ("symbols", sending(scope, |_| Message::Dialog(Some(Dialog::Symbols)))),
    ])
}

pub fn of_drafts(scope: &Scope<App>) -> Object {
    shim::object(&[
        ("failing", sending(scope, |failing| Message::StorageFailing(failing.is_truthy()))),
        ("listed", sending(scope, |_| Message::DraftsChanged)),
    ])
}

pub fn of_editor(scope: &Scope<App>, worker: &Worker, drafts: &Drafts) -> Object {
    let (app, edited, drafts) = (scope.clone(), worker.clone(), drafts.clone());
    let edit = listener(move |change| {
        // Yew may keep the message waiting. Meanwhile the page may close, or a reply about the old text arrive.
        let change: Change = change.unchecked_into();
        drafts.edit(&change);
        edited.advance();
        app.send_message(Message::Edited(change));
    });
    let app = scope.clone();
    let jump = move |span: Option<_>| {
        app.send_message(Message::Choose { origin: origin_of(span?), tree: None, jump: true });
        None
    };
    let app = scope.clone();
    let list = move |References { places, total }| {
        app.send_message(Message::Dialog(Some(Dialog::References { places: places.into(), total })));
        None
    };
    let tooltip = Cell::new(None);
    let draw_tooltip = move |hover: Option<_>| {
        let (range, details) = hover?;
        let root = web_sys::window()?.document()?.create_element("div").ok()?;
        let props = DetailsProps { details: Rc::new(details), workspace: None };
        let shown = yew::Renderer::<DetailsView>::with_root_and_props(root.clone(), props).render();
        if let Some(previous) = tooltip.replace(Some(shown)) {
            previous.destroy();
        }
        Some(Array::of2(&shim::to_js(&range), &root).into())
    };
    let annotations = |start, end| ask::Annotations { range: start..end };
    shim::object(&[
        ("edit", edit),
        ("pause", sending(scope, |_| Message::Paused)),
        ("cursor", sending(scope, |at| Message::Cursor(number(&at)))),
        ("definition", asking(worker, |cursor, _| ask::Definition { cursor }, jump)),
        ("references", asking(worker, |cursor, _| ask::References { cursor }, list)),
        ("hover", asking(worker, |cursor, _| ask::Hover { cursor }, draw_tooltip)),
        ("annotations", asking(worker, annotations, |annotations| Some(shim::to_js(&annotations)))),
        ("ask", relaying(worker)),
        ("refuse", sending(scope, |why| Message::toast(Tone::Warning, why.as_string().unwrap_or_default()))),
    ])
}

pub fn files(array: &JsValue) -> Vec<File> {
    Array::from(array).iter().map(JsCast::unchecked_into).collect()
}

fn relaying(worker: &Worker) -> JsValue {
    let worker = worker.clone();
    let relay = move |question: JsValue, _: JsValue| {
        let worker = worker.clone();
        future_to_promise(async move { Ok(worker.relay(question).await.unwrap_or_default()) })
    };
    Closure::<dyn Fn(JsValue, JsValue) -> Promise>::new(relay).into_js_value()
}

/// A function of one or two offsets that asks a question, and promises what `on_reply` makes of the reply.
fn asking<Q: Request + 'static>(
    worker: &Worker,
    question: fn(u32, u32) -> Q,
    on_reply: impl Fn(Q::Reply) -> Option<JsValue> + 'static,
) -> JsValue {
    let (worker, on_reply) = (worker.clone(), Rc::new(on_reply));
    let ask = move |first: JsValue, second: JsValue| {
        let (worker, on_reply) = (worker.clone(), on_reply.clone());
        let question = question(number(&first), number(&second));
        future_to_promise(async move { Ok(worker.ask(question).await.and_then(&*on_reply).unwrap_or_default()) })
    };
    Closure::<dyn Fn(JsValue, JsValue) -> Promise>::new(ask).into_js_value()
}
