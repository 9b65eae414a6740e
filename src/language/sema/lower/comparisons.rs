//! Comparisons and their chains.
//!
//! `1 < х < 10` means `1 < х и х < 10`, with `х` computed once. A chain that mixes conditions with
//! other values, `а = б = да`, first folds each run of other values into one condition.

use super::Lowerer;
use crate::base::source::Span;
use crate::language::sema::ir::{Comparison, Expr, Node, Place};
use crate::language::syntax::ast;
use crate::language::syntax::ast::{Binary, ExprKind, Name, Unary};
use crate::language::types::Type;

struct Link {
    comparison: Comparison,
    at: Span,
    operand: Expr,
    /// The operand with the brackets around it.
    span: Span,
}

/// The first link's comparison means nothing.
type Chain = Vec<Link>;

fn is_comparison(expr: &ast::Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::Binary {
            operator: Binary::Compare(_),
            ..
        }
    )
}

impl Lowerer<'_> {
    pub(super) fn comparison(&mut self, expr: &ast::Expr) -> Option<Expr> {
        let chain = self.chain(expr)?;
        self.fold_mixed(chain)
    }

    fn chain(&mut self, expr: &ast::Expr) -> Option<Chain> {
        let lone = |operand| {
            vec![Link {
                comparison: Comparison::Equal,
                at: expr.span,
                operand,
                span: expr.span,
            }]
        };
        match &expr.kind {
            ExprKind::Binary {
                operator: Binary::Compare(comparison),
                at,
                left,
                right,
            } => {
                let left = self.chain(left);
                let right = self.chain(right);
                let (mut left, mut right) = left.zip(right)?;
                right[0].comparison = *comparison;
                right[0].at = *at;
                left.append(&mut right);
                Some(left)
            }
            // In `нет = не да = нет`, the `не` takes only the condition next to it.
            ExprKind::Unary(Unary::Not, inner) if is_comparison(inner) => {
                let mut chain = self.chain(inner)?;
                if chain[0].operand.kind != Type::Bool {
                    return self
                        .fold_mixed(chain)
                        .map(|folded| lone(folded.negation(expr.span)));
                }
                let first = chain.remove(0);
                let span = expr.span.to(first.span);
                chain.insert(
                    0,
                    Link {
                        operand: first.operand.negation(span),
                        span,
                        ..first
                    },
                );
                Some(chain)
            }
            _ => self.expression(expr).map(lone),
        }
    }

    fn fold_mixed(&mut self, chain: Chain) -> Option<Expr> {
        let mut runs: Vec<Chain> = Vec::new();
        for link in chain {
            let kind = link.operand.kind;
            match runs
                .last_mut()
                .filter(|run| kind != Type::Bool && run[0].operand.kind.common(kind).is_some())
            {
                Some(run) => run.push(link),
                None => runs.push(vec![link]),
            }
        }
        let folded = runs.into_iter().map(|run| {
            let Link {
                comparison,
                at,
                span,
                ..
            } = run[0];
            let span = span.to(run[run.len() - 1].span);
            Some(Link {
                comparison,
                at,
                span,
                operand: self.fold(run)?,
            })
        });
        let folded = folded.collect::<Option<_>>()?;
        self.fold(folded)
    }

    fn fold(&mut self, chain: Chain) -> Option<Expr> {
        let mut links = chain.into_iter().peekable();
        let Link {
            operand: mut left,
            span: mut left_span,
            ..
        } = links.next()?;
        let mut whole: Option<Expr> = None;
        while let Some(Link {
            comparison,
            at,
            operand,
            span,
        }) = links.next()
        {
            let has_order = |kind: &Type| !matches!(kind, Type::Bool | Type::File | Type::Colour);
            let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
            let Some(kind) = left
                .kind
                .common(operand.kind)
                .filter(|kind| is_equality || has_order(kind))
            else {
                return self.bad_operands(at, &left, &operand);
            };
            let (right, again) = if links.peek().is_some() {
                let (first, again) = self.kept(operand);
                (first, Some(again))
            } else {
                (operand, None)
            };
            let node = Node::Compare(
                comparison,
                Box::new([left.widened(kind), right.widened(kind)]),
            );
            let link = Expr {
                node,
                kind: Type::Bool,
                span: left_span.to(span),
            };
            let both = match whole.take() {
                Some(earlier) => Expr {
                    span: earlier.span.to(span),
                    kind: Type::Bool,
                    node: Node::And(Box::new([earlier, link])),
                },
                None => link,
            };
            let Some(again) = again else {
                return Some(both);
            };
            whole = Some(both);
            left = again;
            left_span = span;
        }
        Some(left)
    }

    /// An operand for two uses: the first computes it, and the second reads what it gave.
    pub(super) fn kept(&mut self, operand: Expr) -> (Expr, Expr) {
        let Expr { kind, span, .. } = operand;
        if matches!(&operand.node, Node::Constant(_) | Node::Text(_))
            || matches!(&operand.node, Node::Read(place) if place.indices.is_empty())
        {
            return (operand.clone(), operand);
        }
        let variable = self.allocate(
            Name {
                text: String::new(),
                span,
            },
            kind,
            0,
            self.home(),
        );
        let again = Expr {
            node: Node::Read(Place {
                variable,
                indices: Vec::new(),
                span,
            }),
            kind,
            span,
        };
        (
            Expr {
                node: Node::Keep(variable, Box::new(operand)),
                kind,
                span,
            },
            again,
        )
    }
}
