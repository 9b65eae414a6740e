//! The requests that the reference answers.

use lsp_types::request::{HoverRequest, SignatureHelpRequest};
use lsp_types::*;

use super::Reply;
use super::document::Document;
use crate::language::analyze::Analysis;
use crate::language::{Symbol, ide};
use crate::teaching::reference;

fn markup(hover: &reference::Hover, takes_markdown: bool) -> MarkupContent {
    // An indented block, unlike a fenced one, cannot be ended by a user's text.
    let (kind, indent) = if takes_markdown {
        (MarkupKind::Markdown, "    ")
    } else {
        (MarkupKind::PlainText, "")
    };
    let lines = hover.declaration.lines();
    let code = String::from_iter(lines.map(|line| format!("{indent}{line}\n")));
    let mut description = hover.description.replace('\n', "\n\n");
    if takes_markdown {
        description = description.replace('*', "\\*");
    }
    let value = format!("{code}\n{description}").trim_end().into();
    MarkupContent { kind, value }
}

pub fn hover(
    document: &Document,
    parameters: HoverParams,
    takes_markdown: bool,
) -> Reply<HoverRequest> {
    let place = document.span(parameters.text_document_position_params.position);
    let found = reference::hover(document.analysis(), place);
    Ok(found.map(|(span, hover)| Hover {
        contents: HoverContents::Markup(markup(&hover, takes_markdown)),
        range: Some(document.range(span)),
    }))
}

/// For a completion, which is a name or else a template with this text.
pub fn of_completion(
    analysis: &Analysis,
    symbol: Option<&Symbol>,
    text: &str,
) -> Option<reference::Hover> {
    match symbol {
        Some(symbol) => reference::of_symbol(analysis, symbol),
        None => {
            let entries = reference::named(&ide::opening_words(text)?);
            entries.first().copied().map(reference::Hover::of)
        }
    }
}

pub fn signature(
    document: &Document,
    parameters: SignatureHelpParams,
    takes_offsets: bool,
) -> Reply<SignatureHelpRequest> {
    let analysis = document.analysis();
    let place = document.span(parameters.text_document_position_params.position);
    let Some(signature) = ide::signature_at(analysis, place) else {
        return Ok(None);
    };
    // A place in the label is surer than a name, which may be a part of another word.
    let length = |text: &str| text.encode_utf16().count() as u32;
    let mut label = format!("{}(", signature.callee.name);
    let mut parameters = Vec::new();
    for parameter in &signature.parameters {
        if !parameters.is_empty() {
            label += ", ";
        }
        let start = length(&label);
        label += parameter;
        parameters.push(ParameterInformation {
            label: if takes_offsets {
                ParameterLabel::LabelOffsets([start, length(&label)])
            } else {
                ParameterLabel::Simple(parameter.clone())
            },
            documentation: None,
        });
    }
    let hover = reference::of_symbol(analysis, signature.callee);
    let information = SignatureInformation {
        label: label + ")",
        documentation: hover.map(|hover| Documentation::String(hover.description)),
        parameters: Some(parameters),
        active_parameter: None,
    };
    Ok(Some(SignatureHelp {
        signatures: vec![information],
        active_signature: Some(0),
        active_parameter: Some(signature.active as u32),
    }))
}
