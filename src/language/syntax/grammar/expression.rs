//! The grammar of names and expressions.

use chumsky::input::MapExtra;
use chumsky::pratt::{infix, left, postfix, prefix};
use chumsky::prelude::*;

use crate::base::source::{Source, Span};
use crate::language::syntax::ast::{
    Arithmetic, Binary, Comparison, Expr, ExprKind, Name, Subscript, Unary,
};
use crate::language::syntax::lexer::unquoted;
use crate::language::syntax::token;
use crate::language::syntax::token::{Keyword, Token, TokenKind};

/// An error is only a position: `slips` words it from the tokens around.
pub type Extra = extra::Err<Cheap>;
pub type Rule<'t, T> = Boxed<'t, 't, &'t [TokenKind], T, Extra>;
pub type Matched<'t, 'm> = MapExtra<'t, 'm, &'t [TokenKind], Extra>;

/// The parser reads kinds alone; this finds the text behind a range of them.
#[derive(Clone, Copy)]
pub struct Tokens<'t> {
    pub all: &'t [Token],
    pub source: &'t Source,
}

impl<'t> Tokens<'t> {
    pub fn slice(self, range: SimpleSpan) -> &'t [Token] {
        &self.all[range.into_range()]
    }

    pub fn span(self, range: SimpleSpan) -> Span {
        match self.slice(range) {
            [] => Span::default(),
            [only] => only.span,
            [first, .., last] => first.span.to(last.span),
        }
    }

    fn name(self, range: SimpleSpan) -> (Name, usize) {
        let (nots, words): (Vec<_>, Vec<_>) = self
            .slice(range)
            .iter()
            .partition(|token| token.kind == TokenKind::Keyword(Keyword::Not));
        (
            Name {
                text: token::join(&words, self.source),
                span: self.span(range),
            },
            nots.len(),
        )
    }
}

pub fn keyword<'t>(keyword: Keyword) -> impl Parser<'t, &'t [TokenKind], TokenKind, Extra> + Copy {
    just(TokenKind::Keyword(keyword))
}

fn later_word<'t>() -> impl Parser<'t, &'t [TokenKind], TokenKind, Extra> + Copy {
    one_of([TokenKind::Word, TokenKind::DigitWord, TokenKind::Integer])
}

