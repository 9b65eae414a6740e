//! What copying leaves at the start of lines: line numbers, list dashes and KuMir's `. ` indents.
//!
//! No lawful line starts with any of these, so dropping them changes no program.

use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::source::{Source, Span};
use crate::language::syntax::Repair;
use crate::language::syntax::token::{Token, TokenKind};

/// The last one is the bullet of Word's own font.
const BULLETS: [&str; 5] = ["•", "·", "●", "▪", "\u{f0b7}"];

/// Which of the doubtful margins this text has.
#[derive(Clone, Copy)]
struct Habits {
    /// A lone `- х` is more likely an expression that was carried over.
    dashes: bool,
    /// A lone `5 вправо` is more likely a loop without its words.
    bare_numbers: bool,
}

/// The tokens without their margins.
pub fn strip(tokens: Vec<Token>, source: &Source, repairs: &mut Vec<Diagnostic>) -> Vec<Token> {
    let lines = || tokens.split_inclusive(|token| token.is_line_end(source));
    let starting_with = |kind| lines().filter(|line| line[0].kind == kind).count();
    let written_lines = lines().count() - starting_with(TokenKind::Break);
    let habits = Habits {
        dashes: starting_with(TokenKind::Minus) > 1,
        bare_numbers: starting_with(TokenKind::Integer) > (written_lines / 2).max(1),
    };

    let mut kept = Vec::with_capacity(tokens.len());
    for line in lines() {
        let (margin, rest) = line.split_at(margin_length(line, habits, source));
        if let (Some(first), Some(last)) = (margin.first(), margin.last()) {
            let span = first.span.to(last.span);
            let end = rest.first().map_or(span.end(), |next| next.span.start());
            repairs.push(
                Repair::Margin
                    .at(span)
                    .fixed_by(Span::new(span.start(), end), ""),
            );
        }
        kept.extend(rest);
    }
    kept
}

/// How many of the line's first tokens are its margin.
fn margin_length(line: &[Token], habits: Habits, source: &Source) -> usize {
    let kind = |index: usize| line.get(index).map_or(TokenKind::Break, |token| token.kind);
    let first = source.slice(line[0].span);
    let starts_clause = matches!(kind(1), TokenKind::Keyword(word) if word.starts_clause());
    let label = match kind(0) {
        TokenKind::Real if first.ends_with('.') => 1,
        TokenKind::Integer if kind(1) == TokenKind::RightParen => 2,
        TokenKind::Integer if habits.bare_numbers => 1,
        TokenKind::Minus if habits.dashes || starts_clause => 1,
        TokenKind::Stray if BULLETS.contains(&first) => 1,
        _ => 0,
    };

    // Dots that touch, as in `...`, stand for something still to be written.
    let is_indent = |token: &&Token| {
        let with_next = Span::new(token.span.start(), token.span.end() + 1);
        source.slice(token.span) == "." && source.slice(with_next) != ".."
    };
    let length = label + line[label..].iter().take_while(is_indent).count();
    let code_follows = matches!(
        kind(length),
        TokenKind::Word | TokenKind::Keyword(_) | TokenKind::Comment | TokenKind::Break
    );
    if code_follows { length } else { 0 }
}
