//! What is told or asked over the panes.

use super::dialog::Dialog;
use super::statement::texts_of;
use crate::apps::advice::{self, advise};
use crate::base::diagnostic::Rejection;
use crate::teaching::classroom::{Outcome, Reaction, View};

pub const NO_TASK: &str = "Задача не выбрана: Ctrl+O или ключ --task";

#[derive(Default)]
pub struct Overlay {
    pub dialog: Option<Dialog>,
    /// Shown until the next key.
    pub notice: Option<String>,
}

impl Overlay {
    pub fn refuse(&mut self, rejection: &Rejection) {
        self.dialog = Some(Dialog::page("Не получилось", advice::plain(rejection)));
    }

    pub fn show(&mut self, reaction: Reaction, view: View) {
        match reaction {
            Reaction::Notice(notice) => self.notice = Some(notice),
            Reaction::NoTask => self.notice = Some(NO_TASK.into()),
            Reaction::Verified(outcome) => self.show_outcome(&outcome, view),
            Reaction::Error(error) => {
                let mut text = advise(&error).plain(&view.analysis().source);
                if !error.fix.is_empty() {
                    text += "\nЕсть готовое исправление: нажмите Esc, а затем Ctrl+E.";
                }
                self.dialog = Some(Dialog::page("Сначала исправьте ошибку", text));
            }
            Reaction::Refusal(rejection) => self.refuse(&rejection),
            // The workbench has done these.
            Reaction::MoveCursor { .. } | Reaction::ReplaceText(_) | Reaction::InsertLines(_) => {}
        }
    }

    fn show_outcome(
        &mut self,
        Outcome {
            verdict,
            correction,
        }: &Outcome,
        view: View,
    ) {
        let source = &view.document().source;
        let mut text = format!("Итог проверки — {}.\n", verdict.reason(source));
        for remark in verdict.remarks(source) {
            text += &format!("{remark}\n");
        }
        if let Some(correction) = correction {
            text += &format!("{}\n", correction.pointer());
        }
        if let Some(trial) = &verdict.smallest {
            if trial.sample.bout.is_none() {
                text += &texts_of(&trial.exhibits());
            }
            text += &format!("\n{}. ", trial.sample.as_loaded());
            text += "F9 — посмотреть, F8 — пройти по шагам.";
        }
        self.dialog = Some(Dialog::page(verdict.headline(), text));
    }
}
