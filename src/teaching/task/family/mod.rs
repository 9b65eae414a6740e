//! The samples on which a solution is tried, in order: small, boundary, long, random.

pub mod boundaries;
mod examples;
pub mod generator;
pub mod pattern;
pub mod recipe;
pub mod sample;
mod shown;
pub mod shrink;
pub mod weakness;

#[cfg(test)]
mod mutation_tests;

use std::collections::{HashSet, VecDeque};
use std::sync::OnceLock;

use super::{Case, Judge, JudgeOptions, Sample, Task, TaskError, Trial, Verdict};
use crate::actors::builder::{Choices, Dice, Draw, LANDMARKS, Strategy};
use crate::actors::field::Symmetry;
use crate::base::diagnostic::SourceResult;
use crate::base::limits;
use crate::language::eval::Executable;
use boundaries::Shape;

const SMALL_FIELDS: usize = 1500;
/// A slow solution gets these before any other field.
const SMALLEST_FIRST: usize = 3;
const RANDOM_FIELDS: usize = 1000;
/// Offsets of a length that make it long and very long.
pub(super) const LONG: u32 = 44;
pub(super) const VERY_LONG: u32 = 129;
/// Beside each long length: combinations of the choices, and then random choices.
const COMBINATIONS: u32 = 24;
const RANDOM_TRIES: usize = 3;
/// Drawings that each get a turn at every length.
const DRAWINGS: usize = 24;
/// Cells of all fields together, past which no more are made.
const MOST_CELLS: usize = 100_000_000;
/// The model solution's cost on one group, past which that group gets no more samples.
const GROUP_COST: u64 = limits::FAMILY_COST / 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Small,
    Long,
    VeryLong,
    Random,
    /// At the ends of the ranges, and at the numbers in the model.
    Boundary,
    /// At the numbers in the solution that is being judged. The judge makes these.
    Probe,
}

impl Group {
    pub const COUNT: usize = 6;
}

pub struct Family<'t> {
    pub task: &'t Task,
    pub options: JudgeOptions,
    pub(super) samples: Vec<(Group, Sample)>,
    pub(super) shape: Shape,
    /// Whether its samples are all that the task has, once somebody has asked.
    pub(super) wholeness: OnceLock<bool>,
    seen: HashSet<Case>,
    cells: usize,
    costs: [u64; Group::COUNT],
}

impl<'t> Family<'t> {
    /// Fails, as the task's fault, where its own solution does not pass.
    pub fn of(task: &'t Task, options: JudgeOptions) -> SourceResult<Self> {
        // A bound meant for the pupils must not fail the task.
        let family = Self::unchecked(
            task,
            JudgeOptions {
                max_steps: None,
                ..options
            },
        )?;
        if !task.built_in {
            family.check()?;
        }
        Ok(Self { options, ..family })
    }

    fn empty(task: &'t Task, options: JudgeOptions) -> Self {
        Self {
            task,
            options,
            samples: Vec::new(),
            wholeness: OnceLock::new(),
            seen: HashSet::new(),
            cells: 0,
            costs: [0; Group::COUNT],
            shape: Shape::default(),
        }
    }

    pub fn unchecked(task: &'t Task, options: JudgeOptions) -> SourceResult<Self> {
        if task.problem().is_some() {
            return Err(task.error(TaskError::TakesTypedAnswer));
        }
        let mut family = Self::empty(task, options);
        let recorded = task.recorded_cases();
        if recorded.is_empty() {
            family.add_all()?;
        }
        for case in recorded {
            family.add_listed(case)?;
        }
        if family.samples.is_empty() {
            return Err(task.error(match task.patterns() {
                Some(_) => TaskError::NoDrawnField,
                None => TaskError::EmptyFamily,
            }));
        }
        Ok(family)
    }

