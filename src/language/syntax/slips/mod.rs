//! Picks the message for a clause that did not parse, from its first word and the place where it
//! broke.

mod foreign;

pub use foreign::ForeignSyntax;

use super::ClauseRole;
use super::token::Keyword::*;
use super::token::TokenKind::Keyword;
use super::token::{Token, TokenKind};
use super::{Form, ParseAttempt, SyntaxError, token};
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::source::{Source, Span};

pub(super) struct Explainer<'a> {
    source: &'a Source,
    reading: &'a mut ParseAttempt,
    /// Reported names with a keyword inside; their uses are the same slip.
    bad_names: Vec<Vec<String>>,
    /// The other slips with their clauses' words, until all such names are known.
    pending: Vec<(Vec<String>, Diagnostic)>,
}

impl<'a> Explainer<'a> {
    pub fn new(source: &'a Source, reading: &'a mut ParseAttempt) -> Self {
        Self {
            source,
            reading,
            bad_names: Vec::new(),
            pending: Vec::new(),
        }
    }

    /// Reports a clause, given with its break, that parsed up to `stop`. Returns what it was meant
    /// to be.
    pub fn report(&mut self, tokens: &[Token], stop: usize) -> ClauseRole {
        let clause = Broken {
            tokens,
            stop: stop.min(tokens.len() - 1),
            source: self.source,
        };
        // Messages this far down are never shown, and each would take memory.
        if self.pending.len() > 100 * crate::base::limits::MESSAGES {
            return clause.meant();
        }
        let words: Vec<_> = tokens.iter().map(|token| token.word(self.source)).collect();
        if clause.keyword_in_name() && self.bad_names.len() < crate::base::limits::MESSAGES {
            self.bad_names
                .push(words[clause.name_around_stop()].to_vec());
            self.reading.errors.push(clause.explain());
        } else {
            self.pending.push((words.clone(), clause.explain()));
        }
        let is_foreign = ForeignSyntax::of(&words[0]).is_some();
        if clause.declares() || is_foreign || tokens.iter().any(|token| token.kind.is_type()) {
            let runs = tokens.split(|token| !token.kind.continues_name());
            self.reading
                .reported
                .extend(runs.map(|run| token::join(run, self.source)));
            self.reading.reported.extend(words);
        }
        clause.meant()
    }

    pub fn finish(self) {
        let uses_bad_name = |words: &[String]| {
            self.bad_names
                .iter()
                .any(|name| words.windows(name.len()).any(|window| window == name))
        };
        self.reading.errors.extend(
            self.pending
                .into_iter()
                .filter(|(words, _)| !uses_bad_name(words))
                .map(|(_, error)| error),
        );
    }
}

struct Broken<'a> {
    tokens: &'a [Token],
    stop: usize,
    source: &'a Source,
}

