//! Tries a solution on a whole family, and keeps what it finds.

pub mod checker;
mod counts;
pub mod coverage;
pub mod doubt;
pub mod drawing;
mod examples;
mod idle;
pub mod output;
mod proving;
pub mod rules;
pub mod score;
pub mod sheet;
pub mod trial;
pub mod verdict;
pub mod walk;

use std::sync::Arc;

use super::family::{Group, VERY_LONG};
use super::proof::{Obstacle, Proof};
use super::{Doubt, Family, Sample, Trial};
use crate::actors::builder::Strategy;
use crate::base::limits;
use crate::language::eval::Executable;
use coverage::Coverage;
use output::Places;
use rules::Breach;

/// A solution that spends this on the first fields is slow, and gets its further ones spread out.
const SLOW_COST: u64 = limits::FAMILY_COST / 4;

/// With fewer random samples, all the samples tell how often a fault shows.
const ENOUGH_RANDOM: usize = 300;
/// Runs that may be stopped at a limit before the judge gives up.
const MOST_LONG_RUNS: usize = 3;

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
    pending: Vec<&'a (Group, Sample)>,
    /// What to try after those, likewise.
    probes: Vec<Strategy>,
    random: fastrand::Rng,
    is_spread: bool,
    pub(super) tried: usize,
    pub(super) spent: u64,
    last_cost: u64,
    pub(super) first_wrong: Option<Finding>,
    pub(super) first_fatal: Option<Finding>,
    pub(super) first_doubt: Option<Doubt>,
    long_runs: usize,
    pub(super) places: Places,
    /// The greatest offset of a field's length that was tried.
    pub(super) longest: u32,
    /// The greatest error in cells, by group.
    pub(super) errors: [usize; Group::COUNT],
    pub(super) cells_required: usize,
    pub(super) cells_missed: usize,
    pub(super) flawed: usize,
    /// The random samples, which tell how often a fault shows: those tried, and the flawed ones.
    random_tried: usize,
    random_flawed: usize,
    fails_example: bool,
    /// The first right answer that it gave, and whether it has given another.
    pub(super) first_answer: Option<String>,
    pub(super) has_other_answer: bool,
    /// Absent where none was sought.
    proof: Option<Result<Proof, Obstacle>>,
    /// A quick proof, which would stand in for most trials, is still to be sought.
    wants_early_proof: bool,
    early_proof: Option<Proof>,
}

impl<'a> Judge<'a> {
    pub fn new(program: &'a Executable, family: &'a Family) -> Self {
        let mut random = fastrand::Rng::with_seed(family.options.seed);
        let mut probes = family.shape.probes(program, &mut random);
        probes.reverse();
        Self {
            probes,
            random,
            first_doubt: None,
            long_runs: 0,
            places: Places::default(),
            longest: VERY_LONG,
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
            errors: [0; Group::COUNT],
            cells_required: 0,
            cells_missed: 0,
            flawed: 0,
            random_tried: 0,
            random_flawed: 0,
            fails_example: false,
            first_answer: None,
            has_other_answer: false,
            proof: None,
            wants_early_proof: false,
            early_proof: None,
        }
    }

    /// For a caller that ends with [`Self::prove`]. A solution that is soon proved gets few trials.
    pub fn proving(program: &'a Executable, family: &'a Family) -> Self {
        Self {
            wants_early_proof: true,
            ..Self::new(program, family)
        }
    }

    /// False once there is nothing more to try.
    pub fn try_next_field(&mut self) -> bool {
        self.prove_early();
        if self.is_slow() {
            self.spread();
        }
        // However slow a solution is, it gets the examples, and one field beside the smallest.
        let is_due = self.tried < 2 || self.pending.last().is_some_and(|(_, next)| next.is_example);
        let is_too_costly =
            self.spent + self.last_cost > limits::FAMILY_COST || self.long_runs >= MOST_LONG_RUNS;
        if self.is_settled() || (is_too_costly && !is_due) {
            return false;
        }
        if let Some((group, sample)) = self.pending.pop() {
            match self.family.task.checker() {
                Some(key) => self.ask_checker(key, sample),
                None => {
                    let trial = self.run(sample);
                    self.record(*group, trial);
                }
            }
        } else if let Some(strategy) = self.probes.pop() {
            self.try_probe(strategy);
        } else {
            return false;
        }
        true
    }

    /// Puts the fields still to try in an order of which any beginning has all kinds.
    fn spread(&mut self) {
        if !std::mem::replace(&mut self.is_spread, true) {
            let first = self.family.samples.len() - self.pending.len();
            self.pending = self.family.spread_from(first);
            self.pending.reverse();
        }
    }

