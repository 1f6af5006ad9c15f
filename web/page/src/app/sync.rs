//! Keeps the worker up with the editor.
//!
//! A busy worker cannot hear "cancel", so one analysis is in flight, and all that changes meanwhile goes as one more.

use std::rc::Rc;

use irlens_service::protocol::{Edit, Open, Opened, Refusal, Report, Revision, Severity, Spot};
use wasm_bindgen::JsValue;

use super::{App, Message, Tone, listeners};
use crate::shim;
use crate::worker::Worker;

/// A worker that dies this often with no change by the user would only die again.
const MAX_DEATHS: u32 = 3;

#[derive(Default)]
pub struct Progress {
    /// The last revision that the worker was sent.
    sent: Revision,
    in_flight: bool,
    /// The revision that the verdict is about.
    pub judged: Revision,
    deaths: u32,
    started_at: f64,
    /// How long the last analysis took, there and back. The first also waits for the worker to download.
    pub milliseconds: Option<u32>,
}

impl Progress {
    pub fn has_given_up(&self) -> bool {
        self.deaths >= MAX_DEATHS
    }
}

pub enum Analysed {
    /// With the text for the editor, unless that is the file itself.
    File(Opened, JsValue),
    Text(Report),
}

/// Says why the panels stay empty.
pub(super) fn left_out(why: String) -> Message {
    let text = format!("Part of irlens could not be loaded, so it only checks LLVM text for now. The cause: {why}");
    Message::toast(Tone::Warning, text)
}

impl App {
    /// Whether the verdict is about what the page shows.
    pub(super) fn is_judged(&self) -> bool {
        !self.loading && self.progress.judged == self.worker.revision()
    }

    /// Analyses after a change by the user.
    pub(super) fn changed(&mut self) {
        self.progress.deaths = 0;
        self.advance();
        self.sync();
    }

    fn advance(&self) {
        // Whatever is loading replaces this document anyway, and must not be made stale.
        if !self.loading {
            self.worker.advance();
        }
    }

    /// Sends the worker what it lacks, unless it is busy.
    fn sync(&mut self) {
        self.lock_editor();
        let revision = self.worker.revision();
        if self.loading || self.progress.in_flight || self.progress.sent == revision || self.progress.has_given_up() {
            return;
        }
        (self.progress.sent, self.progress.in_flight, self.progress.started_at) = (revision, true, js_sys::Date::now());
        self.send_baseline();
        let settings = self.document.settings;
        if let Some(file) = self.document.unedited_file().cloned() {
            let reply = self.worker.call(Open { settings }, &file);
            self.scope.send_future(async move {
                Message::Analysed(revision, reply.await.map(|(opened, text)| Analysed::File(opened, text)))
            });
            // Most files are plain text, which the editor can take in while the worker reads it.
            if !self.document.is_shown
                && let Some(text) = shim::decode_if_plain(&file)
            {
                self.show_text(&text.into());
            }
        } else {
            let edit = self.editor.take_edit();
            let reply = self.worker.call(Edit { range: shim::from_js(edit.get(0)), settings }, &edit.get(1));
            self.scope.send_future(async move {
                Message::Analysed(revision, reply.await.map(|(report, _)| Analysed::Text(report)))
            });
        }
    }

    /// Another worker with the document as it stands, for long work. Its owner ends it.
    pub(super) fn side_worker(&self, on_death: impl Fn(String) -> Message + 'static) -> Worker {
        let on_death = self.scope.callback(on_death);
        let (worker, settings) = (Worker::new(on_death.clone(), on_death), self.document.settings);
        // Requests keep their order, and the verdict is known already.
        match self.document.unedited_file() {
            Some(file) => drop(worker.call(Open { settings }, file)),
            None => drop(worker.call(Edit { range: None, settings }, &self.editor.utf8())),
        }
        worker
    }

