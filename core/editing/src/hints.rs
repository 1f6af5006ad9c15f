//! The core's hints and hover, with the address of each `getelementptr` and the place of each `!dbg`.

use irlens_core::view::{Details, Entry, Hint, Hover, Section};
use irlens_core::{Analysis, Span};
use irlens_llvm::ir::{Entity, Field, GlobalId, InstId, Opcode};
use irlens_llvm::text::lexer::Kind;
use irlens_llvm::view::Document;

use crate::address::Address;
use crate::debug_types::DebugTypes;
use crate::source::{file_name, file_of, is_debug_call};

/// The remarks to show after words within a window, in order.
pub fn hints(analysis: &Analysis, window: Span) -> Vec<Hint> {
    let mut hints = analysis.hints(window);
    if let Some(document) = analysis.document() {
        let types = DebugTypes::new(document.module);
        for (function, id, span) in instructions_in(document, window) {
            let addresses = addresses(document, function, id, &types).into_iter();
            hints.extend(addresses.map(|(last, sum)| Hint::new(last, sum)));
            hints.extend(location(document, function, id, span));
        }
        hints.retain(|hint| window.start <= hint.span.end && hint.span.start <= window.end);
        hints.sort_by_key(|hint| hint.span.end);
    }
    hints
}

/// What the word at a cursor means.
pub fn hover(analysis: &Analysis, offset: u32) -> Option<Hover> {
    let mut hover = analysis.hover(offset)?;
    if let Some(document) = analysis.document() {
        add_address(document, offset, &mut hover.details);
    }
    Some(hover)
}

/// For the word `getelementptr`, and for the name of its result.
fn add_address(document: Document<'_>, offset: u32, details: &mut Details) -> Option<()> {
    let token = document.token_at(offset)?;
    let (function, id, after) = match document.target(token) {
        Some(Entity::Inst(function, id)) => (function, id, None),
        _ if document.spelling(token) != "getelementptr" => return None,
        _ => instructions_in(document, token.span).next().map(|(function, id, _)| (function, id, Some(offset)))?,
    };
    let inst = &document.module.globals[function].body()?.insts[id];
    let mut all = addresses(document, function, id, &DebugTypes::new(document.module));
    let own = all.pop_if(|_| inst.opcode == Opcode::GetElementPtr);
    let inner = all.into_iter().find(|(operand, _)| after.is_some_and(|offset| operand.contains(offset)));
    let mut entries = vec![Entry::new("Address", inner.or(own)?.1)];
    let assumed = document.sizes().0.assumed;
    entries.extend(assumed.map(|whose| Entry::new("Data layout", format!("none is given, so {whose} is assumed"))));
    details.sections.insert(0, Section::new("", entries));
    Some(())
}

/// The instructions that a window touches, with their spans.
pub fn instructions_in(document: Document<'_>, window: Span) -> impl Iterator<Item = (GlobalId, InstId, Span)> {
    let touches = move |span: Span| span.start <= window.end && window.start <= span.end;
    let maps = document.module.bodies().filter_map(move |(id, body)| Some((id, body, document.map().bodies.get(&id)?)));
    maps.filter(move |(.., map)| touches(map.whole)).flat_map(move |(function, body, map)| {
        body.insts
            .ids()
            .filter_map(move |id| Some((function, id, map.insts.get(id.index()).filter(|&it| touches(it))?)))
    })
}

/// The sums in an instruction's constants and then its own, each with the operand that it ends with.
fn addresses(document: Document<'_>, function: GlobalId, id: InstId, types: &DebugTypes<'_>) -> Vec<(Span, String)> {
    let (Some(body), Some(map)) = (document.module.globals[function].body(), document.map().bodies.get(&function))
    else {
        return Vec::new();
    };
    let operands = body.insts[id].operands.range();
    let constants = operands.clone().map(|at| (Some(at), Address::of_constant(document, body.operands[at])));
    let own = (operands.last(), Address::of_instruction(body, &body.insts[id]));
    let describe = |(at, address): (Option<usize>, Option<Address>)| {
        Some((map.operands.get(at?)?, address?.describe(document, function, types)?))
    };
    constants.chain([own]).filter_map(describe).collect()
}

/// `main.c:12`, after the node of an instruction's `!dbg`.
fn location(document: Document<'_>, function: GlobalId, id: InstId, span: Span) -> Option<Hint> {
    let body = document.module.globals[function].body()?;
    let inst = Some(&body.insts[id]).filter(|inst| !is_debug_call(document.module, body, inst))?;
    let node = document.module.node(inst.location?);
    let line = Some(node.int(Field::Line)).filter(|&line| line != 0)?;
    let file = String::from_utf8_lossy(file_of(node)?.string(Field::Filename)?);
    let mut rest = document.tokens(span).skip_while(|&token| document.spelling(token) != "!dbg");
    let written = rest.nth(1).filter(|token| token.kind == Kind::MetadataId)?;
    let inlined = if node.child(Field::InlinedAt).is_some() { ", inlined" } else { "" };
    Some(Hint::new(written.span, format!("{}:{line}{inlined}", file_name(&file))))
}
