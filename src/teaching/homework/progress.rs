//! A pupil's progress in the lessons, as it is handed in. It holds programs, and never marks.

use serde::{Deserialize, Serialize};

use super::answers::SavedAnswer;
use super::envelope::Format;

const FORMAT: Format = Format {
    name: "alg-progress",
    version: 1,
    extension: ".algprogress",
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProgressFile {
    pub pupil: String,
    /// In milliseconds since 1970.
    pub saved: u64,
    /// For each built-in task that was begun, the best program that was checked, or else the last.
    pub answers: Vec<SavedAnswer>,
    /// The paths of those that were run, which nobody can check.
    pub examples: Vec<String>,
}

impl ProgressFile {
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
}
