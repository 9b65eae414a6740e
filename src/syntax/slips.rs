//! Picks the message for a clause that did not parse, from its first word and the place where it broke.

use super::Reading;
use super::clause::Part;
use super::token::{self, Keyword::*, Kind, Kind::Keyword, Token};
use crate::diagnostic::{Diagnostic, Form, Habit, Problem, Slip};
use crate::source::{Source, Span};

pub(super) struct Explainer<'a> {
    source: &'a Source,
    reading: &'a mut Reading,
    /// Reported names with a keyword inside; their uses are the same slip.
    bad_names: Vec<Vec<String>>,
    /// The other slips with their clauses' words, until all such names are known.
    pending: Vec<(Vec<String>, Diagnostic)>,
}

impl<'a> Explainer<'a> {
    pub fn new(source: &'a Source, reading: &'a mut Reading) -> Self {
        Self { source, reading, bad_names: Vec::new(), pending: Vec::new() }
    }

    /// Reports a clause, given with its break, that parsed up to `stop`. Returns what it was meant to be.
    pub fn report(&mut self, tokens: &[Token], stop: usize) -> Part {
        let clause = Broken { tokens, stop: stop.min(tokens.len() - 1), source: self.source };
        // Messages this far down are never shown, and each would take memory.
        if self.pending.len() > 100 * crate::limits::MESSAGES {
            return clause.meant();
        }
        let words: Vec<_> = tokens.iter().map(|token| token.word(self.source)).collect();
        if clause.keyword_in_name() && self.bad_names.len() < crate::limits::MESSAGES {
            self.bad_names.push(words[clause.name_around_stop()].to_vec());
            self.reading.errors.push(clause.explain());
        } else {
            self.pending.push((words.clone(), clause.explain()));
        }
        let is_foreign = Habit::of(&words[0]).is_some();
        if clause.declares() || is_foreign || tokens.iter().any(|token| token.kind.is_type()) {
            let runs = tokens.split(|token| !token.kind.continues_name());
            self.reading.excused.extend(runs.map(|run| token::join(run, self.source)));
            self.reading.excused.extend(words);
        }
        clause.meant()
    }

    pub fn finish(self) {
        let uses_bad_name = |words: &[String]| {
            self.bad_names.iter().any(|name| words.windows(name.len()).any(|window| window == name))
        };
        self.reading.errors.extend(
            self.pending
                .into_iter()
                .filter(|(words, _)| !uses_bad_name(words))
                .map(|(_, slip)| slip),
        );
    }
}

struct Broken<'a> {
    tokens: &'a [Token],
    stop: usize,
    source: &'a Source,
}

