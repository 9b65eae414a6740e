//! Arithmetic, with its checks.

use super::division::{Divisor, quotient};
use super::scalars::{with_leaves, with_operand};
use super::{Builder, Parent, Scalar, ScalarFn};
use crate::base::source::Span;
use crate::language::eval::machine::{Halt, Machine};
use crate::language::library::{Domain, Intrinsic, RuntimeError, Word, numbers};
use crate::language::sema::ir::{Arithmetic, Expr, Node};
use crate::language::types::Type;

trait Operation: Send + Sync + 'static {
    fn apply(left: Word, right: Word) -> Option<Word>;
    /// Why [`Self::apply`] gave nothing.
    fn error(left: Word, right: Word) -> RuntimeError;
}

macro_rules! operations {
    ($(
        $name:ident($left:ident, $right:ident: $read:ident) = $apply:expr, else $error:expr;
    )*) => {$(
        struct $name;

        #[allow(unused_variables)]
        impl Operation for $name {
            #[inline(always)]
            fn apply(left: Word, right: Word) -> Option<Word> {
                let $left = left.$read();
                let $right = right.$read();
                $apply.map(Word::from)
            }

            fn error(left: Word, right: Word) -> RuntimeError {
                let $left = left.$read();
                let $right = right.$read();
                $error
            }
        }
    )*};
}

operations! {
    AddInt(a, b: int) = a.checked_add(b), else RuntimeError::Overflow(Type::Int);
    SubtractInt(a, b: int) = a.checked_sub(b), else RuntimeError::Overflow(Type::Int);
    MultiplyInt(a, b: int) = a.checked_mul(b), else RuntimeError::Overflow(Type::Int);
    PowerInt(a, b: int) = integer_power(a, b), else integer_power_error(a, b);
    Div(a, b: int) = (b > 0).then(|| quotient(a, b)), else RuntimeError::BadDivisor(b);
    Mod(a, b: int) = (b > 0).then(|| a.rem_euclid(b)), else RuntimeError::BadDivisor(b);
    Min(a, b: int) = Some(a.min(b)), else RuntimeError::Overflow(Type::Int);
    Max(a, b: int) = Some(a.max(b)), else RuntimeError::Overflow(Type::Int);
    AddReal(a, b: real) = finite(a + b), else RuntimeError::Overflow(Type::Real);
    SubtractReal(a, b: real) = finite(a - b), else RuntimeError::Overflow(Type::Real);
    MultiplyReal(a, b: real) = finite(a * b), else RuntimeError::Overflow(Type::Real);
    Divide(a, b: real) = finite(a / b), else division_error(b);
    PowerReal(a, b: real) = finite(libm::pow(a, b)), else power_error(a, b);
}

#[inline(always)]
pub(super) fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

fn integer_power_error(base: i32, exponent: i32) -> RuntimeError {
    if exponent < 0 {
        RuntimeError::Domain(Domain::IntegerPower, format!("{base} ** ({exponent})"))
    } else {
        RuntimeError::Overflow(Type::Int)
    }
}

fn division_error(divisor: f64) -> RuntimeError {
    if divisor == 0.0 {
        RuntimeError::DivisionByZero
    } else {
        RuntimeError::Overflow(Type::Real)
    }
}

/// Only 1 and −1 have negative powers that are whole.
fn integer_power(base: i32, exponent: i32) -> Option<i32> {
    if exponent < 0 && base.unsigned_abs() != 1 {
        return None;
    }
    base.checked_pow(exponent.unsigned_abs())
}

fn power_error(base: f64, exponent: f64) -> RuntimeError {
    match libm::pow(base, exponent) {
        _ if base == 0.0 => RuntimeError::DivisionByZero,
        result if result.is_nan() => RuntimeError::Domain(
            Domain::RealPower,
            format!("({}) ** {}", numbers::real(base), numbers::real(exponent)),
        ),
        _ => RuntimeError::Overflow(Type::Real),
    }
}

#[cold]
#[inline(never)]
fn fail<O: Operation>(machine: &mut Machine, left: Word, right: Word, span: &Span) -> Halt {
    machine.fail(O::error(left, right), *span)
}

fn node<O: Operation>(left: impl Scalar, right: impl Scalar, span: Span) -> impl Scalar {
    #[inline(always)]
    move |machine: &mut Machine| {
        let (left, right) = (left(machine)?, right(machine)?);
        O::apply(left, right).ok_or_else(
            #[inline(always)]
            || fail::<O>(machine, left, right, &span),
        )
    }
}

