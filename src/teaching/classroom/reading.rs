//! What differs where the answer is typed. The document's text is then the answer, and what is
//! analysed and run is the task's program.

use std::sync::Arc;

use super::{Classroom, Command, Document, Outcome, Reaction, RunCommand, ToolCommand, View};
use crate::teaching::homework::Checking;
use crate::teaching::task::Problem;

const KEPT_KEY: &str = "Эту задачу проверит учитель. Программу выполните сами, без компьютера";

impl Document {
    pub fn problem(&self) -> Option<&Problem> {
        self.task.as_ref()?.problem()
    }

    /// Whether nothing here may tell the pupil a typed answer: no run, and no check.
    pub fn keeps_key(&self) -> bool {
        let is_copy = self.task.as_ref().is_some_and(|task| task.is_pupils_copy());
        self.problem().is_some() && (is_copy || self.settings.check != Checking::Full)
    }

    /// Takes the numbers that the answer names. True if they are other ones.
    pub(super) fn follow_answer(&mut self) -> bool {
        let task = self.task.as_ref();
        let Some(task) = task.and_then(|task| task.following(self.source.text())) else {
            return false;
        };
        if let Ok(sample) = task.example() {
            self.set_goal(sample);
        }
        self.task = Some(Arc::new(task));
        true
    }
}

impl View<'_> {
    /// A program that is to be read runs only once an answer has been checked.
    pub fn may_run(self) -> bool {
        self.document().problem().is_none() || self.0.has_answered
    }

    /// Where the check has found a typed answer to part from the run.
    pub fn wrong_blank(self) -> Option<usize> {
        self.0.wrong_blank
    }
}

impl Classroom {
    /// Gives back the commands that mean the same as in any document.
    pub(super) fn apply_to_answer(&mut self, command: Command) -> Option<Command> {
        if self.document.problem().is_none() {
            return Some(command);
        }
        match command {
            Command::SetText(text) | Command::TypeText(text) => self.set_answer(&text),
            Command::Run(RunCommand::Stop | RunCommand::Pause | RunCommand::SetSpeed(_)) => {
                return Some(command);
            }
            Command::Run(_) | Command::Verify if self.document.keeps_key() => self.notify(KEPT_KEY),
            Command::Run(_) if !self.has_answered => {
                self.notify("Сначала напишите ответ и проверьте его");
            }
            Command::Verify => self.check_answer(),
            Command::OtherNumbers => self.ask_other_numbers(),
            Command::Tool(ToolCommand::EditField | ToolCommand::UseRemote)
            | Command::ChooseSample(None)
            | Command::Format
            | Command::Fix { .. } => self.notify("В этой задаче программу и поле менять нельзя"),
            command => return Some(command),
        }
        None
    }

    /// The run stays, so that the pupil mends the answer with it in sight.
    fn set_answer(&mut self, text: &str) {
        self.document.source = self.document.source.rewritten(text);
        self.wrong_blank = None;
        if self.document.follow_answer() {
            self.stop();
            self.has_answered = false;
            self.checked.take();
            self.field_saved();
        }
    }

    fn ask_other_numbers(&mut self) {
        let task = self.document.task.as_ref();
        match task.and_then(|task| task.other_numbers()) {
            Some(text) => self.reactions.push(Reaction::ReplaceText(text)),
            None => self.notify("Других чисел в этой задаче нет"),
        }
    }

    fn check_answer(&mut self) {
        let Some(problem) = self.document.problem() else {
            return;
        };
        let verdict = problem.mark(self.document.source.text());
        let typed = verdict.typed.clone().unwrap_or_default();
        let parting = typed.parting;
        let opened = parting.map(|own| (problem.runs[own.run].sample.clone(), own.step));
        self.has_answered |= !typed.is_blank;
        self.wrong_blank = parting.map(|own| own.blank);
        self.stop();
        if let Some((sample, step)) = opened {
            self.choose_sample(Some(sample));
            self.drive(RunCommand::Restart);
            // What a step has done is seen at the next one.
            if let Some(session) = &mut self.session {
                session.start_at(step + 1);
            }
        }
        let outcome = Outcome { verdict };
        self.reactions.push(Reaction::Verified(Box::new(outcome)));
    }
}