pub fn name(tokens: Tokens<'_>) -> Rule<'_, Name> {
    just(TokenKind::Word)
        .then(later_word().repeated())
        .map_with(move |_, matched| tokens.name(matched.span()).0)
        .boxed()
}

/// KuMir lets a module's name hold signs that no other name may.
pub fn module_name(tokens: Tokens<'_>) -> Rule<'_, Name> {
    later_word()
        .or(just(TokenKind::Stray))
        .repeated()
        .at_least(1)
        .map_with(move |(), matched| tokens.name(matched.span()).0)
        .boxed()
}

pub fn list<'t, T: 't>(
    item: impl Parser<'t, &'t [TokenKind], T, Extra> + Clone + 't,
) -> Rule<'t, Vec<T>> {
    item.separated_by(just(TokenKind::Comma))
        .at_least(1)
        .collect()
        .boxed()
}

pub fn expression<'t>(tokens: Tokens<'t>) -> Rule<'t, Expr> {
    let node = move |kind, matched: &mut Matched<'t, '_>| Expr {
        kind,
        span: tokens.span(matched.span()),
    };
    recursive(|expression| {
        let text = just(TokenKind::Text).map_with(move |_, matched: &mut Matched<'t, '_>| {
            ExprKind::Text(unquoted(tokens.source.slice(tokens.span(matched.span()))).to_owned())
        });
        let literal = select! {
            TokenKind::Integer => ExprKind::Integer,
            TokenKind::Hexadecimal => ExprKind::Integer,
            TokenKind::Real => ExprKind::Real,
            TokenKind::Keyword(Keyword::Yes) => ExprKind::Bool(true),
            TokenKind::Keyword(Keyword::No) => ExprKind::Bool(false),
            TokenKind::Keyword(Keyword::NewLine) => ExprKind::NewLine,
            TokenKind::Keyword(Keyword::Result) => ExprKind::Result,
        };
        let arguments = list(expression.clone())
            .or_not()
            .map(Option::unwrap_or_default)
            .delimited_by(just(TokenKind::LeftParen), just(TokenKind::RightParen));
        let named = just(TokenKind::Word)
            .then(
                keyword(Keyword::Not)
                    .repeated()
                    .then(later_word())
                    .repeated(),
            )
            .map_with(move |_, matched: &mut Matched<'t, '_>| tokens.name(matched.span()))
            .then(arguments.or_not())
            .map(|((name, negations), arguments)| ExprKind::Name {
                name,
                negations,
                arguments,
            });
        let brackets = expression
            .clone()
            .delimited_by(just(TokenKind::LeftParen), just(TokenKind::RightParen))
            .map(|inner| ExprKind::Brackets(Box::new(inner)));
        let atom = choice((named, literal, text, brackets))
            .map_with(node)
            .boxed();

        let subscript = expression
            .clone()
            .then(just(TokenKind::Colon).ignore_then(expression).or_not());
        let subscripts = list(subscript.map(|(first, last)| Subscript { first, last }))
            .delimited_by(just(TokenKind::LeftBracket), just(TokenKind::RightBracket));
        let index = move |base, subscripts, matched: &mut Matched<'t, '_>| {
            node(
                ExprKind::Index {
                    base: Box::new(base),
                    subscripts,
                },
                matched,
            )
        };
        let unary = move |operator, operand, matched: &mut Matched<'t, '_>| {
            node(ExprKind::Unary(operator, Box::new(operand)), matched)
        };
        let binary = move |power, operators: &'static [(TokenKind, Binary)]| {
            let operator = any()
                .filter_map(move |kind| operators.iter().find(|(sign, _)| *sign == kind))
                .map_with(move |&(_, operator), matched: &mut Matched<'t, '_>| {
                    (operator, tokens.span(matched.span()))
                });
            infix(
                left(power),
                operator,
                move |left, (operator, at), right, matched: &mut Matched<'t, '_>| {
                    node(
                        ExprKind::Binary {
                            operator,
                            at,
                            left: Box::new(left),
                            right: Box::new(right),
                        },
                        matched,
                    )
                },
            )
        };
        let sign = just(TokenKind::Plus)
            .to(Unary::Plus)
            .or(just(TokenKind::Minus).to(Unary::Minus));
        atom.pratt((
            postfix(9, subscripts, index),
            binary(
                8,
                &[(TokenKind::Power, Binary::Arithmetic(Arithmetic::Power))],
            ),
            prefix(7, sign, unary),
            binary(6, PRODUCTS),
            binary(5, SUMS),
            binary(4, COMPARISONS),
            prefix(3, keyword(Keyword::Not).to(Unary::Not), unary),
            binary(2, &[(TokenKind::Keyword(Keyword::And), Binary::And)]),
            binary(1, &[(TokenKind::Keyword(Keyword::Or), Binary::Or)]),
        ))
    })
    .boxed()
}

const PRODUCTS: &[(TokenKind, Binary)] = &[
    (TokenKind::Star, Binary::Arithmetic(Arithmetic::Multiply)),
    (TokenKind::Slash, Binary::Arithmetic(Arithmetic::Divide)),
];
const SUMS: &[(TokenKind, Binary)] = &[
    (TokenKind::Plus, Binary::Arithmetic(Arithmetic::Add)),
    (TokenKind::Minus, Binary::Arithmetic(Arithmetic::Subtract)),
];
const COMPARISONS: &[(TokenKind, Binary)] = &[
    (TokenKind::Equal, Binary::Compare(Comparison::Equal)),
    (TokenKind::NotEqual, Binary::Compare(Comparison::NotEqual)),
    (TokenKind::Less, Binary::Compare(Comparison::Less)),
    (TokenKind::Greater, Binary::Compare(Comparison::Greater)),
    (TokenKind::AtMost, Binary::Compare(Comparison::AtMost)),
    (TokenKind::AtLeast, Binary::Compare(Comparison::AtLeast)),
];

/// A declaration's value: an expression, or a table's values in braces.
pub fn initial_value<'t>(tokens: Tokens<'t>, expression: Rule<'t, Expr>) -> Rule<'t, Expr> {
    recursive(|value| {
        list(value)
            .delimited_by(just(TokenKind::LeftBrace), just(TokenKind::RightBrace))
            .map_with(move |values, matched| Expr {
                kind: ExprKind::List(values),
                span: tokens.span(matched.span()),
            })
            .or(expression)
    })
    .boxed()
}
