//! Slips whose cure lies on another line.

use super::super::line;
use crate::base::diagnostic::{Candidate, Code};
use crate::base::source::{Source, Span};
use crate::language::syntax::token::Keyword::{self, *};
use crate::language::syntax::token::{Token, TokenKind};

pub fn candidates(code: Code, span: Span, source: &Source) -> Vec<Candidate> {
    let text = Around {
        own: source.line_around(span),
        source,
    };
    let found = match code {
        Code::E08 => vec![text.loop_start_from_below()],
        Code::E11 if matches!(source.slice(span), "то" | "нач") => {
            vec![Some(text.without(span))]
        }
        Code::E14 if source.slice(span) == "{" => {
            vec![
                text.for_braces(span, "то", "все"),
                text.for_braces(span, "", "кц"),
            ]
        }
        Code::E15 if text.starts_with(Use) => vec![Some(text.to_top())],
        Code::E15 => vec![text.begin_from_below(), text.end_from_above()],
        _ => Vec::new(),
    };
    found.into_iter().flatten().collect()
}

/// The text around a slip's line.
struct Around<'a> {
    own: Span,
    source: &'a Source,
}

fn is(token: &Token, keyword: Keyword) -> bool {
    token.kind == TokenKind::Keyword(keyword)
}

impl Around<'_> {
    /// Without the ends of lines.
    fn tokens(&self, span: Span) -> Vec<Token> {
        let mut tokens = line::tokens_in(span, self.source);
        tokens.retain(|token| token.kind != TokenKind::Break);
        tokens
    }

    fn below(&self) -> Vec<Token> {
        self.tokens(self.own.after().to(self.source.whole()))
    }

    fn starts_with(&self, keyword: Keyword) -> bool {
        self.tokens(self.own)
            .first()
            .is_some_and(|first| is(first, keyword))
    }

    fn with_its_line(&self, span: Span) -> Span {
        line::with_its_line(span, self.source)
    }

    fn without(&self, word: Span) -> Candidate {
        let hint = format!("уберите «{}»", self.source.slice(word));
        Candidate::new(self.with_its_line(word), "").hint(hint)
    }

    fn to_top(&self) -> Candidate {
        let written = self.source.slice(self.own).trim();
        let removed = self.with_its_line(self.source.span_of(written));
        let top = Candidate::new(Span::default(), format!("{written}\n"));
        top.and(removed, "")
            .hint("перенесите эту строку в самое начало программы")
    }

    /// `пока …`, and `нц` on the next line.
    fn loop_start_from_below(&self) -> Option<Candidate> {
        let start = *self.below().first().filter(|next| is(next, Loop))?;
        let first = self.tokens(self.own).first()?.span;
        let moved = Candidate::new(first.before(), "нц ").and(self.with_its_line(start.span), "");
        Some(moved.because("«нц» пишут в начале той же строки"))
    }

    fn begin_from_below(&self) -> Option<Candidate> {
        let is_edge = |token: &Token| is(token, Begin) || is(token, Algorithm);
        let begin = self
            .below()
            .into_iter()
            .find(is_edge)
            .filter(|next| is(next, Begin))?;
        let above = Candidate::new(self.own.before(), "нач\n");
        let moved = above.and(self.with_its_line(begin.span), "");
        Some(moved.hint("перенесите «нач» выше этой строки"))
    }

    /// Commands that stand after `кон`.
    fn end_from_above(&self) -> Option<Candidate> {
        let above = self.tokens(self.source.whole().before().until(self.own));
        let end = above.last().filter(|last| is(last, End))?;
        let stray = self
            .below()
            .into_iter()
            .take_while(|token| !is(token, Algorithm));
        let last = stray
            .last()
            .map_or(self.own, |last| self.source.line_around(last.span));
        let moved = Candidate::new(self.with_its_line(end.span), "").and(last.after(), "\nкон");
        Some(moved.hint("перенесите «кон» ниже: команды стоят между «нач» и «кон»"))
    }

    fn for_braces(&self, open: Span, opener: &str, closer: &str) -> Option<Candidate> {
        let mut depth = 1;
        let closes = |token: &Token| {
            depth += token.kind.nesting();
            depth == 0
        };
        let close = self.below().into_iter().find(closes)?;
        let hint = format!("фигурные скобки здесь не нужны: вместо «}}» пишут «{closer}»");
        Some(
            Candidate::new(open, opener)
                .and(close.span, closer)
                .because(hint),
        )
    }
}
