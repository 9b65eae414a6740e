//! Checking the program on its task's whole family.

use std::sync::Arc;

use super::{Classroom, Reaction};
use crate::base::diagnostic::Accepted;
use crate::language::eval::Executable;
use crate::teaching::debug::Outside;
use crate::teaching::task::{Correction, Family, Judge, JudgeOptions, Task, Verdict};

const COUNTEREXAMPLE_LOADED: &str = "Загружено самое маленькое поле, на котором решение неверно. \
                                     F9 — посмотреть, F8 — пройти по шагам.";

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
}

impl Check {
    /// `None` where it was interrupted.
    pub(super) fn run(&self, outside: &mut dyn Outside) -> Accepted<Option<Outcome>> {
        let family = Family::of(&self.task, self.options)?;
        let mut judge = Judge::new(&self.program, &family);
        while judge.try_next_field() {
            if outside.is_interrupted() {
                return Ok(None);
            }
        }
        let verdict = judge.verdict()?;
        let correction = Correction::find(&self.program, &verdict, &family);
        Ok(Some(Outcome {
            verdict,
            correction,
        }))
    }
}

impl Classroom {
    pub(super) fn verify(&mut self) {
        let Some(task) = self.lesson.task.clone() else {
            return self.reactions.push(Reaction::NoTask);
        };
        let Some(program) = self.program() else {
            return;
        };
        let options = JudgeOptions {
            seed: self.lesson.seed.unwrap_or(0),
            max_steps: None,
        };
        self.stop();
        self.verification = Some(Verification::Ordered(Check {
            program,
            task,
            options,
        }));
    }

    pub(super) fn show_verdict(&mut self, outcome: Accepted<Outcome>) {
        self.verification = None;
        let Outcome {
            verdict,
            correction,
        } = match outcome {
            Ok(outcome) => outcome,
            Err(rejection) => return self.reactions.push(Reaction::Refusal(rejection)),
        };
        let source = &self.lesson.source;
        let remark = verdict.remark(source).unwrap_or_default();
        let mut text = format!("Итог проверки — {}.\n{remark}", verdict.reason(source));
        if let Some(Correction { line, .. }) = correction {
            text +=
                &format!("Посмотрите на строку {line}: одна правка там делает решение верным.\n");
            self.reactions
                .push(Reaction::MoveCursor { line, column: 1 });
        }
        if let Some(trial) = &verdict.smallest {
            text += "\n";
            text += COUNTEREXAMPLE_LOADED;
            self.stop();
            self.lesson.set_goal(trial.sample.clone());
            self.field_saved();
        }
        self.reactions.push(Reaction::Page {
            title: format!("Оценка {} из 2", verdict.mark()),
            text,
        });
    }
}
