//! How any part of the page asks the worker a question, or tells the page what the user chose.

use std::rc::Rc;

use irlens_service::protocol::view::{Origin, View};
use irlens_service::protocol::{Request, Revision, Span, Spot, origin_of};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::app::Message;
use crate::worker::Worker;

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
    /// The revision that the panels show. It trails the verdict while the user types.
    pub revision: Revision,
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

struct Mailbox<Q> {
    waiting: Option<Q>,
    asking: bool,
}

/// The latest reply to a question, which is asked again when it or the analysis changes.
///
/// The old reply stays until the new one comes. Only the newest question waits, as a busy worker cannot skip any.
#[hook]
pub fn use_reply<Q>(question: Option<Q>) -> Option<Rc<Q::Reply>>
where
    Q: Request + Clone + PartialEq + 'static,
{
    let Workspace { worker, revision, .. } = use_workspace();
    let reply = use_state(|| None);
    let mailbox = use_mut_ref(|| Mailbox { waiting: None, asking: false });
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
