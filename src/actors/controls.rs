//! How a person handles an actor, as data that any app can show: its remote and its settings.

use serde::{Deserialize, Serialize};

use super::field::Direction;

/// One of a remote's.
pub struct Button {
    /// A whole command as a program would have it, or a question's name and `?`.
    pub line: String,
    pub key: Option<RemoteKey>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum RemoteKey {
    Arrow(Direction),
    /// W, A, S or D.
    Side(Direction),
    Space,
    /// C.
    Here,
}

impl Button {
    pub fn new(line: impl Into<String>) -> Self {
        let line = line.into();
        Self { line, key: None }
    }

    pub fn on(key: RemoteKey, line: impl Into<String>) -> Self {
        let key = Some(key);
        Self {
            key,
            ..Self::new(line)
        }
    }

    pub fn arrow(way: Direction, line: impl Into<String>) -> Self {
        Self::on(RemoteKey::Arrow(way), line)
    }
}

/// A part of a starting state that a form lets a person change.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Setting {
    label: String,
    /// Exactly one, unless it is a list.
    numbers: Vec<i32>,
    is_list: bool,
    least: i32,
    most: i32,
}

impl Setting {
    pub fn number(label: impl Into<String>, number: i32, least: i32, most: i32) -> Self {
        Self {
            is_list: false,
            ..Self::list(label, vec![number], least, most)
        }
    }

    pub fn list(label: impl Into<String>, numbers: Vec<i32>, least: i32, most: i32) -> Self {
        Self {
            label: label.into(),
            numbers,
            is_list: true,
            least,
            most,
        }
    }

    /// The numbers that a person has typed for it, or what to type instead.
    pub fn read(&self, typed: &str) -> Result<Vec<i32>, String> {
        let Self { least, most, .. } = *self;
        let allowed = |word: &str| {
            word.parse()
                .ok()
                .filter(|number| (least..=most).contains(number))
        };
        let words = typed.split([' ', ',', ';']).filter(|word| !word.is_empty());
        match words.map(allowed).collect::<Option<Vec<_>>>() {
            Some(numbers) if self.is_list || numbers.len() == 1 => Ok(numbers),
            _ if self.is_list => Err(format!(
                "нужны целые числа от {least} до {most}, через пробел"
            )),
            _ => Err(format!("нужно целое число от {least} до {most}")),
        }
    }
}
