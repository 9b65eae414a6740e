//! Looks for one edit that makes a wrong solution right. It never bears on the mark.

mod edits;
mod likeness;
#[cfg(test)]
pub mod tests;

use std::sync::Arc;

use likeness::Phrases;

use crate::actors;
use crate::base::diagnostic::{Edit, apply_edits};
use crate::base::limits;
use crate::language::analyze::compile;
use crate::language::eval::Executable;
use crate::teaching::task::{Family, Judge, Sample, Task, Trial, Verdict};

/// What compiling costs, in the units of a run's cost: once, and for each byte of the text.
const COMPILE_COST: u64 = 50_000;
const BYTE_COST: u64 = 100;

/// What an edit does. The plainer ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Removal,
    /// Of a sign, a command or a question.
    Word,
    /// Between «если» and a loop.
    Construct,
    Number,
    Move,
    Insertion,
}

#[derive(Clone, Debug)]
pub struct Correction {
    change: Change,
    /// The line to look at.
    pub line: usize,
    pub edits: Vec<Edit>,
    /// What to do there.
    pub advice: String,
}

impl Correction {
    /// An edit after which the program earns full points.
    pub fn find(program: &Executable, verdict: &Verdict, family: &Family) -> Option<Self> {
        // A player is seldom one edit from winning, and each try would take a whole series.
        if family.task.is_game() {
            return None;
        }
        let refuting: Vec<_> = verdict
            .counterexamples()
            .map(|trial| trial.sample.clone())
            .collect();
        if refuting.is_empty() || program.source.text().len() > limits::CORRECTION_TEXT_BYTES {
            return None;
        }
        let mut search = Search {
            family,
            refuting,
            work_left: limits::CORRECTION_COST,
        };
        for correction in likeliest_first(program, family.task) {
            let text = apply_edits(program.source.text(), &correction.edits);
            search.spend(compile_cost(&text))?;
            let Some(edited) = compiled(program, &text, family.task) else {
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
        let hint = match self.change {
            Change::Removal => "в ней есть лишняя команда",
            Change::Word | Change::Number => "если её исправить, решение станет верным",
            Change::Construct => "там нужна другая команда",
            Change::Move => "команда в ней стоит не на своём месте",
            Change::Insertion => "рядом с ней не хватает одной команды",
        };
        format!("Посмотрите на строку {}: {hint}.", self.line)
    }

    pub fn describe(&self) -> String {
        format!("строка {}: {}", self.line, self.advice)
    }
}

/// A course's answer is joined to its template again, and must keep the protected lines.
fn compiled(program: &Executable, text: &str, task: &Task) -> Option<Arc<Executable>> {
    let source = program.source.rewritten(text);
    let dialect = actors::dialect().untrusted();
    match task.checker() {
        None => compile(source, dialect).ok(),
        Some(_) if !task.protected(program.source.text()).are_in(text) => None,
        Some(key) => key.analyze_plainly(&source, dialect).program,
    }
}

/// One edit may happen to make up for a slip elsewhere, so those that lead towards the model come
/// first. Only dropping a command is plainer still.
fn likeliest_first(program: &Executable, task: &Task) -> Vec<Correction> {
    let model = task
        .solution()
        .map(|model| Phrases::of(model.source.text()));
    let mut corrections = limits::with_deep_stack(|| edits::all(program));
    // No more than these can be compiled within the search's cost.
    corrections.sort_by_key(|correction| correction.change);
    corrections.truncate((limits::CORRECTION_COST / compile_cost(program.source.text())) as usize);
    corrections.sort_by_cached_key(|correction| {
        let text = apply_edits(program.source.text(), &correction.edits);
        let distance = model
            .as_ref()
            .map(|model| model.distance(&Phrases::of(&text)));
        (correction.change != Change::Removal, distance)
    });
    corrections
}

fn compile_cost(text: &str) -> u64 {
    COMPILE_COST + BYTE_COST * text.len() as u64
}

/// Its methods give `None` once the work is used up.
struct Search<'a> {
    family: &'a Family<'a>,
    /// Fields that have refuted the program or an edit of it, and so sift the next edits quickly.
    refuting: Vec<Sample>,
    work_left: u64,
}

impl Search<'_> {
    fn spend(&mut self, cost: u64) -> Option<()> {
        self.work_left = self.work_left.checked_sub(cost)?;
        Some(())
    }

    fn is_right(&mut self, program: &Executable) -> Option<bool> {
        if let Some(key) = self.family.task.checker() {
            for (_, sample) in &self.family.samples {
                let (is_passed, cost) = key.glance(program, sample, self.family.options);
                self.spend(cost)?;
                if !is_passed {
                    return Some(false);
                }
            }
            return Some(true);
        }
        let rules = &self.family.task.outline.header.rules;
        if !rules.breaches(program, None).is_empty() || self.is_refuted(program)? {
            return Some(false);
        }
        let mut judge = Judge::new(program, self.family);
        while judge.first_wrong.is_none() && judge.try_next_field() {
            if judge.spent > self.work_left {
                return None;
            }
        }
        self.spend(judge.spent)?;
        if let Some(finding) = judge.first_wrong {
            self.refuting.push(finding.trial.sample);
            return Some(false);
        }
        Some(judge.verdict().is_ok_and(|verdict| verdict.is_full()))
    }

    fn is_refuted(&mut self, program: &Executable) -> Option<bool> {
        for index in 0..self.refuting.len() {
            let trial = Trial::run(program, &self.refuting[index], self.family.options, None);
            self.spend(trial.cost + trial.sample.cells() as u64)?;
            if trial.is_wrong() {
                return Some(true);
            }
        }
        Some(false)
    }
}
