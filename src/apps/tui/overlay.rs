//! What is told or asked over the panes.

use super::dialog::{Choice, Dialog};
use super::statement::texts_of;
use crate::apps::advice::{self, advise};
use crate::base::diagnostic::Rejection;
use crate::teaching::classroom::{Hints, Outcome, Reaction, View};
use crate::teaching::task::Hint;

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
            Reaction::Hints(hints) => self.show_hints(&hints),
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

    /// The latest first, so that it is in sight however many there are.
    fn show_hints(&mut self, hints: &Hints) {
        let mut texts: Vec<_> = hints.shown.iter().rev().map(Hint::plain).collect();
        let edited = hints.shown.last().and_then(|hint| hint.edited.clone());
        let keys = [
            edited.is_some().then_some("Enter — внести правку"),
            hints.has_more.then_some("Ctrl+K — ещё подсказка"),
            Some("Esc — к программе"),
        ];
        let keys = Vec::from_iter(keys.into_iter().flatten()).join(", ");
        texts.insert(texts.len().min(1), format!("{keys}."));
        let mut dialog = Dialog::page("Подсказка", texts.join("\n\n"));
        dialog.on_enter = edited.map(Choice::Rewrite);
        self.dialog = Some(dialog);
    }

    fn show_outcome(&mut self, Outcome { verdict }: &Outcome, view: View) {
        let source = &view.document().source;
        let mut text = format!("Итог проверки — {}.\n", verdict.reason(source));
        for remark in verdict.remarks(source) {
            text += &format!("{remark}\n");
        }
        if let Some(trial) = &verdict.smallest {
            if trial.sample.bout.is_none() {
                text += &texts_of(&trial.exhibits());
            }
            text += &format!("\n{}. ", trial.sample.as_loaded());
            text += "F9 — посмотреть, F8 — пройти по шагам.";
        }
        if !verdict.is_full() && view.document().settings.hints {
            text = format!("{}\nCtrl+K — подсказка.", text.trim_end());
        }
        self.dialog = Some(Dialog::page(verdict.headline(), text));
    }
}
