//! Each request, in the terms of `ide`.

use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, Formatting, GotoDefinition,
    PrepareRenameRequest, References, Rename,
};
use lsp_types::*;

use super::document::{Document, FILES};
use super::{Reply, help};
use crate::base::diagnostic::Edit;
use crate::base::source::Span;
use crate::language::ide::{CARET, names};
use crate::language::symbols::Meaning;
use crate::language::{Symbol, format, ide};

const MOST_COMPLETIONS: usize = 300;

fn workspace_edit(document: &Document, edits: &[Edit]) -> WorkspaceEdit {
    WorkspaceEdit::new([(document.uri.clone(), document.edits(edits))].into())
}

fn symbol_at(document: &Document, position: Position) -> Option<&Symbol> {
    Some(names::mention_at(document.analysis(), document.span(position))?.symbol)
}

pub fn complete(
    document: &Document,
    parameters: CompletionParams,
    takes_snippets: bool,
) -> Reply<Completion> {
    let analysis = document.analysis();
    let position = parameters.text_document_position.position;
    let (line, column) = document.line_and_column(position);
    let cursor = document.span(position);
    let before = analysis
        .source
        .slice(analysis.source.line_around(cursor).before().until(cursor));
    let item = |(rank, completion): (usize, ide::Completion)| {
        let typed: usize = before
            .chars()
            .rev()
            .take(completion.typed)
            .map(char::len_utf8)
            .sum();
        let range = document.range(Span::new(cursor.start() - typed, cursor.start()));
        let text = completion
            .text
            .replace(CARET, if takes_snippets { "$0" } else { "" });
        let symbol = analysis
            .symbols
            .iter()
            .find(|symbol| symbol.name == completion.label);
        let hover = help::of_completion(analysis, symbol, &completion.text);
        let (detail, documentation) = hover
            .map(|hover| (hover.declaration, Documentation::String(hover.description)))
            .unzip();
        CompletionItem {
            // A template's label shows its form already.
            detail: detail.filter(|_| symbol.is_some()),
            documentation,
            kind: Some(match symbol.map(|symbol| symbol.meaning) {
                Some(Meaning::Variable { .. }) => CompletionItemKind::VARIABLE,
                Some(_) => CompletionItemKind::FUNCTION,
                None => CompletionItemKind::SNIPPET,
            }),
            label: completion.label,
            sort_text: Some(format!("{rank:06}")),
            insert_text_format: takes_snippets.then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(TextEdit::new(range, document.with_own_line_ends(&text)).into()),
            ..Default::default()
        }
    };
    let completions = ide::complete_on_request(analysis, line, column)
        .into_iter()
        .take(MOST_COMPLETIONS);
    let items = completions.enumerate().map(item).collect();
    // A name goes on after a space, where an editor would start its own filter anew.
    Ok(Some(
        CompletionList {
            is_incomplete: true,
            items,
        }
        .into(),
    ))
}

fn location(document: &Document, span: Span) -> Option<Location> {
    let source = &document.analysis().source;
    if source.is_in_main_file(span) {
        return Some(Location::new(document.uri.clone(), document.range(span)));
    }
    let uri = super::uri::of_path(source.file_name(span))?;
    let position = Position::new(source.line(span) as u32 - 1, source.column(span) as u32 - 1);
    Some(Location::new(uri, Range::new(position, position)))
}

pub fn definition(document: &Document, parameters: GotoDefinitionParams) -> Reply<GotoDefinition> {
    let symbol = symbol_at(document, parameters.text_document_position_params.position);
    let span = symbol.and_then(|symbol| names::definition(document.analysis(), symbol));
    Ok(span
        .and_then(|span| location(document, span))
        .map(Into::into))
}

pub fn references(document: &Document, parameters: ReferenceParams) -> Reply<References> {
    let analysis = document.analysis();
    Ok(
        symbol_at(document, parameters.text_document_position.position).map(|symbol| {
            let left_out = names::definition(analysis, symbol)
                .filter(|_| !parameters.context.include_declaration);
            let spans = names::references(analysis, symbol)
                .into_iter()
                .map(|mention| mention.span);
            spans
                .filter(|&span| Some(span) != left_out)
                .filter_map(|span| location(document, span))
                .collect()
        }),
    )
}

pub fn prepare_rename(
    document: &Document,
    parameters: TextDocumentPositionParams,
) -> Reply<PrepareRenameRequest> {
    let mention = names::renamable(document.analysis(), document.span(parameters.position));
    let mention = mention.map_err(names::RenameError::describe)?;
    Ok(Some(PrepareRenameResponse::RangeWithPlaceholder {
        range: document.range(mention.span),
        placeholder: mention.symbol.name.clone(),
    }))
}

