//! What a failed run is shown with: values, observed facts and tables.

use unicode_width::UnicodeWidthStr;

use super::{Label, Tone};
use crate::base::source::Span;

/// A part of a condition with its value, as in `а + б = 7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Equation {
    /// Absent where it has no place of its own under the condition.
    pub span: Option<Span>,
    pub text: String,
}

impl Equation {
    pub fn label(&self) -> Option<Label> {
        Some(Label {
            span: self.span?,
            text: self.text.clone(),
            tone: Tone::Aside,
        })
    }
}

/// Something that was observed on the way to a failure.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fact {
    pub text: String,
    /// The step of the run at which it can be seen.
    pub step: Option<u64>,
}

impl Fact {
    pub fn new(text: String) -> Self {
        Self { text, step: None }
    }

    pub fn at(step: u64, text: String) -> Self {
        Self {
            text,
            step: Some(step),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Table {
    pub caption: String,
    /// The first has the headings. All are equally long.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// The caption, and the rows with their columns aligned.
    pub fn lines(&self) -> Vec<String> {
        let width = |column: usize| self.rows.iter().map(|row| row[column].width()).max();
        let mut lines = vec![format!("{}:", self.caption)];
        for row in &self.rows {
            let mut cells = Vec::new();
            for (column, cell) in row.iter().enumerate() {
                let padding = width(column).unwrap_or(0) - cell.width();
                cells.push(" ".repeat(padding) + cell);
            }
            lines.push(format!("  {}", cells.join(" │ ")));
        }
        lines
    }
}
