//! The requests that change the text: fixes, rewrites, renaming and formatting.

use std::ops::Range;

use irlens_service::protocol::ask;
use irlens_service::protocol::editing::{Edited, Rewrite};
use lsp_server::ErrorCode;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, DocumentFormattingParams, PrepareRenameResponse,
    RenameParams, TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};
use serde::{Deserialize, Serialize};

use crate::diagnostics;
use crate::server::{Open, Outcome, Server, failure, parse};

/// What an action carries until its edits are asked for. Editors list actions at every move of the cursor.
#[derive(Serialize, Deserialize)]
struct Deferred {
    uri: Uri,
    version: i32,
    rewrite: Rewrite,
    cursor: u32,
}

fn granted(edited: Edited) -> Outcome<Vec<(Range<u32>, String)>> {
    edited.map_err(|why| failure(ErrorCode::RequestFailed, why))
}

fn workspace_edit(uri: &Uri, open: Open<'_>, edits: &[(Range<u32>, String)]) -> WorkspaceEdit {
    WorkspaceEdit::new([(uri.clone(), open.buffer.text_edits(edits))].into())
}

pub fn list(server: &Server, params: CodeActionParams) -> Outcome<Option<CodeActionResponse>> {
    let uri = &params.text_document.uri;
    let open = server.open(uri)?;
    let is_wanted = |kind: &CodeActionKind| {
        params.context.only.as_ref().is_none_or(|only| only.iter().any(|it| kind.as_str().starts_with(it.as_str())))
    };
    let mut actions = Vec::new();
    for problem in open.buffer.problems.iter().filter(|_| is_wanted(&CodeActionKind::QUICKFIX)) {
        let Some(fix) = &problem.fix else { continue };
        let diagnostic = diagnostics::of_problem(uri, open.buffer, problem);
        if diagnostic.range.start.line <= params.range.end.line && params.range.start.line <= diagnostic.range.end.line
        {
            actions.push(CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic]),
                edit: Some(workspace_edit(uri, open, &fix.edits)),
                is_preferred: Some(true),
                ..CodeAction::default()
            });
        }
    }
    let (cursor, kind) = (open.buffer.offset(params.range.start), CodeActionKind::REFACTOR_REWRITE);
    for (rewrite, title) in open.ask(ask::Rewrites { cursor })?.into_iter().filter(|_| is_wanted(&kind)) {
        let deferred = Deferred { uri: uri.clone(), version: open.buffer.version, rewrite, cursor };
        let data = serde_json::to_value(deferred).ok();
        let action = CodeAction { title, kind: Some(kind.clone()), data, ..CodeAction::default() };
        actions.extend(if server.resolves_actions { Some(action) } else { resolve(server, action).ok() });
    }
    Ok(Some(actions.into_iter().map(Into::into).collect()))
}

pub fn resolve(server: &Server, mut action: CodeAction) -> Outcome<CodeAction> {
    let Some(data) = action.data.take() else { return Ok(action) };
    let Deferred { uri, version, rewrite, cursor } = parse(data)?;
    let open = server.open(&uri)?;
    if open.buffer.version != version {
        return Err(failure(ErrorCode::ContentModified, "The text has changed since this action was offered."));
    }
    let edits = granted(open.ask(ask::Rewrite { rewrite, cursor })?)?;
    Ok(CodeAction { edit: Some(workspace_edit(&uri, open, &edits)), ..action })
}

pub fn prepare_rename(server: &Server, at: TextDocumentPositionParams) -> Outcome<Option<PrepareRenameResponse>> {
    let (open, cursor) = server.at(&at)?;
    Ok(open.ask(ask::Renamable { cursor })?.map(|name| PrepareRenameResponse::Range(open.buffer.range(&name))))
}

pub fn rename(server: &Server, params: RenameParams) -> Outcome<Option<WorkspaceEdit>> {
    let (open, cursor) = server.at(&params.text_document_position)?;
    let edits = granted(open.ask(ask::Rename { cursor, name: params.new_name })?)?;
    Ok(Some(workspace_edit(&params.text_document_position.text_document.uri, open, &edits)))
}

/// Editors format on saving, so text that cannot be read is no error here: its diagnostics say why.
pub fn format(server: &Server, params: DocumentFormattingParams) -> Outcome<Option<Vec<TextEdit>>> {
    let open = server.open(&params.text_document.uri)?;
    Ok(open.ask(ask::Format {})?.ok().map(|edits| open.buffer.text_edits(&edits)))
}
