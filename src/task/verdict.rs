//! Tries a solution on a whole family, and gives the mark.

use super::family::Stage;
use super::{Case, Family, Trial};
use crate::diagnostic::Accepted;
use crate::eval::{Event, Executable, Observer, View};
use crate::library::Outcome;
use crate::limits;
use crate::sema::ir::StatementKind;
use crate::sema::uses;
use crate::source::Span;

/// Fields tried while shrinking one counterexample.
const SHRINK_TRIES: usize = 400;

#[derive(Clone, Debug)]
pub struct Verdict {
    pub fields_tried: usize,
    /// The smallest field with any fault.
    pub smallest: Option<Trial>,
    /// The smallest field that earns 0, where that is another one.
    pub fatal: Option<Trial>,
    /// The most missed or extra cells on any field tried.
    pub worst_error: usize,
    /// The error in cells is greater on greater fields.
    pub grows: bool,
    /// Branches and loops that no field entered.
    pub unreached: Vec<Span>,
}

/// The clauses that said yes, and those that said no, by where they start.
struct Coverage(Vec<[bool; 2]>);

impl Observer for Coverage {
    fn see(&mut self, event: Event, _: View) -> Outcome<()> {
        match event {
            Event::Answer(span, answer) => self.0[span.start()][usize::from(answer)] = true,
            Event::Pass(span) => self.0[span.start()][1] = true,
            _ => {}
        }
        Ok(())
    }
}

impl Coverage {
    fn unreached(&self, program: &Executable) -> Vec<Span> {
        let never = |span: Span, answer: bool| !self.0[span.start()][usize::from(answer)];
        let mut unreached = Vec::new();
        for block in program.tree.blocks() {
            uses::walk(block, &mut |statement| match &statement.kind {
                StatementKind::Loop(_) if never(statement.span, true) => {
                    unreached.push(statement.span)
                }
                StatementKind::Branch { arms, otherwise, .. } => {
                    unreached.extend(
                        arms.iter()
                            .filter(|arm| !arm.body.is_empty() && never(arm.span, true))
                            .map(|arm| arm.span),
                    );
                    unreached.extend(
                        otherwise
                            .iter()
                            .filter(|own| {
                                !own.body.is_empty() && never(arms[arms.len() - 1].span, false)
                            })
                            .map(|own| own.span),
                    );
                }
                _ => {}
            });
        }
        unreached.sort_unstable();
        unreached
    }
}

impl Verdict {
    pub fn of(program: &Executable, family: &Family) -> Accepted<Self> {
        let mut coverage = Coverage(vec![[false; 2]; program.source.text().len() + 1]);
        let (mut first_wrong, mut first_fatal, mut errors, mut fields_tried) =
            (None, None, [0; 4], 0);
        let mut spent = [0; 4];
        for (stage, sample) in &family.samples {
            if spent[*stage as usize] > limits::STAGE_STEPS {
                continue;
            }
            let trial = Trial::run(program, sample, family.terms, Some(&mut coverage));
            spent[*stage as usize] += trial.steps;
            fields_tried += 1;
            if trial.failure.is_none() {
                errors[*stage as usize] = trial.error().max(errors[*stage as usize]);
            }
            if trial.is_wrong() && first_wrong.is_none() {
                first_wrong = Some((*stage, trial.clone()));
            }
            if trial.is_fatal() {
                first_fatal = Some((*stage, trial));
                break;
            }
        }
        let least = |found: Option<(Stage, Trial)>, keeps: fn(&Trial) -> bool| {
            // Small fields come in order of size, so the first wrong one is already the least.
            let shrunk = |(stage, trial)| {
                if stage == Stage::Small {
                    Ok(trial)
                } else {
                    shrink(trial, program, family, keeps)
                }
            };
            found
                .map(|found| shrunk(found).map(|trial| trial.with_culprit(program, family.terms)))
                .transpose()
        };
        let (smallest, fatal) =
            (least(first_wrong, Trial::is_wrong)?, least(first_fatal, Trial::is_fatal)?);
        let [small, long, very_long, _] = errors;
        let worst_error = errors.into_iter().max().unwrap_or(0);
        let outgrows_tolerance = smallest.iter().zip(&fatal).any(|(first, fatal)| {
            fatal.failure.is_none() && !fatal.is_misplaced() && fatal.error() > first.error()
        });
        Ok(Self {
            fields_tried,
            worst_error,
            grows: outgrows_tolerance || (small < long && long < very_long),
            unreached: if smallest.is_none() { coverage.unreached(program) } else { Vec::new() },
            fatal: fatal.filter(|_| smallest.as_ref().is_some_and(|smallest| !smallest.is_fatal())),
            smallest,
        })
    }

    pub fn mark(&self) -> u8 {
        match &self.smallest {
            None => 2,
            Some(smallest) if smallest.is_fatal() || self.fatal.is_some() || self.grows => 0,
            Some(_) => 1,
        }
    }

    pub fn counterexamples(&self) -> impl Iterator<Item = &Trial> {
        self.smallest.iter().chain(&self.fatal)
    }
}

/// Lowers and drops the field's offsets for as long as the fault stays.
fn shrink(
    mut best: Trial,
    program: &Executable,
    family: &Family,
    keeps: fn(&Trial) -> bool,
) -> Accepted<Trial> {
    let mut tries = 0..SHRINK_TRIES;
    let (mut index, mut improved) = (0, false);
    loop {
        let case = best.sample.case();
        let Some(&offset) = case.0.get(index) else {
            if !std::mem::take(&mut improved) {
                return Ok(best);
            }
            index = 0;
            continue;
        };
        let with = |new: Option<u32>| {
            Case(
                case.0[..index]
                    .iter()
                    .copied()
                    .chain(new)
                    .chain(case.0[index + 1..].iter().copied())
                    .collect(),
            )
        };
        let lower = std::iter::successors(Some(offset), |cut| Some(cut / 2))
            .take_while(|&cut| cut > 0)
            .map(|cut| Some(offset - cut));
        let mut better = None;
        for (smaller, _) in lower.chain((offset > 0).then_some(None)).map(with).zip(&mut tries) {
            let sample =
                family.task.case(&smaller)?.filter(|sample| sample.case().size() < case.size());
            better =
                sample.map(|sample| Trial::run(program, &sample, family.terms, None)).filter(keeps);
            if better.is_some() {
                break;
            }
        }
        match better {
            Some(trial) => (best, improved) = (trial, true),
            None => index += 1,
        }
    }
}
