//! The grammar of clauses. After a slip the parser goes on from the next one.

use chumsky::prelude::*;

use super::Reading;
use super::ast::{Declarator, Expr, ExprKind, Header, LoopHead, Name, Printed, StatementKind};
use super::expression::{
    Matched, Rule, Tokens, expression, initial_value, keyword, list, module_name, name,
};
use super::slips::Explainer;
use super::token::{Keyword, Kind, Token};
use crate::source::{Source, Span};
use crate::types::{Mode, Type};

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
pub enum Part {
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
    pub fn part(&self) -> Part {
        match self.kind {
            ClauseKind::Use { .. } => Part::Use,
            ClauseKind::Module(_) => Part::Module,
            ClauseKind::EndModule(_) => Part::EndModule,
            ClauseKind::Header(_) => Part::Header,
            ClauseKind::Description => Part::Description,
            ClauseKind::Given(_) => Part::Given,
            ClauseKind::Goal(_) => Part::Goal,
            ClauseKind::Begin => Part::Begin,
            ClauseKind::End => Part::End,
            ClauseKind::Simple(_) => Part::Simple,
            ClauseKind::If(_) => Part::If,
            ClauseKind::Then => Part::Then,
            ClauseKind::Choice => Part::Choice,
            ClauseKind::Case(_) => Part::Case,
            ClauseKind::Else => Part::Else,
            ClauseKind::EndBranch => Part::EndBranch,
            ClauseKind::Loop(_) => Part::Loop,
            ClauseKind::EndLoop(_) => Part::EndLoop,
        }
    }

    /// A clause that keeps the structure whole in place of a missing or broken one.
    pub fn stand_in(part: Part, span: Span) -> Self {
        let invalid = Expr { kind: ExprKind::Invalid, span };
        let kind = match part {
            Part::Module => ClauseKind::Module(None),
            Part::EndModule => ClauseKind::EndModule(None),
            Part::Header => ClauseKind::Header(None),
            Part::Description => ClauseKind::Description,
            Part::Given => ClauseKind::Given(Vec::new()),
            Part::Goal => ClauseKind::Goal(Vec::new()),
            Part::Begin => ClauseKind::Begin,
            Part::End => ClauseKind::End,
            Part::Use | Part::Simple => ClauseKind::Simple(StatementKind::Invalid),
            Part::If => ClauseKind::If(invalid),
            Part::Then => ClauseKind::Then,
            Part::Choice => ClauseKind::Choice,
            Part::Case => ClauseKind::Case(invalid),
            Part::Else => ClauseKind::Else,
            Part::EndBranch => ClauseKind::EndBranch,
            Part::Loop => ClauseKind::Loop(LoopHead::While(invalid)),
            Part::EndLoop => ClauseKind::EndLoop(None),
        };
        Self { kind, span, broken: true }
    }

    pub fn declared(&self) -> Vec<&Name> {
        match &self.kind {
            ClauseKind::Module(name) => name.iter().collect(),
            ClauseKind::Header(Some(header)) => {
                header.name.iter().chain(header.parameters.iter().map(|p| &p.name)).collect()
            }
            ClauseKind::Simple(StatementKind::Declare(declarators)) => {
                declarators.iter().map(|d| &d.name).collect()
            }
            _ => Vec::new(),
        }
    }
}

