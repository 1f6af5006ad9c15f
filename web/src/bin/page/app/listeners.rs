//! Turns what the window and the editor report into messages and questions.

use std::cell::Cell;
use std::rc::Rc;

use irlens_web::protocol::{Question, Reply, origin_of};
use js_sys::{Array, Object, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use yew::html::Scope;

use super::{App, Message, Source};
use crate::dialogs::Dialog;
use crate::shim::{self, listener, number};
use crate::widgets::{DetailsProps, DetailsView};
use crate::workspace::Worker;

pub fn sending(scope: &Scope<App>, message: fn(JsValue) -> Message) -> JsValue {
    let scope = scope.clone();
    listener(move |value| scope.send_message(message(value)))
}

pub fn of_window(scope: &Scope<App>) -> Object {
    let app = scope.clone();
    shim::object(&[
        ("file", sending(scope, |file| Message::Open(Source::File(file.unchecked_into())))),
        ("link", listener(move |_| app.send_message_batch(Vec::from_iter(Source::of_address().map(Message::Open))))),
        ("share", sending(scope, |_| Message::Share(None))),
        ("symbols", sending(scope, |_| Message::Dialog(Some(Dialog::Symbols)))),
        ("release", sending(scope, |_| Message::NewRelease)),
    ])
}

pub fn of_editor(scope: &Scope<App>, worker: &Worker) -> Object {
    let tooltip = Cell::new(None);
    let app = scope.clone();
    let on_reply = Rc::new(move |reply| match reply {
        Reply::Annotations(annotations) => shim::to_js(&annotations),
        Reply::Hover(range, details) => {
            let Some(root) = web_sys::window().and_then(|window| window.document()?.create_element("div").ok()) else {
                return JsValue::UNDEFINED;
            };
            let props = DetailsProps { details: Rc::new(details), workspace: None };
            let shown = yew::Renderer::<DetailsView>::with_root_and_props(root.clone(), props).render();
            if let Some(previous) = tooltip.replace(Some(shown)) {
                previous.destroy();
            }
            Array::of2(&shim::to_js(&range), &root).into()
        }
        Reply::Definition(span) => {
            app.send_message(Message::Choose { origin: origin_of(span), tree: None, jump: true });
            JsValue::UNDEFINED
        }
        Reply::References(places, total) => {
            app.send_message(Message::Dialog(Some(Dialog::References { places: places.into(), total })));
            JsValue::UNDEFINED
        }
        _ => JsValue::UNDEFINED,
    });
    let asking = |question: fn(u32, u32) -> Question| {
        let (worker, on_reply) = (worker.clone(), on_reply.clone());
        let ask = move |first: JsValue, second: JsValue| {
            let (worker, on_reply) = (worker.clone(), on_reply.clone());
            let question = question(number(&first), number(&second));
            future_to_promise(async move { Ok(worker.ask(question).await.map(&*on_reply).unwrap_or_default()) })
        };
        Closure::<dyn Fn(JsValue, JsValue) -> Promise>::new(ask).into_js_value()
    };
    shim::object(&[
        ("edit", sending(scope, |all| Message::Edited { replaced_all: all.is_truthy() })),
        ("pause", sending(scope, |_| Message::Paused)),
        ("cursor", sending(scope, |at| Message::Cursor(number(&at)))),
        ("definition", asking(|at, _| Question::Definition(at))),
        ("references", asking(|at, _| Question::References(at))),
        ("hover", asking(|at, _| Question::Hover(at))),
        ("annotations", asking(|start, end| Question::Annotations(start..end))),
    ])
}
