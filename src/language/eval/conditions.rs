//! Comparisons and logic.

use std::cmp::Ordering;

use super::machine::Machine;
use super::scalars::{constant, with_leaves};
use super::{Builder, ExprFn, Parent, Scalar};
use crate::base::source::Span;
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
}

/// For integers, a comparison is a range of their difference, which takes one test.
fn whole(comparison: Comparison, left: impl Scalar, right: impl Scalar) -> impl Scalar {
    const FAR: i64 = 1 << 40;
    let (from, to) = match comparison {
        Comparison::Less => (-FAR, -1),
        Comparison::Equal => (0, 0),
        Comparison::Greater => (1, FAR),
        Comparison::AtMost => (-FAR, 0),
        Comparison::NotEqual => (1, -1),
        Comparison::AtLeast => (0, FAR),
    };
    let width = (to - from).cast_unsigned();
    #[inline(always)]
    move |machine: &mut Machine| {
        let difference = i64::from(left(machine)?.int()) - i64::from(right(machine)?.int());
        Ok(((difference - from).cast_unsigned() <= width).into())
    }
}

fn real(comparison: Comparison, left: impl Scalar, right: impl Scalar) -> impl Scalar {
    let accepted = OrderingSet::new(comparison);
    #[inline(always)]
    move |machine: &mut Machine| {
        let left = left(machine)?.real();
        let right = right(machine)?.real();
        Ok(accepted.holds((left > right).cmp(&(left < right))).into())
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
                parent.adopt(self.compare_texts(*comparison, pair, expr.span))
            }
            ir::Node::Compare(comparison, pair)
                if pair[0].kind != Type::Real
                    && let Some(element) = self.plain_element(&pair[0]) =>
            {
                let right = self.leaf(&pair[1]);
                with_leaves!(|right| parent.adopt(whole(*comparison, element, right)))
            }
            ir::Node::Compare(comparison, pair) => {
                let left = self.leaf(&pair[0]);
                let right = self.leaf(&pair[1]);
                match pair[0].kind {
                    Type::Real => {
                        with_leaves!(|left, right| parent.adopt(real(*comparison, left, right)))
                    }
                    _ => with_leaves!(|left, right| parent.adopt(whole(*comparison, left, right))),
                }
            }
            ir::Node::Not(operand) => {
                let operand = self.scalar(operand);
                parent.adopt(
                    #[inline(always)]
                    move |machine: &mut Machine| Ok((!operand(machine)?.bool()).into()),
                )
            }
            ir::Node::And(pair) | ir::Node::Or(pair) => {
                let decisive = Word::from(matches!(expr.node, ir::Node::Or(_)));
                let [left, right] = pair.each_ref().map(|operand| self.scalar(operand));
                parent.adopt(
                    #[inline(always)]
                    move |machine: &mut Machine| {
                        if left(machine)? == decisive {
                            Ok(decisive)
                        } else {
                            right(machine)
                        }
                    },
                )
            }
            _ => parent.adopt(self.rare(expr)),
        }
    }

    fn compare_texts(
        &mut self,
        comparison: Comparison,
        pair: &[Expr; 2],
        span: Span,
    ) -> ExprFn<Word> {
        let accepted = OrderingSet::new(comparison);
        let [left, right] = pair.each_ref().map(|operand| self.text(operand));
        Box::new(move |machine| {
            let left = left(machine)?;
            let right = right(machine)?;
            let (left, right): (&[char], &[char]) = (&left, &right);
            machine.host.work += left.len().min(right.len());
            machine.after_work(span, Ok(accepted.holds(left.cmp(right)).into()))
        })
    }
}
