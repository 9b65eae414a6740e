//! The cases at which programs go wrong: the ends of the ranges, and the numbers in their texts.

use std::collections::BTreeSet;

use super::{LONG, VERY_LONG};
use crate::actors::builder::{Choices, Draw, LANDMARKS, Others, Strategy};
use crate::base::{limits, random};
use crate::language::eval::Executable;
use crate::language::sema::ir::{Expr, Node};
use crate::language::sema::uses;
use crate::language::types::Type;
use crate::teaching::task::Sample;

/// Of one program: those that are aimed at as values, and as lengths.
const MOST_CONSTANTS: usize = 16;
const MOST_COUNTS: usize = 6;
const MOST_RANGES: usize = 8;
const MOST_VALUES: usize = 200;
/// Random draws meet every value of a narrower range.
const WIDE: u32 = 10;
/// Cases that mix a few of the values.
const MIXTURES: usize = 60;
const UNEQUAL_TRIES: usize = 4;
/// Lengths that get a turn at being the only long one.
const LONG_TURNS: usize = 24;
/// The longest offset whose field still fits, and the longest for all lengths at once.
const LONGEST: u32 = limits::FIELD_SIDE as u32 - 10;
const LONGEST_TOGETHER: u32 = 300;
/// The small cases pass every lesser count.
const LEAST_COUNT: u32 = 6;

/// The whole numbers in the expression, without their signs.
pub fn add_constants(expr: &Expr, found: &mut Vec<u32>) {
    let constant = match expr.node {
        Node::Constant(word) if expr.kind == Type::Int => word.int().unsigned_abs(),
        Node::Constant(word) if expr.kind == Type::Real => word.real().abs() as u32,
        _ => {
            for operand in expr.operands() {
                add_constants(operand, found);
            }
            return;
        }
    };
    found.push(constant);
}

/// In the order of the text.
fn constants_of(program: &Executable) -> Vec<u32> {
    let mut found = Vec::new();
    for block in program.tree.blocks() {
        uses::walk(block, &mut |statement| {
            for expr in statement.expressions() {
                add_constants(expr, &mut found);
            }
        });
    }
    let mut seen = BTreeSet::new();
    found.retain(|&constant| seen.insert(constant));
    found.truncate(MOST_CONSTANTS);
    found
}

/// What a family's generator asks for.
#[derive(Default)]
pub struct Shape {
    /// The stated limit of each length, by its turn.
    lengths: Vec<Option<u32>>,
    /// The widest ranges of its choices.
    ranges: Vec<(i64, i64)>,
    /// The values that the family has aimed at already.
    values: BTreeSet<i32>,
}

