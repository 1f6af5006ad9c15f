//! Answers the questions that help to write text, and to link it to its source.

use irlens_core::{Span, format};
use irlens_editing::{self as editing, Edits, source};

use crate::answers::Answer;
use crate::document::Document;
use crate::protocol::editing::{Completions, Edited, Outlined};
use crate::protocol::{Fix, Problem, ask};

/// Each of these fixes may read the whole text.
const MAX_RENUMBERED: usize = 8;

/// The reader renumbers a function only where that is certain to be right. After an insertion, when two definitions
/// have one number, it takes a guess, which is for a user who sees the result.
pub fn offer_renumbering(document: &Document, problems: &mut [Problem]) {
    let unfixed = problems.iter_mut().filter(|problem| problem.code == "number-out-of-order" && problem.fix.is_none());
    for problem in unfixed.take(MAX_RENUMBERED) {
        let edits = problem.place.as_ref().and_then(|place| editing::renumber(&document.analysis, place.span.start));
        problem.fix =
            edits.map(|edits| Fix { title: "Renumber the function".to_owned(), edits: document.ranged(edits) });
    }
}

impl Document {
    fn ranged<T>(&self, spanned: impl IntoIterator<Item = (Span, T)>) -> Vec<(std::ops::Range<u32>, T)> {
        let mut range = self.offsets().ascending();
        spanned.into_iter().map(|(span, item)| (range(span), item)).collect()
    }

    /// Edits are made to the editor's text, so the analysis must have the same.
    fn edited(&self, edits: impl FnOnce() -> Result<Edits, String>) -> Edited {
        if self.text().len() != self.analysis.text().len() {
            return Err("This text starts with a byte order mark, or looks like a binary file.".to_owned());
        }
        edits().map(|edits| self.ranged(edits))
    }
}

impl Answer for ask::Renamable {
    fn answer(self, document: &Document) -> Self::Reply {
        let offsets = document.offsets();
        editing::name_at(&document.analysis, offsets.byte(self.cursor)).map(|name| offsets.range(name))
    }
}

impl Answer for ask::Rename {
    fn answer(self, document: &Document) -> Self::Reply {
        document.edited(|| editing::rename(&document.analysis, document.offsets().byte(self.cursor), &self.name))
    }
}

impl Answer for ask::Rewrites {
    fn answer(self, document: &Document) -> Self::Reply {
        let rewrites = editing::rewrites_at(&document.analysis, document.offsets().byte(self.cursor));
        rewrites.into_iter().map(|rewrite| (rewrite, rewrite.title().to_owned())).collect()
    }
}

impl Answer for ask::Rewrite {
    fn answer(self, document: &Document) -> Self::Reply {
        document.edited(|| editing::rewrite(&document.analysis, self.rewrite, document.offsets().byte(self.cursor)))
    }
}

impl Answer for ask::Format {
    fn answer(self, document: &Document) -> Self::Reply {
        document.edited(|| {
            let edits = format::edits(&document.analysis).map_err(|why| format!("The text stays as it is: {why}."))?;
            Ok(edits.into_iter().map(|edit| (edit.span, edit.text)).collect())
        })
    }
}

impl Answer for ask::Complete {
    fn answer(self, document: &Document) -> Self::Reply {
        let offsets = document.offsets();
        let found = editing::complete(&document.analysis, offsets.byte(self.cursor));
        Completions {
            typed: offsets.range(found.typed),
            items: found.items,
            declare_at: offsets.cursor(found.declare_at),
        }
    }
}

impl Answer for ask::Tokens {
    fn answer(self, document: &Document) -> Self::Reply {
        document.ranged(editing::tokens(&document.analysis, document.offsets().span(self.range)))
    }
}

impl Answer for ask::Outline {
    fn answer(self, document: &Document) -> Self::Reply {
        let offsets = document.offsets();
        let outline = editing::outline(&document.analysis).into_iter();
        outline
            .map(|(symbol, whole)| Outlined { name: offsets.range(symbol.span), whole: offsets.range(whole), symbol })
            .collect()
    }
}

impl Answer for ask::Folds {
    fn answer(self, document: &Document) -> Self::Reply {
        editing::folds(&document.analysis).into_iter().map(document.offsets().ascending()).collect()
    }
}

impl Answer for ask::Mentions {
    fn answer(self, document: &Document) -> Self::Reply {
        let offsets = document.offsets();
        document.analysis.references(offsets.byte(self.cursor)).into_iter().map(offsets.ascending()).collect()
    }
}

impl Answer for ask::SourceFile {
    fn answer(self, document: &Document) -> Self::Reply {
        source::file_named(&document.analysis, &self.name)
    }
}

impl Answer for ask::SourceLine {
    fn answer(self, document: &Document) -> Self::Reply {
        source::line_at(&document.analysis, &self.path, document.offsets().byte(self.cursor))
    }
}

impl Answer for ask::SourceInstructions {
    fn answer(self, document: &Document) -> Self::Reply {
        let instructions = source::instructions_of(&document.analysis, &self.path, self.line);
        instructions.into_iter().map(document.offsets().ascending()).collect()
    }
}

impl Answer for ask::DebugLines {
    fn answer(self, document: &Document) -> Self::Reply {
        source::debug_lines(&document.analysis).into_iter().map(document.offsets().ascending()).collect()
    }
}
