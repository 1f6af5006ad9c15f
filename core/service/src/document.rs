//! One document and its analysis, kept in step with an editor.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use irlens_core::compare::{Pair, Passes, Timeline};
use irlens_core::{Analysis, Format, Options, analyze, is_kept_as_text};

use crate::comparing::Baseline;
use crate::offsets::{Index, Offsets};
use crate::protocol::{Refusal, Settings};

pub struct Document {
    /// For plain text, this holds the only copy.
    pub analysis: Analysis,
    pub baseline: Option<Rc<Baseline>>,
    settings: Settings,
    index: Index,
    /// The input, if the analysis has another text: it is binary, or had to be decoded.
    input: Option<Vec<u8>>,
    /// What the editor holds, if the analysis has another text.
    shown: Option<String>,
    pair: OnceCell<Option<Pair>>,
    timeline: OnceCell<Option<Timeline>>,
}

impl Document {
    /// A file, which the editor will show as [`Self::text`], and whether that is the file as it stands.
    pub fn of_file(file: Vec<u8>, settings: Settings) -> (Self, bool) {
        let mut document = Self::of_input(file, settings);
        let text = document.analysis.text();
        // The editor knows only "\n".
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            if !document.is_binary() {
                let text = text.replace("\r\n", "\n").replace('\r', "\n");
                drop(document);
                return (Self::of_text(text, settings), false);
            }
            // In a listing, a carriage return can only be inside a string.
            document.shown = Some(text.replace('\r', " "));
        }
        let is_verbatim = document.input.is_none();
        (document.indexed(), is_verbatim)
    }

    /// Exactly what an editor holds.
    pub fn of_text(text: String, settings: Settings) -> Self {
        let mut document = Self::of_input(text.into_bytes(), settings);
        // It may start with a byte order mark, or look like a binary file.
        document.shown = document.input.take().map(|input| String::from_utf8_lossy(&input).into_owned());
        document.indexed()
    }

    fn of_input(input: Vec<u8>, settings: Settings) -> Self {
        let copy = (!is_kept_as_text(&input)).then(|| input.clone());
        let mut document = Self {
            analysis: analyze(input, options(settings)),
            settings,
            index: Index::new(""),
            input: copy,
            shown: None,
            baseline: None,
            pair: OnceCell::new(),
            timeline: OnceCell::new(),
        };
        document.choose_module();
        document
    }

    fn indexed(self) -> Self {
        Self { index: Index::new(self.text()), ..self }
    }

    /// Unless the user has chosen one, turns to the first module that has an error.
    fn choose_module(&mut self) {
        let wanted = self.analysis.first_broken_member().unwrap_or(0);
        if self.settings.module.is_none() && wanted != self.analysis.member() {
            self.analysis.select(wanted);
        }
    }

    /// Replaces a range of the text. A file stays what it was until its text really changes.
    pub fn edit(mut self, range: Range<u32>, inserted: &str, settings: Settings) -> Result<Self, Refusal> {
        let span = self.offsets().span(range);
        let changes_text = span.start < span.end || !inserted.is_empty();
        if !changes_text && let Some(file) = self.input.take() {
            drop(self);
            return Ok(Self::of_file(file, settings).0);
        }
        if settings != self.settings || self.input.is_some() || self.shown.is_some() {
            let text = [&self.text()[..span.start as usize], inserted, &self.text()[span.end as usize..]].concat();
            // Freed first, so that the new analysis takes its memory.
            drop(self);
            return Ok(Self::of_text(text, settings));
        }
        let length = self.text().len() - span.range().len() + inserted.len();
        self.analysis.edit(span, inserted);
        self.pair.take();
        self.timeline.take();
        if self.is_binary() || self.text().len() != length {
            // The text now looks like another encoding or format, so the analysis no longer holds it.
            return Err(Refusal::NotOpen);
        }
        self.index.edit(span, self.analysis.text());
        self.choose_module();
        Ok(self)
    }

    pub fn is_binary(&self) -> bool {
        !matches!(self.analysis.format(), Format::Text | Format::SpirvText)
    }

    /// Whether the input needs a part of the core that this build lacks.
    pub fn is_left_out(&self) -> bool {
        self.analysis.diagnostics().iter().any(|diagnostic| diagnostic.code == "format-left-out")
    }

    /// What the editor holds.
    pub fn text(&self) -> &str {
        self.shown.as_deref().unwrap_or_else(|| self.analysis.text())
    }

    /// What was analysed.
    pub fn input(&self) -> &[u8] {
        self.input.as_deref().unwrap_or_else(|| self.text().as_bytes())
    }

    /// The two versions in the text, if it has two.
    pub fn pair(&self) -> Option<&Pair> {
        self.pair.get_or_init(|| Pair::find(&self.analysis, options(self.settings))).as_ref()
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        self.timeline.get_or_init(|| Passes::of(&self.analysis).map(Passes::timeline)).as_ref()
    }

    /// The module to run: of a pair, the newer.
    pub fn runnable(&self) -> &Analysis {
        self.pair().map_or(&self.analysis, Pair::after)
    }

    pub fn offsets(&self) -> Offsets<'_> {
        Offsets { text: self.text(), index: &self.index }
    }
}

fn options(settings: Settings) -> Options {
    let mut options = Options::default();
    (options.llvm, options.fragment, options.env) = (settings.llvm, settings.fragment, settings.env);
    options.member = settings.module.unwrap_or(0) as usize;
    options
}