impl Shape {
    pub fn of<'s>(samples: impl Iterator<Item = &'s Sample>, model: Option<&Executable>) -> Self {
        let mut shape = Self::default();
        let mut ranges = BTreeSet::new();
        for sample in samples {
            let lengths = sample.draws.iter().filter(|draw| draw.most.is_none());
            let further = lengths.take(LONG_TURNS).skip(shape.lengths.len());
            shape.lengths.extend(further.map(|draw| draw.limit));
            let wide = |draw: &Draw| Some((draw.most.filter(|&most| most >= WIDE)?, draw.least));
            ranges.extend(sample.draws.iter().filter_map(wide));
        }
        let ends = |(most, least): (u32, i32)| (least.into(), i64::from(least) + i64::from(most));
        shape.ranges = ranges
            .into_iter()
            .rev()
            .take(MOST_RANGES)
            .map(ends)
            .collect();
        let constants = model.map(constants_of).unwrap_or_default();
        shape.values = shape.values_near(&constants).into_iter().collect();
        shape
    }

    /// Each length's turn at being long alone, and then all of them together.
    pub fn turns(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        (0..self.lengths.len()).map(Some).chain([None])
    }

    pub fn has_lengths(&self) -> bool {
        !self.lengths.is_empty()
    }

    pub fn has_endless_length(&self) -> bool {
        self.lengths.contains(&None)
    }

    /// The ends of the ranges, the constants, their products and multiples, and the neighbours of all those.
    fn values_near(&self, constants: &[u32]) -> Vec<i32> {
        let constants: Vec<_> = constants.iter().copied().map(i64::from).collect();
        let mut centres: Vec<_> = self
            .ranges
            .iter()
            .flat_map(|&(low, high)| [low, high])
            .collect();
        centres.extend(&constants);
        let factors = || constants.iter().copied().filter(|&constant| constant > 1);
        for a in factors() {
            centres.extend(factors().chain([2]).map(|b| a * b));
            centres.extend(self.ranges.first().map(|&(_, high)| high / a * a));
        }
        // The number of digits changes at these.
        centres.extend((1..10).map(|power| 10_i64.pow(power)));

        let is_in_range = |value: &i64| {
            self.ranges
                .iter()
                .any(|&(low, high)| (low..=high).contains(value))
        };
        let mut seen = BTreeSet::new();
        centres
            .into_iter()
            .flat_map(|centre| [centre, centre - 1, centre + 1])
            .flat_map(|value| [value, -value])
            .filter(|value| is_in_range(value) && seen.insert(*value))
            .map(|value| value as i32)
            .take(MOST_VALUES)
            .collect()
    }

    /// Each value alone, and then mixtures of them with the family's own.
    fn aim_at(&self, values: &[i32], random: &mut fastrand::Rng) -> Vec<Strategy> {
        let mut strategies = Vec::new();
        for &value in values {
            let aim = |length, others| Strategy::Aimed {
                values: vec![value],
                length,
                others,
            };
            strategies.extend([aim(0, Others::Least), aim(1, Others::Most)]);
        }
        let all: Vec<_> = self.values.iter().chain(values).copied().collect();
        for _ in 0..MIXTURES.min(4 * values.len()) {
            let mut pick = |from: &[i32]| from[random::index(random, from.len())];
            strategies.push(Strategy::Aimed {
                values: vec![pick(values), pick(&all), pick(&all)],
                length: random.u32(1..5),
                others: Others::Random,
            });
        }
        strategies
    }

    fn unequal_lengths(&self, least: u32) -> impl Iterator<Item = Strategy> + use<> {
        let tries = if self.lengths.len() > 1 {
            UNEQUAL_TRIES
        } else {
            0
        };
        std::iter::repeat_n(Strategy::Unequal { least }, tries)
    }

    /// What every solution is tried on.
    pub fn boundaries(&self, random: &mut fastrand::Rng) -> Vec<Strategy> {
        let values: Vec<_> = self.values.iter().copied().collect();
        let mut strategies = self.aim_at(&values, random);
        for (which, limit) in self.lengths.iter().enumerate() {
            let alike = (0..LANDMARKS).map(Choices::Alike);
            for others in alike.chain([Choices::Random; 2]) {
                strategies.extend(limit.map(|offset| Strategy::Long {
                    which: Some(which),
                    offset,
                    others,
                }));
            }
        }
        strategies.extend(self.unequal_lengths(LONG));
        strategies
    }

    /// What this solution's own numbers point at.
    pub fn probes(&self, program: &Executable, random: &mut fastrand::Rng) -> Vec<Strategy> {
        let mut constants = constants_of(program);
        let mut values = self.values_near(&constants);
        values.retain(|value| !self.values.contains(value));
        let mut strategies = self.aim_at(&values, random);
        if self.lengths.is_empty() {
            return strategies;
        }

        constants.retain(|&count| count >= LEAST_COUNT);
        constants.sort_unstable_by(|a, b| b.cmp(a));
        let long = |which, offset, others| Strategy::Long {
            which,
            offset,
            others,
        };
        // A length is its offset and a least value of its own, which is seldom over 2.
        let reachable = constants
            .iter()
            .filter(|&&count| count <= limits::FIELD_SIDE as u32);
        for &count in reachable.take(MOST_COUNTS) {
            let turns = self
                .turns()
                .filter(|which| which.is_some() || count < LONGEST_TOGETHER);
            for which in turns {
                let offsets = count - 2..=count + 1;
                strategies.extend(offsets.map(|offset| long(which, offset, Choices::Random)));
            }
        }

        // Loops inside one another multiply their counts, and a pass may make several steps.
        let reach = constants
            .iter()
            .take(2)
            .fold(2, |reach: u32, &count| reach.saturating_mul(count));
        let beyond = reach.saturating_add(LONG).min(LONGEST);
        if reach > VERY_LONG / 2 {
            // A staircase is wider than it is long, and may fit only at a shorter length.
            for offset in [beyond, beyond / 2, beyond / 4] {
                let turns = self
                    .turns()
                    .filter(|which| which.is_some() || offset < LONGEST_TOGETHER);
                for which in turns.filter(|_| offset > VERY_LONG) {
                    strategies.push(long(which, offset, Choices::Random));
                }
            }
        }
        let greatest = constants
            .iter()
            .find(|&&count| (LONG..LONGEST_TOGETHER).contains(&count));
        strategies.extend(
            greatest
                .into_iter()
                .flat_map(|&count| self.unequal_lengths(count + 1)),
        );
        strategies
    }
}
