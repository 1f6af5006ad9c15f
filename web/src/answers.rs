//! Answers the page's questions from the core's views.

use irlens_core::Analysis;
use irlens_core::view::{GraphKind, Position, View};

use crate::offsets::Offsets;
use crate::protocol::{Annotations, ByteMap, Question, Reply, Rule, Spot};
use crate::report;

const MAX_SYMBOLS: usize = 100;
const MAX_REFERENCES: usize = 500;

pub fn answer(analysis: &Analysis, offsets: Offsets<'_>, question: Question) -> Option<Reply> {
    Some(match question {
        Question::Locate(span) => Reply::Range(offsets.range(span)),
        Question::Rows(view, state, window) => Reply::Rows(analysis.rows(view, &state, window)),
        Question::Inspect(view, state, index) => {
            let row = analysis.rows(view, &state, index..index + 1).rows.pop()?;
            let details = analysis.details(view, &state, &row.path)?;
            Reply::Inspected(row, details)
        }
        Question::Reveal(view, mut state, spot) => {
            let index = analysis.reveal(view, &mut state, position(offsets, &spot, view == View::Bitstream)?)?;
            Reply::Revealed(state, index)
        }
        Question::Hover(cursor) => {
            let hover = analysis.hover(offsets.byte(cursor))?;
            Reply::Hover(offsets.range(hover.span), hover.details)
        }
        Question::Definition(cursor) => Reply::Definition(analysis.definition(offsets.byte(cursor))?),
        Question::References(cursor) => {
            let spans = analysis.references(offsets.byte(cursor));
            let total = spans.len() as u32;
            Reply::References(spans.into_iter().take(MAX_REFERENCES).map(|span| offsets.place(span)).collect(), total)
        }
        Question::Symbols(query) => Reply::Symbols(analysis.symbols(&query, MAX_SYMBOLS)),
        Question::Annotations(range) => {
            let span = offsets.span(range);
            let hints = analysis.hints(span).into_iter().map(|hint| (offsets.cursor(hint.span.end), hint.text));
            let folds = analysis.folds(span).into_iter().map(|fold| offsets.range(fold));
            Reply::Annotations(Annotations { hints: hints.collect(), folds: folds.collect() })
        }
        Question::Graph(kind, spot) => {
            let Position::Text(offset) = position(offsets, &spot, false)? else { return None };
            // Outside any function, the first one is better than a blank.
            let first = || offsets.text.find("\ndefine ").filter(|_| kind != GraphKind::Metadata);
            Reply::Graph(analysis.graph(kind, offset).or_else(|| analysis.graph(kind, first()? as u32 + 1))?)
        }
        Question::Explain(code) => {
            let rule = irlens_core::rule(&code)?;
            let (explanation, example) = (rule.explanation().to_owned(), rule.example().unwrap_or_default().to_owned());
            Reply::Rule(Rule { explanation, example })
        }
        Question::Shader => Reply::Shader(analysis.shader_sections()),
        Question::Summary => Reply::Summary(analysis.summary()?),
        Question::Versions => Reply::Versions(report::versions(analysis, offsets)?),
        Question::ByteMap => {
            Reply::ByteMap(ByteMap { bytes: analysis.bytes().len() as u32, shares: analysis.bits_by_block() })
        }
        Question::Bytes(window) => {
            let rest = analysis.bytes().get(window.start as usize..)?;
            Reply::Bytes(window.start, rest[..rest.len().min(window.len())].to_vec())
        }
    })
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
