//! Answers each question from the core's views.

use irlens_core::permalink::{BROWSER_LIMIT, Permalink};
use irlens_core::view::{GraphKind, Position, View};

use crate::comparing::Baseline;
use crate::document::Document;
use crate::offsets::Offsets;
use crate::protocol::run::Call;
use crate::protocol::{Annotations, ByteMap, Bytes, Cover, Inspected, References, Request, Rule, SliceLink, Spot, ask};
use crate::report;

const MAX_SYMBOLS: usize = 100;
const MAX_ENTRIES: usize = 5000;
const MAX_REFERENCES: usize = 500;
/// The rest of the address needs some room too.
const MAX_FRAGMENT_BYTES: usize = BROWSER_LIMIT - 1024;

/// A question, which [`Service::ask`](crate::Service::ask) can put to a document.
pub trait Answer: Request {
    fn answer(self, document: &Document) -> Self::Reply;
}

impl Answer for ask::Locate {
    fn answer(self, document: &Document) -> Self::Reply {
        document.offsets().range(self.span)
    }
}

impl Answer for ask::Rows {
    fn answer(self, document: &Document) -> Self::Reply {
        document.analysis.rows(self.view, &self.state, self.window)
    }
}

impl Answer for ask::Inspect {
    fn answer(self, Document { analysis, .. }: &Document) -> Self::Reply {
        let row = analysis.rows(self.view, &self.state, self.index..self.index + 1).rows.pop()?;
        let mut details = analysis.details(self.view, &self.state, &row.path)?;
        let uses = analysis.uses_from(self.view, &self.state, &row.path, self.first_use);
        let has_more_uses = uses.as_ref().is_some_and(|uses| uses.omitted > 0);
        if let Some(uses) = uses {
            *details.sections.last_mut()? = uses;
        }
        Some(Inspected { row, details, has_more_uses })
    }
}

impl Answer for ask::Reveal {
    fn answer(mut self, document: &Document) -> Self::Reply {
        let position = position(document.offsets(), &self.spot, self.view == View::Bitstream)?;
        let index = document.analysis.reveal(self.view, &mut self.state, position)?;
        Some((self.state, index))
    }
}

impl Answer for ask::Hover {
    fn answer(self, document: &Document) -> Self::Reply {
        let hover = irlens_editing::hover(&document.analysis, document.offsets().byte(self.cursor))?;
        Some((document.offsets().range(hover.span), hover.details))
    }
}

impl Answer for ask::Definition {
    fn answer(self, document: &Document) -> Self::Reply {
        document.analysis.definition(document.offsets().byte(self.cursor))
    }
}

impl Answer for ask::References {
    fn answer(self, document: &Document) -> Self::Reply {
        let offsets = document.offsets();
        let spans = document.analysis.references(offsets.byte(self.cursor));
        let places = spans.iter().take(MAX_REFERENCES).map(|&span| offsets.place(span)).collect();
        References { places, total: spans.len() as u32 }
    }
}

impl Answer for ask::Symbols {
    fn answer(self, document: &Document) -> Self::Reply {
        document.analysis.symbols(&self.query, MAX_SYMBOLS)
    }
}

impl Answer for ask::Annotations {
    fn answer(self, document: &Document) -> Self::Reply {
        let (analysis, offsets) = (&document.analysis, document.offsets());
        let span = offsets.span(self.range);
        let hints =
            irlens_editing::hints(analysis, span).into_iter().map(|hint| (offsets.cursor(hint.span.end), hint.text));
        let folds = analysis.folds(span).into_iter().map(|fold| offsets.range(fold));
        let skipped = analysis.skipped().iter().filter(|part| part.start < span.end && span.start < part.end);
        let skipped = skipped.map(|&part| offsets.range(part)).collect();
        Annotations { hints: hints.collect(), folds: folds.collect(), skipped }
    }
}

impl Answer for ask::Graph {
    fn answer(self, document: &Document) -> Self::Reply {
        let Position::Text(offset) = position(document.offsets(), &self.spot, false)? else { return None };
        let graph_at = |offset| document.analysis.graph(self.kind, offset);
        // Outside any function, the first one is better than a blank.
        let first = || {
            ["\ndefine ", " OpLabel"]
                .iter()
                .find_map(|start| document.text().find(start))
                .filter(|_| self.kind != GraphKind::Metadata)
        };
        graph_at(offset).or_else(|| graph_at(first()? as u32 + 1))
    }
}