/// Takes `i + 1` or `i - 1` apart: into `i`, and what is added to it.
pub(super) fn shifted(expr: &Expr) -> Option<(&Expr, i32)> {
    let Node::Arithmetic(operator, operands) = &expr.node else {
        return None;
    };
    let [variable, constant] = &**operands;
    let Node::Constant(constant) = constant.node else {
        return None;
    };
    match (expr.kind, operator) {
        (Type::Int, Arithmetic::Add) => Some((variable, constant.int())),
        (Type::Int, Arithmetic::Subtract) => Some((variable, constant.int().checked_neg()?)),
        _ => None,
    }
}

impl Builder<'_> {
    /// An operation that is so common as to take in elements too.
    fn sum<O: Operation, P: Parent>(
        &mut self,
        [left, right]: [&Expr; 2],
        span: Span,
        parent: P,
    ) -> P::Built {
        let left = self.operand(left);
        let right = self.operand(right);
        with_operand!(|left| with_operand!(|right| parent.adopt(node::<O>(left, right, span))))
    }

    fn operation<O: Operation, P: Parent>(
        &mut self,
        [left, right]: [&Expr; 2],
        span: Span,
        parent: P,
    ) -> P::Built {
        let (left, right) = (self.leaf(left), self.leaf(right));
        with_leaves!(|left, right| parent.adopt(node::<O>(left, right, span)))
    }

    /// An operation too rare to be compiled once for each kind of operand and parent.
    fn boxed<O: Operation>(&mut self, [left, right]: [&Expr; 2], span: Span) -> ScalarFn {
        ScalarFn::new(node::<O>(self.scalar(left), self.scalar(right), span))
    }

    pub(super) fn arithmetic<P: Parent>(
        &mut self,
        operator: Arithmetic,
        operands: &[Expr; 2],
        whole: &Expr,
        parent: P,
    ) -> P::Built {
        let operands = operands.each_ref();
        let span = whole.span;
        match (operator, whole.kind) {
            (Arithmetic::Add, Type::Int) => self.sum::<AddInt, P>(operands, span, parent),
            (Arithmetic::Subtract, Type::Int) => {
                self.operation::<SubtractInt, P>(operands, span, parent)
            }
            (Arithmetic::Multiply, Type::Int) => {
                self.operation::<MultiplyInt, P>(operands, span, parent)
            }
            (Arithmetic::Power, Type::Int) => {
                parent.adopt_boxed(self.boxed::<PowerInt>(operands, span))
            }
            (Arithmetic::Add, _) => self.operation::<AddReal, P>(operands, span, parent),
            (Arithmetic::Subtract, _) => self.operation::<SubtractReal, P>(operands, span, parent),
            (Arithmetic::Multiply, _) => self.operation::<MultiplyReal, P>(operands, span, parent),
            (Arithmetic::Divide, _) => self.operation::<Divide, P>(operands, span, parent),
            (Arithmetic::Power, _) => parent.adopt_boxed(self.boxed::<PowerReal>(operands, span)),
        }
    }

    pub(super) fn intrinsic<P: Parent>(
        &mut self,
        intrinsic: Intrinsic,
        operands: &[&Expr],
        span: Span,
        parent: P,
    ) -> P::Built {
        let pair = [operands[0], operands[operands.len() - 1]];
        match intrinsic {
            Intrinsic::Div if let Some(divisor) = Divisor::of(pair[1]) => {
                self.by_constant(pair[0], parent, move |a| divisor.quotient(a))
            }
            Intrinsic::Mod if let Some(divisor) = Divisor::of(pair[1]) => {
                self.by_constant(pair[0], parent, move |a| divisor.remainder(a))
            }
            Intrinsic::Div => self.operation::<Div, P>(pair, span, parent),
            Intrinsic::Mod => self.operation::<Mod, P>(pair, span, parent),
            Intrinsic::Min => parent.adopt_boxed(self.boxed::<Min>(pair, span)),
            Intrinsic::Max => parent.adopt_boxed(self.boxed::<Max>(pair, span)),
            Intrinsic::Length => parent.adopt_boxed(self.length(operands[0])),
        }
    }

    pub(super) fn negation(&mut self, operand: &Expr, whole: &Expr) -> ScalarFn {
        let operand = self.scalar(operand);
        match whole.kind {
            Type::Int => ScalarFn::new(node::<SubtractInt>(
                super::scalars::constant(0.into()),
                operand,
                whole.span,
            )),
            _ => ScalarFn::new(move |machine| Ok((-operand(machine)?.real()).into())),
        }
    }
}
