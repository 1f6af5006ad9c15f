//! The open documents, each at the revision that its client last sent.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::answers::Answer;
use crate::comparing::Baseline;
use crate::document::Document;
use crate::protocol::compare::Pin;
use crate::protocol::run::{Progress, Start, Status};
use crate::protocol::{DocumentId, Edit, Open, Opened, Refusal, Report, Revision};
use crate::report::report;
use crate::running::Session;

#[derive(Default)]
pub struct Service {
    documents: BTreeMap<DocumentId, (Revision, Document)>,
    baseline: Option<Rc<Baseline>>,
    session: Option<&'static mut Session<'static>>,
}

impl Service {
    /// Starts a document from a file, which may be binary. The editor is to show its [`text`](Self::text).
    pub fn open(&mut self, id: DocumentId, revision: Revision, open: Open, file: Vec<u8>) -> Result<Opened, Refusal> {
        self.close(id);
        let (document, verbatim) = Document::of_file(file, open.settings);
        Ok(Opened { report: self.keep(id, revision, document)?, verbatim })
    }

    /// Brings a document to a new revision. An edit with no range starts one from an editor's text.
    pub fn edit(&mut self, id: DocumentId, revision: Revision, edit: Edit, text: String) -> Result<Report, Refusal> {
        let document = match (edit.range, self.documents.remove(&id)) {
            (Some(range), Some((_, document))) => document.edit(range, &text, edit.settings)?,
            (Some(_), None) => return Err(Refusal::NotOpen),
            (None, outdated) => {
                drop(outdated);
                Document::of_text(text, edit.settings)
            }
        };
        self.keep(id, revision, document)
    }

    /// Sets what documents are compared with, from their next revision on.
    pub fn pin(&mut self, pin: Pin, file: Vec<u8>) {
        self.baseline = pin.name.map(|name| Rc::new(Baseline::new(name, file)));
    }

    pub fn close(&mut self, id: DocumentId) {
        self.documents.remove(&id);
    }

    /// What the document's ranges count in.
    pub fn text(&self, id: DocumentId) -> Option<&str> {
        self.documents.get(&id).map(|(_, document)| document.text())
    }

    pub fn ask<Q: Answer>(&self, id: DocumentId, revision: Revision, question: Q) -> Result<Q::Reply, Refusal> {
        match self.documents.get(&id) {
            Some((held, _)) if *held != revision => Err(Refusal::Stale),
            None => Err(Refusal::NotOpen),
            // A constant, so that a lean build links none of the code behind the answers.
            Some(_) if const { !cfg!(feature = "full") } => Err(Refusal::LeftOut),
            Some((_, document)) => Ok(question.answer(document)),
        }
    }

    /// Hands a document over to a run. That borrows it, so both are leaked: they end with the service's process.
    pub(crate) fn start(&mut self, id: DocumentId, start: Start) -> Result<Result<Progress, String>, Refusal> {
        let (_, document) = self.documents.remove(&id).ok_or(Refusal::NotOpen)?;
        let session = Session::start(Box::leak(Box::new(document)), start);
        Ok(session.map(|session| self.session.insert(Box::leak(Box::new(session))).progress(Status::Paused)))
    }

    pub(crate) fn session(&mut self) -> Result<&mut Session<'static>, Refusal> {
        self.session.as_deref_mut().ok_or(Refusal::NotOpen)
    }

    fn keep(&mut self, id: DocumentId, revision: Revision, mut document: Document) -> Result<Report, Refusal> {
        if document.is_left_out() {
            return Err(Refusal::LeftOut);
        }
        document.baseline = self.baseline.clone();
        let report = report(&document);
        self.documents.insert(id, (revision, document));
        Ok(report)
    }
}
