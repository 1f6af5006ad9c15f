//! The names of operations and of their operands, for the calls in a listing.

use irlens_base::Span;
use irlens_base::view::{Details, Entry, Hint, Hover, Section};
use irlens_llvm::text::lexer::{Kind, Token};
use irlens_llvm::view::Document;

use crate::operations::{Operation, operation};
use crate::stage::Stages;

/// A call to an operation, as it is written.
struct WrittenCall {
    operation: &'static Operation,
    callee: Span,
    /// Each with its type, and then its last token. The opcode is the first.
    arguments: Vec<(Span, Span)>,
}

/// The calls on the lines that `window` touches.
fn calls(document: Document<'_>, window: Span) -> Vec<WrittenCall> {
    let mut tokens = document.tokens(document.lines_of(window));
    let mut calls = Vec::new();
    while let Some(callee) = tokens.find(|&token| document.spelling(token).starts_with("@dx.op.")) {
        let arguments = arguments(document, &mut tokens);
        // The opcodes of a preview have their top bit set, and so are written as negative numbers.
        let opcode = arguments.first().and_then(|(_, last)| document.readable_text()[last.range()].parse::<i64>().ok());
        let operation = opcode.and_then(|opcode| operation(opcode as u32));
        calls.extend(operation.map(|operation| WrittenCall { operation, callee: callee.span, arguments }));
    }
    calls
}

fn arguments(document: Document<'_>, tokens: &mut impl Iterator<Item = Token>) -> Vec<(Span, Span)> {
    let (mut arguments, mut current, mut depth) = (Vec::new(), None::<(Span, Span)>, 0);
    if tokens.next().is_none_or(|token| token.kind != Kind::OpenParen) {
        return arguments;
    }
    for token in tokens {
        match (document.spelling(token), depth) {
            (")", 0) => break,
            (",", 0) => {
                arguments.extend(current.take());
                continue;
            }
            ("(" | "{" | "<" | "[", _) => depth += 1,
            (")" | "}" | ">" | "]", _) => depth -= 1,
            _ => {}
        }
        current = Some((current.map_or(token.span, |(whole, _)| whole.to(token.span)), token.span));
    }
    arguments.extend(current);
    arguments
}

/// The name of each operation that is called within `window`, and of each operand that it is given.
pub fn hints(document: Document<'_>, window: Span) -> Vec<Hint> {
    let (text, mut hints) = (document.readable_text(), Vec::new());
    for WrittenCall { operation, arguments, .. } in calls(document, window) {
        hints.push(Hint::new(arguments[0].1, operation.name.to_owned()));
        // DXC's own listings name the operands in a comment.
        let rest = text[arguments[arguments.len() - 1].1.end as usize..].trim_start_matches([')', ' ']);
        if !rest.strip_prefix("; ").is_some_and(|comment| comment.starts_with(operation.name)) {
            let given = arguments
                .iter()
                .zip(&operation.operands)
                .skip(1)
                .filter(|((_, last), _)| &text[last.range()] != "undef");
            hints.extend(given.map(|(&(_, last), operand)| Hint::new(last, operand.name.to_owned())));
        }
    }
    hints.retain(|hint| hint.span.start < window.end && hint.span.end > window.start);
    hints
}

/// Adds what a `dx.op` call does to what LLVM has to say of the word at a cursor.
pub fn hover(document: Document<'_>, offset: u32, plain: Option<Hover>) -> Option<Hover> {
    let has_cursor = |span: Span| (span.start..=span.end).contains(&offset);
    let text = document.readable_text();
    if offset as usize > text.len() {
        return plain;
    }
    for call in calls(document, Span { start: offset, end: offset }) {
        let operation = call.operation;
        if let Some(word) = [call.callee, call.arguments[0].0].into_iter().find(|&span| has_cursor(span)) {
            let named = call.arguments.iter().zip(&operation.operands).skip(1);
            let entries: Vec<_> =
                named.map(|((whole, _), operand)| Entry::new(operand.name, &text[whole.range()])).collect();
            let operands = (!entries.is_empty()).then(|| Section::new("Operands", entries));
            return Some(Hover::new(
                word,
                Details::new(operation.to_string()).with_help(help(operation)).with_sections(operands),
            ));
        }
        if let Some(((whole, _), operand)) =
            call.arguments.iter().zip(&operation.operands).find(|((whole, _), _)| has_cursor(*whole))
        {
            let mut hover = plain.unwrap_or_else(|| Hover::new(*whole, Details::new(&text[whole.range()])));
            let entry = Entry::new("Operand", format!("{} of {}", operand.name, operation.name));
            hover.details.sections.insert(0, Section::new("", vec![entry]));
            return Some(hover);
        }
    }
    plain
}

fn help(operation: &Operation) -> String {
    let stages = if operation.stages == Stages::ANY {
        "every stage".to_owned()
    } else {
        format!("{} shaders", operation.stages.describe())
    };
    format!("DXIL's operation {}, for {stages} from shader model 6.{} on.", operation.opcode, operation.model)
}
