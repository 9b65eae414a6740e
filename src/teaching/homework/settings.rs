//! What makes a homework a test in the computer room.

use serde::{Deserialize, Serialize};

use super::HomeworkError;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::spelling::folded;

pub const HONESTY: &str = "Ограничения помогают честным ученикам работать честно, и только. Кто захочет, \
    откроет другую страницу, спросит соседа или переведёт часы.";

/// What the pupil's «Проверить» tries. The teacher's marking always tries everything.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Checking {
    Full,
    Examples,
    Off,
}

impl Checking {
    const ALL: [Self; 3] = [Self::Full, Self::Examples, Self::Off];

    fn word(self) -> &'static str {
        match self {
            Self::Full => "полная",
            Self::Examples => "примеры",
            Self::Off => "нет",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Settings {
    pub check: Checking,
    /// Whether the page gives a task's hints, and suggests how to mend an error.
    pub hints: bool,
    /// Whether the page shows anything but this homework, such as the pupil's other works.
    pub sections: bool,
    /// For the timer.
    pub minutes: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            check: Checking::Full,
            hints: true,
            sections: true,
            minutes: None,
        }
    }
}

fn yes_or_no(is_on: bool) -> &'static str {
    if is_on { "да" } else { "нет" }
}

fn is_word(typed: &str, word: &str) -> bool {
    folded(typed) == folded(word)
}

fn read_switch(value: &str) -> Result<bool, HomeworkError> {
    let mut both = [true, false].into_iter();
    both.find(|&is_on| is_word(value, yes_or_no(is_on)))
        .ok_or(HomeworkError::BadSwitch)
}

fn read_minutes(value: &str) -> Result<Option<u32>, HomeworkError> {
    if is_word(value, yes_or_no(false)) {
        return Ok(None);
    }
    match value.parse() {
        Ok(minutes @ 1..=limits::TEST_MINUTES) => Ok(Some(minutes)),
        _ => Err(HomeworkError::BadMinutes),
    }
}

impl Settings {
    /// Takes one line of a homework's header.
    pub(super) fn read(&mut self, key: &str, value: &str) -> Result<(), HomeworkError> {
        let value = value.split(';').next().unwrap_or(value).trim();
        match key {
            "проверка" => {
                let mut all = Checking::ALL.into_iter();
                let check = all.find(|check| is_word(value, check.word()));
                self.check = check.ok_or(HomeworkError::BadChecking)?;
            }
            "подсказки" => self.hints = read_switch(value)?,
            "другие разделы" => self.sections = read_switch(value)?,
            "минут" => self.minutes = read_minutes(value)?,
            _ => return Err(HomeworkError::UnknownLine),
        }
        Ok(())
    }

    /// As the header has them.
    pub fn lines(self) -> [String; 4] {
        let minutes = self.minutes.map(|minutes| minutes.to_string());
        [
            format!("проверка: {}", self.check.word()),
            format!("подсказки: {}", yes_or_no(self.hints)),
            format!("другие разделы: {}", yes_or_no(self.sections)),
            format!("минут: {}", minutes.as_deref().unwrap_or(yes_or_no(false))),
        ]
    }

    /// Without hints, a message says what is wrong and where, but not why or how to mend it.
    pub fn screen(self, mut message: Diagnostic) -> Diagnostic {
        if !self.hints {
            message.hint = None;
            message.remedy = None;
            message.causes.clear();
            message.fix.clear();
        }
        message
    }

    pub fn is_test(self) -> bool {
        self != Self::default()
    }
}
