//! Opening documents from anywhere, and what an edit does to the one that is open.

use irlens_service::protocol::run::Call;
use irlens_service::protocol::{Cover, Language, Linked, MAX_INPUT_BYTES, ReadLink, Report, Settings, Spot};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::comparing::Baseline;
use super::{App, Message, Tone};
use crate::examples::{self, Example};
use crate::panels::Tab;
use crate::shim::{self, Change, Drafts, Journal};
use crate::worker::Worker;
use crate::workspace::Focus;

const UNTITLED: &str = "untitled.ll";

#[derive(Clone)]
pub enum Source {
    Blank,
    Example(&'static Example),
    File(File),
    /// The older and the newer of two.
    Files(File, File),
    Link(String),
    /// The draft with this id.
    Draft(String),
}

/// A document's content, with what came with it.
pub struct Loaded {
    source: Source,
    cover: Cover,
    /// A file as a `Uint8Array`, or else what the editor can load.
    content: JsValue,
    /// Keeps it as a draft from the start. Without one, its first edit does.
    journal: Option<Journal>,
    baseline: Option<Baseline>,
}

#[derive(Default)]
pub struct Document {
    /// Counts the documents opened; 0 before the first.
    pub serial: u32,
    pub name: String,
    pub settings: Settings,
    pub tab: Tab,
    pub call: Call,
    /// It came with no tab of its own, so its verdict may choose one.
    pub wants_tab: bool,
    /// Its next verdict may move the cursor to the first error.
    pub wants_first_error: bool,
    /// While it is an unedited link, the id of the draft that the user would otherwise see.
    pub displaced_draft: Option<String>,
    /// It came from a link, so the user may have no copy of it.
    pub is_linked: bool,
    /// The file that it was opened from, while that may be binary.
    pub file: Option<JsValue>,
    /// The editor has its text, and no longer that of the document before.
    pub is_shown: bool,
    /// The editor's text is no longer what `file` gave.
    pub edited: bool,
    /// Text to put the cursor on, once it is in the editor.
    pub landmark: &'static str,
}

impl Document {
    /// The bytes to analyse, if they are not the editor's text.
    pub fn unedited_file(&self) -> Option<&JsValue> {
        self.file.as_ref().filter(|_| !self.edited)
    }

    /// Turns to what is most worth seeing in something just opened or pasted.
    pub fn choose_tab(&mut self, report: &Report) {
        if !std::mem::take(&mut self.wants_tab) {
            return;
        }
        let applies = self.tab.applies_to(report);
        self.tab = match self.tab {
            // Whoever is comparing wants to see how the new text differs.
            Tab::Compare if applies => Tab::Compare,
            _ if report.errors > 0 => Tab::Problems,
            _ if report.language == Language::Dxil => Tab::Dxil,
            tab if applies => tab,
            _ => Tab::Problems,
        };
    }

    pub fn rename(&mut self, name: String) {
        self.name = if name.is_empty() { UNTITLED.to_owned() } else { name };
        shim::set_title(&self.name);
    }

    pub fn cover(&self) -> Cover {
        Cover {
            name: self.name.clone(),
            settings: self.settings,
            tab: self.tab.id().to_owned(),
            call: self.call.clone(),
        }
    }
}

async fn fetch(name: &str, promise: js_sys::Promise) -> Result<JsValue, String> {
    let content = JsFuture::from(promise).await;
    content.map_err(|error| format!("{name} could not be opened: {}", shim::describe(&error)))
}

/// The file as a `Uint8Array`.
pub async fn read(file: &File) -> Result<JsValue, String> {
    if file.size() > MAX_INPUT_BYTES as f64 {
        let limit = MAX_INPUT_BYTES >> 20;
        return Err(format!("{} is larger than {limit} MiB, the most that irlens reads.", file.name()));
    }
    fetch(&file.name(), shim::read_file(file)).await
}

impl Source {
    /// What this tab showed last, or was asked to show.
    pub fn of_address() -> Option<Self> {
        let link = Some(shim::current_fragment()).filter(|fragment| !fragment.is_empty()).map(Self::Link);
        let example = || examples::named(&shim::current_example()).map(Self::Example);
        link.or_else(|| shim::current_draft().map(Self::Draft)).or_else(example)
    }

