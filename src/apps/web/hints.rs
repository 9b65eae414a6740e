//! The ladder of hints, as the page gets it.

use serde::Serialize;

use crate::teaching::classroom;
use crate::teaching::task::{self, Rung};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Hints {
    /// The gentlest first.
    shown: Vec<Hint>,
    has_more: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Hint {
    rung: Rung,
    title: &'static str,
    /// A paragraph in each line.
    text: String,
    lines: Vec<usize>,
    /// The whole program after the edit that it offers.
    edited: Option<String>,
}

impl Hints {
    pub fn of(hints: classroom::Hints) -> Self {
        let hint = |hint: task::Hint| Hint {
            rung: hint.rung,
            title: hint.rung.title(),
            text: hint.text,
            lines: hint.lines,
            edited: hint.edited,
        };
        Self {
            shown: hints.shown.into_iter().map(hint).collect(),
            has_more: hints.has_more,
        }
    }
}
