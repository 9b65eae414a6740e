//! Literals, names and operators.

use super::Lowerer;
use super::guesses::Expecting;
use super::mismatches::number_too_big;
use super::places::{not_callable, not_indexable, subscripted};
use super::scope::Meaning;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::source::Span;
use crate::language::library::{Word, numbers};
use crate::language::sema::ir::{Arithmetic, Expr, Node};
use crate::language::syntax::ast::{Binary, ExprKind, Unary};
use crate::language::syntax::slips::{Form, bad_number};
use crate::language::syntax::{Repair, ast, fraction};
use crate::language::types::Type;

impl Expr {
    fn constant(value: impl Into<Word>, kind: Type, span: Span) -> Self {
        Self {
            node: Node::Constant(value.into()),
            kind,
            span,
        }
    }

    pub(super) fn negation(self, span: Span) -> Self {
        Self {
            node: Node::Not(Box::new(self)),
            kind: Type::Bool,
            span,
        }
    }

    pub(super) fn fits(&self, kind: Type) -> bool {
        self.kind.common(kind) == Some(kind)
    }

    /// The value, which [`fits`](Self::fits) the type, as one of that type.
    pub(super) fn widened(self, kind: Type) -> Self {
        let span = self.span;
        match (&self.node, kind) {
            _ if self.kind == kind => self,
            (Node::Constant(word), Type::Real) => Self::constant(f64::from(word.int()), kind, span),
            (Node::Constant(word), _) => Self {
                node: Node::Text(word.char().into()),
                kind,
                span,
            },
            _ => Self {
                node: Node::Widen(Box::new(self)),
                kind,
                span,
            },
        }
    }
}

/// The signed term that an operand starts with, unless brackets enclose it.
fn leading_sign(expr: &ast::Expr) -> Option<Span> {
    match &expr.kind {
        ExprKind::Unary(Unary::Plus | Unary::Minus, _) => Some(expr.span),
        ExprKind::Binary { left, .. } => leading_sign(left),
        _ => None,
    }
}