    async fn load(self, worker: Worker, drafts: Drafts, is_first: bool) -> Result<Loaded, String> {
        let named = |name: &str| Cover { name: name.to_owned(), ..Cover::default() };
        let mut baseline = None;
        let (cover, content, journal) = match &self {
            Self::Blank => (named(UNTITLED), "".into(), None),
            Self::Example(example) => {
                (example.cover(), fetch(example.file, shim::fetch_example(example.file)).await?, None)
            }
            Self::Draft(id) => {
                let journal: Journal = fetch("The draft", drafts.load(id)).await?.unchecked_into();
                (shim::from_js(journal.cover()).unwrap_or_default(), journal.content(), Some(journal))
            }
            Self::File(file) | Self::Files(_, file) => {
                let (mut cover, content) = (named(&file.name()), read(file).await?);
                if let Self::Files(older, _) = &self {
                    baseline = Some(Baseline { name: older.name(), file: read(older).await? });
                    cover.tab = Tab::Compare.id().to_owned();
                }
                let journal = drafts.of_file(shim::to_js(&cover), &content);
                (cover, content, Some(journal))
            }
            Self::Link(fragment) => {
                let reply = worker.call(ReadLink { fragment: fragment.clone() }, &JsValue::UNDEFINED).await;
                let (linked, content) = reply.map_err(|_| "The checker stopped while it read this link.")?;
                let Linked { cover, baseline: older } = linked?;
                let both: js_sys::Uint8Array = content.unchecked_into();
                let start = older.as_ref().map_or(0, |(_, bytes)| *bytes);
                baseline = older.map(|(name, _)| Baseline { name, file: both.slice(0, start).into() });
                let cover = shim::from_js(shim::cover_of_link()).unwrap_or(cover);
                (cover, both.slice(start, both.length()).into(), None)
            }
        };
        if is_first && baseline.is_none() {
            baseline = Baseline::restored(&drafts).await;
        }
        Ok(Loaded { source: self, cover, content, journal, baseline })
    }
}

impl App {
    /// Opens what the address asks for. Should that fail: the newest draft, then an example, then a blank page.
    pub(super) fn open_first(&mut self) {
        let newest = self.draft_list().into_iter().next().map(|draft| Source::Draft(draft.id));
        let sources = [Some(Source::Blank), Some(Source::Example(examples::FIRST)), newest, Source::of_address()];
        self.fallbacks = sources.into_iter().flatten().collect();
        self.open_fallback();
    }

    fn open_fallback(&mut self) {
        if let Some(source) = self.fallbacks.pop() {
            self.open(source);
        }
    }

    pub(super) fn open(&mut self, source: Source) {
        (self.loading, self.wanted_link) = (true, None);
        self.worker.advance();
        self.lock_editor();
        let is_first = self.document.serial == 0;
        if !is_first {
            self.toast = None;
        }
        let revision = self.worker.revision();
        let loading = source.load(self.worker.clone(), self.drafts.clone(), is_first);
        self.scope.send_future(async move { Message::Loaded(revision, loading.await) });
    }

