//! `alg lsp`: the Language Server Protocol over stdin and stdout, as a thin layer on `ide`.

mod capabilities;
mod colours;
mod document;
mod help;
mod requests;
mod uri;
mod wire;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::mpsc::Receiver;

use capabilities::Editor;
use document::Document;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, Exit,
    Notification as NotificationKind, PublishDiagnostics,
};
use lsp_types::request::{Initialize, Request as RequestKind, Shutdown};
use lsp_types::{PublishDiagnosticsParams, Uri, request};
use serde_json::{Value, json};
use uri::Spellings;

use crate::language::Dialect;

/// The reply to a request, or why there is none.
type Reply<R> = Result<<R as RequestKind>::Result, &'static str>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Serving,
    ShutDown,
}

struct Server {
    stage: Stage,
    dialect: Dialect,
    editor: Editor,
    spellings: Spellings,
    documents: BTreeMap<Uri, Document>,
    /// Those whose messages the editor does not have yet.
    stale: BTreeSet<Uri>,
}

/// False where the editor has left without saying goodbye. Fails on input of another protocol.
pub fn serve(dialect: Dialect) -> io::Result<bool> {
    let mut server = Server {
        stage: Stage::Starting,
        dialect,
        editor: Editor::default(),
        spellings: Spellings::default(),
        documents: BTreeMap::new(),
        stale: BTreeSet::new(),
    };
    let incoming = wire::incoming();
    while let Some(body) = server.next(&incoming) {
        match server.parse(&body?) {
            Some(Message::Request(request)) => {
                let response = server.respond(request);
                server.send(response);
            }
            Some(Message::Notification(told)) if told.method == Exit::METHOD => break,
            Some(Message::Notification(told)) if server.stage == Stage::Serving => {
                server.take(told);
            }
            _ => {}
        }
    }
    Ok(server.stage == Stage::ShutDown)
}

/// Answers what is no message at all.
fn refuse(id: &Value, code: ErrorCode, message: &str) {
    wire::send(json!({"id": id, "error": {"code": code as i32, "message": message}}));
}

impl Server {
    /// Messages are published only before a wait, so a burst of changes is analysed once.
    fn next<T>(&mut self, incoming: &Receiver<T>) -> Option<T> {
        incoming.try_recv().ok().or_else(|| {
            self.publish();
            incoming.recv().ok()
        })
    }

    fn parse(&mut self, body: &[u8]) -> Option<Message> {
        let Ok(mut json) = serde_json::from_slice::<Value>(body) else {
            refuse(&Value::Null, ErrorCode::ParseError, "это не JSON");
            return None;
        };
        self.spellings.standardize(&mut json);
        let id = json["id"].clone();
        match serde_json::from_value(json) {
            // With an id of a wrong type, a request reads as a notification.
            Ok(Message::Notification(_)) if !id.is_null() => {}
            Ok(message) => return Some(message),
            Err(_) => {}
        }
        refuse(&id, ErrorCode::InvalidRequest, "запрос записан неверно");
        None
    }

    fn send(&self, message: impl Into<Message>) {
        let mut json = json!(message.into());
        self.spellings.restore(&mut json);
        wire::send(json);
    }

    fn respond(&mut self, request: Request) -> Response {
        let (code, refusal) = match (self.stage, request.method.as_str()) {
            (Stage::Starting, Initialize::METHOD) => {
                self.stage = Stage::Serving;
                self.editor = Editor::of(&request.params);
                let greeting = json!({
                    "capabilities": self.editor.offer(),
                    "serverInfo": { "name": "alg", "version": env!("CARGO_PKG_VERSION") },
                });
                return Response::new_ok(request.id, greeting);
            }
            (Stage::Starting, _) => (ErrorCode::ServerNotInitialized, "сервер ещё не запущен"),
            (Stage::Serving, Initialize::METHOD) => {
                (ErrorCode::InvalidRequest, "сервер уже запущен")
            }
            (Stage::Serving, Shutdown::METHOD) => {
                self.publish();
                self.stage = Stage::ShutDown;
                return Response::new_ok(request.id, ());
            }
            (Stage::Serving, _) => return self.answer(request),
            (Stage::ShutDown, _) => (ErrorCode::InvalidRequest, "сервер уже остановлен"),
        };
        Response::new_err(request.id, code as i32, refusal.into())
    }

