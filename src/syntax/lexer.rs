//! Text to tokens, noting what a word processor did to it.

use logos::Logos;

use super::token::{Keyword, Kind, Token};
use crate::diagnostic::{Diagnostic, Problem, Repair};
use crate::source::{Source, Span};
use crate::spelling::is_invisible;

/// The tokens as strict reading sees them, comments included.
pub fn tokens(source: &Source) -> Vec<Token> {
    lex(source).0
}

pub(super) fn lex(source: &Source) -> (Vec<Token>, Vec<Diagnostic>) {
    let (mut tokens, mut repairs) = (Vec::new(), Vec::new());
    let mut start = 0;
    for (kind, range) in Kind::lexer(source.text()).spanned() {
        // An error may cover part of a character; spans must not.
        let span = Span::new(range.start.max(start), source.text().ceil_char_boundary(range.end));
        if span.end() == start {
            continue;
        }
        start = span.end();
        let mut token = Token { kind: kind.unwrap_or(Kind::Stray), span };
        repairs.extend(repair(token, source));
        if token.kind == Kind::Word {
            token.kind = Keyword::of(&token.word(source)).map_or(Kind::Word, Kind::Keyword);
        }
        if token.kind != Kind::OddSpace {
            tokens.push(token);
        }
    }
    (tokens, repairs)
}

fn repair(token: Token, source: &Source) -> Option<Diagnostic> {
    let Token { kind, span } = token;
    let text = source.slice(span);
    let (repair, right) = match kind {
        Kind::Word if text.contains(is_invisible) => (Repair::OddSpace, token.word(source)),
        Kind::OddSpace => (
            Repair::OddSpace,
            " ".repeat(text.chars().filter(|&c| !is_invisible(c)).count().max(1)),
        ),
        Kind::Minus if text != "-" => (Repair::Typography { right: "-" }, "-".into()),
        Kind::Text if !text.starts_with(['"', '\'']) => {
            let inside = unquoted(text);
            let right = if inside.contains('"') { "'" } else { "\"" };
            let repair = Repair::Typography { right };
            if inside.contains(right) {
                return Some(repair.at(span));
            }
            (repair, format!("{right}{inside}{right}"))
        }
        _ => return None,
    };
    Some(repair.at(span).fixed_by(span, right))
}

pub(super) fn unquoted(literal: &str) -> &str {
    let mut inside = literal.chars();
    inside.next();
    inside.next_back();
    inside.as_str()
}
