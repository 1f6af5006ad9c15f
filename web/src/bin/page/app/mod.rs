//! The page's state, and what each thing that the user does changes in it.

mod analysis;
mod chrome;
mod document;
mod listeners;
mod menu;
mod sharing;

use std::rc::Rc;

use irlens_core::view::{Origin, View};
use irlens_web::protocol::{Question, Reply, Report, Settings, Spot};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use yew::html::Scope;
use yew::prelude::*;

use self::analysis::Progress;
use self::document::{Document, Loaded, Source};
use crate::dialogs::Dialog;
use crate::panels::Tab;
use crate::shim::{self, Channel, Drafts, Editor};
use crate::workspace::{Focus, Worker};

pub enum Message {
    Open(Source),
    /// The answer to the `Open` with this ticket.
    Loaded(u32, Result<Loaded, String>),
    /// The worker's reply about the document with this serial number.
    Analysed(u32, Option<(Reply, JsValue)>),
    WorkerDied,
    Edited {
        replaced_all: bool,
    },
    Paused,
    Configure(Settings),
    RestoreBinary,
    Cursor(u32),
    Choose {
        origin: Origin,
        tree: Option<View>,
        jump: bool,
    },
    /// Apply the fix of the problem with this index.
    Fix(usize),
    Tab(Tab),
    /// Link to the input, or to the problem with this index.
    Share(Option<u32>),
    CopyLink(String),
    Save,
    Dialog(Option<Dialog>),
    Toast(Option<Toast>),
    Stored(bool),
    NewRelease,
}

/// A passing message. All but good news stay until dismissed.
pub struct Toast {
    tone: Tone,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Good,
    Warning,
    Error,
}

impl Message {
    fn toast(tone: Tone, text: impl Into<String>) -> Self {
        Self::Toast(Some(Toast { tone, text: text.into() }))
    }
}

pub struct App {
    scope: Scope<Self>,
    editor: Editor,
    editor_host: NodeRef,
    worker: Worker,
    drafts: Drafts,
    document: Document,
    /// Counts requests to open something, so that a slow one cannot overtake a later one.
    ticket: u32,
    /// The ticket's content is still being fetched.
    loading: bool,
    progress: Progress,
    report: Option<Rc<Report>>,
    revision: u32,
    focus: Focus,
    dialog: Option<Dialog>,
    toast: Option<Toast>,
    /// Counts toasts, so that a new one starts its animation afresh.
    toasts: u32,
    share_when_idle: bool,
    storage_failed: bool,
    new_release: bool,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let scope = context.link().clone();
        let worker = Worker::new(Channel::new(listeners::sending(&scope, |_| Message::WorkerDied)));
        shim::listen(listeners::of_window(&scope));
        let app = Self {
            editor: Editor::new(listeners::of_editor(&scope, &worker)),
            editor_host: NodeRef::default(),
            drafts: Drafts::new(listeners::sending(&scope, |succeeded| Message::Stored(succeeded.is_truthy()))),
            worker,
            scope,
            document: Document::default(),
            ticket: 0,
            loading: true,
            progress: Progress::default(),
            report: None,
            revision: 0,
            focus: Focus { spot: Spot::Cursor(0), tree: None },
            dialog: None,
            toast: None,
            toasts: 0,
            share_when_idle: false,
            storage_failed: false,
            new_release: false,
        };
        app.scope.send_message(Message::Open(Source::of_address().unwrap_or_else(|| app.last_source())));
        app
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Open(source) => self.open(source),
            Message::Loaded(ticket, loaded) if ticket == self.ticket => self.loaded(loaded),
            Message::Loaded(..) => return false,
            Message::Analysed(serial, reply) => self.analysed(serial, reply),
            Message::WorkerDied => self.worker_died(),
            Message::Edited { replaced_all } => self.edited(replaced_all),
            Message::Paused => self.revision += 1,
            Message::Configure(settings) => self.configure(settings),
            Message::RestoreBinary => self.restore_binary(),
            Message::Cursor(at) => self.focus = Focus { spot: Spot::Cursor(at), tree: None },
            Message::Choose { origin, tree, jump } => self.choose(origin, tree, jump),
            Message::Fix(index) => self.fix(index),
            Message::Tab(tab) => {
                (self.document.tab, self.document.wants_tab) = (tab, false);
                self.keep();
            }
            Message::Share(problem) => self.share(problem),
            Message::CopyLink(fragment) => self.copy_link(&fragment),
            Message::Save => self.save(),
            Message::Dialog(dialog) => self.dialog = dialog,
            Message::Toast(toast) => (self.toast, self.toasts) = (toast, self.toasts + 1),
            Message::Stored(succeeded) => self.storage_failed = !succeeded,
            Message::NewRelease => self.new_release = true,
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        self.page()
    }

    fn rendered(&mut self, _: &Context<Self>, first_render: bool) {
        if first_render && let Some(host) = self.editor_host.cast() {
            self.editor.mount(&host);
        }
    }
}

impl App {
    fn choose(&mut self, origin: Origin, tree: Option<View>, jump: bool) {
        if let Some(span) = origin.span {
            let (worker, editor) = (self.worker.clone(), self.editor.clone());
            spawn_local(async move {
                if let Some(Reply::Range(range)) = worker.ask(Question::Locate(span)).await {
                    editor.show(shim::to_js(&range), jump);
                }
            });
        }
        self.focus = Focus { spot: Spot::Origin(origin), tree };
        self.dialog = None;
    }

    fn fix(&self, index: usize) {
        if let Some(fix) = self.report.as_ref().and_then(|report| report.problems.get(index)?.fix.as_ref()) {
            self.editor.apply_fix(shim::to_js(fix));
        }
    }

    fn notify(&self, tone: Tone, text: impl Into<String>) {
        self.scope.send_message(Message::toast(tone, text));
    }
}
