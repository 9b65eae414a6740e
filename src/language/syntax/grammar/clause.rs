//! The grammar of clauses. After a slip the parser goes on from the next one.

use chumsky::prelude::*;

use super::expression::{
    Matched, Rule, Tokens, expression, initial_value, keyword, list, module_name, name,
};
use crate::base::source::Span;
use crate::language::syntax::ast::{
    Declarator, Expr, ExprKind, Header, LoopHead, Name, Printed, StatementKind,
};
use crate::language::syntax::slips::Explainer;
use crate::language::syntax::token::{Keyword, Token, TokenKind};
use crate::language::syntax::{ParseAttempt, Text};
use crate::language::types::{Mode, Type};

#[derive(Clone, Debug)]
pub struct Clause {
    pub kind: ClauseKind,
    pub span: Span,
    /// Already reported, so nothing more is said about it.
    pub broken: bool,
}

#[derive(Clone, Debug)]
pub enum ClauseKind {
    Use { name: Name, is_file: bool },
    Module(Option<Name>),
    EndModule(Option<Name>),
    Header(Option<Header>),
    Description,
    Given(Vec<Expr>),
    Goal(Vec<Expr>),
    Begin,
    End,
    Simple(StatementKind),
    If(Expr),
    Then,
    Choice,
    Case(Expr),
    Else,
    EndBranch,
    Loop(LoopHead),
    EndLoop(Option<Expr>),
}

/// What a clause is to the structure of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseRole {
    Use,
    Module,
    EndModule,
    Header,
    Description,
    Given,
    Goal,
    Begin,
    End,
    Simple,
    If,
    Then,
    Choice,
    Case,
    Else,
    EndBranch,
    Loop,
    EndLoop,
}

impl Clause {
    pub fn part(&self) -> ClauseRole {
        match self.kind {
            ClauseKind::Use { .. } => ClauseRole::Use,
            ClauseKind::Module(_) => ClauseRole::Module,
            ClauseKind::EndModule(_) => ClauseRole::EndModule,
            ClauseKind::Header(_) => ClauseRole::Header,
            ClauseKind::Description => ClauseRole::Description,
            ClauseKind::Given(_) => ClauseRole::Given,
            ClauseKind::Goal(_) => ClauseRole::Goal,
            ClauseKind::Begin => ClauseRole::Begin,
            ClauseKind::End => ClauseRole::End,
            ClauseKind::Simple(_) => ClauseRole::Simple,
            ClauseKind::If(_) => ClauseRole::If,
            ClauseKind::Then => ClauseRole::Then,
            ClauseKind::Choice => ClauseRole::Choice,
            ClauseKind::Case(_) => ClauseRole::Case,
            ClauseKind::Else => ClauseRole::Else,
            ClauseKind::EndBranch => ClauseRole::EndBranch,
            ClauseKind::Loop(_) => ClauseRole::Loop,
            ClauseKind::EndLoop(_) => ClauseRole::EndLoop,
        }
    }

    /// A clause that keeps the structure whole in place of a missing or broken one.
    pub fn stand_in(part: ClauseRole, span: Span) -> Self {
        let invalid = Expr {
            kind: ExprKind::Invalid,
            span,
        };
        let kind = match part {
            ClauseRole::Module => ClauseKind::Module(None),
            ClauseRole::EndModule => ClauseKind::EndModule(None),
            ClauseRole::Header => ClauseKind::Header(None),
            ClauseRole::Description => ClauseKind::Description,
            ClauseRole::Given => ClauseKind::Given(Vec::new()),
            ClauseRole::Goal => ClauseKind::Goal(Vec::new()),
            ClauseRole::Begin => ClauseKind::Begin,
            ClauseRole::End => ClauseKind::End,
            ClauseRole::Use | ClauseRole::Simple => ClauseKind::Simple(StatementKind::Invalid),
            ClauseRole::If => ClauseKind::If(invalid),
            ClauseRole::Then => ClauseKind::Then,
            ClauseRole::Choice => ClauseKind::Choice,
            ClauseRole::Case => ClauseKind::Case(invalid),
            ClauseRole::Else => ClauseKind::Else,
            ClauseRole::EndBranch => ClauseKind::EndBranch,
            ClauseRole::Loop => ClauseKind::Loop(LoopHead::While(invalid)),
            ClauseRole::EndLoop => ClauseKind::EndLoop(None),
        };
        Self {
            kind,
            span,
            broken: true,
        }
    }

