//! Comparisons and logic.

use std::cmp::Ordering;

use super::scalars::{Leaf, Operand, constant, variable, with_leaves};
use super::{Builder, Parent, Scalar, ScalarFn};
use crate::base::source::Span;
use crate::language::eval::machine::{Eval, Machine};
use crate::language::library::Word;
use crate::language::sema::ir;
use crate::language::sema::ir::{Comparison, Expr};
use crate::language::types::Type;

/// A comparison as data, so that one compiled node serves all six: a bit for each ordering.
#[derive(Clone, Copy)]
struct OrderingSet(u8);

impl OrderingSet {
    fn new(comparison: Comparison) -> Self {
        Self(match comparison {
            Comparison::Less => 0b001,
            Comparison::Equal => 0b010,
            Comparison::Greater => 0b100,
            Comparison::AtMost => 0b011,
            Comparison::NotEqual => 0b101,
            Comparison::AtLeast => 0b110,
        })
    }

    #[inline(always)]
    fn holds(self, ordering: Ordering) -> bool {
        self.0 >> (ordering as i8 + 1) & 1 != 0
    }

    #[inline(always)]
    fn of_texts(
        self,
        machine: &mut Machine,
        left: &[char],
        right: &[char],
        span: Span,
    ) -> Eval<Word> {
        machine.host.work += left.len().min(right.len());
        machine.after_work(span, Ok(self.holds(left.cmp(right)).into()))
    }
}

/// Gives `$body` the comparison as a function of two values, each compiled on its own.
macro_rules! with_comparison {
    ($comparison:expr, $read:ident, |$holds:ident| $body:expr) => {
        with_comparison!(@ $comparison, $read, $holds, $body,
            Less <, Equal ==, Greater >, AtMost <=, NotEqual !=, AtLeast >=)
    };
    (@ $comparison:expr, $read:ident, $holds:ident, $body:expr, $($name:ident $sign:tt),*) => {
        match $comparison {$(
            Comparison::$name => {
                let $holds = |left: Word, right: Word| left.$read() $sign right.$read();
                $body
            }
        )*}
    };
}

/// As `with_operand`, but a constant goes behind a call, and so needs no copy of `$body`.
macro_rules! with_varying {
    (|$operand:ident| $body:expr) => {
        match $operand {
            Operand::Element(element) => {
                let $operand = element.reader();
                $body
            }
            Operand::Leaf(Leaf::Register(register)) => {
                let $operand = variable(register);
                $body
            }
            Operand::Leaf(other) => {
                let $operand = other.boxed().into_closure();
                $body
            }
        }
    };
}

/// Turns `0 < х` into `х > 0`.
fn constant_last(comparison: Comparison, [left, right]: &[Expr; 2]) -> (&Expr, Comparison, &Expr) {
    if !matches!(left.node, ir::Node::Constant(_)) {
        return (left, comparison, right);
    }
    let mirrored = match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::Greater => Comparison::Less,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::AtLeast => Comparison::AtMost,
        Comparison::Equal | Comparison::NotEqual => comparison,
    };
    (right, mirrored, left)
}

fn compared(
    holds: impl Fn(Word, Word) -> bool + Send + Sync + 'static,
    left: impl Scalar,
    right: impl Scalar,
) -> impl Scalar {
    #[inline(always)]
    move |machine: &mut Machine| Ok(holds(left(machine)?, right(machine)?).into())
}

/// The operands of `а и б и в`, or of the same with `или`.
fn chain(whole: &Expr) -> Vec<&Expr> {
    let mut operands = Vec::new();
    let mut first = whole;
    while let (ir::Node::And(_), ir::Node::And(pair)) | (ir::Node::Or(_), ir::Node::Or(pair)) =
        (&whole.node, &first.node)
    {
        operands.push(&pair[1]);
        first = &pair[0];
    }
    operands.push(first);
    operands.reverse();
    operands
}

/// An operand of a chain, and its answer that makes the others needless.
struct Link {
    operand: ScalarFn,
    decisive: Word,
}

