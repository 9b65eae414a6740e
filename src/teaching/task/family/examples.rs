//! The samples that illustrate a statement.

use std::collections::BTreeMap;

use super::recipe::SHOWN_INPUTS;
use crate::actors::builder::{Dice, Strategy};
use crate::actors::field::Area;
use crate::base::diagnostic::SourceResult;
use crate::teaching::task::{Case, Key, Sample, Task, TaskError, game};

/// A course hides none of its fields, and seldom has more.
const SHOWN_OF_COURSE: usize = 20;

fn occupied(sample: &Sample) -> Area {
    sample
        .field()
        .map_or(Area::of(Default::default()), |field| field.occupied())
}

/// By how many columns and rows its field is too large.
fn excess(sample: &Sample, columns: i32, rows: i32) -> i32 {
    let area = occupied(sample);
    (area.width() - columns).max(0) + (area.height() - rows).max(0)
}

impl Task {
    /// The listed inputs or setups that the statement shows.
    fn listed(&self) -> SourceResult<Vec<Sample>> {
        if !self.recipe.ready.is_empty() {
            let cases = self.recorded_cases().into_iter().take(SHOWN_OF_COURSE);
            return cases
                .filter_map(|case| self.case(&case).transpose())
                .collect();
        }
        if self.is_game() {
            let shown = game::cases().into_iter().take(SHOWN_INPUTS);
            return shown
                .filter_map(|case| self.case(&case).transpose())
                .collect();
        }
        let first = u32::from(self.recipe.examples() > 0);
        let count = self
            .recipe
            .inputs
            .len()
            .max(self.recipe.setups.len())
            .min(SHOWN_INPUTS);
        let mut samples = Vec::new();
        for offset in (first..).take(count) {
            samples.extend(self.case(&Case(vec![offset]))?);
        }
        Ok(samples)
    }

    pub fn example(&self) -> SourceResult<Sample> {
        if let Some(sample) = self.listed()?.into_iter().next() {
            return Ok(sample);
        }
        let typical = std::iter::repeat_n(Strategy::Typical, 50);
        let random = std::iter::repeat_n(Strategy::Random, 500);
        let recorded = self
            .recorded_cases()
            .into_iter()
            .map(|case| Strategy::Given(case.0));
        for (strategy, seed) in typical.chain(random).chain(recorded).zip(1..) {
            if let Some(sample) = self.sample(&mut Dice::new(strategy, seed))? {
                return Ok(sample);
            }
        }
        Err(self.error(TaskError::EmptyFamily))
    }

    /// Those of a course in its order, or those of a pupil's copy, the smallest first.
    pub fn recorded_cases(&self) -> Vec<Case> {
        if self.is_game() {
            return game::cases();
        }
        let Key::Answers(answers) = &self.key else {
            let ready = 0..self.recipe.ready.len() as u32;
            return ready.map(|index| Case(vec![index])).collect();
        };
        let mut cases: Vec<_> = answers.keys().cloned().collect();
        cases.sort_by_cached_key(|case| (case.size(), case.0.clone()));
        cases
    }

    /// Up to `count` samples. Their fields differ in size and fit so many cells.
    pub fn showcase(&self, count: usize, columns: i32, rows: i32) -> SourceResult<Vec<Sample>> {
        let listed = self.listed()?;
        if !listed.is_empty() {
            return Ok(listed);
        }
        let mut by_size = BTreeMap::new();
        for step in 0..count as i32 {
            let share = |side: i32| side * step / (count as i32 - 1).max(1);
            let sample = self.example_within(share(columns), share(rows))?;
            by_size.entry(occupied(&sample).size()).or_insert(sample);
        }
        let mut samples: Vec<_> = by_size.into_values().collect();
        // A family of one size still differs in its turns and starts.
        for seed in 1..200 {
            if samples.len() < count
                && let Some(sample) = self.sample(&mut Dice::new(Strategy::Random, seed))?
                && excess(&sample, columns, rows) == 0
                && samples
                    .iter()
                    .all(|known| (known.field(), known.input()) != (sample.field(), sample.input()))
            {
                samples.push(sample);
            }
        }
        samples.sort_by_key(|sample| occupied(sample).size());
        Ok(samples)
    }

    /// The example, made smaller until its field fits so many cells, or as small as it can be.
    pub fn example_within(&self, columns: i32, rows: i32) -> SourceResult<Sample> {
        const MOST_CUTS: usize = 200;
        let excess = |sample: &Sample| excess(sample, columns, rows);
        let mut best = self.example()?;
        for _ in 0..MOST_CUTS {
            if best.field().is_none() || excess(&best) == 0 {
                break;
            }
            // Cutting the longest lengths first keeps the picture's proportions.
            let draws = best.draws.iter().enumerate();
            let mut lengths: Vec<_> = draws
                .filter(|(_, draw)| draw.most.is_none() && draw.offset > 0)
                .collect();
            lengths.sort_by_key(|(_, draw)| std::cmp::Reverse(draw.offset));
            let mut smaller = Vec::new();
            for (index, _) in lengths.into_iter().take(MOST_CUTS) {
                let mut case = best.case();
                case.0[index] -= 1;
                smaller.extend(self.case(&case)?);
            }
            match smaller.into_iter().min_by_key(excess) {
                Some(sample) => best = sample,
                None => break,
            }
        }
        Ok(best)
    }
}
