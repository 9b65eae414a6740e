//! What tells one homework from another that has the same title and tasks.

use std::fmt;

use serde::{Deserialize, Serialize};

const LENGTH: usize = 8;
/// With no vowels, which could spell a word, and no digits that look like letters.
const SIGNS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";

/// It is given once, when the homework is handed out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "String")]
pub struct HomeworkId(String);

impl HomeworkId {
    pub fn random(random: &mut fastrand::Rng) -> Self {
        let sign = |_| char::from(SIGNS[usize::from(random.u8(..SIGNS.len() as u8))]);
        Self((0..LENGTH).map(sign).collect())
    }

    pub fn read(text: &str) -> Option<Self> {
        let is_id = text.len() == LENGTH && text.chars().all(|c| c.is_ascii_alphanumeric());
        is_id.then(|| Self(text.to_ascii_lowercase()))
    }
}

impl TryFrom<String> for HomeworkId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::read(&text).ok_or("not a homework's id")
    }
}

impl fmt::Display for HomeworkId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
