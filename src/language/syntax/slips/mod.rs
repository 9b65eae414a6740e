//! Slips in how a program is written down. The rule that finds one gives its message and its
//! candidate edits, and has its tests beside it.
//!
//! Most rules look at a clause that did not parse: at its first word and the place where it broke.

mod brackets;
mod foreign;
mod forms;
mod gaps;
pub(super) mod keywords;
pub mod line;
mod rewrites;
mod words;

pub use foreign::{foreign_syntax, lay_word};
pub use forms::{Form, misplaced_use, missing_loop_word, missing_then, two_commands};
pub use gaps::{misplaced_not, no_operator};
pub use keywords::misspelt_keyword;
pub use rewrites::candidates;
pub use words::bad_number;

use super::token::Keyword::*;
use super::token::TokenKind::Keyword;
use super::token::{Token, TokenKind};
use super::{ClauseRole, ParseAttempt, Text, token};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::language::Dialect;

pub(super) struct Explainer<'a> {
    text: Text<'a>,
    reading: &'a mut ParseAttempt,
    /// Reported names with a keyword inside; their uses are the same slip.
    bad_names: Vec<Vec<String>>,
    /// The other slips with their clauses' words, until all such names are known.
    pending: Vec<(Vec<String>, Diagnostic)>,
}

impl<'a> Explainer<'a> {
    pub fn new(text: Text<'a>, reading: &'a mut ParseAttempt) -> Self {
        Self {
            text,
            reading,
            bad_names: Vec::new(),
            pending: Vec::new(),
        }
    }

    /// Reports a clause, given with its break, that parsed up to `stop`. Returns what it was meant
    /// to be.
    pub fn report(&mut self, tokens: &[Token], stop: usize) -> ClauseRole {
        let source = self.text.source;
        // Messages far down are never shown, and each would take time and memory.
        let is_shown = self.pending.len() < 2 * limits::MESSAGES;
        let clause = Broken {
            tokens,
            stop: stop.min(tokens.len() - 1),
            all_tokens: if is_shown { self.text.tokens } else { &[] },
            source,
            dialect: self.text.dialect,
        };
        if self.pending.len() > 100 * limits::MESSAGES {
            return clause.meant();
        }
        let words = |tokens: &[Token]| tokens.iter().map(|token| token.word(source)).collect();
        match clause.name_with_keyword() {
            Some(name) if self.bad_names.len() < limits::MESSAGES => {
                self.bad_names.push(words(name));
                self.reading.errors.push(clause.explain());
            }
            _ => self.pending.push((words(tokens), clause.explain())),
        }
        let is_foreign = foreign::is_foreign(source.slice(tokens[0].span));
        if clause.declares() || is_foreign || tokens.iter().any(|token| token.kind.is_type()) {
            let runs = tokens.split(|token| !token.kind.continues_name());
            let reported = &mut self.reading.reported;
            reported.extend(runs.map(|run| token::join(run, source)));
            reported.extend(words(tokens));
        }
        clause.meant()
    }

    pub fn finish(self) {
        for (words, error) in self.pending {
            let is_used = |name: &Vec<String>| words.windows(name.len()).any(|run| run == name);
            if !self.bad_names.iter().any(is_used) {
                self.reading.errors.push(error);
            }
        }
    }
}

/// A clause that did not parse.
struct Broken<'a> {
    /// With the break that ends it.
    tokens: &'a [Token],
    /// The first token that did not fit.
    stop: usize,
    /// Those of the whole text.
    all_tokens: &'a [Token],
    source: &'a Source,
    dialect: Dialect,
}

impl Broken<'_> {
    fn explain(&self) -> Diagnostic {
        let slip = self
            .unclosed_quote()
            .or_else(|| self.foreign_syntax())
            .or_else(|| self.stray_character())
            .or_else(|| self.bad_word())
            .or_else(|| self.unpaired_bracket())
            .or_else(|| self.wrong_form())
            .or_else(|| self.denied_question())
            .unwrap_or_else(|| self.gap());

        // A lay word or a missing `то` can break a clause in any of these ways.
        let words = self.tokens.iter();
        let slip = slip.offer(words.filter_map(|word| lay_word(word.span, self.source)));
        if self.head() == Keyword(If) && self.next_on_line(Then).is_none() {
            return slip.offer(missing_then(self.body()));
        }
        slip
    }

    fn meant(&self) -> ClauseRole {
        match self.head() {
            Keyword(Module) => ClauseRole::Module,
            Keyword(EndModule) => ClauseRole::EndModule,
            Keyword(Algorithm) => ClauseRole::Header,
            Keyword(Given) => ClauseRole::Given,
            Keyword(Goal) => ClauseRole::Goal,
            Keyword(End) => ClauseRole::End,
            Keyword(If) => ClauseRole::If,
            Keyword(Case) => ClauseRole::Case,
            Keyword(EndBranch) => ClauseRole::EndBranch,
            Keyword(Loop) => ClauseRole::Loop,
            Keyword(EndLoop | EndLoopIf) => ClauseRole::EndLoop,
            _ if self.loop_word().is_some() && self.late_loop_start().is_none() => ClauseRole::Loop,
            _ => ClauseRole::Simple,
        }
    }

    fn head(&self) -> TokenKind {
        self.tokens[0].kind
    }

    /// The tokens without the break.
    fn body(&self) -> &[Token] {
        &self.tokens[..self.tokens.len() - 1]
    }

    /// The token at which the clause broke.
    fn found(&self) -> Token {
        self.tokens[self.stop]
    }

    /// The token before that one, unless that is the first.
    fn before(&self) -> Token {
        self.tokens[self.stop.saturating_sub(1)]
    }

    fn all(&self, kind: TokenKind) -> impl Iterator<Item = Span> {
        let tokens = self.tokens.iter().filter(move |token| token.kind == kind);
        tokens.map(|token| token.span)
    }

    fn has(&self, kind: TokenKind) -> bool {
        self.all(kind).next().is_some()
    }

    fn text(&self, token: Token) -> String {
        token.word(self.source)
    }

    fn declares(&self) -> bool {
        self.head().is_type() || self.head() == Keyword(Algorithm)
    }

    fn whole(&self) -> Span {
        let last = self.tokens[self.tokens.len() - 1];
        self.tokens[0].span.to(last.span)
    }

    /// The keyword, if it follows the clause on its line.
    fn next_on_line(&self, keyword: token::Keyword) -> Option<Span> {
        let next = *line::tokens_after(self.whole(), self.source).first()?;
        (next.kind == Keyword(keyword)).then_some(next.span)
    }
}
