//! The state of a session: its phase, its settings and its open documents.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use irlens_service::protocol::{DocumentId, Edit, Environment, RELEASES, Refusal, Report, Settings};
use irlens_service::{Answer, Service};
use lsp_server::{ErrorCode, Message, Notification, Request, Response, ResponseError};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::{MessageType, PublishDiagnosticsParams, ShowMessageParams, TextDocumentPositionParams, Uri};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::buffer::Buffer;
use crate::{capabilities, diagnostics, requests};

pub type Outcome<T> = Result<T, ResponseError>;

pub fn failure(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

pub fn parse<T: DeserializeOwned>(params: Value) -> Outcome<T> {
    serde_json::from_value(params).map_err(|error| failure(ErrorCode::InvalidParams, error))
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Starting,
    Serving,
    ShutDown,
}

#[derive(Default)]
pub struct Server {
    pub outbox: Vec<Message>,
    /// The editor asks for an action's edits once the user has chosen it.
    pub resolves_actions: bool,
    phase: Phase,
    service: Service,
    settings: Settings,
    buffers: BTreeMap<Uri, Buffer>,
    opened: u32,
}

/// An open document, which the service holds as it stands.
#[derive(Clone, Copy)]
pub struct Open<'a> {
    pub buffer: &'a Buffer,
    service: &'a Service,
}

impl Open<'_> {
    pub fn ask<Q: Answer>(self, question: Q) -> Outcome<Q::Reply> {
        let reply = self.service.ask(self.buffer.id, self.buffer.revision, question);
        reply.map_err(|_| failure(ErrorCode::InternalError, "irlens could not analyse this document."))
    }
}

impl Server {
    pub fn is_shut_down(&self) -> bool {
        self.phase == Phase::ShutDown
    }

