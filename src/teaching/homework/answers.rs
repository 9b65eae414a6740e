//! The one file that a pupil hands in from the page. It holds programs, and never marks.

use serde::Deserialize;

use crate::base::source::decode;

const EXTENSION: &str = ".alganswers";
pub const UNREADABLE: &str = "файл с ответами повреждён или сделан более новой страницей";

#[derive(Deserialize)]
pub struct AnswersFile {
    format: String,
    version: u32,
    /// Its title.
    #[serde(default)]
    pub homework: String,
    pub pupil: String,
    pub variant: usize,
    pub answers: Vec<SavedAnswer>,
}

#[derive(Deserialize)]
pub struct SavedAnswer {
    /// Its [`short_id`](super::short_id).
    pub task: String,
    pub text: String,
}

impl AnswersFile {
    pub fn is_named_so(name: &str) -> bool {
        name.to_lowercase().contains(EXTENSION)
    }

    /// Absent for any other file, whatever its name.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let is_ours = |file: &Self| file.format == "alg-answers" && file.version == 1;
        serde_json::from_str(&decode(bytes, None).0)
            .ok()
            .filter(is_ours)
    }
}
