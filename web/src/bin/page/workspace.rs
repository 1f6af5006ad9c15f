//! How any part of the page asks the worker a question, or tells the page what the user chose.

use std::cell::Cell;
use std::rc::Rc;

use irlens_core::Span;
use irlens_core::view::{Origin, View};
use irlens_web::protocol::{Question, Reply, Request, Spot, origin_of};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use crate::app::Message;
use crate::shim::Channel;

#[derive(Clone)]
pub struct Worker {
    channel: Channel,
    /// The editor shows something that the worker has not been sent, so its answers would mislead.
    behind: Rc<Cell<bool>>,
}

impl Worker {
    pub fn new(channel: Channel) -> Self {
        Self { channel, behind: Rc::new(Cell::new(true)) }
    }

    pub fn set_behind(&self, behind: bool) {
        self.behind.set(behind);
    }

    /// Sends at once, so that requests keep their order. There is no reply if the worker dies.
    pub fn call(
        &self,
        request: &Request,
        attachment: &JsValue,
    ) -> impl Future<Output = Option<(Reply, JsValue)>> + use<> {
        let request = postcard::to_allocvec(request).expect("a request holds only plain data");
        let reply = JsFuture::from(self.channel.call(Uint8Array::from(&*request), attachment));
        async move {
            let parts: Array = reply.await.ok()?.dyn_into().ok()?;
            let body = parts.get(0).unchecked_into::<Uint8Array>().to_vec();
            Some((postcard::from_bytes(&body).ok()?, parts.get(1)))
        }
    }

    pub async fn ask(&self, question: Question) -> Option<Reply> {
        if self.behind.get() {
            return None;
        }
        Some(self.call(&Request::Ask(question), &JsValue::UNDEFINED).await?.0)
    }
}

/// What the user last pointed at, which every panel follows.
#[derive(Clone, PartialEq)]
pub struct Focus {
    pub spot: Spot,
    /// The tree in which it was chosen, which already shows it.
    pub tree: Option<View>,
}

#[derive(Clone)]
pub struct Workspace {
    pub worker: Worker,
    pub app: Callback<Message>,
    /// Changes when the worker has a new analysis.
    pub revision: u32,
}

impl PartialEq for Workspace {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl Workspace {
    /// Marks an origin in the editor and the other panels. With `jump`, the keyboard goes to the editor too.
    pub fn choose(&self, origin: Origin, tree: Option<View>, jump: bool) {
        self.app.emit(Message::Choose { origin, tree, jump });
    }

    pub fn jump_on_click(&self, span: Span) -> Callback<MouseEvent> {
        let workspace = self.clone();
        Callback::from(move |_| workspace.choose(origin_of(span), None, true))
    }

    pub fn send_on_click(&self, message: impl Fn() -> Message + 'static) -> Callback<MouseEvent> {
        self.app.reform(move |_| message())
    }
}

#[hook]
pub fn use_workspace() -> Workspace {
    use_context().expect("the app provides the workspace")
}

#[derive(Default)]
struct Mailbox {
    waiting: Option<Question>,
    asking: bool,
}

/// The latest reply to a question, which is asked again when it or the analysis changes.
///
/// The old reply stays until the new one comes. Only the newest question waits, as a busy worker cannot skip any.
#[hook]
pub fn use_reply(question: Option<Question>) -> Option<Rc<Reply>> {
    let Workspace { worker, revision, .. } = use_workspace();
    let reply = use_state(|| None);
    let mailbox = use_mut_ref(Mailbox::default);
    let setter = reply.setter();
    let wanted = question.is_some();
    use_effect_with((question, revision), move |(question, _)| {
        mailbox.borrow_mut().waiting = question.clone();
        if std::mem::replace(&mut mailbox.borrow_mut().asking, true) {
            return;
        }
        spawn_local(async move {
            let next = || mailbox.borrow_mut().waiting.take();
            while let Some(question) = next() {
                if let Some(answer) = worker.ask(question).await {
                    setter.set(Some(Rc::new(answer)));
                }
            }
            mailbox.borrow_mut().asking = false;
        });
    });
    (*reply).clone().filter(|_| wanted)
}
