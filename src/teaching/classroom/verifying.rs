//! Checking the program on its task's whole family.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use super::helping::HintSearch;
use super::{Classroom, JobResult, Reaction};
use crate::base::diagnostic::SourceResult;
use crate::base::sliced::{Sliced, cut};
use crate::language::eval::Executable;
use crate::teaching::homework::Checking;
use crate::teaching::task::{Family, Judge, JudgeOptions, Sample, Task, Verdict};

/// What a check has found.
pub struct Outcome {
    pub verdict: Verdict,
}

pub(super) enum Verification {
    Ordered(Check),
    HintOrdered(HintSearch),
    Running,
}

pub struct Check {
    pub(super) program: Arc<Executable>,
    pub(super) task: Arc<Task>,
    options: JudgeOptions,
    checking: Checking,
    percent_done: Arc<AtomicU8>,
}

impl Check {
    pub fn sliced(self) -> Sliced<JobResult> {
        Sliced::new(async move { JobResult::Verified(Box::new(self.run().await)) })
    }

    async fn run(&self) -> SourceResult<Outcome> {
        let verdict = self.judge(&self.family()?).await?;
        Ok(Outcome { verdict })
    }

    /// False where a test allows only the examples.
    pub(super) fn is_whole(&self) -> bool {
        self.checking == Checking::Full
    }

    pub(super) fn family(&self) -> SourceResult<Family<'_>> {
        match self.is_whole() {
            true => Family::of(&self.task, self.options),
            false => Family::of_examples(&self.task, self.options),
        }
    }

    pub(super) async fn judge(&self, family: &Family<'_>) -> SourceResult<Verdict> {
        let mut judge = match self.is_whole() {
            true => Judge::proving(&self.program, family),
            false => Judge::new(&self.program, family),
        };
        while judge.try_next_field() {
            self.percent_done
                .store(judge.percent_done(), Ordering::Relaxed);
            cut().await;
        }
        if !self.is_whole() {
            return judge.plain_verdict();
        }
        judge.prove();
        judge.verdict()
    }
}

impl Classroom {
    pub(super) fn verify(&mut self) {
        if self.document.settings.check == Checking::Off {
            return self.notify("В этой работе проверка выключена");
        }
        if let Some(check) = self.prepare_check() {
            self.verification = Some(Verification::Ordered(check));
        }
    }

    /// Stops the run. Where there is nothing to check, it tells the person why.
    pub(super) fn prepare_check(&mut self) -> Option<Check> {
        let Some(task) = self.document.task_to_check() else {
            self.reactions.push(Reaction::NoTask);
            return None;
        };
        if let Some(fault) = self.checked().fault.clone() {
            self.reactions.push(Reaction::Refusal(fault));
            return None;
        }
        let program = self.program()?;
        let on_own_field = task.on_sample(self.document.present_sample(&program));
        self.stop();
        self.percent_checked = Arc::default();
        Some(Check {
            program,
            task: on_own_field.map_or(task, Arc::new),
            options: self.document.judge_options(),
            checking: self.document.settings.check,
            percent_done: self.percent_checked.clone(),
        })
    }

    pub(super) fn show_verdict(&mut self, outcome: SourceResult<Outcome>) {
        self.verification = None;
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(rejection) => return self.reactions.push(Reaction::Refusal(rejection)),
        };
        if let Some(trial) = &outcome.verdict.smallest
            && self.document.takes_counterexample()
        {
            self.choose_sample(Some(trial.sample.clone()));
        }
        self.reactions.push(Reaction::Verified(Box::new(outcome)));
    }

    /// Puts one of the task's samples in place of the present one. With none, input is typed.
    pub(super) fn choose_sample(&mut self, sample: Option<Sample>) {
        self.stop();
        match sample {
            Some(sample) => self.document.set_goal(sample),
            None => {
                self.document.goal = None;
                self.document.setup.input = None;
            }
        }
        self.checked.take();
        self.field_saved();
    }
}
