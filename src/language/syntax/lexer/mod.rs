//! Text to tokens, noting what a word processor did to it.

pub(super) mod margin;
mod quotes;

use std::ops::Range;

use logos::Logos;
use unicode_normalization::UnicodeNormalization;

use super::Repair;
use super::token::{Keyword, Token, TokenKind};
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::base::spelling::is_invisible;

/// In one line. Odd spaces are dropped later, so there is room for them between all the others.
const MOST_LEXEMES: usize = 4 * limits::TOKENS;

/// A token, with its place in its line.
type Lexeme = (TokenKind, Range<usize>);

/// The tokens as strict reading sees them, comments included.
pub fn tokens(source: &Source) -> Vec<Token> {
    lex(source, source.whole(), &mut Vec::new())
}

/// The tokens of one of the source's files. It stops just past the limit on their number.
pub(super) fn lex(source: &Source, file: Span, repairs: &mut Vec<Diagnostic>) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut start = file.start();
    for line in source.slice(file).split_inclusive('\n') {
        for (kind, range) in lexemes(line) {
            if tokens.len() > limits::TOKENS {
                return tokens;
            }
            let span = Span::new(start + range.start, start + range.end);
            let mut token = Token { kind, span };
            repairs.extend(repair(token, source));
            if kind == TokenKind::Word {
                token.kind = Keyword::of(&token.word(source)).map_or(kind, TokenKind::Keyword);
            }
            if kind != TokenKind::OddSpace {
                tokens.push(token);
            }
        }
        start += line.len();
    }
    tokens
}

fn lexemes(line: &str) -> Vec<Lexeme> {
    let mut lexemes = Vec::new();
    let mut lexed = 0;
    for (kind, range) in TokenKind::lexer(line).spanned().take(MOST_LEXEMES) {
        // An error may cover part of a character; spans must not.
        let end = line.ceil_char_boundary(range.end);
        if end > lexed {
            let kind = kind.unwrap_or(TokenKind::Stray);
            lexemes.push((kind, range.start.max(lexed)..end));
            lexed = end;
        }
    }
    quotes::reread(line, &lexemes).unwrap_or(lexemes)
}

/// The kind of the text's first token, and where that ends.
fn first_lexeme(text: &str) -> Option<(TokenKind, usize)> {
    let (kind, range) = TokenKind::lexer(text).spanned().next()?;
    let end = text.ceil_char_boundary(range.end);
    Some((kind.unwrap_or(TokenKind::Stray), end))
}

/// The numerator and the denominator of a sign such as `½`.
pub fn fraction(literal: &str) -> Option<(u8, u8)> {
    let spelt: String = literal.nfkc().collect();
    let (above, below) = spelt.split_once('\u{2044}')?;
    Some((above.parse().ok()?, below.parse().ok()?))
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
        TokenKind::Real => {
            let (above, below) = fraction(text)?;
            let right = format!("({above}/{below})");
            (
                Repair::Fraction {
                    right: right.clone(),
                },
                right,
            )
        }
        TokenKind::Text if !quotes::are_straight(text) => {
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