impl Answer for ask::Explain {
    fn answer(self, _: &Document) -> Self::Reply {
        let rule = irlens_core::rule(&self.code)?;
        Some(Rule { explanation: rule.explanation().into(), example: rule.example().unwrap_or_default().into() })
    }
}

impl Answer for ask::Summary {
    fn answer(self, document: &Document) -> Self::Reply {
        document.analysis.summary()
    }
}

impl Answer for ask::Shader {
    fn answer(self, document: &Document) -> Self::Reply {
        document.analysis.shader_sections()
    }
}

impl Answer for ask::Versions {
    fn answer(self, document: &Document) -> Self::Reply {
        report::versions(&document.analysis, document.offsets())
    }
}

impl Answer for ask::Entries {
    fn answer(self, document: &Document) -> Self::Reply {
        let entries = irlens_core::run::entries(document.runnable()).into_iter().enumerate();
        let is_listed = |index, name: &str| index < MAX_ENTRIES || name == "main" || name == self.wanted;
        entries.filter(|(index, entry)| is_listed(*index, &entry.name)).map(|(_, entry)| entry).collect()
    }
}

impl Answer for ask::ByteMap {
    fn answer(self, Document { analysis, .. }: &Document) -> Self::Reply {
        ByteMap { bytes: analysis.bytes().len() as u32, shares: analysis.bits_by_block() }
    }
}

impl Answer for ask::Bytes {
    fn answer(self, document: &Document) -> Self::Reply {
        let rest = document.analysis.bytes().get(self.window.start as usize..).unwrap_or_default();
        Bytes { start: self.window.start, bytes: rest[..rest.len().min(self.window.len())].to_vec() }
    }
}

impl Answer for ask::Link {
    fn answer(self, document: &Document) -> Self::Reply {
        let baseline = document.baseline.as_deref().filter(|_| self.with_baseline);
        link(document.input(), baseline, self.cover, document.analysis.member())
    }
}

impl Answer for ask::SliceLink {
    fn answer(mut self, document: &Document) -> Self::Reply {
        self.cover.settings.fragment |= document.analysis.is_fragment();
        let text = document.analysis.slice(self.problem as usize);
        let text = text.ok_or("This problem could not be cut out of its module.")?;
        Ok(SliceLink {
            fragment: link(
                text.as_bytes(),
                None,
                Cover { name: String::new(), call: Call::default(), ..self.cover },
                0,
            )?,
            text,
        })
    }
}

fn link(
    input: &[u8],
    baseline: Option<&Baseline>,
    Cover { name, settings, tab, call }: Cover,
    module: usize,
) -> Result<String, String> {
    let mut link = Permalink::default();
    (link.name, link.tab, link.module) = (name, tab, module as u32);
    (link.llvm, link.fragment, link.env) = (settings.llvm, settings.fragment, settings.env);
    (link.entry, link.arguments) = (call.entry, call.arguments);
    if !Permalink::decode(&link.encode()).is_ok_and(|read| read.arguments == link.arguments) {
        return Err("The arguments in the Run tab are too long for a link. Put them in the module, as globals.".into());
    }
    link.input = input.to_vec();
    link.before = baseline.map(|baseline| (baseline.name.clone(), baseline.file.clone()));
    let why_not = "This input is too large for a browser's address bar. Send the file, or link to one problem in it.";
    Some(link.encode()).filter(|fragment| fragment.len() <= MAX_FRAGMENT_BYTES).ok_or_else(|| why_not.to_owned())
}

/// Something from a binary file has a place both in the listing and in the bits.
fn position(offsets: Offsets<'_>, spot: &Spot, prefer_bits: bool) -> Option<Position> {
    let origin = match spot {
        Spot::Cursor(cursor) => return Some(Position::Text(offsets.byte(*cursor))),
        Spot::Origin(origin) => origin,
    };
    let text = origin.span.as_ref().map(|span| Position::Text(span.start));
    let bit = origin.bits.as_ref().map(|bits| Position::Bit(bits.start));
    if prefer_bits { bit.or(text) } else { text.or(bit) }
}