    fn add_all(&mut self) -> SourceResult<()> {
        self.add_small()?;
        for number in 1..=self.task.recipe.examples() {
            self.add_listed(Case(vec![number as u32]))?;
        }

        let mut random = fastrand::Rng::with_seed(self.options.seed);
        let small = self.samples.iter().map(|(_, sample)| sample);
        self.shape = Shape::of(small, self.task.solution().map(|model| &**model));
        let mut aim = fastrand::Rng::with_seed(self.options.seed);
        for strategy in self.shape.boundaries(&mut aim) {
            // Where the model overflows at an extreme, nothing is asked of a pupil there.
            self.add(Group::Boundary, strategy, aim.u64(..)).ok();
        }
        for (group, offset) in [(Group::Long, LONG), (Group::VeryLong, VERY_LONG)] {
            for which in self.shape.turns() {
                self.add_long(group, which, offset, &mut random)?;
            }
        }
        if self.task.recipe.patterns.len() > 1 {
            self.add_each_drawing()?;
        }
        // A family with nothing to draw has one sample, which is there already.
        let has_draws = !matches!(&self.samples[..], [(_, only)] if only.draws.is_empty());
        for _ in (0..RANDOM_FIELDS).filter(|_| has_draws) {
            self.add(Group::Random, Strategy::Random, random.u64(..))?;
        }
        Ok(())
    }

    /// Tries the task's own solution, and gives the number of samples.
    pub fn check(&self) -> SourceResult<usize> {
        let task = self.task;
        let Some(solution) = task.solution() else {
            return Ok(self.samples.len());
        };
        let verdict = Verdict::of_trials(solution, self)?;
        if let Some(trial) = &verdict.smallest {
            return Err(task.model_fails(solution, trial));
        }
        if let Some(breach) = verdict.breaches.first() {
            return Err(task.error(TaskError::ModelBreaksRules(breach.describe())));
        }
        self.check_expectations()?;
        Ok(verdict.fields_tried)
    }

    /// Fails where the model's answers ask for nothing.
    pub(super) fn check_expectations(&self) -> SourceResult<()> {
        let task = self.task;
        let expected = || self.samples.iter().map(|(_, sample)| &sample.expected);
        if expected().all(|expected| expected.output.as_ref().is_some_and(String::is_empty)) {
            return Err(task.error(TaskError::ModelGivesNothing("печатает")));
        }
        if expected().all(|expected| expected.is_blank()) {
            return Err(task.error(TaskError::ModelGivesNothing("рисует")));
        }
        Ok(())
    }

    /// Another turn of the task on which this solution is right, if there is one.
    pub fn symmetry_solved_by(&self, program: &Executable) -> Option<Symmetry> {
        let is_solved = |symmetry| -> SourceResult<bool> {
            let task = self.task.turned(symmetry)?;
            if Trial::run(program, &task.example()?, self.options, None).is_wrong() {
                return Ok(false);
            }
            let family = Family::unchecked(&task, self.options)?;
            Ok(Judge::new(program, &family).finds_no_fault())
        };
        let mut others = Symmetry::ALL
            .into_iter()
            .filter(|&other| other != self.task.symmetry);
        others.find(|&symmetry| is_solved(symmetry).unwrap_or(false))
    }

    pub fn has_fields(&self) -> bool {
        self.samples
            .iter()
            .any(|(_, sample)| sample.field().is_some())
    }

    /// One that the task's file names. It is tried whatever it costs.
    fn add_listed(&mut self, case: Case) -> SourceResult<()> {
        self.costs[Group::Small as usize] = 0;
        self.add(Group::Small, Strategy::Given(case.0), 0).map(drop)
    }

    /// Gives what the sample drew, also where it was discarded.
    fn add(&mut self, group: Group, strategy: Strategy, seed: u64) -> SourceResult<Vec<Draw>> {
        self.add_drawn(group, Dice::new(strategy, seed))
    }

    fn add_drawn(&mut self, group: Group, mut dice: Dice) -> SourceResult<Vec<Draw>> {
        if self.cells < MOST_CELLS
            && self.costs[group as usize] < GROUP_COST
            && let Some(sample) = self.task.sample(&mut dice)?
        {
            self.costs[group as usize] += sample.expected.cost;
            if self.seen.insert(sample.case()) {
                self.cells += sample.cells() + sample.input().len();
                self.samples.push((group, sample));
            }
        }
        Ok(dice.draws)
    }

