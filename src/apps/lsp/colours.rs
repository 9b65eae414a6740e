//! Semantic tokens: the colours of words, and the kinds of names.

use lsp_types::{
    Position, SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensFullOptions,
    SemanticTokensLegend, SemanticTokensOptions,
};

use super::document::Document;
use crate::language::ide::names::mentions;
use crate::language::ide::{Highlight, highlight};
use crate::language::sema::ir::Home;
use crate::language::symbols::Meaning;

/// Finding a column takes as long as the line is, so the far end of a huge line has no colours.
const COLOURED_BYTES: usize = 4000;

const TYPES: [SemanticTokenType; 8] = [
    SemanticTokenType::KEYWORD,
    SemanticTokenType::TYPE,
    SemanticTokenType::STRING,
    SemanticTokenType::NUMBER,
    SemanticTokenType::COMMENT,
    SemanticTokenType::FUNCTION,
    SemanticTokenType::VARIABLE,
    SemanticTokenType::PARAMETER,
];

pub fn options() -> SemanticTokensOptions {
    SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: TYPES.into(),
            token_modifiers: Vec::new(),
        },
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    }
}

fn of_highlight(highlight: Highlight) -> SemanticTokenType {
    match highlight {
        Highlight::Keyword => SemanticTokenType::KEYWORD,
        Highlight::Type => SemanticTokenType::TYPE,
        Highlight::Text => SemanticTokenType::STRING,
        Highlight::Number => SemanticTokenType::NUMBER,
        Highlight::Comment => SemanticTokenType::COMMENT,
    }
}

fn of_meaning(meaning: Meaning) -> SemanticTokenType {
    match meaning {
        Meaning::Variable {
            home: Home::Parameter(_),
            ..
        } => SemanticTokenType::PARAMETER,
        Meaning::Variable { .. } => SemanticTokenType::VARIABLE,
        Meaning::Algorithm | Meaning::Builtin(..) => SemanticTokenType::FUNCTION,
    }
}

pub fn tokens(document: &Document) -> SemanticTokens {
    let analysis = document.analysis();
    let names = mentions(analysis)
        .into_iter()
        .map(|mention| (mention.span, of_meaning(mention.symbol.meaning)));
    let words = highlight(analysis)
        .into_iter()
        .map(|(span, kind)| (span, of_highlight(kind)));
    let mut parts: Vec<_> = names.chain(words).collect();
    parts.sort_by_key(|(span, _)| span.start());

    let mut data = Vec::new();
    let mut last = Position::default();
    let mut covered = 0;
    for (span, kind) in parts {
        // Tokens may not overlap, as a name would with a number or a `не` inside it.
        if span.start() < covered
            || span.start() - analysis.source.line_around(span).start() > COLOURED_BYTES
        {
            continue;
        }
        covered = span.end();
        let range = document.range(span);
        let delta_line = range.start.line - last.line;
        data.push(SemanticToken {
            delta_line,
            delta_start: range.start.character.saturating_sub(if delta_line == 0 {
                last.character
            } else {
                0
            }),
            length: range.end.character.saturating_sub(range.start.character),
            token_type: TYPES
                .iter()
                .position(|own| *own == kind)
                .unwrap_or_default() as u32,
            token_modifiers_bitset: 0,
        });
        last = range.start;
    }
    SemanticTokens {
        result_id: None,
        data,
    }
}
