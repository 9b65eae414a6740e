//! Tries a draft's solution on its family, as a pupil's would be tried.

use super::{Draft, Lookalike, NAME, Stage, TaskText};
use crate::actors;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::sliced::cut;
use crate::base::source::Source;
use crate::teaching::task::format::outline::Part;
use crate::teaching::task::{Family, Judge, JudgeOptions, Key, Sample, Task, Verdict};

const NO_COMMANDS: &str = "алг\nнач\nкон";

pub enum Finding {
    /// No cell is to be painted or reached.
    NoGoal,
    /// The Robot has no way to one that is.
    WalledOff,
    /// In the teacher's maze of this number, the hunter has no way to the prey.
    SplitMaze(usize),
    NoSolution,
    /// The solution does not compile. Its editor shows why.
    Errors,
    /// The answer is typed, and every variant has one.
    HasAnswers,
    /// Of the task, or of a solution that the right answers should come from.
    Fault(Box<Rejection>),
    Judged {
        verdict: Box<Verdict>,
        solution: Box<Source>,
        weaknesses: Option<Box<Rejection>>,
    },
}

pub struct Review {
    pub finding: Finding,
    /// Those that a pupil sees beside the statement.
    pub examples: Vec<Sample>,
    pub lookalike: Option<Lookalike>,
}

impl Draft {
    /// The task as it would be with a solution that does nothing, and unturned.
    pub(super) fn unsolved(&self) -> SourceResult<Task> {
        let source = Source::new(NAME, &self.file_text());
        let mut file = Self::read(source.text())?.file;
        // Neither edit can be refused: one takes a line away, and the other text has no heading.
        if file.find(Part::Solution).is_some() {
            file.set("вариант", None).ok();
            file.put(Part::Solution, 0, NO_COMMANDS).ok();
        }
        Task::assemble(source, file)
    }

    /// Absent where the file has no solution of its own, as a game need not.
    fn own_solution(&self) -> Option<Source> {
        let text = self.text(TaskText::Solution);
        (self.file.find(Part::Solution)).map(|_| Source::new("решение", &text))
    }

    pub async fn review(&self) -> Review {
        let mut review = Review {
            finding: Finding::NoGoal,
            examples: Vec::new(),
            lookalike: None,
        };
        review.finding = match self.fault_of_sketch() {
            Some(fault) => fault,
            None => (self.examine(&mut review).await).unwrap_or_else(Finding::Fault),
        };
        review
    }

    fn fault_of_sketch(&self) -> Option<Finding> {
        let Stage::Sketch(sketch, _) = self.stage() else {
            return None;
        };
        let figure = sketch.figure();
        if !figure.0.iter().any(|own| own.0.is_goal()) {
            return Some(Finding::NoGoal);
        }
        figure.has_goal_walled_off().then_some(Finding::WalledOff)
    }

    async fn examine(&self, review: &mut Review) -> SourceResult<Finding> {
        let mut task = self.unsolved()?;
        if task.problem().is_some() {
            return task.check_problems().map(|_| Finding::HasAnswers);
        }
        let mut obstacle = None;
        // Compiled alone, so that its lines are counted as in its editor.
        if let Some(source) = self.own_solution() {
            match task.analyze(&source, actors::dialect())?.program {
                None => obstacle = Some(Finding::Errors),
                Some(own) if own.tree.blocks().all(Vec::is_empty) => {
                    obstacle = Some(Finding::NoSolution);
                }
                Some(own) => task.key = Key::Model(own),
            }
        }
        review.examples = task.shown()?;
        cut().await;
        let Some(solution) = task.solution() else {
            return Ok(Finding::NoSolution);
        };
        let family = || Family::unchecked(&task, JudgeOptions::default());
        if let Some(finding) = obstacle {
            if task.checks.field {
                review.lookalike = Lookalike::find(&family()?);
            }
            return Ok(finding);
        }
        let family = family()?;
        cut().await;

        let mut judge = Judge::new(solution, &family);
        while judge.try_next_field() {
            cut().await;
        }
        judge.prove();
        let verdict = judge.verdict()?;
        cut().await;
        if let Some(number) = self.split_maze().filter(|_| !verdict.is_full()) {
            return Ok(Finding::SplitMaze(number));
        }
        if !verdict.is_proved() {
            review.lookalike = Lookalike::find(&family);
        }
        if verdict.is_full() {
            family.check_expectations()?;
            Task::read(Source::new(NAME, &self.file_text()))?;
        }
        Ok(Finding::Judged {
            weaknesses: verdict
                .is_full()
                .then(|| family.weaknesses().map(Box::new))
                .flatten(),
            verdict: Box::new(verdict),
            solution: Box::new(solution.source.clone()),
        })
    }
}