    pub fn declared(&self) -> Vec<&Name> {
        match &self.kind {
            ClauseKind::Module(name) => name.iter().collect(),
            ClauseKind::Header(Some(header)) => header
                .name
                .iter()
                .chain(header.parameters.iter().map(|p| &p.name))
                .collect(),
            ClauseKind::Simple(StatementKind::Declare(declarators)) => {
                declarators.iter().map(|d| &d.name).collect()
            }
            _ => Vec::new(),
        }
    }
}

pub(in crate::language::syntax) fn parse(
    tokens: &[Token],
    text: Text,
    reading: &mut ParseAttempt,
) -> Vec<Clause> {
    let kinds: Vec<_> = tokens.iter().map(|token| token.kind).collect();
    let tokens = Tokens {
        all: tokens,
        source: text.source,
    };
    let skip = none_of([TokenKind::Break])
        .repeated()
        .then(just(TokenKind::Break))
        .to(None);
    let (parsed, errors) = clause(tokens)
        .then_ignore(just(TokenKind::Break))
        .map(Some)
        .recover_with(via_parser(skip))
        .map_with(|kind, matched| (kind, matched.span()))
        .repeated()
        .collect::<Vec<(_, SimpleSpan)>>()
        .parse(&kinds)
        .into_output_errors();
    let mut stops = errors.iter().map(|error| error.span().start);
    let mut explainer = Explainer::new(text, reading);
    let clauses = parsed
        .into_iter()
        .flatten()
        .map(|(kind, range)| match kind {
            Some(kind) => Clause {
                kind,
                span: tokens.span(range),
                broken: false,
            },
            None => {
                let stop = stops
                    .next()
                    .unwrap_or(range.start)
                    .saturating_sub(range.start);
                Clause::stand_in(
                    explainer.report(tokens.slice(range), stop),
                    tokens.span(range),
                )
            }
        });
    let clauses = clauses.collect();
    explainer.finish();
    clauses
}

