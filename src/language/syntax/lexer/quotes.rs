//! Strings whose quotes a word processor has replaced.
//!
//! It picks a quote's shape by the character before it, so `"Ответ: "` becomes `«Ответ: «`. The
//! shape therefore says little, and a string ends at the quote after which the command can go on.

use super::{Lexeme, MOST_LEXEMES, first_lexeme, unquoted};
use crate::language::syntax::token::{Keyword, TokenKind};

const STRAIGHT: [char; 2] = ['"', '\''];
const DOUBLE: &[char] = &['"', '«', '»', '„', '“', '”', '‟'];
const SINGLE: &[char] = &['\'', '‹', '›', '‚', '‘', '’', '‛'];

/// The quotes that may close a string, if this text starts one.
fn closers(text: &str) -> Option<&'static [char]> {
    [DOUBLE, SINGLE]
        .into_iter()
        .find(|&quotes| text.starts_with(quotes))
}

pub fn are_straight(literal: &str) -> bool {
    STRAIGHT
        .into_iter()
        .any(|quote| literal.starts_with(quote) && literal.ends_with(quote))
}

/// A better reading of a line than the one that pairs quotes by their shapes, if there is such.
/// A line that KuMir accepts has none.
pub fn reread(line: &str, by_shape: &[Lexeme]) -> Option<Vec<Lexeme>> {
    let texts = || {
        by_shape
            .iter()
            .map(|(kind, range)| (*kind, &line[range.clone()]))
    };
    let is_unpaired = |(kind, text)| kind != TokenKind::Text && closers(text).is_some();
    let is_typographic = |&(kind, text): &(_, &str)| kind == TokenKind::Text && !are_straight(text);
    let has_unpaired = texts().any(is_unpaired);
    if !has_unpaired && !texts().any(|lexeme| is_typographic(&lexeme)) {
        return None;
    }

    let by_place = read_by_place(line)?;
    let reopens = |(_, text): (_, &str)| text.starts_with(|first| unquoted(text).contains(first));
    let words = |lexemes: &[Lexeme]| {
        let is_word = |(kind, _): &&Lexeme| *kind == TokenKind::Word;
        lexemes.iter().filter(is_word).count()
    };
    // As `х` in `«Ответ: ", х, " шт.»`.
    let swallows_name = words(&by_place) > words(by_shape);
    let is_better = has_unpaired || swallows_name || texts().filter(is_typographic).any(reopens);
    is_better.then_some(by_place)
}

/// `None` where a string is left open.
fn read_by_place(line: &str) -> Option<Vec<Lexeme>> {
    let mut lexemes = Vec::new();
    let mut rest = line.trim_start_matches([' ', '\t']);
    while !rest.is_empty() && lexemes.len() < MOST_LEXEMES {
        let (kind, length) = match closers(rest) {
            Some(closers) => (TokenKind::Text, string_length(rest, closers)?),
            None => first_lexeme(rest)?,
        };
        let start = line.len() - rest.len();
        lexemes.push((kind, start..start + length));
        rest = rest[length..].trim_start_matches([' ', '\t']);
    }
    Some(lexemes)
}

/// Of the string that starts the text, with its quotes. Quotations inside it are passed over.
fn string_length(text: &str, closers: &[char]) -> Option<usize> {
    let mut quotes = text.match_indices(closers);
    let (_, opener) = quotes.next()?;
    let mut depth = 0;
    for (at, quote) in quotes {
        let end = at + quote.len();
        let starts_word =
            at == opener.len() || text[..at].ends_with(|c: char| c.is_whitespace() || c == '(');
        match (depth, may_follow_string(&text[end..])) {
            (0, true) => return Some(end),
            (_, false) if starts_word => depth += 1,
            // An apostrophe.
            (0, false) => {}
            _ => depth -= 1,
        }
    }
    None
}

fn may_follow_string(text: &str) -> bool {
    let next = text.trim_start();
    let word = next.split(|c: char| !c.is_alphanumeric()).next();
    let keyword = Keyword::of(&word.unwrap_or_default().to_lowercase());
    let goes_on =
        |word: Keyword| word.starts_clause() || [Keyword::And, Keyword::Or].contains(&word);
    next.is_empty()
        || next.starts_with(|c| ",;:)]}+=<>≠≤≥|".contains(c))
        || (next.len() < text.len() && keyword.is_some_and(goes_on))
}
