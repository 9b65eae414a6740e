//! The fields on which a solution is tried, in order: small, long, random.

use std::collections::{HashSet, VecDeque};

use super::{Case, JudgeOptions, Sample, Task, TaskError, Verdict};
use crate::actors::builder::{Choices, Dice, Draw, LANDMARKS, Strategy};
use crate::base::diagnostic::Accepted;

const SMALL_FIELDS: usize = 1500;
const RANDOM_FIELDS: usize = 1000;
/// Offsets of a length that make it long and very long.
const LONG: u32 = 44;
const VERY_LONG: u32 = 129;
/// Lengths that get a turn at being the only long one.
const LONG_TURNS: usize = 24;
/// Beside each long length: combinations of the choices, and then random choices.
const COMBINATIONS: u32 = 24;
const RANDOM_TRIES: usize = 3;
/// Cells of all fields together, past which no more are made.
const MOST_CELLS: usize = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldGroup {
    Small,
    Long,
    VeryLong,
    Random,
}

pub struct Family<'t> {
    pub task: &'t Task,
    pub options: JudgeOptions,
    pub(super) samples: Vec<(FieldGroup, Sample)>,
    seen: HashSet<Case>,
    cells: usize,
}

impl<'t> Family<'t> {
    /// Fails, as the task's fault, where its own solution does not pass.
    pub fn of(task: &'t Task, options: JudgeOptions) -> Accepted<Self> {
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

    pub fn unchecked(task: &'t Task, options: JudgeOptions) -> Accepted<Self> {
        let mut family = Self {
            task,
            options,
            samples: Vec::new(),
            seen: HashSet::new(),
            cells: 0,
        };
        let mut random = fastrand::Rng::with_seed(options.seed);
        family.add_small()?;
        let lengths = family.samples.iter().map(|(_, sample)| {
            sample
                .draws
                .iter()
                .filter(|draw| draw.most.is_none())
                .count()
        });
        let lengths = lengths.max().unwrap_or(1).min(LONG_TURNS);
        for (group, offset) in [(FieldGroup::Long, LONG), (FieldGroup::VeryLong, VERY_LONG)] {
            // Each length alone, and then all of them together.
            for which in (0..lengths).map(Some).chain([None]) {
                family.add_long(group, which, offset, &mut random)?;
            }
        }
        for _ in 0..RANDOM_FIELDS {
            family.add(FieldGroup::Random, Strategy::Random, random.u64(..))?;
        }
        if family.samples.is_empty() {
            Err(task.error(TaskError::EmptyFamily))
        } else {
            Ok(family)
        }
    }

    /// Tries the task's own solution, and gives the number of fields.
    pub fn check(&self) -> Accepted<usize> {
        let verdict = Verdict::of(&self.task.solution, self)?;
        let Some(trial) = &verdict.smallest else {
            return Ok(verdict.fields_tried);
        };
        let mut rejection = self.task.error(TaskError::ModelFails {
            case: trial.sample.case().to_string(),
            reason: trial.summary(&self.task.solution.source),
        });
        rejection.diagnostics[0].picture = Some(trial.picture());
        Err(rejection)
    }

    /// Gives what the field drew, also where it was discarded.
    fn add(&mut self, group: FieldGroup, strategy: Strategy, seed: u64) -> Accepted<Vec<Draw>> {
        let mut dice = Dice::new(strategy, seed);
        if self.cells < MOST_CELLS
            && let Some(sample) = self.task.sample(&mut dice)?
            && self.seen.insert(sample.case())
        {
            self.cells += sample.field.area().size();
            self.samples.push((group, sample));
        }
        Ok(dice.draws)
    }

    /// One long length under every turn and kind of start, as far as the choices can be counted.
    fn add_long(
        &mut self,
        group: FieldGroup,
        which: Option<usize>,
        offset: u32,
        random: &mut fastrand::Rng,
    ) -> Accepted<()> {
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
        for _ in 0..RANDOM_TRIES {
            self.add(group, long(Choices::Random), random.u64(..))?;
        }
        Ok(())
    }

    /// The fields from `first` on, in an order of which any beginning is spread over all kinds.
    pub(super) fn spread_from(&self, first: usize) -> Vec<&(FieldGroup, Sample)> {
        let mut random = fastrand::Rng::with_seed(self.options.seed);
        let mut ranked = Vec::new();
        for group in [
            FieldGroup::Random,
            FieldGroup::VeryLong,
            FieldGroup::Small,
            FieldGroup::Long,
        ] {
            let mut fields: Vec<_> = self.samples[first..]
                .iter()
                .filter(|(own, _)| *own == group)
                .collect();
            crate::base::random::shuffle(&mut random, &mut fields);
            ranked.extend(fields.into_iter().enumerate());
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, field)| field).collect()
    }

    /// Every field in order of size. Each is reached once: by raising its last non-zero offset from
    /// the field before it.
    fn add_small(&mut self) -> Accepted<()> {
        let mut pending = VecDeque::from([Case::default()]);
        for _ in 0..SMALL_FIELDS {
            let Some(case) = pending.pop_front() else {
                break;
            };
            let draws = self.add(FieldGroup::Small, Strategy::Given(case.0.clone()), 0)?;
            for (index, draw) in draws
                .iter()
                .enumerate()
                .skip(case.0.len().saturating_sub(1))
                .take(SMALL_FIELDS.saturating_sub(pending.len()))
            {
                if draw.offset < draw.most.unwrap_or(LONG - 1) {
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
