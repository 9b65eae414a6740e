//! The field editor.

use crate::actors::field::{Area, Details, Direction, Field, Point};
use crate::teaching::task::FINISH;

const HISTORY: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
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
    earlier: Vec<Field>,
}

impl FieldEditor {
    pub fn new(field: &Field) -> Self {
        Self {
            cursor: field.robot,
            earlier: Vec::new(),
        }
    }

    /// Changes the field at the cursor.
    pub fn apply(&mut self, change: FieldChange, field: &mut Field) {
        let cell = self.cursor;
        let before = field.clone();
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
            FieldChange::Border if field.has_border() => *field = before.clone().without_border(),
            FieldChange::Border => *field = before.clone().with_border(),
            FieldChange::Size(width, height) => {
                let area = Area {
                    first: Point::default(),
                    last: Point::new(width - 1, height - 1),
                };
                *field = field.cut(area).unwrap_or_else(|_| before.clone());
            }
        }
        if *field != before {
            self.earlier
                .drain(..self.earlier.len().saturating_sub(HISTORY));
            self.earlier.push(before);
        }
        self.cursor = field.area().clamp(cell);
    }

    pub fn undo(&mut self, field: &mut Field) {
        if let Some(earlier) = self.earlier.pop() {
            self.cursor = earlier.area().clamp(self.cursor);
            *field = earlier;
        }
    }
}