pub(super) fn parse(tokens: &[Token], source: &Source, reading: &mut Reading) -> Vec<Clause> {
    let kinds: Vec<_> = tokens.iter().map(|token| token.kind).collect();
    let tokens = Tokens { all: tokens, source };
    let skip = none_of([Kind::Break]).repeated().then(just(Kind::Break)).to(None);
    let (parsed, errors) = clause(tokens)
        .then_ignore(just(Kind::Break))
        .map(Some)
        .recover_with(via_parser(skip))
        .map_with(|kind, matched| (kind, matched.span()))
        .repeated()
        .collect::<Vec<(_, SimpleSpan)>>()
        .parse(&kinds)
        .into_output_errors();
    let mut stops = errors.iter().map(|error| error.span().start);
    let mut explainer = Explainer::new(source, reading);
    let clauses = parsed.into_iter().flatten().map(|(kind, range)| match kind {
        Some(kind) => Clause { kind, span: tokens.span(range), broken: false },
        None => {
            let stop = stops.next().unwrap_or(range.start).saturating_sub(range.start);
            Clause::stand_in(explainer.report(tokens.slice(range), stop), tokens.span(range))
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
    let conditions = list(expression.clone()).or_not().map(Option::unwrap_or_default);
    let counting = group((after(For), after(From), after(To), after(Step).map(Box::new).or_not()))
        .map(|(counter, from, to, step)| LoopHead::For { counter, from, to, step });
    let loop_head = choice((
        after(While).map(LoopHead::While),
        counting,
        expression.clone().then_ignore(keyword(Times)).map(LoopHead::Times),
        empty().to(LoopHead::Plain),
    ));
    let actor = name(tokens).map(|name| ClauseKind::Use { name, is_file: false });
    let file = just(Kind::Text).map_with(move |_, matched| {
        let span = tokens.span(matched.span());
        let name = Name { text: tokens.source.slice(span).to_owned(), span };
        ClauseKind::Use { name, is_file: true }
    });
    let alone = select! {
        Kind::Keyword(Begin) => ClauseKind::Begin,
        Kind::Keyword(End) => ClauseKind::End,
        Kind::Keyword(Then) => ClauseKind::Then,
        Kind::Keyword(Else) => ClauseKind::Else,
        Kind::Keyword(Choice) => ClauseKind::Choice,
        Kind::Keyword(EndBranch) => ClauseKind::EndBranch,
        Kind::Keyword(EndLoop) => ClauseKind::EndLoop(None),
        Kind::Description => ClauseKind::Description,
    };
    choice((
        alone,
        after(If).map(ClauseKind::If),
        after(Case).then_ignore(just(Kind::Colon)).map(ClauseKind::Case),
        keyword(Loop).ignore_then(loop_head).map(ClauseKind::Loop),
        after(EndLoopIf).map(|until| ClauseKind::EndLoop(Some(until))),
        keyword(Assert)
            .ignore_then(conditions.clone())
            .map(StatementKind::Assert)
            .map(ClauseKind::Simple),
        keyword(Given).ignore_then(conditions.clone()).map(ClauseKind::Given),
        keyword(Goal).ignore_then(conditions).map(ClauseKind::Goal),
        keyword(Use).ignore_then(actor.or(file)),
        keyword(Module).ignore_then(module_name(tokens)).map(|name| ClauseKind::Module(Some(name))),
        keyword(EndModule).ignore_then(module_name(tokens).or_not()).map(ClauseKind::EndModule),
        header(tokens, expression.clone()).map(|header| ClauseKind::Header(Some(header))),
        simple(tokens, expression).map(ClauseKind::Simple),
    ))
    .boxed()
}

fn simple<'t>(tokens: Tokens<'t>, expression: Rule<'t, Expr>) -> Rule<'t, StatementKind> {
    let after = |sign| just(sign).ignore_then(expression.clone()).or_not();
    let printed = group((expression.clone(), after(Kind::Colon), after(Kind::Colon)))
        .map(|(value, width, decimals)| Printed { value, width, decimals });
    let command = expression.clone().then(after(Kind::Assign)).map(|(target, value)| match value {
        Some(value) => StatementKind::Assign { target, value },
        None => StatementKind::Bare(target),
    });
    let value = just(Kind::Equal).ignore_then(initial_value(tokens, expression.clone())).or_not();
    choice((
        keyword(Keyword::Input).ignore_then(list(expression.clone())).map(StatementKind::Input),
        keyword(Keyword::Output).ignore_then(list(printed)).map(StatementKind::Output),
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
    let both =
        keyword(Keyword::Mode(Mode::In)).then(keyword(Keyword::Mode(Mode::Out))).to(Mode::InOut);
    let mode = both.or(select! { Kind::Keyword(Keyword::Mode(mode)) => mode }).or_not();
    let parameters = declarators(tokens, expression, mode.boxed(), empty().to(None).boxed())
        .or_not()
        .delimited_by(just(Kind::LeftParen), just(Kind::RightParen))
        .map_with(move |parameters, matched: &mut Matched<'t, '_>| match parameters {
            Some(parameters) => (parameters, None),
            None => (Vec::new(), Some(tokens.span(matched.span()))),
        });
    let result = select! { Kind::Keyword(Keyword::Type(kind)) => kind };
    keyword(Keyword::Algorithm)
        .ignore_then(group((result.or_not(), name(tokens).or_not(), parameters.or_not())))
        .map(|(result, name, parameters)| {
            let (parameters, empty_brackets) = parameters.unwrap_or_default();
            Header { result, name, parameters, empty_brackets }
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
    let kind = select! { Kind::Keyword(Keyword::Type(kind)) => kind }
        .then(keyword(Keyword::Table).or_not().map(|table| table.is_some()))
        .or(select! { Kind::Keyword(Keyword::TableOf(kind)) => (kind, true) });
    let bounds = list(expression.clone().then_ignore(just(Kind::Colon)).then(expression))
        .delimited_by(just(Kind::LeftBracket), just(Kind::RightBracket));
    let one = name(tokens)
        .then(bounds.or_not().map(Option::unwrap_or_default))
        .map_with(move |(name, bounds), matched: &mut Matched<'t, '_>| {
            (name, bounds, tokens.span(matched.span()))
        })
        .then(value);
    let groups = list(group((mode, kind, list(one))));
    let flatten = |groups: Vec<(Option<Mode>, (Type, bool), Vec<_>)>| {
        let (mut declarators, mut mode) = (Vec::new(), Mode::In);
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
