//! Tries a solution on a whole family, and keeps what it finds.

use super::coverage::Coverage;
use super::family::Group;
use super::{Family, Sample, Trial};
use crate::base::limits;
use crate::language::eval::Executable;

/// A solution that spends this on the first fields is slow, and gets its further ones spread out.
const SLOW_COST: u64 = limits::FAMILY_COST / 4;

/// A field on which the solution is wrong.
pub(super) struct Finding {
    pub(super) trial: Trial,
    /// All smaller fields were tried before it.
    pub(super) is_least: bool,
}

/// Tries a solution on one field after another, so that whoever waits for it can stop.
pub struct Judge<'a> {
    pub(super) program: &'a Executable,
    pub(super) family: &'a Family<'a>,
    pub(super) coverage: Coverage,
    /// The fields still to try, with the next one last.
    pub(super) pending: Vec<&'a (Group, Sample)>,
    is_spread: bool,
    pub(super) tried: usize,
    pub(super) spent: u64,
    last_cost: u64,
    pub(super) first_wrong: Option<Finding>,
    pub(super) first_fatal: Option<Finding>,
    /// The greatest error in cells, by stage.
    pub(super) errors: [usize; 4],
    pub(super) cells_required: usize,
    pub(super) cells_missed: usize,
    pub(super) flawed: usize,
    fails_example: bool,
    /// The first right answer that it gave, and whether it has given another.
    pub(super) first_answer: Option<String>,
    pub(super) has_other_answer: bool,
}

impl<'a> Judge<'a> {
    pub fn new(program: &'a Executable, family: &'a Family) -> Self {
        Self {
            program,
            family,
            coverage: Coverage::new(program),
            pending: family.samples.iter().rev().collect(),
            is_spread: false,
            tried: 0,
            spent: 0,
            last_cost: 0,
            first_wrong: None,
            first_fatal: None,
            errors: [0; 4],
            cells_required: 0,
            cells_missed: 0,
            flawed: 0,
            fails_example: false,
            first_answer: None,
            has_other_answer: false,
        }
    }

    /// False once there is nothing more to try.
    pub fn try_next_field(&mut self) -> bool {
        // However slow a solution is, it gets one field beside the smallest.
        let is_too_costly = self.tried > 1 && self.spent + self.last_cost > limits::FAMILY_COST;
        if self.is_settled() || is_too_costly {
            return false;
        }
        if !self.is_spread && self.is_slow() {
            self.pending = self.family.spread_from(self.tried);
            self.pending.reverse();
            self.is_spread = true;
        }
        let Some((group, sample)) = self.pending.pop() else {
            return false;
        };
        // A watched run is slower, and has nothing to add once every clause has been entered.
        let observer = (!self.coverage.is_complete()).then_some(&mut self.coverage as _);
        let trial = Trial::run(self.program, sample, self.family.options, observer);
        self.record(*group, trial);
        true
    }

    /// Whether the mark is 0, whatever the other samples would show.
    pub(super) fn is_settled(&self) -> bool {
        self.first_fatal.is_some() || self.has_too_many_flaws(self.family.samples.len())
    }

    /// A wrong result on one of the statement's examples, or on over a quarter of so many samples.
    pub(super) fn has_too_many_flaws(&self, samples: usize) -> bool {
        self.fails_example || 4 * self.flawed > samples
    }

    /// Whether the family will plainly not fit the budget, or has taken a good part of it.
    fn is_slow(&self) -> bool {
        let forecast = self.last_cost.saturating_mul(self.pending.len() as u64);
        self.spent > SLOW_COST || (self.spent > SLOW_COST / 4 && forecast > limits::FAMILY_COST)
    }

    fn record(&mut self, group: Group, trial: Trial) {
        self.tried += 1;
        self.spent += trial.cost;
        self.last_cost = trial.cost;
        if let Some(walk) = trial.walk.as_ref().filter(|walk| walk.ground.is_judged) {
            self.cells_required += walk.required();
            self.cells_missed += walk.missed.len();
        }
        if !trial.flaws.is_empty() {
            self.flawed += 1;
            self.fails_example |= trial.sample.is_example;
        } else if let Some(answer) = &trial.sample.expected.output {
            self.has_other_answer |=
                self.first_answer.get_or_insert_with(|| answer.clone()) != answer;
        }
        if trial.failure.is_none() {
            let worst = &mut self.errors[group as usize];
            *worst = trial.error().max(*worst);
        }

        let is_least = group == Group::Small && !self.is_spread;
        if trial.is_wrong() && self.first_wrong.is_none() {
            self.first_wrong = Some(Finding {
                trial: trial.clone(),
                is_least,
            });
        }
        if trial.is_fatal() {
            self.first_fatal = Some(Finding { trial, is_least });
        }
    }
}
