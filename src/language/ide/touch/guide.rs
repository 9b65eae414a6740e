//! What is shown before a tap: where it will go, and what can be tapped.

use serde::Serialize;

use super::Cursor;
use super::palette::Palette;
use super::phrase::Wanted;
use super::rows::{Caret, Draft};
use crate::language::analyze::Analysis;
use crate::language::library::BuiltinModule;
use crate::language::syntax::layout::INDENT;
use crate::language::{Dialect, ide};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Guide {
    /// Absent while the text has no algorithm.
    pub place: Option<Place>,
    pub blanks: Vec<Blank>,
    /// The start and the end of the operand at the cursor.
    pub operand: Option<[Cursor; 2]>,
    /// By the blank at the cursor.
    pub wanted: Option<Wanted>,
    pub can_leave: bool,
    pub palette: Palette,
}

/// Where the next command goes.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Place {
    pub line: usize,
    /// Otherwise it takes that line, which is empty.
    pub is_below: bool,
    pub indent: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Blank {
    pub at: Cursor,
    pub wanted: Wanted,
    pub is_next: bool,
}

impl Guide {
    /// `actors` are those whose commands are offered.
    pub fn new(
        analysis: &Analysis,
        dialect: Dialect,
        actors: &[&'static BuiltinModule],
        cursor: Cursor,
    ) -> Self {
        let draft = Draft::read(analysis, cursor);
        let next = draft.waiting(|_| true).map(|blank| blank.stop());
        let blanks = draft.blanks().into_iter().map(|(at, spot)| Blank {
            at: draft.cursor_at(at),
            wanted: spot.wanted,
            is_next: Some(at) == next,
        });
        let (operand, wanted) = match draft.at_cursor(|_| true) {
            Some(own) if own.spot.is_blank() => (None, Some(own.spot.wanted)),
            Some(own) => {
                let (start, end) = own.phrase.bytes(&own.spot).into_inner();
                let row = own.row;
                let ends = [start, end].map(|offset| draft.cursor_at(Caret { row, offset }));
                (Some(ends), None)
            }
            None => (None, None),
        };
        Self {
            place: draft.slot().map(|slot| place(&draft, slot, analysis)),
            blanks: blanks.collect(),
            operand,
            wanted,
            can_leave: draft.way_out().is_some(),
            palette: Palette::new(analysis, dialect, actors, &draft, wanted),
        }
    }
}

fn place(draft: &Draft, slot: usize, analysis: &Analysis) -> Place {
    let row = &draft.rows[slot];
    let rows_up = draft.rows[..=slot].iter().rev();
    let mut line = rows_up.take_while(|other| other.line == row.line);
    let opens_body = row.inside.is_some() && line.any(|other| other.word_of == row.inside);
    let own = ide::indents_in(analysis).get(row.line - 1).copied();
    Place {
        line: row.line,
        is_below: !row.text.is_empty(),
        indent: own.unwrap_or(0) + if opens_body { INDENT } else { 0 },
    }
}
