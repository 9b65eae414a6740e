//! Looks for one edit that makes a wrong solution right. It never bears on the mark.

mod edits;
#[cfg(test)]
mod tests;

use super::{Family, Sample, Trial, Verdict};
use crate::actors;
use crate::base::diagnostic::{Edit, apply_edits};
use crate::base::limits;
use crate::language::analyze::compile;
use crate::language::eval::Executable;

/// What compiling costs, in the units of a run's cost: once, and for each byte of the text.
const COMPILE_COST: u64 = 50_000;
const BYTE_COST: u64 = 100;

#[derive(Clone, Debug)]
pub struct Correction {
    /// The line to look at.
    pub line: usize,
    pub edits: Vec<Edit>,
    /// What to do there.
    pub advice: String,
}

impl Correction {
    /// An edit after which the program is right on every field of the family.
    pub fn find(program: &Executable, verdict: &Verdict, family: &Family) -> Option<Self> {
        let refuting: Vec<_> = verdict
            .counterexamples()
            .map(|trial| &trial.sample)
            .collect();
        if refuting.is_empty() || program.source.text().len() > limits::CORRECTION_TEXT_BYTES {
            return None;
        }
        let mut search = Search {
            family,
            refuting,
            work_left: limits::CORRECTION_COST,
        };
        for correction in limits::with_deep_stack(|| edits::all(program)) {
            let text = apply_edits(program.source.text(), &correction.edits);
            search.spend(COMPILE_COST + BYTE_COST * text.len() as u64)?;
            let Ok(edited) = compile(
                program.source.rewritten(&text),
                actors::dialect().untrusted(),
            ) else {
                continue;
            };
            if search.is_right(&edited)? {
                return Some(correction);
            }
        }
        None
    }

    /// A pupil is told only the line, and may still find the edit alone.
    pub fn pointer(&self) -> String {
        format!(
            "Посмотрите на строку {}: одна правка там делает решение верным.",
            self.line
        )
    }

    pub fn describe(&self) -> String {
        format!("строка {}: {}", self.line, self.advice)
    }
}

/// Its methods give `None` once the work is used up.
struct Search<'a> {
    family: &'a Family<'a>,
    /// Fields that have refuted the program or an edit of it, and so sift the next edits quickly.
    refuting: Vec<&'a Sample>,
    work_left: u64,
}

impl Search<'_> {
    fn spend(&mut self, cost: u64) -> Option<()> {
        self.work_left = self.work_left.checked_sub(cost)?;
        Some(())
    }

    fn passes(&mut self, program: &Executable, sample: &Sample) -> Option<bool> {
        let trial = Trial::run(program, sample, self.family.options, None);
        self.spend(trial.cost + sample.cells() as u64)?;
        Some(!trial.is_wrong())
    }

    fn is_right(&mut self, program: &Executable) -> Option<bool> {
        if !self
            .family
            .task
            .outline
            .header
            .rules
            .breaches(program, None)
            .is_empty()
        {
            return Some(false);
        }
        for sample in self.refuting.clone() {
            if !self.passes(program, sample)? {
                return Some(false);
            }
        }
        for (_, sample) in &self.family.samples {
            if !self.passes(program, sample)? {
                self.refuting.push(sample);
                return Some(false);
            }
        }
        Some(true)
    }
}
