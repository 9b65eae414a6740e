//! `div` and `mod`, which round down. A processor divides slowly, so a constant divisor becomes a
//! multiplication and a shift, after Granlund and Montgomery.

use super::scalars::with_leaves;
use super::{Builder, Parent};
use crate::language::eval::machine::Machine;
use crate::language::library::Word;
use crate::language::sema::ir::{Expr, Node};

/// Rounds down with a division that knows no sign. For a negative `a`, the answer is `!(!a / b)`.
#[inline(always)]
fn rounded_down(dividend: i32, divide: impl Fn(u32) -> u32) -> i32 {
    if dividend >= 0 {
        return divide(dividend.cast_unsigned()).cast_signed();
    }
    std::hint::cold_path();
    !divide(!dividend.cast_unsigned()).cast_signed()
}

/// The divisor is positive.
#[inline(always)]
pub(super) fn quotient(dividend: i32, divisor: i32) -> i32 {
    rounded_down(dividend, |size| size / divisor.cast_unsigned())
}

/// A positive constant.
#[derive(Clone, Copy)]
pub(super) struct Divisor {
    value: i32,
    factor: u64,
    shift: u32,
}

impl Divisor {
    pub fn of(expr: &Expr) -> Option<Self> {
        match expr.node {
            Node::Constant(word) if word.int() > 0 => Some(Self::new(word.int())),
            _ => None,
        }
    }

    fn new(value: i32) -> Self {
        let size = u64::from(value.cast_unsigned());
        let shift = 31 + size.next_power_of_two().ilog2();
        Self {
            value,
            factor: (1u64 << shift).div_ceil(size),
            shift,
        }
    }

    #[inline(always)]
    pub fn quotient(self, dividend: i32) -> i32 {
        rounded_down(dividend, |size| {
            ((u64::from(size) * self.factor) >> self.shift) as u32
        })
    }

    #[inline(always)]
    pub fn remainder(self, dividend: i32) -> i32 {
        dividend.wrapping_sub(self.quotient(dividend).wrapping_mul(self.value))
    }
}

impl Builder<'_> {
    pub(super) fn by_constant<P: Parent>(
        &mut self,
        dividend: &Expr,
        parent: P,
        divide: impl Fn(i32) -> i32 + Send + Sync + 'static,
    ) -> P::Built {
        let dividend = self.leaf(dividend);
        with_leaves!(|dividend| parent.adopt(
            #[inline(always)]
            move |machine: &mut Machine| Ok(Word::from(divide(dividend(machine)?.int())))
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_round_down_at_the_edges_and_at_random() {
        let mut random = fastrand::Rng::with_seed(1);
        let powers = (1..31).flat_map(|bit| [-1, 0, 1].map(|near| (1 << bit) + near));
        let others: Vec<_> = (0..500).map(|_| random.i32(1..)).collect();
        for divisor in (1..200).chain(powers).chain(others).chain([i32::MAX]) {
            let last_multiple = i32::MAX / divisor * divisor;
            let edges = [0, divisor - 1, divisor, last_multiple - 1, last_multiple];
            for size in edges.into_iter().chain([i32::MAX, random.i32(0..)]) {
                for dividend in [size, -size, !size] {
                    let constant = Divisor::new(divisor);
                    assert_eq!(quotient(dividend, divisor), dividend.div_euclid(divisor));
                    assert_eq!(constant.quotient(dividend), dividend.div_euclid(divisor));
                    assert_eq!(constant.remainder(dividend), dividend.rem_euclid(divisor));
                }
            }
        }
    }
}
