//! Typed requests to the worker, and the page's one rule against stale answers.

use std::cell::Cell;
use std::rc::Rc;

use irlens_service::protocol::{AnyRequest, Refusal, Request, Revision};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use yew::Callback;

use crate::shim::{self, Channel, Envelope};

#[derive(Clone)]
pub struct Worker {
    channel: Channel,
    revision: Rc<Cell<Revision>>,
}

impl PartialEq for Worker {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.revision, &other.revision)
    }
}

impl Worker {
    /// Each callback hears a cause: of the worker's death, and of its lacking the code for a request.
    pub fn new(on_lost: Callback<String>, on_left_out: Callback<String>) -> Self {
        let listener =
            |hear: Callback<String>| shim::listener(move |why| hear.emit(why.as_string().unwrap_or_default()));
        Self { channel: Channel::new(listener(on_lost), listener(on_left_out)), revision: Rc::default() }
    }

    /// The revision of what the page shows. A reply about any other is dropped.
    pub fn revision(&self) -> Revision {
        self.revision.get()
    }

    /// The document or its settings have changed, so all that is on its way is stale.
    pub fn advance(&self) {
        self.revision.set(Revision(self.revision().0 + 1));
    }

    /// Ends the worker. What it has not answered stays unanswered.
    pub fn end(&self) {
        self.channel.discard();
    }

    /// The reply and its attachment. The request is sent at once, so that requests keep their order.
    pub fn call<R: Request>(
        &self,
        request: R,
        attachment: &JsValue,
    ) -> impl Future<Output = Result<(R::Reply, JsValue), Refusal>> + use<R> {
        let (worker, reply) = (self.clone(), self.send(&request.into(), attachment));
        async move {
            let envelope = worker.accept(reply.await.unwrap_or_default())?;
            let outcome: Result<R::Reply, Refusal> = serde_wasm_bindgen::from_value(envelope.outcome())
                .expect("the page and its worker are built from one protocol");
            Ok((outcome?, envelope.attachment()))
        }
    }

    /// The reply to a question, if it is still about what the page shows.
    pub async fn ask<R: Request>(&self, question: R) -> Option<R::Reply> {
        Some(self.call(question, &JsValue::UNDEFINED).await.ok()?.0)
    }

    /// The same for a question that TypeScript has written. Only the worker reads it.
    pub async fn relay(&self, question: JsValue) -> Option<JsValue> {
        let request = shim::object(&[("Ask", question)]).into();
        let reply = JsFuture::from(self.channel.call(self.revision().0, request, &JsValue::UNDEFINED)).await;
        js_sys::Reflect::get(&self.accept(reply.ok()?).ok()?.outcome(), &"Ok".into()).ok()
    }

    fn send(&self, request: &AnyRequest, attachment: &JsValue) -> JsFuture {
        // A new worker has no document, so a question is no reason to start one.
        if matches!(request, AnyRequest::Open(_) | AnyRequest::Edit(_) | AnyRequest::ReadLink(_) | AnyRequest::Pin(_)) {
            self.channel.start();
        }
        self.channel.call(self.revision().0, shim::to_js(request), attachment).into()
    }

    /// The reply is undefined if the worker stopped first.
    fn accept(&self, reply: JsValue) -> Result<Envelope, Refusal> {
        let envelope = reply.is_object().then(|| reply.unchecked_into::<Envelope>());
        envelope.filter(|envelope| Revision(envelope.revision()) == self.revision()).ok_or(Refusal::Stale)
    }
}
