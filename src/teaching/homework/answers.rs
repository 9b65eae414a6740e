//! The one file that a pupil hands in from the page. It holds programs, and never marks.

use serde::Deserialize;

pub const EXTENSION: &str = "alganswers";

#[derive(Deserialize)]
pub struct Answers {
    format: String,
    version: u32,
    pub pupil: String,
    pub variant: usize,
    pub answers: Vec<Answer>,
}

#[derive(Deserialize)]
pub struct Answer {
    /// Its [`short_id`](super::short_id).
    pub task: String,
    pub text: String,
}

impl Answers {
    /// Absent for any other file, whatever its name.
    pub fn read(text: &str) -> Option<Self> {
        let is_ours = |file: &Self| file.format == "alg-answers" && file.version == 1;
        serde_json::from_str(text).ok().filter(is_ours)
    }
}
