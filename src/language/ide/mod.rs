//! What an editor asks about a text. All of it works on one with errors too.

mod complete;
mod hover;
pub mod names;
mod signature;
pub mod touch;

pub use complete::{CARET, Completion, complete_in, complete_on_request, templates};
pub use hover::{Subject, declaration, opening_words, subject_at};
pub use signature::signature_at;

use super::analyze::{Analysis, parse};
use super::syntax::token::{Keyword, Token, TokenKind};
use super::syntax::{ClauseRole, layout};
use super::{Dialect, syntax};
use crate::base::source::{Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Highlight {
    Keyword,
    Type,
    Text,
    Number,
    Comment,
}

/// Those of the main file, or of a text with the same actors.
fn tokens(analysis: &Analysis, source: &Source) -> Vec<Token> {
    let mut tokens = syntax::tokens(source);
    if analysis.actors.iter().any(|actor| actor.has_colours) {
        syntax::colour_type::mark(&mut tokens, source);
    }
    tokens
}

/// The coloured parts of the main file, in order.
pub fn highlight(analysis: &Analysis) -> Vec<(Span, Highlight)> {
    highlight_in(analysis, &analysis.source)
}

/// The same for some whole lines of it, which may have changed since the analysis.
pub fn highlight_in(analysis: &Analysis, lines: &Source) -> Vec<(Span, Highlight)> {
    tokens(analysis, lines)
        .into_iter()
        .filter_map(|token| Some((token.span, highlight_of(token.kind)?)))
        .collect()
}

fn highlight_of(kind: TokenKind) -> Option<Highlight> {
    match kind {
        TokenKind::Keyword(Keyword::Type(_) | Keyword::TableOf(_) | Keyword::Table) => {
            Some(Highlight::Type)
        }
        TokenKind::Keyword(_) => Some(Highlight::Keyword),
        TokenKind::Text | TokenKind::OpenText => Some(Highlight::Text),
        TokenKind::Comment | TokenKind::Description => Some(Highlight::Comment),
        _ if kind.is_literal() => Some(Highlight::Number),
        _ => None,
    }
}

/// The first and the last clause of each loop and branch, which the textbook joins with a bar.
pub fn blocks(analysis: &Analysis) -> Vec<(Span, Span)> {
    let mut blocks = Vec::new();
    let mut open = Vec::new();
    for &(role, span) in &analysis.outline {
        match role {
            ClauseRole::If | ClauseRole::Choice | ClauseRole::Loop => open.push(span),
            ClauseRole::EndBranch | ClauseRole::EndLoop => {
                if let Some(opening) = open.pop() {
                    blocks.push((opening, span));
                }
            }
            _ => {}
        }
    }
    blocks
}

/// Each algorithm of the main file: its header, and all of it.
pub fn algorithms(analysis: &Analysis) -> Vec<(Span, Span)> {
    let mut algorithms: Vec<(Span, Span)> = Vec::new();
    let mut is_open = false;
    for &(role, span) in &analysis.outline {
        match algorithms.last_mut() {
            _ if role == ClauseRole::Header => algorithms.push((span, span)),
            Some((_, whole)) if is_open => *whole = whole.to(span),
            _ => {}
        }
        is_open = role == ClauseRole::Header || (is_open && role != ClauseRole::End);
    }
    algorithms
}

/// The standard indentation of each line, in spaces, and of one more line after the last.
pub fn indents(text: &str, dialect: Dialect) -> Vec<usize> {
    let source = Source::new("", text);
    layout::indents(&source, &parse(&source, dialect).outline)
}

/// The same from the analysis of the text, where there is one already.
pub fn indents_in(analysis: &Analysis) -> Vec<usize> {
    layout::indents(&analysis.source, &analysis.outline)
}

/// Whether a line that starts with this word has a place of its own, left of the commands above.
pub fn outdents(word: &str) -> bool {
    matches!(
        Keyword::of(word),
        Some(Keyword::EndLoop | Keyword::EndBranch | Keyword::Else | Keyword::End)
    )
}
