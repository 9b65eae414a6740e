//! What stands around a slip on its line.

use crate::base::diagnostic::Candidate;
use crate::base::source::{Source, Span};
use crate::language::syntax::lexer;
use crate::language::syntax::token::{Keyword, Token, TokenKind};

/// In bytes. A longer line may hold very many slips, and each would read all of it.
const LONGEST_LINE: usize = 1000;

/// Only the span itself where the line is too long.
fn line_around(span: Span, source: &Source) -> Span {
    let line = source.line_around(span);
    let is_short = source.slice(line).len() <= LONGEST_LINE;
    if is_short { line } else { span }
}

/// Without comments, and with keywords in any case.
pub fn tokens_in(span: Span, source: &Source) -> Vec<Token> {
    let mut tokens = lexer::lex(source, span, &mut Vec::new());
    tokens.retain(|token| token.kind != TokenKind::Comment);
    for token in &mut tokens {
        let keyword = Keyword::of(&token.word(source).to_lowercase());
        token.kind = keyword.map_or(token.kind, TokenKind::Keyword);
    }
    tokens
}

pub fn tokens_before(span: Span, source: &Source) -> Vec<Token> {
    tokens_in(line_around(span, source).before().until(span), source)
}

pub fn tokens_after(span: Span, source: &Source) -> Vec<Token> {
    tokens_in(span.after().to(line_around(span, source)), source)
}

pub fn indent(span: Span, source: &Source) -> &str {
    let line = source.slice(line_around(span, source));
    &line[..line.len() - line.trim_start().len()]
}

/// Adds a line below the span's own, indented as the line of `like`.
pub fn addition(text: &str, span: Span, like: Span, source: &Source) -> Candidate {
    let added = format!("\n{}{text}", indent(like, source));
    let hint = format!("допишите «{text}» после строки {}", source.line(span));
    Candidate::new(source.line_around(span).after(), added).hint(hint)
}

/// The span, with its whole line if nothing else is on it.
pub fn with_its_line(span: Span, source: &Source) -> Span {
    let line = source.line_around(span);
    if line != line_around(span, source) || source.slice(line).trim() != source.slice(span) {
        return span;
    }
    Span::new(line.start().saturating_sub(1), line.end())
}

/// Brings the next line up to the span, if that ends its own.
pub fn joining_below(span: Span, source: &Source) -> Option<Candidate> {
    let rest = source.slice(Span::new(span.end(), source.whole().end()));
    let gap = &rest[..rest.len() - rest.trim_start().len()];
    joining(gap, source)
}

/// Brings the span up to the line above, if it starts its own.
pub fn joining_above(span: Span, source: &Source) -> Option<Candidate> {
    let above = source.slice(Span::new(0, span.start()));
    let gap = &above[above.trim_end().len()..];
    // After a comment it would become a part of that.
    let end = source.span_of(gap).before();
    let is_after_code = tokens_before(end, source).pop()?.span.after() == end;
    joining(gap, source).filter(|_| is_after_code)
}

fn joining(gap: &str, source: &Source) -> Option<Candidate> {
    let reason = "команду нельзя переносить: она целиком стоит в одной строке";
    gap.contains('\n')
        .then(|| Candidate::new(source.span_of(gap), " ").because(reason))
}

/// Writes other words in the span, and keeps them apart from their neighbours.
pub fn word_for(span: Span, word: &str, source: &Source) -> Candidate {
    let line = source.line_around(span);
    let is_letter = char::is_alphanumeric;
    let before = source.slice(line.before().until(span)).ends_with(is_letter);
    let after = source.slice(span.after().to(line)).starts_with(is_letter);
    let space = |is_needed| if is_needed { " " } else { "" };
    let left = space(before && word.starts_with(is_letter));
    let right = space(after && word.ends_with(is_letter));
    Candidate::new(span, format!("{left}{word}{right}"))
}
