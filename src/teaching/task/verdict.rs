//! Tries a solution on a whole family, and gives the mark.

use super::coverage::Coverage;
use super::family::Group;
use super::rules::Breach;
use super::shrink::Shrinker;
use super::{Family, Sample, Trial};
use crate::base::diagnostic::Accepted;
use crate::base::limits;
use crate::base::source::Span;
use crate::language::eval::Executable;

pub const FULL_MARK: u8 = 2;

/// A solution that spends this on the first fields is slow, and gets its further ones spread out.
const SLOW_COST: u64 = limits::FAMILY_COST / 4;

#[derive(Clone, Debug)]
pub struct Verdict {
    /// The samples are called fields where they have any, and otherwise tests.
    pub has_fields: bool,
    pub fields_tried: usize,
    /// On how many samples the output, the drawing or the pouring was wrong.
    pub flawed: usize,
    /// Those are too many for a mark of 1, or the program plainly does not solve the task.
    pub is_mostly_flawed: bool,
    pub breaches: Vec<Breach>,
    /// How many fields were left out to save time.
    pub fields_left_out: usize,
    /// The smallest field with any fault.
    pub smallest: Option<Trial>,
    /// The smallest field that earns 0, where that is another one.
    pub fatal: Option<Trial>,
    /// The most missed or extra cells on any field tried.
    pub worst_error: usize,
    /// The error in cells is greater on greater fields.
    pub grows: bool,
    /// The program has no command to run.
    pub is_empty: bool,
    /// There were cells to paint, and on no field was one of them painted.
    pub paints_nothing: bool,
    /// Branches and loops that no field entered.
    pub unreached: Vec<Span>,
}

/// A field on which the solution is wrong.
struct Finding {
    trial: Trial,
    /// All smaller fields were tried before it.
    is_least: bool,
}

/// Tries a solution on one field after another, so that whoever waits for it can stop.
pub struct Judge<'a> {
    program: &'a Executable,
    family: &'a Family<'a>,
    coverage: Coverage,
    /// The fields still to try, with the next one last.
    pending: Vec<&'a (Group, Sample)>,
    is_spread: bool,
    tried: usize,
    spent: u64,
    last_cost: u64,
    first_wrong: Option<Finding>,
    first_fatal: Option<Finding>,
    /// The greatest error in cells, by stage.
    errors: [usize; 4],
    cells_required: usize,
    cells_missed: usize,
    flawed: usize,
    fails_example: bool,
    /// The first right answer that it gave, and whether it has given another.
    first_answer: Option<String>,
    has_other_answer: bool,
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
    fn is_settled(&self) -> bool {
        self.first_fatal.is_some() || self.has_too_many_flaws(self.family.samples.len())
    }

    /// A wrong result on one of the statement's examples, or on over a quarter of so many samples.
    fn has_too_many_flaws(&self, samples: usize) -> bool {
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

    fn least(
        &self,
        finding: Option<&Finding>,
        has_fault: fn(&Trial) -> bool,
    ) -> Accepted<Option<Trial>> {
        let Some(finding) = finding else {
            return Ok(None);
        };
        let mut trial = finding.trial.clone();
        if !finding.is_least {
            trial = Shrinker::new(self.program, self.family, has_fault).shrink(trial)?;
        }
        Ok(Some(trial.explained(self.program, self.family.options)))
    }

    pub fn verdict(self) -> Accepted<Verdict> {
        let smallest = self.least(self.first_wrong.as_ref(), Trial::is_wrong)?;
        let is_smallest_fatal = smallest.as_ref().is_some_and(Trial::is_fatal);
        let fatal = self.least(
            self.first_fatal.as_ref().filter(|_| !is_smallest_fatal),
            Trial::is_fatal,
        )?;

        let fields_left_out = if self.is_settled() {
            0
        } else {
            self.pending.len()
        };
        let [small, long, very_long, _] = self.errors;
        let grows_by_stage = fields_left_out == 0 && small < long && long < very_long;
        let outgrows_tolerance = match (&smallest, &fatal) {
            (Some(first), Some(fatal)) => {
                fatal.failure.is_none() && !fatal.is_misplaced() && fatal.error() > first.error()
            }
            _ => false,
        };

        let is_right_everywhere = smallest.is_none() && fields_left_out == 0;
        let tree = &self.program.tree;
        let flawed = self.flawed;
        // One that prints the same whatever it reads may be right on most inputs by luck.
        let is_constant = self.first_answer.is_some() && !self.has_other_answer;
        let rules = &self.family.task.outline.header.rules;
        Ok(Verdict {
            has_fields: self.family.has_fields(),
            flawed,
            is_mostly_flawed: self.has_too_many_flaws(self.tried) || (flawed > 0 && is_constant),
            breaches: rules.breaches(self.program, is_right_everywhere.then_some(&self.coverage)),
            fields_tried: self.tried,
            fields_left_out,
            worst_error: self.errors.into_iter().max().unwrap_or(0),
            grows: outgrows_tolerance || grows_by_stage,
            is_empty: tree.blocks().all(Vec::is_empty),
            paints_nothing: self.cells_required > 0 && self.cells_missed == self.cells_required,
            unreached: if is_right_everywhere {
                self.coverage.unreached()
            } else {
                Vec::new()
            },
            fatal,
            smallest,
        })
    }
}

impl Verdict {
    pub fn of(program: &Executable, family: &Family) -> Accepted<Self> {
        let mut judge = Judge::new(program, family);
        while judge.try_next_field() {}
        judge.verdict()
    }

    pub fn is_complete(&self) -> bool {
        self.fields_left_out == 0
    }

    pub fn mark(&self) -> u8 {
        let Some(smallest) = &self.smallest else {
            return if self.breaches.is_empty() {
                FULL_MARK
            } else {
                1
            };
        };
        let is_fatal = smallest.is_fatal() || self.fatal.is_some() || self.is_mostly_flawed;
        if is_fatal || self.grows || self.is_empty || self.paints_nothing {
            0
        } else {
            1
        }
    }

    pub fn counterexamples(&self) -> impl Iterator<Item = &Trial> {
        self.smallest.iter().chain(&self.fatal)
    }
}