pub fn rename(document: &Document, parameters: RenameParams) -> Reply<Rename> {
    let place = document.span(parameters.text_document_position.position);
    let edits = names::rename(
        document.analysis(),
        place,
        &parameters.new_name,
        document.dialect,
        &FILES,
    );
    Ok(Some(workspace_edit(
        document,
        &edits.map_err(names::RenameError::describe)?,
    )))
}

fn entry(
    document: &Document,
    name: &str,
    kind: SymbolKind,
    declared: Span,
    whole: Span,
) -> DocumentSymbol {
    #[expect(deprecated, reason = "the type has no constructor without the field")]
    DocumentSymbol {
        name: name.into(),
        detail: None,
        kind,
        tags: None,
        deprecated: None,
        range: document.range(whole),
        selection_range: document.range(declared),
        children: None,
    }
}

/// Each entry, followed by those inside it.
fn flattened(
    document: &Document,
    entries: &[DocumentSymbol],
    container: Option<&str>,
) -> Vec<SymbolInformation> {
    let mut list = Vec::new();
    for entry in entries {
        #[expect(deprecated, reason = "the type has no constructor without the field")]
        list.push(SymbolInformation {
            name: entry.name.clone(),
            kind: entry.kind,
            tags: None,
            deprecated: None,
            location: Location::new(document.uri.clone(), entry.range),
            container_name: container.map(str::to_owned),
        });
        let inner = entry.children.as_deref().unwrap_or_default();
        list.extend(flattened(document, inner, Some(&entry.name)));
    }
    list
}

pub fn outline(document: &Document, is_nested: bool) -> Reply<DocumentSymbolRequest> {
    let analysis = document.analysis();
    let declared = analysis
        .symbols
        .iter()
        .filter_map(|symbol| Some((symbol.declared?, symbol)));
    let mut declared: Vec<_> = declared
        .filter(|(span, symbol)| analysis.source.is_in_main_file(*span) && symbol.name != "знач")
        .collect();
    declared.sort_by_key(|&(span, _)| span.start());
    let variable = |&(span, symbol): &(Span, &Symbol)| {
        entry(document, &symbol.name, SymbolKind::VARIABLE, span, span)
    };

    let mut entries = Vec::new();
    let mut rest = &declared[..];
    for (header, whole) in ide::algorithms(analysis) {
        let (globals, later) =
            rest.split_at(rest.partition_point(|(span, _)| span.start() < whole.start()));
        let (inside, after) =
            later.split_at(later.partition_point(|(span, _)| span.start() < whole.end()));
        let (own, variables): (Vec<_>, Vec<_>) = inside
            .iter()
            .partition(|(_, symbol)| matches!(symbol.meaning, Meaning::Algorithm));
        let name = own.first().map_or("алг", |(_, symbol)| &symbol.name);
        entries.extend(globals.iter().map(variable));
        entries.push(DocumentSymbol {
            children: Some(variables.iter().map(variable).collect()),
            ..entry(document, name, SymbolKind::FUNCTION, header, whole)
        });
        rest = after;
    }
    entries.extend(rest.iter().map(variable));
    Ok(Some(if is_nested {
        entries.into()
    } else {
        flattened(document, &entries, None).into()
    }))
}

/// A text with errors gets its indents alone.
pub fn format(document: &Document, _: DocumentFormattingParams) -> Reply<Formatting> {
    let analysis = document.analysis();
    let source = &analysis.source;
    let text = match format::format(&source.rewritten(source.text()), document.dialect, &FILES) {
        Ok(formatted) => formatted.source.text().to_owned(),
        Err(_) => {
            let indented = |(line, indent): (&str, usize)| match line.trim_start() {
                "" => String::new(),
                code => " ".repeat(indent) + code,
            };
            let lines = source.text().split('\n').zip(
                ide::indents_in(analysis)
                    .into_iter()
                    .chain(std::iter::repeat(0)),
            );
            lines.map(indented).collect::<Vec<_>>().join("\n")
        }
    };
    let edit = TextEdit::new(document.whole(), document.with_own_line_ends(&text));
    Ok(Some(Vec::from_iter(
        (text != source.text()).then_some(edit),
    )))
}

pub fn fixes(document: &Document, parameters: CodeActionParams) -> Reply<CodeActionRequest> {
    let lines = parameters.range.start.line..=parameters.range.end.line;
    let mut actions = Vec::new();
    for message in document.analysis().diagnostics() {
        let diagnostic = document.diagnostic(&message);
        if !message.fix.is_empty() && lines.contains(&diagnostic.range.start.line) {
            actions.push(CodeActionOrCommand::CodeAction(CodeAction {
                title: format!(
                    "Исправить: {}",
                    message.hint.as_ref().unwrap_or(&message.message)
                ),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic]),
                edit: Some(workspace_edit(document, &message.fix)),
                is_preferred: Some(true),
                ..Default::default()
            }));
        }
    }
    Ok(Some(actions))
}
