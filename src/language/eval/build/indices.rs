//! The usual index or argument, which an element or a call works out itself: `i`, `i + 1` or `7`.

use super::Builder;
use super::arithmetic::shifted;
use super::scalars::Register;
use crate::base::source::Span;
use crate::language::eval::machine::slots::ZERO_REGISTER;
use crate::language::eval::machine::{Eval, Halt, Machine};
use crate::language::library::{RuntimeError, Word};
use crate::language::sema::ir::{Expr, Node};
use crate::language::types::Type;

/// A register plus a constant.
#[derive(Clone, Copy)]
pub(super) struct Index {
    pub register: u8,
    pub shift: i32,
    /// Absent for a constant.
    variable: Option<Register>,
    span: Span,
}

impl Index {
    /// It is outside any table if the variable has no value or the sum overflows.
    #[inline(always)]
    pub fn unchecked(&self, machine: &Machine) -> i64 {
        match machine.registers[usize::from(self.register)] {
            Word::UNSET => {
                std::hint::cold_path();
                i64::MAX / 2
            }
            word => i64::from(word.int()) + i64::from(self.shift),
        }
    }

    #[inline(always)]
    pub fn checked(&self, machine: &mut Machine) -> Eval<i32> {
        i32::try_from(self.unchecked(machine)).map_err(
            #[inline(always)]
            |_| self.fail(machine),
        )
    }

    #[cold]
    #[inline(never)]
    fn fail(&self, machine: &mut Machine) -> Halt {
        match self.variable.map(|variable| variable.read(machine)) {
            Some(Err(halt)) => halt,
            _ => machine.fail(RuntimeError::Overflow(Type::Int), self.span),
        }
    }
}

impl Builder<'_> {
    pub(super) fn usual_index(&self, expr: &Expr) -> Option<Index> {
        let (variable, shift) = match &expr.node {
            Node::Constant(word) => (None, word.int()),
            // An assertion keeps the value of every part.
            _ if self.keeping => return None,
            _ => {
                let (variable, shift) = shifted(expr).unwrap_or((expr, 0));
                (Some(self.plain_variable(variable)?), shift)
            }
        };
        Some(Index {
            register: variable.map_or(ZERO_REGISTER, |variable| variable.index),
            shift,
            variable,
            span: expr.span,
        })
    }
}
