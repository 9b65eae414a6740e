//! Real formulas that are checked once, at their end.
//!
//! A variable without a value reads as a NaN, and no sum, difference or product makes a NaN or an
//! infinity finite again. So a finite result proves that all went well. Any other is worked out
//! again by the formula's careful twin, which checks each operation and so finds the fault.

use super::arithmetic::finite;
use super::scalars::Boxed;
use super::{Builder, Parent, Scalar, ScalarFn};
use crate::language::eval::machine::Machine;
use crate::language::library::Word;
use crate::language::sema::ir::{Arithmetic, Expr, Node};
use crate::language::types::Type;

trait Quick: Fn(&Machine) -> f64 + Send + Sync + 'static {}
impl<F: Fn(&Machine) -> f64 + Send + Sync + 'static> Quick for F {}

type QuickFn = Box<dyn Fn(&Machine) -> f64 + Send + Sync>;

enum Term {
    Constant(f64),
    Register(u8),
    Product(u8, u8),
    Other(QuickFn),
}

#[inline(always)]
fn real(machine: &Machine, register: u8) -> f64 {
    machine.registers[usize::from(register)].real()
}

/// Repeats `$body` for each kind of term.
macro_rules! with_term {
    (|$term:ident| $body:expr) => {
        match $term {
            Term::Constant(value) => {
                let $term = move |_: &Machine| value;
                $body
            }
            Term::Register(register) => {
                let $term = move |machine: &Machine| real(machine, register);
                $body
            }
            Term::Product(left, right) => {
                let $term = move |machine: &Machine| real(machine, left) * real(machine, right);
                $body
            }
            Term::Other($term) => $body,
        }
    };
}

/// What becomes of an operation: a term of another, or the whole formula.
trait Use {
    type Built;
    fn take(self, operation: impl Quick) -> Self::Built;
}

struct Inner;

impl Use for Inner {
    type Built = Term;

    fn take(self, operation: impl Quick) -> Term {
        Term::Other(Box::new(operation))
    }
}

struct Whole<P> {
    careful: ScalarFn,
    parent: P,
}

fn checked(quick: impl Quick, careful: ScalarFn) -> impl Scalar {
    #[inline(always)]
    move |machine: &mut Machine| match finite(quick(machine)) {
        Some(value) => Ok(value.into()),
        None => {
            std::hint::cold_path();
            careful.evaluate(machine)
        }
    }
}

impl<P: Parent> Use for Whole<P> {
    type Built = P::Built;

    fn take(self, operation: impl Quick) -> P::Built {
        self.parent.adopt(checked(operation, self.careful))
    }
}

fn apply<U: Use>(
    left: Term,
    right: Term,
    to: U,
    operator: impl Fn(f64, f64) -> f64 + Send + Sync + 'static,
) -> U::Built {
    with_term!(|left| with_term!(|right| to.take(
        #[inline(always)]
        move |machine: &Machine| operator(left(machine), right(machine))
    )))
}

impl Builder<'_> {
    /// Whether it is real arithmetic that only reads, so that it may be worked out twice.
    pub(super) fn is_formula(&self, expr: &Expr) -> bool {
        let is_simple = |expr: &Expr| {
            matches!(expr.node, Node::Constant(_)) || self.plain_variable(expr).is_some()
        };
        match &expr.node {
            _ if expr.kind != Type::Real || self.is_careful || self.keeping => false,
            Node::Arithmetic(Arithmetic::Power, _) => false,
            Node::Arithmetic(_, operands) => {
                operands.iter().all(|operand| self.is_formula(operand))
            }
            Node::Negate(operand) => self.is_formula(operand),
            Node::Widen(whole) => is_simple(whole),
            _ => is_simple(expr) || self.plain_element(expr).is_some(),
        }
    }

    pub(super) fn formula<P: Parent>(
        &mut self,
        operator: Arithmetic,
        operands: &[Expr; 2],
        whole: &Expr,
        parent: P,
    ) -> P::Built {
        self.is_careful = true;
        let careful = self.number(whole, Boxed);
        self.is_careful = false;
        self.operation_of(operator, operands, Whole { careful, parent })
    }

    fn operation_of<U: Use>(
        &self,
        operator: Arithmetic,
        [left, right]: &[Expr; 2],
        to: U,
    ) -> U::Built {
        let left = self.term(left);
        let right = self.term(right);
        match operator {
            Arithmetic::Add => apply(left, right, to, |a, b| a + b),
            Arithmetic::Subtract => apply(left, right, to, |a, b| a - b),
            Arithmetic::Multiply => apply(left, right, to, |a, b| a * b),
            // Dividing by an infinity would hide it.
            _ => apply(left, right, to, |a, b| {
                if b.is_finite() { a / b } else { f64::NAN }
            }),
        }
    }

    fn term(&self, expr: &Expr) -> Term {
        let register = |expr| self.plain_variable(expr).map(|register| register.index);
        if let Some(register) = register(expr) {
            return Term::Register(register);
        }
        if let Some(element) = self.plain_element(expr) {
            return Inner.take(move |machine: &Machine| element.word(machine).real());
        }
        match &expr.node {
            Node::Constant(word) => Term::Constant(word.real()),
            Node::Widen(whole) if let Node::Constant(word) = whole.node => {
                Term::Constant(word.int().into())
            }
            Node::Widen(whole) if let Some(register) = register(whole) => {
                Inner.take(move |machine: &Machine| {
                    match machine.registers[usize::from(register)] {
                        Word::UNSET => f64::NAN,
                        word => word.int().into(),
                    }
                })
            }
            Node::Negate(operand) => {
                let operand = self.term(operand);
                with_term!(|operand| Inner.take(move |machine: &Machine| -operand(machine)))
            }
            Node::Arithmetic(Arithmetic::Multiply, factors)
                if let [Some(left), Some(right)] = factors.each_ref().map(register) =>
            {
                Term::Product(left, right)
            }
            Node::Arithmetic(operator, operands) => self.operation_of(*operator, operands, Inner),
            _ => unreachable!("`is_formula` allows no other node"),
        }
    }
}