impl Link {
    #[inline(always)]
    fn decides(&self, machine: &mut Machine) -> Eval<bool> {
        Ok(self.operand.evaluate(machine)? == self.decisive)
    }
}

impl Builder<'_> {
    /// A `лог`, with the shapes that conditions commonly have open to the parent.
    pub(super) fn condition<P: Parent>(&mut self, expr: &Expr, parent: P) -> P::Built {
        match &expr.node {
            ir::Node::Constant(word) => parent.adopt(constant(*word)),
            ir::Node::Read(place) => self.read(place, parent),
            ir::Node::Call(call) => self.question(call, parent),
            ir::Node::Compare(comparison, pair) if pair[0].kind == Type::Text => {
                parent.adopt_boxed(self.compare_texts(*comparison, pair, expr.span))
            }
            ir::Node::Compare(comparison, pair) if pair[0].kind == Type::Real => {
                let left = self.scalar(&pair[0]);
                let right = self.leaf(&pair[1]);
                with_comparison!(comparison, real, |holds| with_leaves!(
                    |right| parent.adopt(compared(holds, left, right))
                ))
            }
            // Every sort asks this.
            ir::Node::Compare(comparison, pair)
                if let [Some(left), Some(right)] =
                    pair.each_ref().map(|side| self.plain_element(side)) =>
            {
                let (left, right) = (left.reader(), right.reader());
                with_comparison!(comparison, int, |holds| parent
                    .adopt(compared(holds, left, right)))
            }
            ir::Node::Compare(comparison, pair) => {
                let (left, comparison, right) = constant_last(*comparison, pair);
                let left = self.operand(left);
                let right = self.leaf(right);
                with_comparison!(comparison, int, |holds| with_varying!(|left| with_leaves!(
                    |right| parent.adopt(compared(holds, left, right))
                )))
            }
            ir::Node::Not(operand) => {
                let operand = self.scalar(operand);
                parent.adopt(
                    #[inline(always)]
                    move |machine: &mut Machine| Ok((!operand(machine)?.bool()).into()),
                )
            }
            ir::Node::And(pair) | ir::Node::Or(pair) => {
                let decisive = matches!(expr.node, ir::Node::Or(_));
                // An assertion keeps the value of every link.
                let operands = if self.keeping {
                    pair.iter().collect()
                } else {
                    chain(expr)
                };
                let mut link = |operand| self.link(operand, decisive);
                let first = link(operands[0]);
                let others: Vec<_> = operands[1..].iter().copied().map(link).collect();
                parent.adopt(
                    #[inline(always)]
                    move |machine: &mut Machine| {
                        if first.decides(machine)? {
                            return Ok(decisive.into());
                        }
                        for link in &others {
                            if link.decides(machine)? {
                                return Ok(decisive.into());
                            }
                        }
                        Ok((!decisive).into())
                    },
                )
            }
            _ => parent.adopt_boxed(self.rare(expr)),
        }
    }

    /// A `не` costs nothing here: the other answer decides.
    fn link(&mut self, operand: &Expr, decisive: bool) -> Link {
        match &operand.node {
            ir::Node::Not(inner) if !self.keeping => self.link(inner, !decisive),
            _ => Link {
                operand: self.node(operand),
                decisive: decisive.into(),
            },
        }
    }

    fn compare_texts(&mut self, comparison: Comparison, pair: &[Expr; 2], span: Span) -> ScalarFn {
        let accepted = OrderingSet::new(comparison);
        if let ir::Node::Text(literal) = &pair[1].node {
            let left = self.text(&pair[0]);
            let right: Vec<char> = literal.chars().collect();
            return ScalarFn::new(move |machine| {
                let left = left(machine)?;
                accepted.of_texts(machine, &left, &right, span)
            });
        }
        let [left, right] = pair.each_ref().map(|operand| self.text(operand));
        ScalarFn::new(move |machine| {
            let left = left(machine)?;
            let right = right(machine)?;
            accepted.of_texts(machine, &left, &right, span)
        })
    }
}
