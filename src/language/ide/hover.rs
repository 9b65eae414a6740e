//! What stands at a place in the text, and how the program declares its own names.

use super::names::{self, runs};
use crate::base::source::{Source, Span};
use crate::language::Symbol;
use crate::language::analyze::Analysis;
use crate::language::sema::ir::Home;
use crate::language::symbols::Meaning;
use crate::language::syntax::token::{Keyword, Token, TokenKind, join};
use crate::language::syntax::{self, ClauseRole};
use crate::language::types::Mode;

pub enum Subject<'a> {
    Symbol(&'a Symbol),
    /// A keyword, a sign or a name that means nothing here. A keyword that several commands share
    /// gives way to the words that tell its command: the `кц` of a `пока` is `нц пока`.
    Words(String),
}

/// What the place touches. Comments and literals are about nothing.
pub fn subject_at(analysis: &Analysis, place: Span) -> Option<(Span, Subject<'_>)> {
    let source = &analysis.source;
    let tokens = super::tokens(analysis, source);
    let touched = tokens.iter().filter(|token| token.span.contains(place));
    // Between a word and a sign, the word is meant.
    let token = touched.min_by_key(|token| !is_wordy(token.kind))?;
    if let Some(mention) = names::mention_at(analysis, token.span) {
        return Some((mention.span, Subject::Symbol(mention.symbol)));
    }
    if let Some(run) = runs(&tokens).into_iter().find(|run| run.contains(token)) {
        let span = run[0].span.to(run[run.len() - 1].span);
        return Some((span, Subject::Words(join(run, source))));
    }
    let is_sign = token.kind.is_operator() || token.kind == TokenKind::Assign;
    if !is_sign && !is_wordy(token.kind) {
        return None;
    }
    let words = command_of(*token, analysis).unwrap_or_else(|| token.word(source));
    Some((token.span, Subject::Words(words)))
}

fn is_wordy(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Word | TokenKind::Keyword(_))
}

/// The command that a shared keyword belongs to.
fn command_of(token: Token, analysis: &Analysis) -> Option<String> {
    use Keyword::*;
    let TokenKind::Keyword(keyword @ (Loop | EndLoop | Case | Else | EndBranch)) = token.kind
    else {
        return None;
    };
    let source = &analysis.source;
    // Inner blocks come first.
    let mut blocks = super::blocks(analysis).into_iter();
    let (first, last) = blocks.find(|&(first, last)| first.to(last).contains(token.span))?;
    let has_condition = source.slice(last).contains(Case.spelling());
    let opening = opening_words(source.slice(first))?;
    if has_condition && (keyword != Loop || opening == Loop.spelling()) {
        return Some(format!("{} {}", EndLoop.spelling(), Case.spelling()));
    }
    Some(opening)
}

/// The keywords that tell which command a text starts with, such as `нц пока`.
pub fn opening_words(text: &str) -> Option<String> {
    use Keyword::*;
    let tokens = syntax::tokens(&Source::new("", text));
    let mut keywords = tokens.into_iter().filter_map(|token| match token.kind {
        TokenKind::Keyword(keyword) => Some(keyword),
        _ => None,
    });
    let first = keywords.next()?;
    Some(
        match keywords.find(|kind| matches!(kind, While | For | Times)) {
            Some(kind) if first == Loop => format!("{} {}", first.spelling(), kind.spelling()),
            _ => first.spelling().to_owned(),
        },
    )
}

/// The header, with its description, `дано` and `надо`.
fn promises(analysis: &Analysis, symbol: &Symbol) -> String {
    let source = &analysis.source;
    let header = symbol.declared.unwrap_or_default();
    let later = analysis
        .outline
        .iter()
        .filter(|(_, span)| span.start() >= header.end());
    let promises = later.take_while(|(role, _)| {
        matches!(
            role,
            ClauseRole::Description | ClauseRole::Given | ClauseRole::Goal
        )
    });
    let spans = [header].into_iter().chain(promises.map(|&(_, span)| span));
    let mut lines: Vec<_> = spans
        .map(|span| source.slice(source.line_around(span)).trim_end())
        .collect();
    lines.dedup();
    lines.join("\n")
}

/// As a program would have it. For a built-in, that is its call.
pub fn declaration(analysis: &Analysis, symbol: &Symbol) -> String {
    match symbol.meaning {
        // The setup may have put a number into its name.
        Meaning::Builtin(_, builtin) if builtin.is_numbered => symbol.name.clone(),
        Meaning::Builtin(_, builtin) => builtin.call_form(),
        Meaning::Algorithm => promises(analysis, symbol),
        Meaning::Variable {
            kind,
            is_table,
            home,
        } => {
            let mode = match home {
                Home::Global | Home::Local => "",
                Home::Parameter(Mode::In) => "арг ",
                Home::Parameter(mode) => mode.prefix(),
            };
            let table = if is_table { "таб" } else { "" };
            format!("{mode}{kind}{table} {}", symbol.name)
        }
    }
}