    pub fn open(&self, uri: &Uri) -> Outcome<Open<'_>> {
        let not_open = || failure(ErrorCode::InvalidParams, format_args!("{} is not open.", uri.as_str()));
        Ok(Open { buffer: self.buffers.get(uri).ok_or_else(not_open)?, service: &self.service })
    }

    /// With the cursor.
    pub fn at(&self, at: &TextDocumentPositionParams) -> Outcome<(Open<'_>, u32)> {
        self.open(&at.text_document.uri).map(|open| (open, open.buffer.offset(at.position)))
    }

    pub fn request(&mut self, Request { id, method, params }: Request) {
        self.catch_up();
        let response_result = self.guarded(|server| match (server.phase, method.as_str()) {
            (Phase::Starting, "initialize") => Ok(server.initialize(params)),
            (Phase::Starting, _) => Err(failure(ErrorCode::ServerNotInitialized, "`initialize` must come first.")),
            (Phase::Serving, "initialize") => Err(failure(ErrorCode::InvalidRequest, "The server has started.")),
            (Phase::Serving, "shutdown") => {
                server.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Serving, _) => requests::answer(server, &method, params),
            (Phase::ShutDown, _) => Err(failure(ErrorCode::InvalidRequest, "The server is shut down.")),
        });
        self.outbox.push(Response { id, response_result }.into());
    }

    /// Of all that an editor says of itself, little matters here, so the rest need not be well formed.
    fn initialize(&mut self, mut params: Value) -> Value {
        let resolved = params.pointer("/capabilities/textDocument/codeAction/resolveSupport/properties");
        self.resolves_actions = resolved.and_then(Value::as_array).is_some_and(|all| all.contains(&"edit".into()));
        if let Err(error) = self.configure(params.get_mut("initializationOptions")) {
            self.complain("the settings", &error);
        }
        self.phase = Phase::Serving;
        capabilities::of_server()
    }

    fn configure(&mut self, options: Option<&mut Value>) -> Outcome<()> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Options {
            llvm: Option<u8>,
            fragment: bool,
            env: Option<Environment>,
        }
        let Some(options) = options.filter(|options| !options.is_null()) else { return Ok(()) };
        let Options { llvm, fragment, env } = parse(options.take())?;
        let settings = Settings { llvm, fragment, env, module: None };
        if let (Some(release), None) = (llvm, settings.known_llvm()) {
            let (oldest, newest) = RELEASES.into_inner();
            return Err(failure(
                ErrorCode::InvalidParams,
                format_args!("LLVM {release} is not one of {oldest} to {newest}."),
            ));
        }
        if std::mem::replace(&mut self.settings, settings) != settings {
            self.buffers.values_mut().for_each(Buffer::resend);
        }
        Ok(())
    }

    pub fn notification(&mut self, Notification { method, params }: Notification) {
        if self.phase == Phase::Serving
            && let Err(error) = self.guarded(|server| server.hear(&method, params))
        {
            self.complain(&method, &error);
        }
    }

    fn hear(&mut self, method: &str, mut params: Value) -> Outcome<()> {
        match method {
            notice::DidOpenTextDocument::METHOD => {
                let lsp_types::DidOpenTextDocumentParams { text_document: it } = parse(params)?;
                self.opened += 1;
                let id = self.buffers.get(&it.uri).map_or(DocumentId(self.opened), |reopened| reopened.id);
                self.buffers.insert(it.uri, Buffer::new(id, it.version, &it.text));
            }
            notice::DidChangeTextDocument::METHOD => {
                let lsp_types::DidChangeTextDocumentParams { text_document: it, content_changes } = parse(params)?;
                if let Some(buffer) = self.buffers.get_mut(&it.uri) {
                    buffer.version = it.version;
                    content_changes.into_iter().for_each(|change| buffer.change(change));
                }
            }
            notice::DidCloseTextDocument::METHOD => {
                let lsp_types::DidCloseTextDocumentParams { text_document: it } = parse(params)?;
                if let Some(buffer) = self.buffers.remove(&it.uri) {
                    self.service.close(buffer.id);
                    self.send::<notice::PublishDiagnostics>(PublishDiagnosticsParams::new(it.uri, Vec::new(), None));
                }
            }
            notice::DidChangeConfiguration::METHOD => self.configure(params.pointer_mut("/settings/irlens"))?,
            _ => {}
        }
        Ok(())
    }

    /// Analyses each document that has changed, and publishes its diagnostics.
    pub fn catch_up(&mut self) {
        for (uri, buffer) in &mut self.buffers {
            let Some(report) = catching(|| analyse(&mut self.service, buffer, self.settings)).transpose() else {
                continue;
            };
            let diagnostics = match &report {
                Ok(report) => diagnostics::of_report(uri, buffer, report),
                Err(error) => vec![diagnostics::unchecked(&error.message)],
            };
            buffer.problems = report.map(|report| report.problems).unwrap_or_default();
            let params = PublishDiagnosticsParams::new(uri.clone(), diagnostics, Some(buffer.version));
            self.outbox.push(Notification::new(notice::PublishDiagnostics::METHOD.into(), params).into());
        }
    }

    /// After a panic, nothing that the service holds is trusted: the documents are read afresh.
    fn guarded<T>(&mut self, task: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        catching(|| Ok(task(self))).unwrap_or_else(|error| {
            self.buffers.values_mut().for_each(Buffer::resend);
            Err(error)
        })
    }

    /// A notification has no reply to carry an error.
    fn complain(&mut self, what: &str, error: &ResponseError) {
        let message = format!("irlens ignored {what}: {}", error.message);
        self.send::<notice::ShowMessage>(ShowMessageParams { typ: MessageType::ERROR, message });
    }

    fn send<N: notice::Notification>(&mut self, params: N::Params) {
        self.outbox.push(Notification::new(N::METHOD.into(), params).into());
    }
}

/// `None` if nothing has changed.
fn analyse(service: &mut Service, buffer: &mut Buffer, settings: Settings) -> Outcome<Option<Report>> {
    let Some((range, text)) = buffer.take_edit() else { return Ok(None) };
    match service.edit(buffer.id, buffer.revision, Edit { range, settings }, text) {
        Ok(report) => Ok(Some(report)),
        Err(Refusal::NotOpen) => {
            buffer.resend();
            analyse(service, buffer, settings)
        }
        Err(refusal) => Err(failure(ErrorCode::InternalError, format_args!("{refusal:?}"))),
    }
}

fn catching<T>(task: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(task)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(failure(ErrorCode::InternalError, format_args!("irlens has a bug: {}", cause.unwrap_or("it panicked"))))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_panic_is_an_error_and_the_documents_live_on() {
        let mut server = Server::default();
        server.request(Request::new(1.into(), "initialize".into(), json!({})));
        let document = json!({ "uri": "file:///a.ll", "languageId": "llvm", "version": 1, "text": "declare i8 @f()" });
        server.notification(Notification::new("textDocument/didOpen".into(), json!({ "textDocument": document })));
        server.catch_up();

        let outcome = server.guarded::<()>(|server| {
            server.service = Service::default();
            panic!("on purpose");
        });
        assert_eq!(outcome.unwrap_err().message, "irlens has a bug: on purpose");

        server.request(Request::new(
            2.into(),
            "textDocument/documentSymbol".into(),
            json!({ "textDocument": document }),
        ));
        let Some(Message::Response(reply)) = server.outbox.pop() else { panic!("no reply") };
        assert_eq!(reply.response_result.unwrap()[0]["name"], "@f");
    }
}
