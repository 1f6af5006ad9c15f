//! The older version that the document is compared with, and the search for a guilty pass.

use std::rc::Rc;

use irlens_service::protocol::compare::{Guilt, Pin};
use irlens_service::protocol::run::Call;
use irlens_service::protocol::{Cover, Settings, ask};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::document::read;
use super::{App, Message, Source, Tone, listeners};
use crate::panels::Tab;
use crate::shim::{self, Drafts, Journal};
use crate::worker::Worker;

/// It outlives the document, so that the next one can be compared with it too.
pub struct Baseline {
    pub name: String,
    /// A `Uint8Array`.
    pub file: JsValue,
}

impl Baseline {
    /// What this tab had pinned before it was reloaded.
    pub(super) async fn restored(drafts: &Drafts) -> Option<Self> {
        let journal: Journal = JsFuture::from(drafts.load(&drafts.pinned_id()?)).await.ok()?.unchecked_into();
        Some(Self { name: shim::from_js::<Cover>(journal.cover())?.name, file: journal.bytes() })
    }
}

#[derive(Clone, Default, PartialEq)]
pub enum Search {
    #[default]
    Idle,
    Going(Worker),
    Done(Rc<Guilt>),
}

impl App {
    /// A source file goes below the editor, and the rest are opened.
    pub(super) fn take_files(&mut self, files: Vec<File>) {
        let has_debug_info = self.is_judged() && self.report.as_ref().is_some_and(|report| report.has_debug_info);
        if files.len() != 2 && !(files.len() == 1 && has_debug_info) {
            return self.open_files(files);
        }
        let rest = JsFuture::from(self.editor.take_source(files.iter().collect()));
        // Opening a file that could not be read says why.
        self.scope.send_future(async move { Message::OpenFiles(rest.await.map_or(files, |it| listeners::files(&it))) });
    }

    /// Of two files, the one that was changed last is the document.
    pub(super) fn open_files(&mut self, mut files: Vec<File>) {
        if files.len() > 2 {
            return self.notify(Tone::Error, "Open one file, or two to compare them.");
        }
        if let [first, second] = &mut files[..]
            && first.last_modified() > second.last_modified()
        {
            std::mem::swap(first, second);
        }
        match (files.pop(), files.pop()) {
            (Some(newer), Some(older)) => self.open(Source::Files(older, newer)),
            (Some(file), None) => self.open(Source::File(file)),
            _ => {}
        }
    }

    pub(super) fn pin_document(&mut self) {
        let file = self.document.unedited_file().cloned().unwrap_or_else(|| self.editor.utf8());
        self.pin(Some(Baseline { name: self.document.name.clone(), file }), true);
    }

    pub(super) fn pin_file(&self, file: File) {
        self.scope.send_future(async move {
            match read(&file).await {
                Ok(content) => Message::Pin(Some(Baseline { name: file.name(), file: content })),
                Err(why) => Message::toast(Tone::Error, why),
            }
        });
    }

    pub(super) fn pin(&mut self, baseline: Option<Baseline>, is_from_editor: bool) {
        (self.baseline, self.owes_baseline) = (baseline, true);
        self.keep_baseline(is_from_editor);
        self.changed();
    }

    /// Stores it as a draft: once the document is edited, it may be the only copy.
    pub(super) fn keep_baseline(&self, is_from_editor: bool) {
        let Some(Baseline { name, file }) = &self.baseline else { return self.drafts.unpin() };
        self.drafts.pin(shim::to_js(&Cover { name: name.clone(), ..Cover::default() }), file, is_from_editor);
    }

    pub(super) fn send_baseline(&mut self) {
        if std::mem::take(&mut self.owes_baseline) {
            let (name, file) = self.baseline.as_ref().map(|it| (it.name.clone(), it.file.clone())).unzip();
            drop(self.worker.call(Pin { name }, &file.unwrap_or_default()));
        }
    }

    pub(super) fn show_call(&mut self, call: Call, module: Option<u32>) {
        if module.is_some() {
            self.configure(Settings { module, ..self.document.settings });
        }
        self.forget_run();
        self.document.tab = Tab::Run;
        self.choose_call(call);
    }

    pub(super) fn find_guilt(&mut self) {
        self.end_search();
        let worker = self.side_worker(Message::SearchDied);
        self.search = Search::Going(worker.clone());
        self.scope.send_future_batch(async move {
            let guilt = worker.ask(ask::Guilt {}).await?;
            Some(Message::Searched(worker, guilt))
        });
    }

    pub(super) fn searched(&mut self, worker: Worker, guilt: Option<Guilt>) {
        if self.search == Search::Going(worker) {
            self.end_search();
            self.search = guilt.map_or(Search::Idle, |guilt| Search::Done(Rc::new(guilt)));
        }
    }

    pub(super) fn end_search(&mut self) {
        if let Search::Going(worker) = std::mem::take(&mut self.search) {
            worker.end();
        }
    }
}
