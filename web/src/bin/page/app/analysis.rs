//! Keeps the worker up with the editor: one analysis in flight, and whatever has changed since waiting as one more.

use std::rc::Rc;

use irlens_core::Severity;
use irlens_web::protocol::{Reply, Request, Spot};
use wasm_bindgen::JsValue;

use super::{App, Message, Tone};
use crate::shim;

/// A worker that dies this often with no change by the user would only die again.
const MAX_DEATHS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    /// Send the editor's edits.
    Update,
    /// Send the file, and show the text that comes back.
    Open,
}

#[derive(Default)]
pub struct Progress {
    running: Option<Job>,
    waiting: Option<Job>,
    deaths: u32,
    started_at: f64,
    /// The file being opened, as the editor would hold it.
    prepared: JsValue,
    /// How long the last analysis took, there and back.
    pub milliseconds: u32,
}

impl Progress {
    pub fn is_busy(&self) -> bool {
        self.running.or(self.waiting).is_some()
    }

    pub fn is_opening(&self) -> bool {
        self.running.max(self.waiting) == Some(Job::Open)
    }

    pub fn has_given_up(&self) -> bool {
        self.deaths >= MAX_DEATHS
    }
}

impl App {
    /// Analyses after a change by the user: from the document's file if `reopen`, and otherwise from the editor.
    pub(super) fn analyse(&mut self, reopen: bool) {
        self.progress.deaths = 0;
        self.schedule(if reopen { Job::Open } else { Job::Update });
    }

    fn schedule(&mut self, job: Job) {
        if job == Job::Open {
            self.editor.set_locked(true);
        }
        self.progress.waiting = self.progress.waiting.max(Some(job));
        self.worker.set_behind(true);
        self.start_waiting_job();
    }

    fn start_waiting_job(&mut self) {
        if self.progress.running.is_some() {
            return;
        }
        let Some(job) = self.progress.waiting.take() else { return };
        let settings = self.document.settings;
        self.progress.started_at = js_sys::Date::now();
        let (job, reply) = match self.document.unedited_file() {
            Some(file) if job == Job::Open => {
                let reply = self.worker.call(&Request::Open(settings), file);
                // Most files are plain text, which can be split into lines while the worker reads it.
                self.progress.prepared = self.editor.prepare(file);
                (Job::Open, reply)
            }
            _ => {
                let edit = self.editor.take_edit();
                (Job::Update, self.worker.call(&Request::Edit(shim::from_js(edit.get(0)), settings), &edit.get(1)))
            }
        };
        self.worker.set_behind(job == Job::Open);
        self.progress.running = Some(job);
        let serial = self.document.serial;
        self.scope.send_future(async move { Message::Analysed(serial, reply.await) });
    }

    pub(super) fn analysed(&mut self, serial: u32, reply: Option<(Reply, JsValue)>) {
        let (job, prepared) = (self.progress.running.take(), std::mem::take(&mut self.progress.prepared));
        if let Some((Reply::Report(report), text)) = reply.filter(|_| serial == self.document.serial) {
            self.progress.milliseconds = (js_sys::Date::now() - self.progress.started_at) as u32;
            if job == Some(Job::Open) {
                self.show_text(&if report.verbatim { prepared } else { self.editor.prepare(&text) });
                self.editor.set_locked(self.loading || self.progress.is_opening());
                self.document.file.take_if(|_| !report.binary);
            }
            self.editor.set_problems(shim::to_js(&report.problems));
            let first_error = report.problems.iter().find(|problem| problem.severity == Severity::Error);
            if let Some(place) = first_error.and_then(|error| error.place.as_ref())
                && job == Some(Job::Open)
            {
                self.editor.show(shim::to_js(&place.range), false);
                self.focus.spot = Spot::Cursor(place.range.start);
            }
            self.document.choose_tab(&report);
            self.report = Some(Rc::new(report));
            if self.progress.waiting.is_none() {
                self.worker.set_behind(false);
                // While the user types on, the panels keep their old rows and leave the worker to the verdict.
                if !self.editor.is_typing() {
                    self.revision += 1;
                }
                if std::mem::take(&mut self.share_when_idle) {
                    self.share(None);
                }
            }
        }
        self.start_waiting_job();
    }

    pub(super) fn worker_died(&mut self) {
        self.progress.deaths += 1;
        self.editor.resend();
        if self.progress.has_given_up() {
            if self.report.is_none() && self.document.file.is_some() {
                // The editor still shows the document before this one.
                self.editor.load(&"".into());
            }
            (self.progress.waiting, self.share_when_idle) = (None, false);
            self.worker.set_behind(true);
            self.editor.set_locked(self.loading);
            let text = "The checker keeps stopping on this input. Your text is safe; the next edit tries again.";
            return self.notify(Tone::Error, text);
        }
        self.notify(Tone::Warning, "The checker stopped, and was restarted. Your text is safe.");
        self.schedule(if self.document.unedited_file().is_some() { Job::Open } else { Job::Update });
    }
}
