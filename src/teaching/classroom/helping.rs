//! Hints on request. Each request shows the ladder up to the first rung that tells something new.
//!
//! So after an edit the climb goes on if the fault is as it was, and starts again from the
//! question if the fault is another.

use std::collections::HashSet;

use super::verifying::{Check, Outcome, Verification};
use super::{Classroom, JobResult, Reaction};
use crate::base::diagnostic::SourceResult;
use crate::base::sliced::Sliced;
use crate::base::source::Source;
use crate::teaching::homework::Checking;
use crate::teaching::task::{Attempt, Correction, Hint, Ladder, Sample, Task, Verdict};

pub const NO_HINTS: &str = "В этой работе подсказки выключены";

/// The rungs for one text.
pub struct Rungs {
    hints: Vec<Hint>,
    /// The line and the edit take a search, which is made only once they are asked for.
    is_whole: bool,
    /// The sample that the question is about.
    sample: Option<Sample>,
}

/// What a request has come to.
pub enum Climb {
    Rungs(Rungs),
    /// The solution needs no hint.
    Right(Box<Verdict>),
}

/// What a pupil is shown.
pub struct Hints {
    /// The gentlest first.
    pub shown: Vec<Hint>,
    pub has_more: bool,
    /// The sample on which the program is wrong has been loaded.
    pub has_sample: bool,
}

#[derive(Default)]
pub(super) struct Help {
    /// The texts of all the hints that have been shown for this document.
    told: HashSet<String>,
    /// Absent once the text or the setup may have changed.
    pub(super) rungs: Option<Rungs>,
}

pub struct HintSearch {
    check: Check,
    told: HashSet<String>,
}

impl Rungs {
    /// Of a text that is not run.
    fn unchecked(task: &Task, source: &Source, attempt: Attempt) -> Self {
        let ladder = Ladder {
            task,
            source,
            attempt,
        };
        Self {
            hints: [ladder.gentle(), ladder.precise(None)].concat(),
            is_whole: true,
            sample: None,
        }
    }

    fn first_new(&self, told: &HashSet<String>) -> Option<usize> {
        self.hints
            .iter()
            .position(|hint| !told.contains(&hint.text))
    }
}

impl HintSearch {
    pub fn sliced(self) -> Sliced<JobResult> {
        Sliced::new(async move { JobResult::Hinted(Box::new(self.run().await)) })
    }

    async fn run(&self) -> SourceResult<Climb> {
        let Check { program, task, .. } = &self.check;
        let family = self.check.family()?;
        let verdict = self.check.judge(&family).await?;
        if verdict.is_full() && self.check.is_whole() {
            return Ok(Climb::Right(Box::new(verdict)));
        }
        if verdict.is_full() {
            let rungs = Rungs::unchecked(task, &program.source, Attempt::Unchecked);
            return Ok(Climb::Rungs(rungs));
        }
        let ladder = Ladder {
            task,
            source: &program.source,
            attempt: Attempt::Wrong {
                program,
                verdict: &verdict,
                family: &family,
            },
        };
        let mut rungs = Rungs {
            hints: ladder.gentle(),
            is_whole: false,
            sample: verdict.smallest.as_ref().map(|trial| trial.sample.clone()),
        };
        if rungs.first_new(&self.told).is_none() {
            // The examples alone cannot show that an edit makes the solution right.
            let correction = match self.check.is_whole() {
                true => Correction::find(program, &verdict, &family).await,
                false => None,
            };
            rungs.hints.extend(ladder.precise(correction.as_ref()));
            rungs.is_whole = true;
        }
        Ok(Climb::Rungs(rungs))
    }
}

impl Classroom {
    pub(super) fn ask_for_hint(&mut self) {
        if !self.document.settings.hints {
            return self.notify(NO_HINTS);
        }
        let Some(task) = self.document.task_to_check() else {
            return self.reactions.push(Reaction::NoTask);
        };
        let told = &self.help.told;
        let has_answer = |rungs: &Rungs| rungs.is_whole || rungs.first_new(told).is_some();
        let known = self.help.rungs.take().filter(has_answer);
        if let Some(rungs) = known.or_else(|| self.rungs_without_a_run(&task)) {
            return self.show_rungs(rungs);
        }
        if let Some(check) = self.prepare_check() {
            let told = self.help.told.clone();
            self.verification = Some(Verification::HintOrdered(HintSearch { check, told }));
        }
    }

    fn rungs_without_a_run(&self, task: &Task) -> Option<Rungs> {
        let checked = self.checked();
        let source = &checked.analysis.source;
        let attempt = match checked.analysis.errors.first() {
            // Its text is a typed answer, and no program.
            _ if task.problem().is_some() => Attempt::Unchecked,
            _ if checked.fault.is_some() => return None,
            _ if Attempt::is_blank(source) => Attempt::Blank,
            Some(error) => Attempt::Unreadable(error),
            None if self.document.settings.check == Checking::Off => Attempt::Unchecked,
            None => return None,
        };
        Some(Rungs::unchecked(task, source, attempt))
    }

    pub(super) fn finish_climb(&mut self, climb: SourceResult<Climb>) {
        self.verification = None;
        match climb {
            Ok(Climb::Rungs(rungs)) => self.show_rungs(rungs),
            Ok(Climb::Right(verdict)) => self.show_verdict(Ok(Outcome { verdict: *verdict })),
            Err(rejection) => self.reactions.push(Reaction::Refusal(rejection)),
        }
    }

    fn show_rungs(&mut self, rungs: Rungs) {
        let all = rungs.hints.len();
        let count = rungs.first_new(&self.help.told).map_or(all, |new| new + 1);
        let shown = rungs.hints[..count].to_vec();
        self.help
            .told
            .extend(shown.iter().map(|hint| hint.text.clone()));
        let has_sample = rungs.sample.is_some() && self.document.takes_counterexample();
        if has_sample {
            self.choose_sample(rungs.sample.clone());
        }
        if let Some(&line) = shown.iter().find_map(|hint| hint.lines.first()) {
            self.reactions
                .push(Reaction::MoveCursor { line, column: 1 });
        }
        self.reactions.push(Reaction::Hints(Hints {
            shown,
            has_more: count < all || !rungs.is_whole,
            has_sample,
        }));
        self.help.rungs = Some(rungs);
    }
}