    pub(super) fn loaded(&mut self, loaded: Result<Loaded, String>) {
        let Loaded { source, cover, content, journal, baseline } = match loaded {
            Ok(loaded) => loaded,
            Err(why) => return self.failed_to_load(why),
        };
        let (link, example) = match &source {
            Source::Link(fragment) => (Some(fragment.as_str()), None),
            Source::Example(example) => (None, Some(*example)),
            _ => (None, None),
        };
        let is_file = matches!(source, Source::File(_));
        let newest_draft = || self.draft_list().into_iter().next().map(|draft| draft.id);
        self.document = Document {
            serial: self.document.serial + 1,
            settings: cover.settings,
            call: cover.call,
            // A file that was just rebuilt is best seen in the same tab as before.
            tab: if is_file { self.document.tab } else { Tab::with_id(&cover.tab).unwrap_or_default() },
            wants_tab: is_file,
            wants_first_error: example.is_none(),
            displaced_draft: link.and_then(|_| self.drafts.current_id().or_else(newest_draft)),
            is_linked: link.is_some(),
            file: content.is_instance_of::<js_sys::Uint8Array>().then(|| content.clone()),
            landmark: example.map_or("", |example| example.landmark),
            ..Document::default()
        };
        self.document.rename(cover.name);
        self.forget_run();
        self.end_search();
        // A link shows what its sender saw.
        if link.is_some() && self.document.serial > 1 {
            self.drafts.unpin();
        }
        if baseline.is_some() || link.is_some() && self.baseline.is_some() {
            (self.baseline, self.owes_baseline) = (baseline, true);
        }
        self.drafts.turn_to(None);
        shim::set_address(link.unwrap_or_default(), example.map_or("", |example| example.file));
        self.drafts.turn_to(journal);
        self.keep_cover();
        if matches!(source, Source::Files(..)) {
            self.keep_baseline(false);
        }
        (self.loading, self.report) = (false, None);
        if self.document.file.is_none() {
            self.show_text(&content);
        }
        self.changed();
    }

    /// Keeps what is on screen, if that is anything yet.
    fn failed_to_load(&mut self, why: String) {
        if self.toast.is_none() {
            self.notify(Tone::Error, why);
        }
        if self.document.serial == 0 {
            return self.open_fallback();
        }
        self.loading = false;
        self.changed();
    }

    pub(super) fn show_text(&mut self, text: &JsValue) {
        self.editor.load(text);
        self.document.is_shown = true;
        self.lock_editor();
        let landmark = std::mem::take(&mut self.document.landmark);
        let at = if landmark.is_empty() { None } else { self.editor.find(landmark) };
        if let Some(at) = at {
            self.editor.show(shim::to_js(&(at..at + landmark.len() as u32)), false);
        }
        self.focus = Focus { spot: Spot::Cursor(at.unwrap_or(0)), tree: None };
    }

    pub(super) fn edited(&mut self, change: &Change) {
        // The link is gone from the address, and with it the older version that it held.
        if self.document.is_linked && !self.document.edited && self.drafts.pinned_id().is_none() {
            self.keep_baseline(false);
        }
        let document = &mut self.document;
        if change.replaces_all() {
            document.serial += 1;
            document.rename(UNTITLED.to_owned());
            // An excerpt's leniency must not pass on to the next text.
            (document.file, document.settings.module, document.settings.fragment) = (None, None, false);
            document.call = Call::default();
        }
        document.wants_tab |= change.is_all_new();
        (document.edited, document.wants_first_error, document.displaced_draft) = (true, false, None);
        self.wanted_link = None;
        self.outdate_run();
        self.end_search();
        if change.replaces_all() {
            self.keep_cover();
        }
        self.changed();
    }

    pub(super) fn configure(&mut self, settings: Settings) {
        // What is loading brings its own.
        if self.loading {
            return;
        }
        self.document.wants_first_error = settings.module != self.document.settings.module;
        (self.document.settings, self.wanted_link) = (settings, None);
        // The link that a draft was shared as no longer stands for it.
        if self.drafts.current_id().is_some() {
            shim::set_fragment("");
        }
        self.outdate_run();
        self.keep_cover();
        self.changed();
    }

    pub(super) fn restore_binary(&mut self) {
        let Some(file) = self.document.file.as_ref().filter(|_| !self.loading) else { return };
        self.drafts.turn_to(Some(self.drafts.of_file(shim::to_js(&self.document.cover()), file)));
        (self.document.edited, self.document.is_shown) = (false, false);
        self.forget_run();
        self.changed();
    }

    /// Stores the name, settings and tab with the draft or the link that a reload would open.
    pub(super) fn keep_cover(&self) {
        self.drafts.set_cover(shim::to_js(&self.document.cover()));
    }
}
