//! Gives the classroom its commands, its time and its worker, and shows its reactions.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::app::{App, NO_TASK};
use super::dialog::Dialog;
use super::panes::statement::texts_of;
use super::worker::{News, Worker};
use crate::apps::advice::advise;
use crate::teaching::classroom::{Command, Outcome, Reaction, RunCommand, ToolCommand};
use crate::teaching::debug::RunState;

/// A step that takes no longer is shown as the key's own result, with no busy screen between.
const PATIENCE: Duration = Duration::from_millis(5);

impl App {
    pub fn command(&mut self, command: Command) {
        self.classroom.apply(command);
        self.react();
    }

    fn send_breakpoints(&mut self) {
        self.classroom
            .apply(Command::SetBreakpoints(self.editor.breakpoints.clone()));
    }

    pub fn toggle_breakpoint(&mut self, line: usize) {
        self.editor.toggle_breakpoint(line);
        self.send_breakpoints();
    }

    pub fn drive(&mut self, command: RunCommand) {
        self.output_scroll = 0;
        self.send_breakpoints();
        self.command(Command::Run(command));
    }

    pub fn use_tool(&mut self, command: ToolCommand) {
        self.command(Command::Tool(command));
    }

    /// True if the screen must be drawn again.
    pub fn tick(&mut self, now: Instant) -> bool {
        let is_due = self.view().is_playing() && self.next_action.is_none_or(|due| due <= now);
        if is_due {
            self.next_action = self
                .view()
                .speed()
                .per_second()
                .map(|speed| now + Duration::from_secs(1) / speed);
            self.drive(RunCommand::Advance);
        }
        let has_news = self.hear_worker();
        self.keep_in_view();
        is_due || has_news
    }

    pub fn hear_worker(&mut self) -> bool {
        let Some(worker) = &self.worker else {
            return false;
        };
        match worker.listen(PATIENCE) {
            Ok(News::Progress(moment)) => self.classroom.show_progress(*moment),
            Ok(News::Finished(result)) => {
                self.worker = None;
                self.classroom.finish_job(result);
            }
            Err(RecvTimeoutError::Timeout) => return false,
            // The job has died, so nothing more will come of the run or the check.
            Err(RecvTimeoutError::Disconnected) => {
                self.classroom.apply(Command::Run(RunCommand::Stop));
                self.classroom.apply(Command::CancelVerification);
            }
        }
        self.react();
        true
    }

    pub fn react(&mut self) {
        if let Some(job) = self.classroom.take_job() {
            self.worker = Some(Worker::start(job));
        } else if !self.classroom.awaits_job() {
            self.worker = None;
        }
        if let Some(worker) = &self.worker
            && self.classroom.wants_pause()
        {
            worker.interrupt();
        }
        if self.view().moment().is_none() {
            self.input.clear();
        }
        for reaction in self.classroom.take_reactions() {
            self.show(reaction);
        }
    }

    fn show_outcome(
        &mut self,
        Outcome {
            verdict,
            correction,
        }: &Outcome,
    ) {
        let source = &self.view().lesson().source;
        let mut text = format!("Итог проверки — {}.\n", verdict.reason(source));
        text += &verdict.remark(source).unwrap_or_default();
        if let Some(correction) = correction {
            text += &format!("{}\n", correction.pointer());
        }
        if let Some(trial) = &verdict.smallest {
            text += &texts_of(&trial.exhibits());
            text += &format!("\n{}. ", trial.sample.as_loaded());
            text += "F9 — посмотреть, F8 — пройти по шагам.";
        }
        self.dialog = Some(Dialog::page(verdict.headline(), text));
    }

    fn show(&mut self, reaction: Reaction) {
        match reaction {
            Reaction::Notice(notice) => self.notice = Some(notice),
            Reaction::NoTask => self.notice = Some(NO_TASK.into()),
            Reaction::Verified(outcome) => self.show_outcome(&outcome),
            Reaction::Error(error) => {
                let mut text = advise(&error).plain(&self.view().analysis().source);
                if !error.fix.is_empty() {
                    text += "\nЕсть готовое исправление: нажмите Esc, а затем Ctrl+E.";
                }
                self.dialog = Some(Dialog::page("Сначала исправьте ошибку", text));
            }
            Reaction::Refusal(rejection) => self.refuse(&rejection),
            Reaction::MoveCursor { line, column } => {
                self.editor.go_to((line - 1, column - 1), false);
                // A failure is read from its first line.
                if self.view().run_state().is_some_and(RunState::is_final) {
                    self.panel_scroll = 0;
                }
            }
            Reaction::ReplaceText(text) => self.edit(|editor| editor.rewrite(&text)),
            Reaction::InsertLines(text) => self.insert_lines(&text),
        }
    }
}
