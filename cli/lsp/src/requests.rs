//! Each request that the server knows, and the answers to those that only read.

use std::ops::Range;

use irlens_service::protocol::ask;
use irlens_service::protocol::editing::{Completion, Completions, Outlined};
use lsp_server::ErrorCode;
use lsp_types::request::{self, Request};
use lsp_types::*;
use serde_json::Value;

use crate::capabilities::{ROLES, row_of};
use crate::server::{Open, Outcome, Server, failure, parse};
use crate::{actions, markdown};

/// Editors ask for all tokens after every edit, which in a longer text would hold up its diagnostics.
const MAX_FULLY_COLOURED_UNITS: u32 = 2_000_000;

pub fn answer(server: &Server, method: &str, params: Value) -> Outcome<Value> {
    macro_rules! route {
        ($($request:ident => $handler:path,)*) => {
            match method {
                $(request::$request::METHOD => {
                    let result: <request::$request as Request>::Result = $handler(server, parse(params)?)?;
                    serde_json::to_value(result).map_err(|error| failure(ErrorCode::InternalError, error))
                })*
                _ => Err(failure(ErrorCode::MethodNotFound, format_args!("irlens does not know `{method}`."))),
            }
        };
    }
    route! {
        HoverRequest => hover,
        GotoDefinition => definition,
        References => references,
        DocumentSymbolRequest => symbols,
        FoldingRangeRequest => folds,
        InlayHintRequest => hints,
        SemanticTokensFullRequest => all_tokens,
        SemanticTokensRangeRequest => some_tokens,
        Completion => complete,
        CodeActionRequest => actions::list,
        CodeActionResolveRequest => actions::resolve,
        PrepareRenameRequest => actions::prepare_rename,
        Rename => actions::rename,
        Formatting => actions::format,
    }
}

fn hover(server: &Server, params: HoverParams) -> Outcome<Option<Hover>> {
    let (open, cursor) = server.at(&params.text_document_position_params)?;
    Ok(open.ask(ask::Hover { cursor })?.map(|(range, details)| Hover {
        contents: HoverContents::Markup(markdown::of_details(&details)),
        range: Some(open.buffer.range(&range)),
    }))
}

fn defined(open: Open<'_>, cursor: u32) -> Outcome<Option<Range<u32>>> {
    open.ask(ask::Definition { cursor })?.map(|span| open.ask(ask::Locate { span })).transpose()
}

fn definition(server: &Server, params: GotoDefinitionParams) -> Outcome<Option<GotoDefinitionResponse>> {
    let at = params.text_document_position_params;
    let (open, cursor) = server.at(&at)?;
    Ok(defined(open, cursor)?.map(|range| Location::new(at.text_document.uri, open.buffer.range(&range)).into()))
}

fn references(server: &Server, params: ReferenceParams) -> Outcome<Option<Vec<Location>>> {
    let at = params.text_document_position;
    let (open, cursor) = server.at(&at)?;
    let left_out = if params.context.include_declaration { None } else { defined(open, cursor)? };
    let mentions = open.ask(ask::Mentions { cursor })?.into_iter().filter(|range| Some(range) != left_out.as_ref());
    Ok(Some(mentions.map(|range| Location::new(at.text_document.uri.clone(), open.buffer.range(&range))).collect()))
}

fn symbols(server: &Server, params: DocumentSymbolParams) -> Outcome<Option<DocumentSymbolResponse>> {
    let open = server.open(&params.text_document.uri)?;
    #[expect(deprecated, reason = "the type has no default")]
    let convert = |Outlined { symbol, name, whole }| DocumentSymbol {
        kind: match symbol.kind.as_str() {
            "function" | "ifunc" => SymbolKind::FUNCTION,
            "declaration" => SymbolKind::INTERFACE,
            "type" => SymbolKind::STRUCT,
            "metadata" => SymbolKind::PROPERTY,
            _ => SymbolKind::VARIABLE,
        },
        name: symbol.name,
        detail: symbol.demangled,
        range: open.buffer.range(&whole),
        selection_range: open.buffer.range(&name),
        tags: None,
        deprecated: None,
        children: None,
    };
    Ok(Some(DocumentSymbolResponse::Nested(open.ask(ask::Outline {})?.into_iter().map(convert).collect())))
}

