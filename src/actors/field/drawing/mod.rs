//! The `.field` format: a drawing with a few lines of words around it. `docs/fields.md` describes
//! it.

mod read;
mod write;

use std::collections::BTreeSet;

pub use read::read;
pub use write::{draw, write};

use super::{Field, Point};

const VERSION: &str = "1";
const ROBOT: char = '@';
const PAINT: char = '#';
const MARK: char = '*';
const FORBIDDEN: char = '!';

/// Where the Robot may start, and where it must not end. Only a task's drawing has more than one
/// start, or a forbidden cell.
#[derive(Debug, Default, PartialEq)]
pub struct Places {
    pub starts: BTreeSet<Point>,
    pub forbidden: BTreeSet<Point>,
}

impl Places {
    pub(super) fn of(field: &Field) -> Self {
        Self {
            starts: [field.robot].into(),
            forbidden: BTreeSet::new(),
        }
    }
}