impl Broken<'_> {
    fn head(&self) -> TokenKind {
        self.tokens[0].kind
    }

    fn has(&self, kind: TokenKind) -> bool {
        self.tokens.iter().any(|token| token.kind == kind)
    }

    fn text(&self, token: Token) -> String {
        token.word(self.source)
    }

    fn declares(&self) -> bool {
        self.head().is_type() || self.head() == Keyword(Algorithm)
    }

    fn whole(&self) -> Span {
        self.tokens[0]
            .span
            .to(self.tokens[self.tokens.len() - 1].span)
    }

    /// The word of a loop's heading that lacks its `нц`.
    fn loop_word(&self) -> Option<Token> {
        let last = self.tokens[self.tokens.len().saturating_sub(2)];
        match (self.head(), last.kind) {
            (Keyword(While | For), _) => Some(self.tokens[0]),
            (TokenKind::Word | TokenKind::Integer, Keyword(Times))
                if !self.has(TokenKind::Assign) =>
            {
                Some(last)
            }
            _ => None,
        }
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
            _ if self.loop_word().is_some() => ClauseRole::Loop,
            _ => ClauseRole::Simple,
        }
    }

    fn keyword_in_name(&self) -> bool {
        let [before, found, after] =
            [self.stop.saturating_sub(1), self.stop, self.stop + 1].map(|index| {
                self.tokens
                    .get(index)
                    .map_or(TokenKind::Break, |token| token.kind)
            });
        let is_syntax = found.is_type() || matches!(found, Keyword(Table | Mode(_)));
        let in_value = self.tokens[..self.stop]
            .iter()
            .any(|token| token.kind == TokenKind::Equal)
            && before != TokenKind::Comma;
        let starts_next = is_syntax
            && (matches!(after, TokenKind::Word | Keyword(_)) || before == TokenKind::LeftParen);
        let at_name = before.continues_name()
            || before.is_type()
            || matches!(before, TokenKind::Comma | Keyword(Algorithm | Table));
        self.declares() && matches!(found, Keyword(_)) && at_name && !starts_next && !in_value
    }

    fn name_around_stop(&self) -> std::ops::Range<usize> {
        let (before, after) = self.tokens.split_at(self.stop);
        let in_name = |token: &&Token| token.kind.continues_name();
        let start = self.stop - before.iter().rev().take_while(in_name).count();
        start..self.stop + 1 + after[1..].iter().take_while(in_name).count()
    }

    fn explain(&self) -> Diagnostic {
        self.unclosed_quote()
            .or_else(|| self.foreign_syntax())
            .or_else(|| self.bad_token())
            .or_else(|| self.bracket())
            .or_else(|| self.by_first_word())
            .unwrap_or_else(|| self.by_neighbours())
    }

    fn unclosed_quote(&self) -> Option<Diagnostic> {
        let open = self
            .tokens
            .iter()
            .find(|token| token.kind == TokenKind::OpenText)?;
        Some(SyntaxError::UnclosedQuote.at(open.span))
    }

    fn foreign_syntax(&self) -> Option<Diagnostic> {
        let of = |span: Span| Some(ForeignSyntax::of(self.source.slice(span))?.at(span));
        let found = self.tokens[self.stop];
        let words = self.tokens.iter().enumerate().filter(|(index, token)| {
            let is_call = self
                .tokens
                .get(index + 1)
                .is_some_and(|next| next.kind == TokenKind::LeftParen);
            token.kind == TokenKind::Word
                && (*index == 0 || (!is_call && index.abs_diff(self.stop) <= 1))
        });
        let foreign_word = words
            .filter(|_| !self.declares())
            .find_map(|(_, token)| of(token.span));
        let pairs = self.tokens[self.stop.saturating_sub(1)..]
            .windows(2)
            .take(2);
        let signs = || {
            pairs
                .filter(|pair| pair[1].kind != TokenKind::Break)
                .find_map(|pair| of(pair[0].span.to(pair[1].span)))
        };
        let dots = || {
            let start = found.span.start();
            let text = self.source.text();
            let at = [start.saturating_sub(1), start]
                .into_iter()
                .find(|&at| text.get(at..at + 2) == Some(".."))?;
            of(Span::new(at, at + 2))
        };
        let ends_line = self.stop + 2 == self.tokens.len();
        let lone = match found.kind {
            TokenKind::Stray => true,
            TokenKind::Colon | TokenKind::LeftBrace | TokenKind::RightBrace => {
                ends_line && !self.declares() && self.head() != Keyword(Output)
            }
            _ => false,
        };
        foreign_word
            .or_else(signs)
            .or_else(dots)
            .or_else(|| lone.then(|| of(found.span)).flatten())
    }

    fn bad_token(&self) -> Option<Diagnostic> {
        let stray = self
            .tokens
            .iter()
            .find(|token| token.kind == TokenKind::Stray);
        if let Some(token) = stray {
            return Some(
                SyntaxError::StrayCharacter(self.source.slice(token.span).chars().next()?)
                    .at(token.span),
            );
        }
        let before = self.tokens[self.stop.saturating_sub(1)];
        let found = self.tokens[self.stop];
        let touches = before.span.end() == found.span.start();
        let after = self
            .tokens
            .get(self.stop + 1)
            .filter(|after| after.span.start() == found.span.end());
        match (before.kind, found.kind) {
            (_, TokenKind::DigitWord) => {
                Some(SyntaxError::BadNumber(self.text(found)).at(found.span))
            }
            (TokenKind::Real, TokenKind::Word | TokenKind::Real) if touches => {
                let span = before.span.to(found.span);
                Some(SyntaxError::BadNumber(self.source.slice(span).into()).at(span))
            }
            (TokenKind::Integer, TokenKind::Comma) if touches => after
                .filter(|after| {
                    after.kind == TokenKind::Integer && !self.has(TokenKind::LeftBracket)
                })
                .map(|after| SyntaxError::DecimalComma.at(before.span.to(after.span))),
            (_, TokenKind::Integer) if self.declares() && after.is_none() => {
                let is_value = before.kind == TokenKind::Integer || before.kind.closes_bracket();
                (!is_value).then(|| SyntaxError::Malformed(Form::Declaration).at(found.span))
            }
            _ => self
                .keyword_in_name()
                .then(|| SyntaxError::KeywordInName(self.text(found)).at(found.span)),
        }
    }

    fn bracket(&self) -> Option<Diagnostic> {
        let sign = |token: Token| self.source.slice(token.span).chars().next();
        let mut open: Vec<Token> = Vec::new();
        for &token in self.tokens {
            if token.kind.closer().is_some() {
                open.push(token);
            } else if token.kind.closes_bracket() {
                match open.last().and_then(|last| last.kind.closer()) {
                    None => return Some(SyntaxError::StrayBracket(sign(token)?).at(token.span)),
                    Some((closer, _)) if closer != token.kind => break,
                    Some(_) => drop(open.pop()),
                }
            }
        }
        let last = open.pop()?;
        Some(
            SyntaxError::UnclosedBracket {
                open: sign(last)?,
                close: last.kind.closer()?.1,
            }
            .at(last.span),
        )
    }

    fn by_first_word(&self) -> Option<Diagnostic> {
        let before = self.tokens[self.stop.saturating_sub(1)];
        let found = self.tokens[self.stop];
        let form = |form| Some(SyntaxError::Malformed(form).at(self.whole()));
        let at_end = found.kind == TokenKind::Break;
        let alone = self.tokens.len() == 2;
        let second = self.tokens[1].kind;
        if let Some(word) = self.loop_word() {
            return Some(SyntaxError::LoopWithoutStart(self.text(word)).at(self.whole()));
        }
        match self.head() {
            Keyword(End | EndBranch | EndLoop | Exit | Pause | Stop) => Some(
                SyntaxError::NothingMayFollow(self.text(self.tokens[0]))
                    .at(self.tokens[1].span.to(self.whole())),
            ),
            Keyword(If | Case | EndLoopIf | Loop)
                if at_end && matches!(before.kind, Keyword(If | Case | EndLoopIf | While)) =>
            {
                Some(SyntaxError::NoConditionAfter(self.text(before)).at(before.span))
            }
            Keyword(Loop) if second == Keyword(For) => form(Form::ForLoop),
            Keyword(Loop) if second != Keyword(While) && (at_end || second == Keyword(Times)) => {
                form(Form::TimesLoop)
            }
            Keyword(If | Case | Loop | EndLoopIf | Assert | Given | Goal | Output)
                if found.kind == TokenKind::Assign =>
            {
                Some(SyntaxError::AssignForEquals.at(found.span))
            }
            Keyword(Case) if at_end && before.kind.ends_value() => form(Form::Case),
            Keyword(Use) => form(Form::Use),
            Keyword(Module | EndModule) => form(Form::Module),
            Keyword(Input) if alone => form(Form::Input),
            Keyword(Output) if alone => form(Form::Output),
            _ if self.declares() => self.declaration(before, found),
            _ if before.kind.ends_value()
                && self
                    .tokens
                    .iter()
                    .filter(|token| token.kind == TokenKind::Assign)
                    .count()
                    > 1 =>
            {
                Some(SyntaxError::TwoCommands { mended: None }.at(self.whole()))
            }
            TokenKind::Word | Keyword(Result)
                if found.kind == TokenKind::Comma
                    && before.kind.ends_value()
                    && !self.has(TokenKind::LeftParen) =>
            {
                if self.has(TokenKind::Assign) {
                    form(Form::Assignment)
                } else {
                    Some(SyntaxError::TwoCommands { mended: None }.at(found.span))
                }
            }
            TokenKind::Assign => form(Form::Assignment),
            _ => None,
        }
    }

    fn declaration(&self, before: Token, found: Token) -> Option<Diagnostic> {
        let parsed = &self.tokens[..self.stop];
        let count = |kind| parsed.iter().filter(|token| token.kind == kind).count();
        let error = match self.head() {
            _ if count(TokenKind::LeftBracket) > count(TokenKind::RightBracket) => {
                SyntaxError::Malformed(Form::Table)
            }
            Keyword(Algorithm) => SyntaxError::Malformed(Form::Header),
            _ if found.kind == TokenKind::Assign && before.kind.ends_value() => {
                SyntaxError::AssignInDeclaration
            }
            _ if before.kind.is_operator()
                || (before.kind == TokenKind::Comma && found.kind == TokenKind::Break) =>
            {
                return None;
            }
            _ if found.kind == TokenKind::LeftBracket => SyntaxError::Malformed(Form::Table),
            _ => SyntaxError::Malformed(Form::Declaration),
        };
        Some(error.at(if found.kind == TokenKind::Break {
            before.span
        } else {
            found.span
        }))
    }

    fn by_neighbours(&self) -> Diagnostic {
        let found = self.tokens[self.stop];
        let before = self.stop.checked_sub(1).map(|index| self.tokens[index]);
        let wants_value = |kind: TokenKind| {
            kind.is_operator()
                || matches!(
                    kind,
                    TokenKind::Assign
                        | TokenKind::Colon
                        | TokenKind::LeftParen
                        | TokenKind::LeftBracket
                        | TokenKind::Comma
                )
        };
        let after_value = self.stop > 1 && self.tokens[self.stop - 2].kind.ends_value();
        match before {
            Some(before) if before.kind == Keyword(Not) && after_value => {
                SyntaxError::Malformed(Form::Negation).at(before.span)
            }
            Some(before) if before.kind == TokenKind::Comma && found.kind == TokenKind::Break => {
                SyntaxError::TrailingComma.at(before.span)
            }
            Some(before)
                if wants_value(before.kind)
                    && !matches!(found.kind, Keyword(word) if !found.kind.is_operator() && word != Not) =>
            {
                SyntaxError::NoValueAfter(self.text(before)).at(before.span)
            }
            Some(before) if before.kind.ends_value() && found.kind == Keyword(Not) => {
                SyntaxError::Malformed(Form::Negation).at(found.span)
            }
            Some(before) if before.kind.ends_value() && found.kind.starts_value() => {
                SyntaxError::NoOperator {
                    in_list: matches!(self.head(), Keyword(Output | Input)),
                }
                .at(found.span)
            }
            Some(before) if found.kind == TokenKind::Break => {
                SyntaxError::NoValueAfter(self.text(before)).at(before.span)
            }
            _ if found.kind.is_operator() => {
                SyntaxError::NoValueBefore(self.text(found)).at(found.span)
            }
            _ => SyntaxError::Unexpected(self.text(found)).at(found.span),
        }
    }
}
