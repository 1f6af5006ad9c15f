//! Opening documents from anywhere, and keeping the user's own as drafts.

use irlens_core::MAX_INPUT_BYTES;
use irlens_web::protocol::{Cover, Language, Reply, Report, Request, Settings, Spot};
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::{App, Message, Tone};
use crate::examples::{self, Example};
use crate::panels::Tab;
use crate::shim::{self, Drafts};
use crate::workspace::{Focus, Worker};

const UNTITLED: &str = "untitled.ll";

#[derive(Clone)]
pub enum Source {
    Blank,
    Example(&'static Example),
    File(File),
    Link(String),
    Draft(Draft),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// When it was started, in milliseconds.
    pub id: String,
    pub cover: Cover,
}

/// A document's content, a string or a `Uint8Array`, with what came with it.
pub struct Loaded {
    source: Source,
    cover: Cover,
    content: JsValue,
}

#[derive(Default)]
pub struct Document {
    /// Counts the documents opened; 0 before the first.
    pub serial: u32,
    pub name: String,
    pub settings: Settings,
    pub tab: Tab,
    /// It came with no tab of its own, so its verdict may choose one.
    pub wants_tab: bool,
    /// Set once it is the user's own. Each document has its own, so that opening one never overwrites another.
    pub draft_id: Option<String>,
    /// It came in a link, and has not been edited.
    pub linked: bool,
    /// The file that it was opened from, while that may be binary.
    pub file: Option<JsValue>,
    /// The editor's text is no longer what `file` gave.
    pub edited: bool,
    /// Text to put the cursor on, once it is in the editor.
    pub landmark: &'static str,
}

impl Document {
    /// The bytes to analyse and to keep, if they are not the editor's text.
    pub fn unedited_file(&self) -> Option<&JsValue> {
        self.file.as_ref().filter(|_| !self.edited)
    }

    /// Turns to what is most worth seeing in something just opened or pasted.
    pub fn choose_tab(&mut self, report: &Report) {
        if !std::mem::take(&mut self.wants_tab) {
            return;
        }
        if report.errors > 0 {
            self.tab = Tab::Problems;
        } else if report.language == Language::Dxil {
            self.tab = Tab::Dxil;
        }
    }

    pub fn cover(&self) -> Cover {
        Cover { name: self.name.clone(), settings: self.settings, tab: self.tab.id().to_owned() }
    }
}

impl Draft {
    /// The date and time, as the user's locale writes them.
    pub fn started(&self) -> String {
        let time = js_sys::Date::new(&JsValue::from(self.id.parse::<u64>().unwrap_or_default() as f64));
        let format = shim::object(&[("dateStyle", "medium".into()), ("timeStyle", "short".into())]);
        time.to_locale_string("default", &format).into()
    }
}

impl Source {
    pub fn of_address() -> Option<Self> {
        let fragment = shim::current_fragment();
        if fragment.is_empty() {
            return examples::named(&shim::current_example()).map(Self::Example);
        }
        Some(Self::Link(fragment))
    }

    async fn load(self, worker: Worker, drafts: Drafts) -> Result<Loaded, String> {
        let named = |name: &str| Cover { name: name.to_owned(), ..Cover::default() };
        let (cover, content) = match &self {
            Self::Blank => (named(UNTITLED), js_sys::Promise::resolve(&JsValue::from(""))),
            Self::Example(example) => (example.cover(), shim::fetch_example(example.file)),
            Self::Draft(draft) => (draft.cover.clone(), drafts.load(&draft.id)),
            Self::File(file) if file.size() > MAX_INPUT_BYTES as f64 => {
                let limit = MAX_INPUT_BYTES >> 20;
                return Err(format!("{} is larger than {limit} MiB, the most that irlens reads.", file.name()));
            }
            Self::File(file) => (named(&file.name()), shim::read_file(file)),
            Self::Link(fragment) => {
                return match worker.call(&Request::ReadLink(fragment.clone()), &JsValue::UNDEFINED).await {
                    Some((Reply::Cover(cover), content)) => Ok(Loaded { source: self, cover, content }),
                    Some((Reply::Refused(why), _)) => Err(why),
                    _ => Err("The checker stopped while it read this link.".to_owned()),
                };
            }
        };
        match JsFuture::from(content).await {
            Ok(content) => Ok(Loaded { source: self, cover, content }),
            Err(error) => {
                let why = String::from(error.unchecked_into::<js_sys::Error>().message());
                Err(format!("{} could not be opened: {why}", cover.name))
            }
        }
    }
}

impl App {
    pub(super) fn draft_list(&self) -> Vec<Draft> {
        shim::from_js(self.drafts.list()).unwrap_or_default()
    }

