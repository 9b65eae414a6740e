//! The main file as lines of tokens, which is how a slip is looked for.

use crate::base::source::{Source, Span};
use crate::language::syntax;
use crate::language::syntax::token::{Keyword, Token, TokenKind};

/// A line that has code on it.
pub struct Line<'a> {
    pub source: &'a Source,
    pub number: usize,
    /// Never empty. Comments and the line's end are left out.
    pub tokens: Vec<Token>,
}

pub struct Lines<'a> {
    pub source: &'a Source,
    pub all: Vec<Line<'a>>,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a Source) -> Self {
        let mut all: Vec<Line> = Vec::new();
        for token in syntax::tokens(source) {
            let is_blank = matches!(
                token.kind,
                TokenKind::Comment | TokenKind::Description | TokenKind::OddSpace
            );
            if is_blank || source.slice(token.span).trim().is_empty() {
                continue;
            }
            let number = source.line(token.span);
            match all.last_mut() {
                Some(line) if line.number == number => line.tokens.push(token),
                _ => all.push(Line {
                    source,
                    number,
                    tokens: vec![token],
                }),
            }
        }
        Self { source, all }
    }

    /// The index of the span's line, or else of the last one above it.
    pub fn index_of(&self, span: Span) -> Option<usize> {
        let number = self.source.line(span);
        self.all.iter().rposition(|line| line.number <= number)
    }
}

impl Line<'_> {
    pub fn span(&self) -> Span {
        self.tokens[0]
            .span
            .to(self.tokens[self.tokens.len() - 1].span)
    }

    /// In small letters; empty past the line's end.
    pub fn word(&self, index: usize) -> String {
        let token = self.tokens.get(index);
        token.map_or(String::new(), |token| {
            self.source.slice(token.span).to_lowercase()
        })
    }

    pub fn keyword(&self, index: usize) -> Option<Keyword> {
        Keyword::of(&self.word(index))
    }

    /// The text from a token to the line's end.
    pub fn rest(&self, index: usize) -> &str {
        let token = self.tokens.get(index);
        token.map_or("", |token| self.source.slice(token.span.to(self.span())))
    }

    pub fn indent(&self) -> &str {
        self.source.slice(
            self.source
                .line_span(self.number)
                .before()
                .until(self.span()),
        )
    }

    /// With its `|`; empty if there is none.
    pub fn comment(&self) -> &str {
        self.source.slice(self.span().until(self.end())).trim()
    }

    /// Where a new line can be added below, after any comment.
    pub fn end(&self) -> Span {
        self.source.line_span(self.number).after()
    }

    /// The line together with the break before it, unless a comment would go with them.
    pub fn removal(&self) -> Span {
        let whole = self.source.line_span(self.number);
        if self.source.slice(whole).trim() != self.source.slice(self.span()) {
            return self.span();
        }
        Span::new(whole.start().saturating_sub(1), whole.end())
    }
}