fn folds(server: &Server, params: FoldingRangeParams) -> Outcome<Option<Vec<FoldingRange>>> {
    let open = server.open(&params.text_document.uri)?;
    let folds = open.ask(ask::Folds {})?.into_iter().map(|fold| {
        // A body ends in front of its `}`, whose line stays in view.
        let [start_line, end_line] = [fold.start, fold.end - 1].map(|offset| open.buffer.position(offset).line);
        FoldingRange { start_line, end_line, ..FoldingRange::default() }
    });
    Ok(Some(folds.filter(|fold| fold.start_line < fold.end_line).collect()))
}

fn hints(server: &Server, params: InlayHintParams) -> Outcome<Option<Vec<InlayHint>>> {
    let open = server.open(&params.text_document.uri)?;
    let convert = |(offset, text): (u32, String)| InlayHint {
        position: open.buffer.position(offset),
        label: text.into(),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        tooltip: None,
        data: None,
    };
    let found = open.ask(ask::Annotations { range: open.buffer.offsets(params.range) })?;
    Ok(Some(found.hints.into_iter().map(convert).collect()))
}

fn all_tokens(server: &Server, params: SemanticTokensParams) -> Outcome<Option<SemanticTokensResult>> {
    let open = server.open(&params.text_document.uri)?;
    let length = Some(open.buffer.length()).filter(|&length| length <= MAX_FULLY_COLOURED_UNITS);
    length.map(|length| tokens(open, 0..length).map(Into::into)).transpose()
}

fn some_tokens(server: &Server, params: SemanticTokensRangeParams) -> Outcome<Option<SemanticTokensRangeResult>> {
    let open = server.open(&params.text_document.uri)?;
    Ok(Some(tokens(open, open.buffer.offsets(params.range))?.into()))
}

fn tokens(open: Open<'_>, range: Range<u32>) -> Outcome<SemanticTokens> {
    let mut last = Position::default();
    let encode = |(range, role): (Range<u32>, _)| {
        let here = open.buffer.position(range.start);
        let last = std::mem::replace(&mut last, here);
        SemanticToken {
            delta_line: here.line - last.line,
            delta_start: here.character - if here.line == last.line { last.character } else { 0 },
            length: range.end - range.start,
            token_type: row_of(role) as u32,
            token_modifiers_bitset: 0,
        }
    };
    Ok(SemanticTokens { result_id: None, data: open.ask(ask::Tokens { range })?.into_iter().map(encode).collect() })
}

fn complete(server: &Server, params: CompletionParams) -> Outcome<Option<CompletionResponse>> {
    let (open, cursor) = server.at(&params.text_document_position)?;
    let Completions { typed, items, declare_at } = open.ask(ask::Complete { cursor })?;
    let (typed, declare_at) = (open.buffer.range(&typed), open.buffer.range(&(declare_at..declare_at)));
    let convert = |(rank, Completion { label, role, detail, help, declaration })| CompletionItem {
        kind: Some(ROLES[row_of(role)].2),
        detail: Some(detail).filter(|detail| !detail.is_empty()),
        documentation: (!help.is_empty()).then(|| Documentation::MarkupContent(markdown::of_help(&help))),
        sort_text: Some(format!("{rank:04}")),
        text_edit: Some(TextEdit::new(typed, label.clone()).into()),
        additional_text_edits: declaration.map(|text| vec![TextEdit::new(declare_at, text)]),
        label,
        ..CompletionItem::default()
    };
    // The list is cut to what has been typed, so the editor must ask again as that changes.
    Ok(Some(CompletionList { is_incomplete: true, items: items.into_iter().enumerate().map(convert).collect() }.into()))
}
