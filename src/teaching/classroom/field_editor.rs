//! The field editor.

use crate::actors::field::{Area, Details, Direction, Field, Point};
use crate::teaching::task::FINISH;

const HISTORY: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum FieldChange {
    Wall(Direction),
    Paint,
    Mark,
    Finish,
    Radiation(f64),
    Robot,
    Border,
    Size(i32, i32),
}

pub struct FieldEditor {
    pub cursor: Point,
    /// The field after each stroke, and before the first.
    states: Vec<Field>,
    /// The one that is shown. Those after it were undone.
    present: usize,
    /// The latest stroke has made the present state.
    is_in_stroke: bool,
}

impl FieldEditor {
    pub fn new(field: &Field) -> Self {
        Self {
            cursor: field.robot,
            states: vec![field.clone()],
            present: 0,
            is_in_stroke: false,
        }
    }

    pub fn field(&self) -> &Field {
        &self.states[self.present]
    }

    /// Goes on with a field that may have been replaced meanwhile, which is one more step to undo.
    pub fn resume(&mut self, field: &Field) {
        self.is_in_stroke = false;
        if field != self.field() {
            self.remember(field);
            self.cursor = field.robot;
        }
    }

    fn remember(&mut self, field: &Field) {
        self.states.truncate(self.present + 1);
        self.states.drain(..self.present.saturating_sub(HISTORY));
        self.present = self.states.len();
        self.states.push(field.clone());
    }

    pub fn begin_stroke(&mut self, change: FieldChange) {
        self.is_in_stroke = false;
        self.continue_stroke(change);
    }

    /// Changes the field at the cursor. One undo takes back the whole stroke.
    pub fn continue_stroke(&mut self, change: FieldChange) {
        let cell = self.cursor;
        let before = self.field();
        let mut field = before.clone();
        let details = field.details(cell);
        match change {
            FieldChange::Wall(side) => field.set_wall(cell, side, !field.wall(cell, side)),
            FieldChange::Paint => field.set_painted(cell, !field.is_painted(cell)),
            FieldChange::Mark => field.set_marked(cell, !field.is_marked(cell)),
            FieldChange::Finish => field.set_details(
                cell,
                Details {
                    upper: details.upper.xor(Some(FINISH)),
                    ..details
                },
            ),
            FieldChange::Radiation(radiation) => field.set_details(
                cell,
                Details {
                    radiation,
                    ..details
                },
            ),
            FieldChange::Robot => field.robot = cell,
            FieldChange::Border if field.has_border() => field = field.without_border(),
            FieldChange::Border => field = field.with_border(),
            FieldChange::Size(width, height) => {
                let area = Area {
                    first: Point::default(),
                    last: Point::new(width - 1, height - 1),
                };
                field = field.cut(area).unwrap_or(field);
            }
        }
        let is_changed = field != *before;
        self.cursor = field.area().clamp(cell);
        if self.is_in_stroke {
            self.states[self.present] = field;
        } else if is_changed {
            self.remember(&field);
            self.is_in_stroke = true;
        }
    }

    pub fn undo(&mut self) {
        self.show(self.present.saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.show(self.present + 1);
    }

    fn show(&mut self, index: usize) {
        if let Some(state) = self.states.get(index) {
            self.cursor = state.area().clamp(self.cursor);
            self.present = index;
            self.is_in_stroke = false;
        }
    }
}
