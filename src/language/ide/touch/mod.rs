//! Building a program with no keyboard. A [`Tap`] makes a new text and cursor of the old ones, and
//! a [`Guide`] shows beforehand where taps will go. The text and the cursor are all the state.
//!
//! A *blank* is a gap where the grammar wants a condition, a value or a name, as in `нц  раз`.
//! Taps leave blanks, but never break a program in any other way.

mod blocks;
mod expressions;
mod guide;
mod palette;
mod phrase;
mod rows;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use guide::Guide;
use rows::Draft;

use crate::language::Dialect;
use crate::language::analyze::Analysis;

/// Both start at 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cursor {
    pub line: usize,
    pub column: usize,
}

/// A text may have a [`CARET`](super::CARET) where the cursor goes.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Tap {
    /// Commands, a block, an algorithm or a `использовать`.
    Lines(String),
    Else,
    Case,
    Leave,
    Up,
    Down,
    /// A command; or a block's own words, while its commands stay.
    Delete,
    Question(String),
    Value(String),
    /// An empty string, to be typed in.
    Text,
    Variable(String),
    /// A variable that is not declared yet.
    NewName(String),
    /// A digit or the point.
    Digit(char),
    /// An operator between two values.
    Sign(String),
    /// `и` or `или`.
    Connective(String),
    Not,
    Brackets,
    Comma,
    /// To the next blank, or out of brackets.
    Onward,
    /// Takes back the last part of an expression.
    Erase,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Built {
    pub text: String,
    pub cursor: Cursor,
}

/// Why a tap does nothing here, in a pupil's words.
pub type Hint = &'static str;

impl Tap {
    pub fn apply(
        &self,
        analysis: &Analysis,
        dialect: Dialect,
        cursor: Cursor,
    ) -> Result<Built, Hint> {
        let mut draft = Draft::read(analysis, cursor);
        match self {
            Self::Lines(text) => draft.add_lines(text),
            Self::Else => draft.add_else()?,
            Self::Case => draft.add_case()?,
            Self::Leave => draft.leave()?,
            Self::Up => draft.move_up()?,
            Self::Down => draft.move_down()?,
            Self::Delete => draft.delete()?,
            Self::Question(text) => draft.add_question(text),
            Self::Value(text) => draft.add_value(text),
            Self::Text => draft.add_value("\"‸\""),
            Self::Variable(text) => draft.add_variable(text),
            Self::NewName(name) => draft.add_new_name(name)?,
            Self::Digit(digit) => draft.add_digit(*digit)?,
            Self::Sign(sign) => draft.add_sign(sign)?,
            Self::Connective(word) => draft.add_connective(word)?,
            Self::Not => draft.negate(),
            Self::Brackets => draft.add_brackets()?,
            Self::Comma => draft.add_comma()?,
            Self::Onward => draft.go_onward()?,
            Self::Erase => draft.erase()?,
        }
        Ok(draft.write(dialect))
    }
}