fn clause(tokens: Tokens<'_>) -> Rule<'_, ClauseKind> {
    use Keyword::*;
    let expression = expression(tokens);
    let after = |word| keyword(word).ignore_then(expression.clone());
    let conditions = list(expression.clone())
        .or_not()
        .map(Option::unwrap_or_default);
    let counting = group((
        after(For),
        after(From),
        after(To),
        after(Step).map(Box::new).or_not(),
    ))
    .map(|(counter, from, to, step)| LoopHead::For {
        counter,
        from,
        to,
        step,
    });
    let loop_head = choice((
        after(While).map(LoopHead::While),
        counting,
        expression
            .clone()
            .then_ignore(keyword(Times))
            .map(LoopHead::Times),
        empty().to(LoopHead::Plain),
    ));
    let actor = name(tokens).map(|name| ClauseKind::Use {
        name,
        is_file: false,
    });
    let file = just(TokenKind::Text).map_with(move |_, matched| {
        let span = tokens.span(matched.span());
        let name = Name {
            text: tokens.source.slice(span).to_owned(),
            span,
        };
        ClauseKind::Use {
            name,
            is_file: true,
        }
    });
    let alone = select! {
        TokenKind::Keyword(Begin) => ClauseKind::Begin,
        TokenKind::Keyword(End) => ClauseKind::End,
        TokenKind::Keyword(Then) => ClauseKind::Then,
        TokenKind::Keyword(Else) => ClauseKind::Else,
        TokenKind::Keyword(Choice) => ClauseKind::Choice,
        TokenKind::Keyword(EndBranch) => ClauseKind::EndBranch,
        TokenKind::Keyword(EndLoop) => ClauseKind::EndLoop(None),
        TokenKind::Description => ClauseKind::Description,
    };
    choice((
        alone,
        after(If).map(ClauseKind::If),
        after(Case)
            .then_ignore(just(TokenKind::Colon))
            .map(ClauseKind::Case),
        keyword(Loop).ignore_then(loop_head).map(ClauseKind::Loop),
        after(EndLoopIf).map(|until| ClauseKind::EndLoop(Some(until))),
        keyword(Assert)
            .ignore_then(conditions.clone())
            .map(StatementKind::Assert)
            .map(ClauseKind::Simple),
        keyword(Given)
            .ignore_then(conditions.clone())
            .map(ClauseKind::Given),
        keyword(Goal).ignore_then(conditions).map(ClauseKind::Goal),
        keyword(Use).ignore_then(actor.or(file)),
        keyword(Module)
            .ignore_then(module_name(tokens))
            .map(|name| ClauseKind::Module(Some(name))),
        keyword(EndModule)
            .ignore_then(module_name(tokens).or_not())
            .map(ClauseKind::EndModule),
        header(tokens, expression.clone()).map(|header| ClauseKind::Header(Some(header))),
        simple(tokens, expression).map(ClauseKind::Simple),
    ))
    .boxed()
}

fn simple<'t>(tokens: Tokens<'t>, expression: Rule<'t, Expr>) -> Rule<'t, StatementKind> {
    let after = |sign| just(sign).ignore_then(expression.clone()).or_not();
    let printed = group((
        expression.clone(),
        after(TokenKind::Colon),
        after(TokenKind::Colon),
    ))
    .map(|(value, width, decimals)| Printed {
        value,
        width,
        decimals,
    });
    let command = expression
        .clone()
        .then(after(TokenKind::Assign))
        .map(|(target, value)| match value {
            Some(value) => StatementKind::Assign { target, value },
            None => StatementKind::Bare(target),
        });
    let value = just(TokenKind::Equal)
        .ignore_then(initial_value(tokens, expression.clone()))
        .or_not();
    choice((
        keyword(Keyword::Input)
            .ignore_then(list(expression.clone()))
            .map(StatementKind::Input),
        keyword(Keyword::Output)
            .ignore_then(list(printed))
            .map(StatementKind::Output),
        keyword(Keyword::Exit).to(StatementKind::Exit),
        keyword(Keyword::Pause).to(StatementKind::Pause),
        keyword(Keyword::Stop).to(StatementKind::Stop),
        declarators(tokens, expression, empty().to(None).boxed(), value.boxed())
            .map(StatementKind::Declare),
        command,
    ))
    .boxed()
}

fn header<'t>(tokens: Tokens<'t>, expression: Rule<'t, Expr>) -> Rule<'t, Header> {
    let both = keyword(Keyword::Mode(Mode::In))
        .then(keyword(Keyword::Mode(Mode::Out)))
        .to(Mode::InOut);
    let mode = both
        .or(select! { TokenKind::Keyword(Keyword::Mode(mode)) => mode })
        .or_not();
    let parameters = declarators(tokens, expression, mode.boxed(), empty().to(None).boxed())
        .or_not()
        .delimited_by(just(TokenKind::LeftParen), just(TokenKind::RightParen))
        .map_with(
            move |parameters, matched: &mut Matched<'t, '_>| match parameters {
                Some(parameters) => (parameters, None),
                None => (Vec::new(), Some(tokens.span(matched.span()))),
            },
        );
    let result = select! { TokenKind::Keyword(Keyword::Type(kind)) => kind };
    keyword(Keyword::Algorithm)
        .ignore_then(group((
            result.or_not(),
            name(tokens).or_not(),
            parameters.or_not(),
        )))
        .map(|(result, name, parameters)| {
            let (parameters, empty_brackets) = parameters.unwrap_or_default();
            Header {
                result,
                name,
                parameters,
                empty_brackets,
            }
        })
        .boxed()
}

/// Names after a type. A mode or a type holds until the next one.
fn declarators<'t>(
    tokens: Tokens<'t>,
    expression: Rule<'t, Expr>,
    mode: Rule<'t, Option<Mode>>,
    value: Rule<'t, Option<Expr>>,
) -> Rule<'t, Vec<Declarator>> {
    let kind = select! { TokenKind::Keyword(Keyword::Type(kind)) => kind }
        .then(
            keyword(Keyword::Table)
                .or_not()
                .map(|table| table.is_some()),
        )
        .or(select! { TokenKind::Keyword(Keyword::TableOf(kind)) => (kind, true) });
    let bounds = list(
        expression
            .clone()
            .then_ignore(just(TokenKind::Colon))
            .then(expression),
    )
    .delimited_by(just(TokenKind::LeftBracket), just(TokenKind::RightBracket));
    let one = name(tokens)
        .then(bounds.or_not().map(Option::unwrap_or_default))
        .map_with(move |(name, bounds), matched: &mut Matched<'t, '_>| {
            (name, bounds, tokens.span(matched.span()))
        })
        .then(value);
    let groups = list(group((mode, kind, list(one))));
    let flatten = |groups: Vec<(Option<Mode>, (Type, bool), Vec<_>)>| {
        let mut declarators = Vec::new();
        let mut mode = Mode::In;
        for (new_mode, (kind, table), names) in groups {
            mode = new_mode.unwrap_or(mode);
            let declarator = |((name, bounds, span), value)| Declarator {
                mode,
                kind,
                table,
                name,
                bounds,
                value,
                span,
            };
            declarators.extend(names.into_iter().map(declarator));
        }
        declarators
    };
    groups.map(flatten).boxed()
}
