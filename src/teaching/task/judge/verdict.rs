//! Sums up what the judge has found, and gives the mark.

use super::Finding;
use super::rules::Breach;
use super::score::{Basis, Score};
use crate::base::diagnostic::SourceResult;
use crate::base::source::Span;
use crate::language::checker;
use crate::language::eval::Executable;
use crate::teaching::task::explain::diagnosis::Diagnosis;
use crate::teaching::task::family::shrink::Shrinker;
use crate::teaching::task::proof::{Obstacle, Proof};
use crate::teaching::task::reading::TypedVerdict;
use crate::teaching::task::{Doubt, Family, Judge, Sample, Trial};

/// By the exam's rule: a right solution earns these, and one with a small fault earns 1.
const EXAM_POINTS: u8 = 2;

/// What a course's checker has decided, in place of the exam's rule.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub points: u8,
    pub reason: String,
}

/// How a solution does on the statement's examples, where those are the exam's tests.
#[derive(Clone, Copy, Debug)]
pub struct Tests {
    pub failed: usize,
    pub all: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// The samples are called fields where they have any, and otherwise tests.
    pub has_fields: bool,
    /// The samples are the games of a series.
    pub is_series: bool,
    pub fields_tried: usize,
    /// On how many samples the output, the drawing or an actor's goal was wrong.
    pub flawed: usize,
    /// Those are too many for a mark of 1, or the program plainly does not solve the task.
    pub is_mostly_flawed: bool,
    /// Present where they alone decide between 1 and 0.
    pub tests: Option<Tests>,
    pub breaches: Vec<Breach>,
    /// How many fields were left out to save time.
    pub fields_left_out: usize,
    /// The smallest sample with any fault.
    pub least_wrong: Option<Sample>,
    /// The field that the reason tells of: the smallest on which the mistake is plain.
    pub smallest: Option<Trial>,
    /// The smallest field with too many wrong cells, where that is another one.
    pub fatal: Option<Trial>,
    /// The error in cells is greater on greater fields.
    pub grows: bool,
    /// The program has no command to run.
    pub is_empty: bool,
    /// There were cells to paint, and on no field was one of them painted.
    pub paints_nothing: bool,
    /// Branches and loops that no field entered.
    pub unreached: Vec<Span>,
    /// Why there is no mark.
    pub doubt: Option<Doubt>,
    pub ruling: Option<Ruling>,
    /// Present where the answer is typed.
    pub typed: Option<TypedVerdict>,
    /// Absent where there is a fault, or no proof was sought.
    pub proof: Option<Result<Proof, Obstacle>>,
}