    fn publish(&mut self) {
        for uri in std::mem::take(&mut self.stale) {
            let document = self.documents.get(&uri);
            let diagnostics = document.map(Document::diagnostics).unwrap_or_default();
            let parameters = PublishDiagnosticsParams::new(
                uri,
                diagnostics,
                document.map(|document| document.version),
            );
            self.send(Notification::new(
                PublishDiagnostics::METHOD.into(),
                parameters,
            ));
        }
    }

    /// `None` for a notification that is malformed, or about no open document.
    fn take(&mut self, notification: Notification) -> Option<()> {
        fn read<N: NotificationKind>(notification: Notification) -> Option<N::Params> {
            serde_json::from_value(notification.params).ok()
        }
        match notification.method.as_str() {
            DidOpenTextDocument::METHOD => {
                let item = read::<DidOpenTextDocument>(notification)?.text_document;
                self.stale.insert(item.uri.clone());
                self.documents
                    .insert(item.uri.clone(), Document::new(item, self.dialect));
            }
            DidChangeTextDocument::METHOD => {
                let changes = read::<DidChangeTextDocument>(notification)?;
                let document = self.documents.get_mut(&changes.text_document.uri)?;
                document.change(changes.content_changes, changes.text_document.version);
                self.stale.insert(changes.text_document.uri);
            }
            DidCloseTextDocument::METHOD => {
                let uri = read::<DidCloseTextDocument>(notification)?
                    .text_document
                    .uri;
                self.documents.remove(&uri);
                self.stale.insert(uri);
            }
            // Any open document may bring the saved one in.
            DidSaveTextDocument::METHOD => {
                self.documents
                    .values_mut()
                    .for_each(Document::forget_analysis);
                self.stale.extend(self.documents.keys().cloned());
            }
            _ => {}
        }
        Some(())
    }

    fn answer(&self, request: Request) -> Response {
        use request::*;
        match request.method.as_str() {
            Completion::METHOD => self.reply::<Completion>(request, |document, parameters| {
                requests::complete(document, parameters, self.editor.takes_snippets)
            }),
            HoverRequest::METHOD => self.reply::<HoverRequest>(request, |document, parameters| {
                help::hover(document, parameters, self.editor.takes_markdown)
            }),
            SignatureHelpRequest::METHOD => {
                self.reply::<SignatureHelpRequest>(request, |document, parameters| {
                    help::signature(document, parameters, self.editor.takes_label_offsets)
                })
            }
            GotoDefinition::METHOD => self.reply::<GotoDefinition>(request, requests::definition),
            References::METHOD => self.reply::<References>(request, requests::references),
            PrepareRenameRequest::METHOD => {
                self.reply::<PrepareRenameRequest>(request, requests::prepare_rename)
            }
            Rename::METHOD => self.reply::<Rename>(request, requests::rename),
            DocumentSymbolRequest::METHOD => self
                .reply::<DocumentSymbolRequest>(request, |document, _| {
                    requests::outline(document, self.editor.takes_nested_symbols)
                }),
            Formatting::METHOD => self.reply::<Formatting>(request, requests::format),
            CodeActionRequest::METHOD if !self.editor.takes_fixes => {
                Response::new_ok(request.id, ())
            }
            CodeActionRequest::METHOD => self.reply::<CodeActionRequest>(request, requests::fixes),
            SemanticTokensFullRequest::METHOD => self
                .reply::<SemanticTokensFullRequest>(request, |document, _| {
                    Ok(Some(colours::tokens(document).into()))
                }),
            _ => Response::new_err(
                request.id,
                ErrorCode::MethodNotFound as i32,
                "такого запроса нет".into(),
            ),
        }
    }

    /// Every request that we serve is about one document.
    fn reply<R: RequestKind>(
        &self,
        request: Request,
        handle: impl FnOnce(&Document, R::Params) -> Reply<R>,
    ) -> Response {
        let Request { id, params, .. } = request;
        let uri = params["textDocument"]["uri"]
            .as_str()
            .and_then(|uri| uri.parse::<Uri>().ok());
        let document = uri.and_then(|uri| self.documents.get(&uri));
        let (Some(document), Ok(parameters)) = (document, serde_json::from_value(params)) else {
            let message = "файл не открыт, или запрос записан неверно";
            return Response::new_err(id, ErrorCode::InvalidParams as i32, message.into());
        };
        match handle(document, parameters) {
            Ok(result) => Response::new_ok(id, result),
            Err(message) => Response::new_err(id, ErrorCode::RequestFailed as i32, message.into()),
        }
    }
}
