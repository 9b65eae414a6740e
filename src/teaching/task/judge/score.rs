//! What an answer has earned.

use serde::{Deserialize, Serialize};

/// How a score is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Basis {
    /// The answer is right on every case of its task. It may still break a rule on constructs.
    Proved,
    /// The answer was tried on every case that could change its points.
    Tried,
    /// Some cases were left out, or a run was stopped.
    CutShort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Absent where a teacher must look.
    pub points: Option<u8>,
    pub out_of: u8,
    pub basis: Basis,
}

impl Score {
    pub fn is_full(self) -> bool {
        self.points == Some(self.out_of)
    }
}
