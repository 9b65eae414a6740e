//! The field editor.

use super::keys::Key;
use crate::actors::field::{Area, Details, Direction, Field, Point};
use crate::teaching::task::FINISH;

const HISTORY: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Wall(Direction),
    Paint,
    Mark,
    Finish,
    Radiation(f64),
    Robot,
    Border,
    Size(i32, i32),
}

impl Change {
    pub fn of_key(key: Key) -> Option<Self> {
        key.side().map(Self::Wall).or(match key.letter().filter(|_| !key.ctrl)? {
            ' ' => Some(Self::Paint),
            'm' | '*' => Some(Self::Mark),
            'f' => Some(Self::Finish),
            'r' | '@' => Some(Self::Robot),
            'b' => Some(Self::Border),
            _ => None,
        })
    }
}

pub struct Draft {
    pub cursor: Point,
    /// The mouse holds the Robot.
    pub is_dragging: bool,
    earlier: Vec<Field>,
}

impl Draft {
    pub fn new(field: &Field) -> Self {
        Self { cursor: field.robot, is_dragging: false, earlier: Vec::new() }
    }

    /// Changes the field at the cursor.
    pub fn apply(&mut self, change: Change, field: &mut Field) {
        let (cell, before) = (self.cursor, field.clone());
        let details = field.details(cell);
        match change {
            Change::Wall(side) => field.set_wall(cell, side, !field.wall(cell, side)),
            Change::Paint => field.set_painted(cell, !field.is_painted(cell)),
            Change::Mark => field.set_marked(cell, !field.is_marked(cell)),
            Change::Finish => field
                .set_details(cell, Details { upper: details.upper.xor(Some(FINISH)), ..details }),
            Change::Radiation(radiation) => {
                field.set_details(cell, Details { radiation, ..details })
            }
            Change::Robot => field.robot = cell,
            Change::Border if field.has_border() => *field = before.clone().without_border(),
            Change::Border => *field = before.clone().with_border(),
            Change::Size(width, height) => {
                let area =
                    Area { first: Point::default(), last: Point::new(width - 1, height - 1) };
                *field = field.cut(area).unwrap_or_else(|_| before.clone());
            }
        }
        if *field != before {
            self.earlier.drain(..self.earlier.len().saturating_sub(HISTORY));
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
