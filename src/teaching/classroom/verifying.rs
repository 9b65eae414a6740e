//! Checking the program on its task's whole family.

use std::sync::Arc;

use super::{Classroom, JobResult, Reaction};
use crate::base::diagnostic::SourceResult;
use crate::base::sliced::{Sliced, cut};
use crate::language::eval::Executable;
use crate::teaching::homework::{Checking, Settings};
use crate::teaching::task::{Correction, Family, Judge, JudgeOptions, Sample, Task, Verdict};

/// What a check has found.
pub struct Outcome {
    pub verdict: Verdict,
    pub correction: Option<Correction>,
}

pub(super) enum Verification {
    Ordered(Check),
    Running,
}

pub struct Check {
    program: Arc<Executable>,
    task: Arc<Task>,
    options: JudgeOptions,
    settings: Settings,
}

impl Check {
    pub fn sliced(self) -> Sliced<JobResult> {
        Sliced::new(async move { JobResult::Verified(Box::new(self.run().await)) })
    }

    async fn run(&self) -> SourceResult<Outcome> {
        if self.settings.check != Checking::Full {
            return self.try_examples().await;
        }
        let family = Family::of(&self.task, self.options)?;
        let mut judge = Judge::new(&self.program, &family);
        while judge.try_next_field() {
            cut().await;
        }
        judge.prove();
        let verdict = judge.verdict()?;
        let correct = || Correction::find(&self.program, &verdict, &family);
        let correction = self.settings.hints.then(correct).flatten();
        Ok(Outcome {
            verdict,
            correction,
        })
    }

    async fn try_examples(&self) -> SourceResult<Outcome> {
        let family = Family::of_examples(&self.task, self.options)?;
        let mut judge = Judge::new(&self.program, &family);
        while judge.try_next_field() {
            cut().await;
        }
        Ok(Outcome {
            verdict: judge.plain_verdict()?,
            correction: None,
        })
    }
}

impl Classroom {
    pub(super) fn verify(&mut self) {
        if self.document.settings.check == Checking::Off {
            return self.notify("В этой работе проверка выключена");
        }
        let Some(task) = self.document.task_to_check() else {
            return self.reactions.push(Reaction::NoTask);
        };
        if let Some(fault) = self.checked().fault.clone() {
            return self.reactions.push(Reaction::Refusal(fault));
        }
        let Some(program) = self.program() else {
            return;
        };
        let on_own_field = task.on_sample(self.document.present_sample(&program));
        let task = on_own_field.map_or(task, Arc::new);
        let options = self.document.judge_options();
        self.stop();
        self.verification = Some(Verification::Ordered(Check {
            program,
            task,
            options,
            settings: self.document.settings,
        }));
    }

    pub(super) fn show_verdict(&mut self, outcome: SourceResult<Outcome>) {
        self.verification = None;
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(rejection) => return self.reactions.push(Reaction::Refusal(rejection)),
        };
        if let Some(Correction { line, .. }) = outcome.correction {
            self.reactions
                .push(Reaction::MoveCursor { line, column: 1 });
        }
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