impl Broken<'_> {
    fn head(&self) -> Kind {
        self.tokens[0].kind
    }

    fn has(&self, kind: Kind) -> bool {
        self.tokens.iter().any(|token| token.kind == kind)
    }

    fn text(&self, token: Token) -> String {
        token.word(self.source)
    }

    fn declares(&self) -> bool {
        self.head().is_type() || self.head() == Keyword(Algorithm)
    }

    fn whole(&self) -> Span {
        self.tokens[0].span.to(self.tokens[self.tokens.len() - 1].span)
    }

    /// The word of a loop's heading that lacks its `нц`.
    fn loop_word(&self) -> Option<Token> {
        let last = self.tokens[self.tokens.len().saturating_sub(2)];
        match (self.head(), last.kind) {
            (Keyword(While | For), _) => Some(self.tokens[0]),
            (Kind::Word | Kind::Integer, Keyword(Times)) if !self.has(Kind::Assign) => Some(last),
            _ => None,
        }
    }

    fn meant(&self) -> Part {
        match self.head() {
            Keyword(Module) => Part::Module,
            Keyword(EndModule) => Part::EndModule,
            Keyword(Algorithm) => Part::Header,
            Keyword(Given) => Part::Given,
            Keyword(Goal) => Part::Goal,
            Keyword(End) => Part::End,
            Keyword(If) => Part::If,
            Keyword(Case) => Part::Case,
            Keyword(EndBranch) => Part::EndBranch,
            Keyword(Loop) => Part::Loop,
            Keyword(EndLoop | EndLoopIf) => Part::EndLoop,
            _ if self.loop_word().is_some() => Part::Loop,
            _ => Part::Simple,
        }
    }

    fn keyword_in_name(&self) -> bool {
        let [before, found, after] = [self.stop.saturating_sub(1), self.stop, self.stop + 1]
            .map(|index| self.tokens.get(index).map_or(Kind::Break, |token| token.kind));
        let is_syntax = found.is_type() || matches!(found, Keyword(Table | Mode(_)));
        let in_value = self.tokens[..self.stop].iter().any(|token| token.kind == Kind::Equal)
            && before != Kind::Comma;
        let starts_next =
            is_syntax && (matches!(after, Kind::Word | Keyword(_)) || before == Kind::LeftParen);
        let at_name = before.continues_name()
            || before.is_type()
            || matches!(before, Kind::Comma | Keyword(Algorithm | Table));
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
            .or_else(|| self.habit())
            .or_else(|| self.bad_token())
            .or_else(|| self.bracket())
            .or_else(|| self.by_first_word())
            .unwrap_or_else(|| self.by_neighbours())
    }

    fn unclosed_quote(&self) -> Option<Diagnostic> {
        let open = self.tokens.iter().find(|token| token.kind == Kind::OpenText)?;
        Some(Slip::UnclosedQuote.at(open.span))
    }

    fn habit(&self) -> Option<Diagnostic> {
        let of = |span: Span| Some(Habit::of(self.source.slice(span))?.at(span));
        let found = self.tokens[self.stop];
        let words = self.tokens.iter().enumerate().filter(|(index, token)| {
            let is_call =
                self.tokens.get(index + 1).is_some_and(|next| next.kind == Kind::LeftParen);
            token.kind == Kind::Word
                && (*index == 0 || (!is_call && index.abs_diff(self.stop) <= 1))
        });
        let foreign_word = words.filter(|_| !self.declares()).find_map(|(_, token)| of(token.span));
        let pairs = self.tokens[self.stop.saturating_sub(1)..].windows(2).take(2);
        let signs = || {
            pairs
                .filter(|pair| pair[1].kind != Kind::Break)
                .find_map(|pair| of(pair[0].span.to(pair[1].span)))
        };
        let dots = || {
            let (start, text) = (found.span.start(), self.source.text());
            let at = [start.saturating_sub(1), start]
                .into_iter()
                .find(|&at| text.get(at..at + 2) == Some(".."))?;
            of(Span::new(at, at + 2))
        };
        let ends_line = self.stop + 2 == self.tokens.len();
        let lone = match found.kind {
            Kind::Stray => true,
            Kind::Colon | Kind::LeftBrace | Kind::RightBrace => {
                ends_line && !self.declares() && self.head() != Keyword(Output)
            }
            _ => false,
        };
        foreign_word.or_else(signs).or_else(dots).or_else(|| lone.then(|| of(found.span)).flatten())
    }

    fn bad_token(&self) -> Option<Diagnostic> {
        let stray = self.tokens.iter().find(|token| token.kind == Kind::Stray);
        if let Some(token) = stray {
            return Some(
                Slip::StrayCharacter(self.source.slice(token.span).chars().next()?).at(token.span),
            );
        }
        let (before, found) = (self.tokens[self.stop.saturating_sub(1)], self.tokens[self.stop]);
        let touches = before.span.end() == found.span.start();
        let after =
            self.tokens.get(self.stop + 1).filter(|after| after.span.start() == found.span.end());
        match (before.kind, found.kind) {
            (_, Kind::DigitWord) => Some(Slip::BadNumber(self.text(found)).at(found.span)),
            (Kind::Real, Kind::Word | Kind::Real) if touches => {
                let span = before.span.to(found.span);
                Some(Slip::BadNumber(self.source.slice(span).into()).at(span))
            }
            (Kind::Integer, Kind::Comma) if touches => after
                .filter(|after| after.kind == Kind::Integer && !self.has(Kind::LeftBracket))
                .map(|after| Slip::DecimalComma.at(before.span.to(after.span))),
            (_, Kind::Integer) if self.declares() && after.is_none() => {
                let is_value = before.kind == Kind::Integer || before.kind.closes_bracket();
                (!is_value).then(|| Slip::Malformed(Form::Declaration).at(found.span))
            }
            _ => {
                self.keyword_in_name().then(|| Slip::KeywordInName(self.text(found)).at(found.span))
            }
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
                    None => return Some(Slip::StrayBracket(sign(token)?).at(token.span)),
                    Some((closer, _)) if closer != token.kind => break,
                    Some(_) => drop(open.pop()),
                }
            }
        }
        let last = open.pop()?;
        Some(
            Slip::UnclosedBracket { open: sign(last)?, close: last.kind.closer()?.1 }.at(last.span),
        )
    }

    fn by_first_word(&self) -> Option<Diagnostic> {
        let (before, found) = (self.tokens[self.stop.saturating_sub(1)], self.tokens[self.stop]);
        let form = |form| Some(Slip::Malformed(form).at(self.whole()));
        let (at_end, alone) = (found.kind == Kind::Break, self.tokens.len() == 2);
        let second = self.tokens[1].kind;
        if let Some(word) = self.loop_word() {
            return Some(Slip::LoopWithoutStart(self.text(word)).at(self.whole()));
        }
        match self.head() {
            Keyword(End | EndBranch | EndLoop | Exit | Pause | Stop) => Some(
                Slip::NothingMayFollow(self.text(self.tokens[0]))
                    .at(self.tokens[1].span.to(self.whole())),
            ),
            Keyword(If | Case | EndLoopIf | Loop)
                if at_end && matches!(before.kind, Keyword(If | Case | EndLoopIf | While)) =>
            {
                Some(Slip::NoConditionAfter(self.text(before)).at(before.span))
            }
            Keyword(Loop) if second == Keyword(For) => form(Form::ForLoop),
            Keyword(Loop) if second != Keyword(While) && (at_end || second == Keyword(Times)) => {
                form(Form::TimesLoop)
            }
            Keyword(If | Case | Loop | EndLoopIf | Assert | Given | Goal | Output)
                if found.kind == Kind::Assign =>
            {
                Some(Slip::AssignForEquals.at(found.span))
            }
            Keyword(Case) if at_end && before.kind.ends_value() => form(Form::Case),
            Keyword(Use) => form(Form::Use),
            Keyword(Module | EndModule) => form(Form::Module),
            Keyword(Input) if alone => form(Form::Input),
            Keyword(Output) if alone => form(Form::Output),
            _ if self.declares() => self.declaration(before, found),
            _ if before.kind.ends_value()
                && self.tokens.iter().filter(|token| token.kind == Kind::Assign).count() > 1 =>
            {
                Some(Slip::TwoCommands { mended: None }.at(self.whole()))
            }
            Kind::Word | Keyword(Result)
                if found.kind == Kind::Comma
                    && before.kind.ends_value()
                    && !self.has(Kind::LeftParen) =>
            {
                if self.has(Kind::Assign) {
                    form(Form::Assignment)
                } else {
                    Some(Slip::TwoCommands { mended: None }.at(found.span))
                }
            }
            Kind::Assign => form(Form::Assignment),
            _ => None,
        }
    }

    fn declaration(&self, before: Token, found: Token) -> Option<Diagnostic> {
        let parsed = &self.tokens[..self.stop];
        let count = |kind| parsed.iter().filter(|token| token.kind == kind).count();
        let slip = match self.head() {
            _ if count(Kind::LeftBracket) > count(Kind::RightBracket) => {
                Slip::Malformed(Form::Table)
            }
            Keyword(Algorithm) => Slip::Malformed(Form::Header),
            _ if found.kind == Kind::Assign && before.kind.ends_value() => {
                Slip::AssignInDeclaration
            }
            _ if before.kind.is_operator()
                || (before.kind == Kind::Comma && found.kind == Kind::Break) =>
            {
                return None;
            }
            _ if found.kind == Kind::LeftBracket => Slip::Malformed(Form::Table),
            _ => Slip::Malformed(Form::Declaration),
        };
        Some(slip.at(if found.kind == Kind::Break { before.span } else { found.span }))
    }

    fn by_neighbours(&self) -> Diagnostic {
        let found = self.tokens[self.stop];
        let before = self.stop.checked_sub(1).map(|index| self.tokens[index]);
        let wants_value = |kind: Kind| {
            kind.is_operator()
                || matches!(
                    kind,
                    Kind::Assign | Kind::Colon | Kind::LeftParen | Kind::LeftBracket | Kind::Comma
                )
        };
        let after_value = self.stop > 1 && self.tokens[self.stop - 2].kind.ends_value();
        match before {
            Some(before) if before.kind == Keyword(Not) && after_value => {
                Slip::Malformed(Form::Negation).at(before.span)
            }
            Some(before) if before.kind == Kind::Comma && found.kind == Kind::Break => {
                Slip::TrailingComma.at(before.span)
            }
            Some(before)
                if wants_value(before.kind)
                    && !matches!(found.kind, Keyword(word) if !found.kind.is_operator() && word != Not) =>
            {
                Slip::NoValueAfter(self.text(before)).at(before.span)
            }
            Some(before) if before.kind.ends_value() && found.kind == Keyword(Not) => {
                Slip::Malformed(Form::Negation).at(found.span)
            }
            Some(before) if before.kind.ends_value() && found.kind.starts_value() => {
                Slip::NoOperator { in_list: matches!(self.head(), Keyword(Output | Input)) }
                    .at(found.span)
            }
            Some(before) if found.kind == Kind::Break => {
                Slip::NoValueAfter(self.text(before)).at(before.span)
            }
            _ if found.kind.is_operator() => Slip::NoValueBefore(self.text(found)).at(found.span),
            _ => Slip::Unexpected(self.text(found)).at(found.span),
        }
    }
}
