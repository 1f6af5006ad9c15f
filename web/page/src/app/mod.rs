//! The page's state, and what each thing that the user does changes in it.

mod chrome;
mod comparing;
mod document;
mod drafts;
mod listeners;
mod menu;
mod running;
mod sharing;
mod status;
mod sync;

use std::rc::Rc;

use irlens_service::protocol::compare::Guilt;
use irlens_service::protocol::run::Call;
use irlens_service::protocol::view::{Origin, View};
use irlens_service::protocol::{Refusal, Report, Revision, Settings, Spot, ask};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use yew::html::Scope;
use yew::prelude::*;

use self::comparing::Baseline;
pub use self::comparing::Search;
use self::document::{Document, Loaded, Source};
pub use self::drafts::{Draft, DraftList};
use self::running::News;
pub use self::running::{Command, Phase, Runner};
pub use self::sharing::LinkTo;
use self::sync::{Analysed, Progress};
use crate::dialogs::Dialog;
use crate::panels::Tab;
use crate::shim::{self, Change, Drafts, Editor};
use crate::worker::Worker;
use crate::workspace::Focus;

pub enum Message {
    Open(Source),
    /// Open, and close the dialog in which it was chosen.
    Pick(Source),
    Loaded(Revision, Result<Loaded, String>),
    Analysed(Revision, Result<Analysed, Refusal>),
    /// With the reason, if it died.
    WorkerLost(String),
    Edited(Change),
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
    /// One of them may be the source of the IR.
    TakeFiles(Vec<File>),
    OpenFiles(Vec<File>),
    Pin(Option<Baseline>),
    PinDocument,
    PinFile(File),
    FindGuilt,
    Searched(Worker, Option<Guilt>),
    SearchDied(String),
    EndSearch,
    /// Turn to the Run tab, and to this module.
    ShowCall(Call, Option<u32>),
    Run(Command),
    /// From the run with this serial number.
    RunNews(u32, News),
    Share(LinkTo),
    /// A link's fragment, with its text if it is to one problem; or why there is none.
    Linked(Result<(String, Option<String>), String>),
    CopyLink(String),
    Save,
    SaveBinary,
    Dialog(Option<Dialog>),
    Toast(Option<Toast>),
    ShowDrafts,
    DraftsChanged,
    RenameDraft {
        id: String,
        name: String,
    },
    /// The draft with this id, or all.
    DeleteDrafts(Option<String>),
    StorageFailing(bool),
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
    /// What to try, last first, until the first document has opened.
    fallbacks: Vec<Source>,
    /// Another document is being fetched.
    loading: bool,
    progress: Progress,
    report: Option<Rc<Report>>,
    panels_revision: Revision,
    focus: Focus,
    runner: Runner,
    baseline: Option<Baseline>,
    /// The worker has yet to be sent `baseline`.
    owes_baseline: bool,
    search: Search,
    dialog: Option<Dialog>,
    toast: Option<Toast>,
    /// Counts toasts, so that a new one starts its animation afresh.
    toasts: u32,
    /// Asked for, and not yet made.
    wanted_link: Option<LinkTo>,
    storage_failed: bool,
    new_release: bool,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let scope = context.link().clone();
        let worker = Worker::new(scope.callback(Message::WorkerLost), scope.callback(sync::left_out));
        shim::listen(listeners::of_window(&scope));
        let drafts = Drafts::new(listeners::of_drafts(&scope));
        let mut app = Self {
            editor: Editor::new(listeners::of_editor(&scope, &worker, &drafts)),
            editor_host: NodeRef::default(),
            drafts,
            worker,
            scope,
            document: Document::default(),
            fallbacks: Vec::new(),
            loading: true,
            progress: Progress::default(),
            report: None,
            panels_revision: Revision::default(),
            focus: Focus { spot: Spot::Cursor(0), tree: None },
            runner: Runner::default(),
            baseline: None,
            owes_baseline: false,
            search: Search::Idle,
            dialog: None,
            toast: None,
            toasts: 0,
            wanted_link: None,
            storage_failed: false,
            new_release: false,
        };
        app.open_first();
        app
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Open(source) => self.open(source),
            Message::Pick(source) => {
                self.dialog = None;
                self.open(source);
            }
            Message::Loaded(revision, loaded) if revision == self.worker.revision() => self.loaded(loaded),
            Message::Loaded(..) => return false,
            Message::Analysed(revision, outcome) => self.analysed(revision, outcome),
            Message::WorkerLost(why) => self.worker_lost(why),
            Message::Edited(change) => self.edited(&change),
            Message::Paused => self.panels_revision = self.progress.judged,
            Message::Configure(settings) => self.configure(settings),
            Message::RestoreBinary => self.restore_binary(),
            Message::Cursor(at) => self.focus = Focus { spot: Spot::Cursor(at), tree: None },
            Message::Choose { origin, tree, jump } => self.choose(origin, tree, jump),
            Message::Fix(index) => self.editor.apply_fix(index),
            Message::Tab(tab) => {
                (self.document.tab, self.document.wants_tab) = (tab, false);
                self.keep_cover();
            }
            Message::TakeFiles(files) => self.take_files(files),
            Message::OpenFiles(files) => self.open_files(files),
            Message::Pin(baseline) => self.pin(baseline, false),
            Message::PinDocument => self.pin_document(),
            Message::PinFile(file) => self.pin_file(file),
            Message::FindGuilt => self.find_guilt(),
            Message::Searched(worker, guilt) => self.searched(worker, guilt),
            Message::SearchDied(why) => {
                self.end_search();
                self.notify(Tone::Error, format!("The search for the pass stopped: {why}."));
            }
            Message::EndSearch => self.end_search(),
            Message::ShowCall(call, module) => self.show_call(call, module),
            Message::Run(command) => self.command(command),
            Message::RunNews(serial, news) => self.hear_of_run(serial, news),
            Message::Share(target) => self.share(target),
            Message::Linked(link) => self.linked(link),
            Message::CopyLink(fragment) => self.copy_link(&fragment),
            Message::Save => self.save(),
            Message::SaveBinary => self.save_binary(),
            Message::Dialog(dialog) => self.dialog = dialog,
            Message::Toast(toast) => (self.toast, self.toasts) = (toast, self.toasts + 1),
            Message::ShowDrafts => self.show_drafts(),
            Message::DraftsChanged => self.drafts_changed(),
            Message::RenameDraft { id, name } => {
                self.drafts.rename(&id, &name);
                self.drafts_changed();
            }
            Message::DeleteDrafts(id) => self.delete_drafts(id),
            Message::StorageFailing(failing) => self.storage_failed = failing,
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
                if let Some(range) = worker.ask(ask::Locate { span }).await {
                    editor.show(shim::to_js(&range), jump);
                }
            });
        }
        self.focus = Focus { spot: Spot::Origin(origin), tree };
        self.dialog = None;
    }

    fn notify(&self, tone: Tone, text: impl Into<String>) {
        self.scope.send_message(Message::toast(tone, text));
    }
}