    /// Refuses edits while another text may be on its way, as they would be lost.
    pub(super) fn lock_editor(&self) {
        let awaits_file = self.document.unedited_file().is_some() && !self.is_judged();
        self.editor.set_locked(self.loading || awaits_file && !self.progress.has_given_up());
    }

    pub(super) fn analysed(&mut self, revision: Revision, outcome: Result<Analysed, Refusal>) {
        self.progress.in_flight = false;
        match outcome {
            _ if revision != self.worker.revision() => {}
            Ok(Analysed::Text(report)) => self.show_report(report),
            Ok(Analysed::File(Opened { report, verbatim }, text)) => {
                self.show_file((!verbatim).then_some(text));
                self.document.file.take_if(|_| !report.binary);
                self.show_report(report);
            }
            Err(Refusal::NotOpen) => self.resend(),
            Err(Refusal::LeftOut) => {
                self.resend();
                self.give_up("The part of irlens that reads this input could not be loaded.");
            }
            // The worker has died, and the next will be sent the document.
            Err(Refusal::Stale) => {}
        }
        self.sync();
    }

    /// Shows the text that the worker made of the document's file, or with none the file itself.
    fn show_file(&mut self, made: Option<JsValue>) {
        let verbatim = made.is_none();
        if let Some(text) = made.or_else(|| self.document.file.clone().filter(|_| !self.document.is_shown)) {
            let text = shim::decode(&text);
            // A new worker, or another release, mostly gives the same listing, and then the user keeps their place.
            if !self.document.is_shown || !self.editor.holds(&text) {
                self.show_text(&text);
                self.document.wants_first_error = true;
            }
        }
        self.editor.mark_sent();
        self.drafts.opened(&self.editor.snapshot(), verbatim);
    }

    fn show_report(&mut self, report: Report) {
        let is_first = self.progress.judged == Revision::default();
        self.progress.judged = self.worker.revision();
        self.progress.milliseconds = (!is_first).then(|| (js_sys::Date::now() - self.progress.started_at) as u32);
        if is_first {
            // Only now, so that the rest of the site does not hold up the first verdict.
            shim::keep_offline(listeners::sending(&self.scope, |_| Message::NewRelease));
        }
        self.editor.set_problems(shim::to_js(&report.problems), report.has_debug_info);
        let first_error = report.problems.iter().find(|problem| problem.severity == Severity::Error);
        if std::mem::take(&mut self.document.wants_first_error)
            && let Some(place) = first_error.and_then(|error| error.place.as_ref())
        {
            self.editor.show(shim::to_js(&place.range), false);
            self.focus.spot = Spot::Cursor(place.range.start);
        }
        self.document.choose_tab(&report);
        self.report = Some(Rc::new(report));
        // While the user types on, the panels keep their old rows and leave the worker to the verdict.
        if !self.editor.is_typing() {
            self.panels_revision = self.progress.judged;
        }
        self.make_wanted_link();
    }

    fn resend(&mut self) {
        self.editor.resend();
        self.owes_baseline |= self.baseline.is_some();
        self.advance();
    }

    pub(super) fn worker_lost(&mut self, why: String) {
        self.resend();
        self.progress.deaths += 1;
        if self.progress.has_given_up() {
            self.give_up(&format!("The checker keeps stopping on this input. The cause: {why}."));
        } else {
            let text = format!("The checker stopped, and was restarted. Your text is safe. The cause: {why}");
            self.notify(Tone::Warning, text);
        }
        self.sync();
    }

    fn give_up(&mut self, why: &str) {
        self.progress.deaths = MAX_DEATHS;
        self.wanted_link = None;
        let is_plain = self.document.is_shown && self.report.is_none();
        if !self.document.is_shown {
            // The editor still has the document before this one.
            self.show_text(&"".into());
        }
        self.drafts.opened(&self.editor.snapshot(), is_plain);
        self.notify(Tone::Error, format!("{why} Your text is safe; the next edit tries again."));
    }
}