    /// Each drawing with each of its lengths short and long. The small cases may not reach the last
    /// drawing, and the other long ones keep to those with the most lengths.
    fn add_each_drawing(&mut self) -> SourceResult<()> {
        let sizes = [
            (Group::Boundary, 0),
            (Group::Boundary, 1),
            (Group::Long, LONG),
            (Group::VeryLong, VERY_LONG),
        ];
        for (group, offset) in sizes {
            for drawing in 0..self.task.recipe.patterns.len().min(DRAWINGS) {
                for which in self.shape.turns() {
                    for others in (0..LANDMARKS).map(Choices::Alike) {
                        let dice = Dice::new(
                            Strategy::Long {
                                which,
                                offset,
                                others,
                            },
                            0,
                        );
                        self.add_drawn(group, dice.on_drawing(drawing as u32))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// One long length under every turn and kind of start, as far as the choices can be counted.
    fn add_long(
        &mut self,
        group: Group,
        which: Option<usize>,
        offset: u32,
        random: &mut fastrand::Rng,
    ) -> SourceResult<()> {
        let long = |others| Strategy::Long {
            which,
            offset,
            others,
        };
        let mut combinations = 1;
        for number in 0..LANDMARKS {
            let draws = self.add(group, long(Choices::Alike(number)), 0)?;
            let counts = draws.iter().filter_map(|draw| draw.landmarks());
            combinations = counts.fold(1, u32::saturating_mul).max(combinations);
        }
        for number in 1..combinations.min(COMBINATIONS) {
            self.add(group, long(Choices::Combination(number)), 0)?;
        }
        // Few of a long input's values bear on its answer, so it takes more tries to meet them.
        let tries = if self.has_fields() {
            RANDOM_TRIES
        } else {
            8 * RANDOM_TRIES
        };
        for _ in 0..tries {
            self.add(group, long(Choices::Random), random.u64(..))?;
        }
        Ok(())
    }

    /// The samples from `first` on: the examples, a few of the smallest, and then the rest in an
    /// order of which any beginning is spread over all kinds.
    pub(super) fn spread_from(&self, first: usize) -> Vec<&(Group, Sample)> {
        let (mut leading, mut rest): (Vec<_>, Vec<_>) = self.samples[first..]
            .iter()
            .partition(|(_, sample)| sample.is_example);
        leading.extend(rest.drain(..SMALLEST_FIRST.saturating_sub(first).min(rest.len())));

        let mut random = fastrand::Rng::with_seed(self.options.seed);
        let mut ranked = Vec::new();
        for group in [
            Group::Random,
            Group::VeryLong,
            Group::Small,
            Group::Long,
            Group::Boundary,
        ] {
            let mut own: Vec<_> = rest.iter().filter(|(own, _)| *own == group).collect();
            crate::base::random::shuffle(&mut random, &mut own);
            ranked.extend(own.into_iter().enumerate());
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        leading.extend(ranked.into_iter().map(|(_, &sample)| sample));
        leading
    }

    /// A sample that the family does not have yet.
    pub(super) fn probe(&self, strategy: Strategy, seed: u64) -> Option<Sample> {
        let sample = self.task.sample(&mut Dice::new(strategy, seed)).ok()??;
        (!self.seen.contains(&sample.case())).then_some(sample)
    }

    /// Every field in order of size. Each is reached once: by raising its last non-zero offset from
    /// the field before it.
    fn add_small(&mut self) -> SourceResult<()> {
        let mut pending = VecDeque::from([Case::default()]);
        for _ in 0..SMALL_FIELDS {
            let Some(case) = pending.pop_front() else {
                break;
            };
            let draws = self.add(Group::Small, Strategy::Given(case.0.clone()), 0)?;
            for (index, draw) in draws
                .iter()
                .enumerate()
                .skip(case.0.len().saturating_sub(1))
                .take(SMALL_FIELDS.saturating_sub(pending.len()))
            {
                let longest = draw.limit.unwrap_or(LONG).min(LONG - 1);
                if draw.offset < draw.most.unwrap_or(longest) {
                    pending.push_back(Case(
                        draws[..index]
                            .iter()
                            .map(|draw| draw.offset)
                            .chain([draw.offset + 1])
                            .collect(),
                    ));
                }
            }
        }
        Ok(())
    }
}