impl Lowerer<'_> {
    pub(super) fn expression(&mut self, expr: &ast::Expr) -> Option<Expr> {
        self.expression_for(expr, Expecting::Value)
    }

    pub(super) fn expression_for(
        &mut self,
        expr: &ast::Expr,
        expecting: Expecting,
    ) -> Option<Expr> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Integer => self.integer(span),
            ExprKind::Real => match real(self.source.slice(span)) {
                Some(value) => Some(Expr::constant(value, Type::Real, span)),
                None => self.refuse(number_too_big(span)),
            },
            ExprKind::Bool(value) => Some(Expr::constant(*value, Type::Bool, span)),
            ExprKind::NewLine => Some(Expr::constant('\n', Type::Char, span)),
            ExprKind::Text(text) => Some(match text.parse::<char>() {
                Ok(letter) => Expr::constant(letter, Type::Char, span),
                Err(_) => Expr {
                    node: Node::Text(text.clone()),
                    kind: Type::Text,
                    span,
                },
            }),
            ExprKind::Result | ExprKind::Name { .. } | ExprKind::Index { .. } => {
                self.named(expr, expecting)
            }
            ExprKind::Brackets(inner) => self.expression(inner),
            ExprKind::List(_) => self.refuse(Form::TABLE_VALUES.at(span)),
            ExprKind::Unary(Unary::Not, operand) => {
                let operand = self
                    .negatable(operand, span)
                    .and_then(|()| self.expression(operand))?;
                self.not(operand, span)
            }
            ExprKind::Unary(sign, operand) => self.signed(*sign, operand, span),
            ExprKind::Binary {
                operator: Binary::Compare(_),
                ..
            } => self.comparison(expr),
            ExprKind::Binary {
                operator,
                at,
                left,
                right,
            } => self.binary(*operator, *at, [left, right], span),
            ExprKind::Invalid => None,
        }
    }

    /// A decimal literal that is too big for `цел` is a `вещ`.
    fn integer(&mut self, span: Span) -> Option<Expr> {
        let text = self.source.slice(span);
        let digits = text.trim_start_matches('0');
        if text.len() > 1 && digits != text {
            let shortest = if digits.is_empty() { "0" } else { digits };
            self.repairs
                .push(Repair::LeadingZeros.at(span).fixed_by(span, shortest));
        }
        if let Some(value) = numbers::parse_int(text) {
            return Some(Expr::constant(value, Type::Int, span));
        }
        if let Some(value) = numbers::parse_real(text) {
            return Some(Expr::constant(value, Type::Real, span));
        }
        let is_number = text.len() > 1 && text[1..].bytes().all(|digit| digit.is_ascii_hexdigit());
        if is_number {
            return self.refuse(number_too_big(span));
        }
        self.refuse(bad_number(span, self.source))
    }

    fn named(&mut self, expr: &ast::Expr, expecting: Expecting) -> Option<Expr> {
        if let Some(length) = self.string_length(expr) {
            return Some(length);
        }
        let (base, subscripts) = subscripted(expr);
        let (meaning, negations, arguments) = match &base.kind {
            ExprKind::Result => (Meaning::Variable(self.result(base.span)?), 0, None),
            ExprKind::Name {
                name,
                negations,
                arguments,
            } => (
                self.resolve(name, expecting)?,
                *negations,
                arguments.as_deref(),
            ),
            _ => return self.refuse(not_indexable(&self.text(base.span), expr.span)),
        };
        self.note_double_index(expr);
        let value = match meaning {
            Meaning::Variable(variable) if arguments.is_some() => {
                return self.refuse(not_callable(&self.tree.variable(variable).name, base.span));
            }
            Meaning::Variable(variable) => self
                .select(variable, &subscripts, expr.span)
                .map(|target| self.read(target))?,
            Meaning::Callee(_) if !subscripts.is_empty() => {
                return self.refuse(not_indexable(&self.text(base.span), expr.span));
            }
            Meaning::Callee(callee) => self.function_call(callee, base)?,
        };
        match negations {
            0 => Some(value),
            1 => self.not(value, expr.span),
            _ => self.refuse(double_not(expr.span)),
        }
    }

    pub(super) fn negatable(&mut self, operand: &ast::Expr, span: Span) -> Option<()> {
        match subscripted(operand).0.kind {
            ExprKind::Unary(Unary::Not, _) | ExprKind::Name { negations: 1.., .. } => {
                self.refuse(double_not(span))
            }
            _ => Some(()),
        }
    }

    pub(super) fn not(&mut self, operand: Expr, span: Span) -> Option<Expr> {
        match operand.kind {
            Type::Bool => Some(operand.negation(span)),
            _ => self.bad_operand(Unary::Not, &operand),
        }
    }

    fn note_sign_after_operator(&mut self, operand: &ast::Expr) {
        let repair = |span: Span| {
            Repair::SignAfterOperator
                .at(span)
                .fixed_by(span.before(), "(")
                .fixed_by(span.after(), ")")
        };
        self.repairs.extend(leading_sign(operand).map(repair));
    }

    fn signed(&mut self, sign: Unary, operand: &ast::Expr, span: Span) -> Option<Expr> {
        self.note_sign_after_operator(operand);
        // The least integer is the only one whose digits alone do not fit.
        if sign == Unary::Minus && self.source.slice(operand.span) == "2147483648" {
            return Some(Expr::constant(i32::MIN, Type::Int, span));
        }
        let operand = self.expression(operand)?;
        let kind = operand.kind;
        Some(match (&operand.node, kind) {
            _ if !kind.is_number() => return self.bad_operand(sign, &operand),
            _ if sign == Unary::Plus => operand,
            (Node::Constant(word), Type::Int) if word.int() != i32::MIN => {
                Expr::constant(-word.int(), kind, span)
            }
            (Node::Constant(word), Type::Real) => Expr::constant(-word.real(), kind, span),
            _ => Expr {
                node: Node::Negate(Box::new(operand)),
                kind,
                span,
            },
        })
    }

    fn binary(
        &mut self,
        operator: Binary,
        at: Span,
        [left, right]: [&ast::Expr; 2],
        span: Span,
    ) -> Option<Expr> {
        if matches!(operator, Binary::Arithmetic(_)) {
            self.note_sign_after_operator(right);
        }
        let left = self.expression(left);
        let right = self.expression(right);
        let (left, right) = left.zip(right)?;
        let kind = match (operator, left.kind.common(right.kind)) {
            (Binary::And | Binary::Or, Some(Type::Bool)) => Type::Bool,
            (Binary::Arithmetic(Arithmetic::Add), Some(Type::Char | Type::Text)) => Type::Text,
            (Binary::Arithmetic(Arithmetic::Divide), Some(Type::Int)) => Type::Real,
            (Binary::Arithmetic(_), Some(kind)) if kind.is_number() => kind,
            _ => return self.bad_operands(at, &left, &right),
        };
        let operands = Box::new([left.widened(kind), right.widened(kind)]);
        let node = match operator {
            Binary::Arithmetic(operator) => Node::Arithmetic(operator, operands),
            Binary::And => Node::And(operands),
            _ => Node::Or(operands),
        };
        Some(Expr { node, kind, span })
    }
}

fn double_not(span: Span) -> Diagnostic {
    Diagnostic::new(E35, "два «не» подряд")
        .hint("два отрицания гасят друг друга: уберите оба")
        .at(span)
}

fn real(literal: &str) -> Option<f64> {
    match fraction(literal) {
        Some((above, below)) => Some(f64::from(above) / f64::from(below)),
        None => numbers::parse_real(literal),
    }
}