    /// Whether the whole family shows no fault. It stops at the first one, and explains nothing.
    pub fn finds_no_fault(mut self) -> bool {
        while self.first_wrong.is_none() && self.long_runs == 0 && self.try_next_field() {}
        self.first_wrong.is_none() && self.long_runs == 0 && self.left_out() == 0
    }

    fn run(&mut self, sample: &Sample) -> Trial {
        // A watched run is slower, and has nothing to add once every clause has been entered.
        let observer = (!self.coverage.is_complete()).then_some(&mut self.coverage as _);
        Trial::run(self.program, sample, self.family.options, observer)
    }

    fn try_probe(&mut self, strategy: Strategy) {
        let Some(sample) = self.family.probe(strategy, self.random.u64(..)) else {
            return;
        };
        self.spent += sample.expected.cost + sample.cells() as u64;
        let trial = self.run(&sample);
        // Nobody has yet checked that this field can be solved.
        let fails = |model: &Arc<Executable>| {
            Trial::run(model, &sample, self.family.options, None).is_wrong()
        };
        if !trial.is_wrong() || !self.family.task.solution().is_some_and(fails) {
            self.record(Group::Probe, trial);
        }
    }

    /// Of the samples, or of the cost that is allowed if that will run out first.
    pub fn percent_done(&self) -> u8 {
        let of_samples = 100 * self.tried / (self.tried + self.left_out()).max(1);
        let of_cost = self.spent / (limits::FAMILY_COST / 100);
        of_cost.max(of_samples as u64).min(100) as u8
    }

    /// How many samples are still untried.
    pub(super) fn left_out(&self) -> usize {
        self.pending.len() + self.probes.len()
    }

    /// Only of a right solution is it known which constructs do no work.
    pub(super) fn breaches(&self, is_right: bool) -> Vec<Breach> {
        let rules = &self.family.task.outline.header.rules;
        let mut breaches = rules.breaches(self.program, is_right.then_some(&self.coverage));
        if is_right && breaches.is_empty() {
            let required = rules.required.iter().copied();
            let idle = required.filter(|&construct| self.family.is_idle(construct, self.program));
            breaches.extend(idle.map(Breach::Idle));
        }
        breaches
    }

    /// Whether the mark is 0, whatever the other samples would show.
    pub(super) fn is_settled(&self) -> bool {
        let is_sure = self.random_tried >= ENOUGH_RANDOM && self.has_too_many_flaws();
        self.first_fatal.is_some() || self.fails_example || is_sure
    }

    /// A wrong result on one of the statement's examples, or on over a quarter of the usual samples.
    /// In a maze game, a loss in over half of the whole series.
    pub(super) fn has_too_many_flaws(&self) -> bool {
        if self.family.task.is_game() {
            return 2 * self.flawed > self.family.samples.len();
        }
        let (flawed, tried) = if self.random_tried >= ENOUGH_RANDOM {
            (self.random_flawed, self.random_tried)
        } else {
            (self.flawed, self.tried)
        };
        self.fails_example || 4 * flawed > tried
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
        if trial.sample.field().is_some() {
            let lengths = trial.sample.draws.iter().filter(|draw| draw.most.is_none());
            self.longest = lengths.map(|draw| draw.offset).fold(self.longest, u32::max);
        }
        if let Some(doubt) = self.doubt_about(group, &trial) {
            self.long_runs += usize::from(matches!(doubt, Doubt::LongRun(_)));
            self.first_doubt.get_or_insert(doubt);
            return;
        }
        if let Some(walk) = trial.walk.as_ref().filter(|walk| walk.goal.is_judged) {
            self.cells_required += walk.required();
            self.cells_missed += walk.missed.len();
        }
        self.random_tried += usize::from(group == Group::Random);
        if !trial.flaws.is_empty() {
            self.random_flawed += usize::from(group == Group::Random);
            self.flawed += 1;
            self.fails_example |= trial.sample.is_example;
        } else if !self.has_other_answer
            && let Some(answer) = &trial.sample.expected.output
        {
            self.has_other_answer =
                self.first_answer.get_or_insert_with(|| answer.clone()) != answer;
        }
        if trial.failure.is_none() {
            let worst = &mut self.errors[group as usize];
            *worst = trial.error().max(*worst);
        }

        let is_least = group == Group::Small && !self.is_spread;
        // A short input is quicker to shrink than a long one that came before it.
        let is_shorter = |first: &Finding| {
            let is_input = trial.sample.field().is_none() && !trial.is_fatal();
            is_input && !first.is_least && trial.sample.draws.len() < first.trial.sample.draws.len()
        };
        if trial.is_wrong() && self.first_wrong.as_ref().is_none_or(is_shorter) {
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
