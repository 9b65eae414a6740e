//! Text to tokens, noting what a word processor did to it.

use logos::Logos;

use super::Repair;
use super::token::{Keyword, Token, TokenKind};
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::base::spelling::is_invisible;

/// The tokens as strict reading sees them, comments included.
pub fn tokens(source: &Source) -> Vec<Token> {
    lex(source, source.whole(), &mut Vec::new())
}

/// The tokens of one of the source's files. It stops just past the limit on their number.
pub(super) fn lex(source: &Source, file: Span, repairs: &mut Vec<Diagnostic>) -> Vec<Token> {
    let text = source.slice(file);
    let mut tokens = Vec::new();
    let mut lexed = 0;
    for (kind, range) in TokenKind::lexer(text).spanned() {
        if tokens.len() > limits::TOKENS {
            break;
        }
        // An error may cover part of a character; spans must not.
        let start = range.start.max(lexed);
        let end = text.ceil_char_boundary(range.end);
        if end == lexed {
            continue;
        }
        lexed = end;

        let span = Span::new(file.start() + start, file.start() + end);
        let mut token = Token {
            kind: kind.unwrap_or(TokenKind::Stray),
            span,
        };
        repairs.extend(repair(token, source));
        if token.kind == TokenKind::Word {
            token.kind =
                Keyword::of(&token.word(source)).map_or(TokenKind::Word, TokenKind::Keyword);
        }
        if token.kind != TokenKind::OddSpace {
            tokens.push(token);
        }
    }
    tokens
}

fn repair(token: Token, source: &Source) -> Option<Diagnostic> {
    let Token { kind, span } = token;
    let text = source.slice(span);
    let (repair, right) = match kind {
        TokenKind::Word if text.contains(is_invisible) => (Repair::OddSpace, token.word(source)),
        TokenKind::OddSpace => (
            Repair::OddSpace,
            " ".repeat(text.chars().filter(|&c| !is_invisible(c)).count().max(1)),
        ),
        TokenKind::Break if text != "\n" && text != ";" => (Repair::OddSpace, "\n".into()),
        TokenKind::Minus if text != "-" => (Repair::Typography { right: "-" }, "-".into()),
        TokenKind::Text if !text.starts_with(['"', '\'']) => {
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