    /// What to show when the address asks for nothing.
    pub(super) fn last_source(&self) -> Source {
        self.draft_list().into_iter().next().map_or(Source::Example(examples::FIRST), Source::Draft)
    }

    pub(super) fn open(&mut self, source: Source) {
        self.drafts.flush();
        self.ticket += 1;
        self.loading = true;
        self.editor.set_locked(true);
        if self.document.serial > 0 {
            self.toast = None;
        }
        let (ticket, loading) = (self.ticket, source.load(self.worker.clone(), self.drafts.clone()));
        self.scope.send_future(async move { Message::Loaded(ticket, loading.await) });
    }

    pub(super) fn loaded(&mut self, loaded: Result<Loaded, String>) {
        let Loaded { source, cover, content } = match loaded {
            Ok(loaded) => loaded,
            Err(why) => return self.failed_to_load(why),
        };
        let (fragment, example) = match &source {
            Source::Link(fragment) => (fragment.as_str(), None),
            Source::Example(example) => ("", Some(*example)),
            _ => ("", None),
        };
        shim::set_address(fragment, example.map_or("", |example| example.file));
        self.loading = false;
        self.document = Document {
            serial: self.document.serial + 1,
            name: if cover.name.is_empty() { UNTITLED.to_owned() } else { cover.name },
            settings: cover.settings,
            // A file that was just rebuilt is best seen in the same tab as before.
            tab: if let Source::File(_) = source {
                self.document.tab
            } else {
                Tab::with_id(&cover.tab).unwrap_or_default()
            },
            draft_id: match &source {
                Source::Draft(draft) => Some(draft.id.clone()),
                Source::File(_) => Some(new_draft_id()),
                _ => None,
            },
            wants_tab: matches!(source, Source::File(_)),
            linked: matches!(source, Source::Link(_)),
            file: (!content.is_string()).then(|| content.clone()),
            edited: false,
            landmark: example.map_or("", |example| example.landmark),
        };
        shim::set_title(&self.document.name);
        self.report = None;
        if self.document.file.is_none() {
            self.show_text(&content);
        }
        self.keep();
        self.analyse(self.document.file.is_some());
    }

    /// Keeps what is on screen. If that is nothing yet, tries the newest draft, then an example, then a blank page.
    fn failed_to_load(&mut self, why: String) {
        if self.toast.is_none() {
            self.notify(Tone::Error, why);
        }
        if self.document.serial > 0 {
            self.loading = false;
            return self.editor.set_locked(self.progress.is_opening());
        }
        self.open(match self.ticket {
            1 => self.last_source(),
            2 => Source::Example(examples::FIRST),
            _ => Source::Blank,
        });
    }

    pub(super) fn show_text(&mut self, text: &JsValue) {
        self.editor.load(text);
        self.editor.set_locked(self.loading);
        let landmark = std::mem::take(&mut self.document.landmark);
        let at = if landmark.is_empty() { None } else { self.editor.find(landmark) };
        if let Some(at) = at {
            self.editor.show(shim::to_js(&(at..at + landmark.len() as u32)), false);
        }
        self.focus = Focus { spot: Spot::Cursor(at.unwrap_or(0)), tree: None };
    }

    pub(super) fn edited(&mut self, replaced_all: bool) {
        let document = &mut self.document;
        if !document.edited && document.file.is_some() {
            // The listing must not overwrite the only copy of the binary.
            document.draft_id = None;
        }
        if replaced_all {
            (document.name, document.file, document.settings.module) = (UNTITLED.to_owned(), None, None);
            document.wants_tab = true;
            shim::set_title(UNTITLED);
        }
        (document.edited, document.linked) = (true, false);
        document.draft_id.get_or_insert_with(new_draft_id);
        shim::set_address("", "");
        self.keep();
        self.analyse(false);
    }

    pub(super) fn configure(&mut self, settings: Settings) {
        let other_module = std::mem::replace(&mut self.document.settings, settings).module != settings.module;
        self.keep();
        self.analyse(other_module && self.document.unedited_file().is_some());
    }

    pub(super) fn restore_binary(&mut self) {
        self.drafts.flush();
        (self.document.edited, self.document.draft_id) = (false, Some(new_draft_id()));
        self.keep();
        self.analyse(true);
    }

    /// Saves the document as a draft, if it is the user's own.
    pub(super) fn keep(&self) {
        let Some(id) = self.document.draft_id.clone() else { return };
        let content = self.document.unedited_file().cloned().unwrap_or_else(|| self.editor.snapshot());
        self.drafts.save(shim::to_js(&Draft { id, cover: self.document.cover() }), &content);
    }
}

fn new_draft_id() -> String {
    (js_sys::Date::now() as u64).to_string()
}
