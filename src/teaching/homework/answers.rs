//! The one file that a pupil hands in from the page. It holds programs, and never marks.
//!
//! Its times are milliseconds since 1970, by the clock of the pupil's computer.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::envelope::Format;
use super::{HomeworkId, Settings};
use crate::base::spelling::folded;
use crate::teaching::task::Rung;

pub const UNREADABLE: &str = "файл с ответами повреждён или сделан более новой страницей";
const FORMAT: Format = Format {
    name: "alg-answers",
    version: 2,
    extension: ".alganswers",
};
const MINUTE: u64 = 60_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnswersFile {
    /// The homework's. Version 1 has none, and no times.
    pub id: Option<HomeworkId>,
    /// Its title.
    #[serde(default)]
    pub homework: String,
    pub pupil: String,
    pub variant: usize,
    /// When the pupil began. The timer runs from it.
    pub started: Option<u64>,
    pub saved: Option<u64>,
    pub answers: Vec<SavedAnswer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedAnswer {
    /// Its short id.
    pub task: String,
    pub text: String,
    /// When the task was first opened.
    pub started: Option<u64>,
    pub changed: Option<u64>,
    /// How many times it was checked.
    #[serde(default)]
    pub attempts: u32,
    /// Those that the pupil has been shown.
    #[serde(default)]
    pub hints: BTreeSet<Rung>,
}

impl AnswersFile {
    pub fn is_named_so(name: &str) -> bool {
        FORMAT.is_named_so(name)
    }

    /// Absent for any other file, whatever its name.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        FORMAT.read(bytes)
    }

    pub fn write(&self) -> String {
        FORMAT.write(self)
    }

    /// By the id where both have one, and else by the title.
    pub fn is_for(&self, id: Option<&HomeworkId>, title: &str) -> bool {
        let bare = |title: &str| folded(&title.split_whitespace().collect::<String>());
        match (&self.id, id) {
            (Some(own), Some(id)) => own == id,
            _ => self.homework.is_empty() || bare(&self.homework) == bare(title),
        }
    }

    /// Whether writing it in place of the old file would lose nothing.
    pub fn supersedes(&self, old: &Self) -> bool {
        let is_kept = |former: &SavedAnswer| {
            let mut answers = self.answers.iter();
            answers.any(|own| own.task == former.task && own.changed >= former.changed)
        };
        self.id == old.id && self.pupil == old.pupil && old.answers.iter().all(is_kept)
    }

    /// How long after the timer's end the answer was last changed, rounded up.
    pub fn minutes_late(&self, answer: &SavedAnswer, settings: Settings) -> Option<u64> {
        let spent = answer.changed?.checked_sub(self.started?)?;
        let late = spent.checked_sub(u64::from(settings.minutes?) * MINUTE)?;
        (late > 0).then(|| late.div_ceil(MINUTE))
    }
}
