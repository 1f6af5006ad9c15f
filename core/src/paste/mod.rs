//! Text as people really save and paste it.

use crate::diagnostic::{Findings, Topic};
use crate::{Options, Span, text};

pub(crate) static TOPICS: &[&Topic] = &[];

pub(crate) struct Pasted {
    /// The input, decoded. Spans point into it.
    pub text: String,
    /// The same with its damage mended, if it had any. Offsets are the same in both.
    pub mended: Option<String>,
    /// Whether some bytes were not valid in the input's encoding.
    pub is_lossy: bool,
    /// The modules in the text: one, unless it is a pass log.
    pub dumps: Vec<Dump>,
}

pub(crate) struct Dump {
    pub title: String,
    pub span: Span,
    pub is_fragment: bool,
}

impl Pasted {
    pub fn readable(&self) -> &str {
        self.mended.as_deref().unwrap_or(&self.text)
    }

    pub fn source(&self, options: Options) -> text::Source<'_> {
        let dump = &self.dumps[options.member];
        let is_fragment = options.fragment || dump.is_fragment;
        text::Source { text: self.readable(), span: dump.span, is_fragment, is_lossy: self.is_lossy }
    }
}

pub(crate) fn prepare(bytes: Vec<u8>, _options: Options, _out: &mut Findings) -> Pasted {
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(&bytes);
    let dump = Dump { title: String::new(), span: Span::new(0, text.len()), is_fragment: false };
    Pasted { text: text.into_owned(), mended: None, is_lossy, dumps: vec![dump] }
}
