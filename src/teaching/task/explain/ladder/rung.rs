//! The kinds of hint. A pupil's answer records those that were taken.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// The gentlest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Rung {
    Plan,
    /// The first step, or the next one of an unfinished program.
    Start,
    Question,
    Idea,
    Line,
    Edit,
}

impl Rung {
    pub fn title(self) -> &'static str {
        match self {
            Self::Plan => "План",
            Self::Start => "Шаг решения",
            Self::Question => "Вопрос",
            Self::Idea => "Идея",
            Self::Line => "Где искать",
            Self::Edit => "Правка",
        }
    }

    /// For a teacher, as in «вопрос, идея». Absent where none was taken.
    pub fn listed(taken: &BTreeSet<Self>) -> Option<String> {
        let name = |rung: &Self| match rung {
            Self::Line => "строка с ошибкой".into(),
            Self::Edit => "готовая правка".into(),
            _ => rung.title().to_lowercase(),
        };
        let names: Vec<String> = taken.iter().map(name).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}
