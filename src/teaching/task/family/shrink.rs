//! Makes a field smaller for as long as a solution's fault stays.

use crate::base::diagnostic::SourceResult;
use crate::base::limits;
use crate::language::eval::Executable;
use crate::teaching::task::{Case, Family, Sample, Trial};

/// Fields tried while shrinking one counterexample.
const MOST_TRIES: usize = 3000;
/// The least values of a wide choice are tried one by one: halving skips, say, all multiples of 6.
const LEAST_VALUES: u32 = 100;

pub struct Shrinker<'a> {
    program: &'a Executable,
    family: &'a Family<'a>,
    has_fault: fn(&Trial) -> bool,
    tries: usize,
    spent: u64,
}

impl<'a> Shrinker<'a> {
    pub fn new(program: &'a Executable, family: &'a Family, has_fault: fn(&Trial) -> bool) -> Self {
        Self {
            program,
            family,
            has_fault,
            tries: 0,
            spent: 0,
        }
    }

    /// Goes over the field's offsets again and again, until none can be lowered or dropped.
    pub fn shrink(mut self, mut best: Trial) -> SourceResult<Trial> {
        loop {
            let size_before = best.sample.case().size();
            let mut index = 0;
            while index < best.sample.case().0.len() {
                match self.smaller_at(index, &best)? {
                    Some(smaller) => best = smaller,
                    None => index += 1,
                }
            }
            if best.sample.case().size() == size_before {
                return Ok(best);
            }
        }
    }

    fn smaller_at(&mut self, index: usize, best: &Trial) -> SourceResult<Option<Trial>> {
        let case = best.sample.case();
        for candidate in candidates(&best.sample, index) {
            if self.tries == MOST_TRIES || self.spent + best.cost > limits::SHRINKING_COST {
                break;
            }
            self.tries += 1;
            let Some(sample) = self.family.task.case(&candidate)? else {
                continue;
            };
            if sample.case().size() >= case.size() {
                continue;
            }
            let trial = Trial::run(self.program, &sample, self.family.options, None);
            self.spent += trial.cost;
            if (self.has_fault)(&trial) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }
}

/// The case with one offset lowered by all of it, by a half, by a quarter and so on, and then
/// dropped.
fn candidates(sample: &Sample, index: usize) -> Vec<Case> {
    let case = &sample.case();
    let mut candidates = Vec::new();
    if sample.field().is_none() {
        candidates.extend(without_item(sample, index));
        for offset in 0..case.0[index].min(LEAST_VALUES) {
            let mut lowered = case.clone();
            lowered.0[index] = offset;
            candidates.push(lowered);
        }
    }
    let mut cut = case.0[index];
    while cut > 0 {
        let mut lowered = case.clone();
        lowered.0[index] -= cut;
        candidates.push(lowered);
        cut /= 2;
    }
    if case.0[index] > 0 {
        let mut dropped = case.clone();
        dropped.0.remove(index);
        candidates.push(dropped);
    }
    candidates
}

/// The case with one item of a list left out: the length before it is lowered, and one, two or
/// three of its choices are dropped.
fn without_item(sample: &Sample, index: usize) -> Vec<Case> {
    let case = sample.case();
    let length = sample.draws[..index]
        .iter()
        .rposition(|draw| draw.most.is_none());
    let Some(length) = length.filter(|&length| case.0[length] > 0) else {
        return Vec::new();
    };
    let shorter = |end: usize| {
        let mut shorter = case.clone();
        shorter.0[length] -= 1;
        shorter.0.drain(index..end.min(case.0.len()));
        shorter
    };
    (index + 1..=index + 3).map(shorter).collect()
}
