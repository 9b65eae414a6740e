//! `alg lsp`: the Language Server Protocol over stdin and stdout, as a thin layer on `ide`.

mod colours;
mod document;
mod requests;
mod uri;

use std::collections::{BTreeMap, BTreeSet};

use document::Document;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, Exit,
    Notification as NotificationKind, PublishDiagnostics,
};
use lsp_types::request::Request as RequestKind;
use lsp_types::{
    CompletionOptions, InitializeParams, OneOf, PublishDiagnosticsParams, RenameOptions,
    ServerCapabilities, TextDocumentSyncKind, TextDocumentSyncOptions, Uri, request,
};
use serde_json::json;

use crate::language::Dialect;

/// The reply to a request, or why there is none.
type Reply<R> = Result<<R as RequestKind>::Result, &'static str>;

struct Server {
    connection: Connection,
    dialect: Dialect,
    takes_snippets: bool,
    documents: BTreeMap<Uri, Document>,
    /// Those whose messages the editor does not have yet.
    stale: BTreeSet<Uri>,
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions::default()),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(true.into()),
        semantic_tokens_provider: Some(colours::options().into()),
        ..Default::default()
    }
}

/// False where the editor has left without saying goodbye.
pub fn serve(dialect: Dialect) -> bool {
    let (connection, threads) = Connection::stdio();
    let greeting = json!({
        "capabilities": capabilities(),
        "serverInfo": { "name": "alg", "version": env!("CARGO_PKG_VERSION") },
    });
    let Ok((id, parameters)) = connection.initialize_start() else {
        return false;
    };
    if connection.initialize_finish(id, greeting).is_err() {
        return false;
    }
    let editor: InitializeParams = serde_json::from_value(parameters).unwrap_or_default();
    let takes_snippets = || {
        editor
            .capabilities
            .text_document?
            .completion?
            .completion_item?
            .snippet_support
    };
    let server = Server {
        connection,
        dialect,
        takes_snippets: takes_snippets().unwrap_or(false),
        documents: BTreeMap::new(),
        stale: BTreeSet::new(),
    };
    server.run() && threads.join().is_ok()
}

impl Server {
    fn run(mut self) -> bool {
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Request(request) => match self.connection.handle_shutdown(&request) {
                    Ok(false) => self.send(self.answer(request)),
                    outcome => return outcome.is_ok(),
                },
                Message::Notification(notification) if notification.method == Exit::METHOD => break,
                Message::Notification(notification) => drop(self.take(notification)),
                Message::Response(_) => {}
            }
            // A burst of changes is analysed once.
            if self.connection.receiver.is_empty() {
                self.publish();
            }
        }
        false
    }

    fn send(&self, message: impl Into<Message>) {
        // An editor that has gone also ends the input, and with it the server.
        let _ = self.connection.sender.send(message.into());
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
                requests::complete(document, parameters, self.takes_snippets)
            }),
            HoverRequest::METHOD => self.reply::<HoverRequest>(request, requests::hover),
            GotoDefinition::METHOD => self.reply::<GotoDefinition>(request, requests::definition),
            References::METHOD => self.reply::<References>(request, requests::references),
            PrepareRenameRequest::METHOD => {
                self.reply::<PrepareRenameRequest>(request, requests::prepare_rename)
            }
            Rename::METHOD => self.reply::<Rename>(request, requests::rename),
            DocumentSymbolRequest::METHOD => {
                self.reply::<DocumentSymbolRequest>(request, requests::outline)
            }
            Formatting::METHOD => self.reply::<Formatting>(request, requests::format),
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