impl Judge<'_> {
    fn least(
        &self,
        finding: Option<&Finding>,
        has_fault: fn(&Trial) -> bool,
    ) -> SourceResult<Option<Trial>> {
        let Some(finding) = finding else {
            return Ok(None);
        };
        let mut trial = finding.trial.clone();
        if !finding.is_least {
            trial = Shrinker::new(self.program, self.family, has_fault).shrink(trial)?;
        }
        Ok(Some(trial.explained(self.program, self.family.options)))
    }

    /// The field to tell of and, unless that earns 0 itself, the one that does.
    fn shown(&self, smallest: Option<Trial>, fatal: Option<Trial>) -> [Option<Trial>; 2] {
        // A crash or a wrong finish is told before any wrong cells or output.
        let (smallest, fatal) = match (smallest, fatal) {
            (_, Some(fatal)) if fatal.failure.is_some() || fatal.is_misplaced() => (fatal, None),
            (Some(smallest), fatal) => (smallest, fatal),
            (None, _) => return [None, None],
        };
        let diagnosis = Diagnosis::of(self.program, self.family, &smallest);
        let plainest = diagnosis.plainest(&smallest);
        let fatal = fatal
            .or(Some(smallest).filter(Trial::is_fatal))
            .filter(|_| !plainest.is_fatal());
        [Some(plainest), fatal.map(|trial| diagnosis.named(trial))]
    }

    /// They are run anew, since the judge may have stopped at a fault before it came to them.
    fn tests(&self) -> Option<Tests> {
        if !self.family.task.outline.header.is_marked_by_tests {
            return None;
        }
        let mut tests = Tests { failed: 0, all: 0 };
        for (_, sample) in &self.family.samples {
            if sample.is_example {
                let trial = Trial::run(self.program, sample, self.family.options, None);
                tests.failed += usize::from(trial.is_wrong());
                tests.all += 1;
            }
        }
        // To fail the only test is no small fault.
        (tests.all > 1).then_some(tests)
    }

    pub fn verdict(self) -> SourceResult<Verdict> {
        if let Some(key) = self.family.task.checker() {
            return Ok(self.checkers_verdict(key));
        }
        let doubt = self.doubt();
        let smallest = self.least(self.first_wrong.as_ref(), Trial::is_wrong)?;
        let is_smallest_fatal = smallest.as_ref().is_some_and(Trial::is_fatal);
        let fatal = self.least(
            self.first_fatal.as_ref().filter(|_| !is_smallest_fatal),
            Trial::is_fatal,
        )?;

        let fields_left_out = if self.is_settled() || self.is_proved() {
            0
        } else {
            self.left_out()
        };
        let [small, long, very_long, ..] = self.errors;
        let grows_by_stage = fields_left_out == 0 && small < long && long < very_long;
        let outgrows_tolerance = match (&smallest, &fatal) {
            (Some(first), Some(fatal)) => {
                fatal.failure.is_none() && !fatal.is_misplaced() && fatal.error() > first.error()
            }
            _ => false,
        };

        let least_wrong = smallest.as_ref().map(|trial| trial.sample.clone());
        let [smallest, fatal] = self.shown(smallest, fatal);

        let is_right_everywhere = self.has_tried_all() && doubt.is_none();
        let proof = self.proof.clone().filter(|_| smallest.is_none());
        let tree = &self.program.tree;
        let flawed = self.flawed;
        // One that prints the same whatever it reads may be right on most inputs by luck.
        let is_constant = self.first_answer.is_some() && !self.has_other_answer;
        let mut verdict = Verdict {
            has_fields: self.family.has_fields(),
            is_series: self.family.task.is_game(),
            flawed,
            is_mostly_flawed: self.has_too_many_flaws() || (flawed > 0 && is_constant),
            tests: smallest.as_ref().and_then(|_| self.tests()),
            breaches: self.breaches(is_right_everywhere),
            fields_tried: self.tried,
            fields_left_out,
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
            least_wrong,
            doubt: None,
            ruling: None,
            typed: None,
            proof,
        };
        // No answer to a doubt could raise a 0.
        verdict.doubt = doubt.filter(|_| verdict.points() > 0);
        Ok(verdict)
    }
}

impl Verdict {
    pub fn of(program: &Executable, family: &Family) -> SourceResult<Self> {
        let mut judge = Judge::proving(program, family);
        while judge.try_next_field() {}
        judge.prove();
        judge.verdict()
    }

    /// By the family's own samples, with no proof.
    pub fn of_trials(program: &Executable, family: &Family) -> SourceResult<Self> {
        let mut judge = Judge::new(program, family);
        while judge.try_next_field() {}
        judge.verdict()
    }

    pub fn is_proved(&self) -> bool {
        matches!(self.proof, Some(Ok(_)))
    }

    pub fn score(&self) -> Score {
        let was_stopped = matches!(self.doubt, Some(Doubt::LongRun(_) | Doubt::Unchecked(_)));
        Score {
            points: self.doubt.is_none().then(|| self.points()),
            out_of: match self.ruling {
                Some(_) => checker::FULL_MARK,
                None => EXAM_POINTS,
            },
            basis: if self.is_proved() {
                Basis::Proved
            } else if was_stopped || self.fields_left_out > 0 {
                Basis::CutShort
            } else {
                Basis::Tried
            },
        }
    }

    pub fn is_complete(&self) -> bool {
        self.score().basis != Basis::CutShort
    }

    /// Absent where a teacher must look.
    pub fn mark(&self) -> Option<u8> {
        self.score().points
    }

    pub fn is_full(&self) -> bool {
        self.score().is_full()
    }

    /// What its faults leave it, doubts aside.
    pub fn points(&self) -> u8 {
        if let Some(ruling) = &self.ruling {
            return ruling.points;
        }
        if let Some(typed) = &self.typed {
            return typed.points;
        }
        let Some(smallest) = &self.smallest else {
            return if self.breaches.is_empty() {
                EXAM_POINTS
            } else {
                1
            };
        };
        if let Some(tests) = self.tests {
            return u8::from(tests.failed <= 1);
        }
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
