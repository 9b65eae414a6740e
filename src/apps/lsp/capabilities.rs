//! What the editor says that it can take, and what the server offers it.

use lsp_types::{
    CompletionOptions, OneOf, RenameOptions, ServerCapabilities, SignatureHelpOptions,
    TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde_json::Value;

use super::colours;

#[derive(Clone, Copy, Default)]
pub struct Editor {
    pub takes_snippets: bool,
    pub takes_markdown: bool,
    pub takes_nested_symbols: bool,
    pub takes_fixes: bool,
    pub takes_label_offsets: bool,
    prepares_rename: bool,
}

impl Editor {
    /// From the parameters of `initialize`. They are read one by one, so an odd one spoils no other.
    pub fn of(parameters: &Value) -> Self {
        let can = &parameters["capabilities"]["textDocument"];
        let parameter = &can["signatureHelp"]["signatureInformation"]["parameterInformation"];
        Self {
            takes_snippets: can["completion"]["completionItem"]["snippetSupport"] == true,
            // The formats come in the order of preference.
            takes_markdown: can["hover"]["contentFormat"][0] == "markdown",
            takes_nested_symbols: can["documentSymbol"]["hierarchicalDocumentSymbolSupport"]
                == true,
            takes_fixes: can["codeAction"]["codeActionLiteralSupport"].is_object(),
            takes_label_offsets: parameter["labelOffsetSupport"] == true,
            prepares_rename: can["rename"]["prepareSupport"] == true,
        }
    }

    pub fn offer(self) -> ServerCapabilities {
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
            ..Default::default()
        };
        let rename = if self.prepares_rename {
            OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            })
        } else {
            OneOf::Left(true)
        };
        ServerCapabilities {
            text_document_sync: Some(sync.into()),
            completion_provider: Some(CompletionOptions::default()),
            hover_provider: Some(true.into()),
            signature_help_provider: Some(SignatureHelpOptions {
                trigger_characters: Some(vec!["(".into(), ",".into()]),
                ..Default::default()
            }),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            rename_provider: Some(rename),
            document_symbol_provider: Some(OneOf::Left(true)),
            document_formatting_provider: Some(OneOf::Left(true)),
            code_action_provider: Some(self.takes_fixes.into()),
            semantic_tokens_provider: Some(colours::options().into()),
            ..Default::default()
        }
    }
}
