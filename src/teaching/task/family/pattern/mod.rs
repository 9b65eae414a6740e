//! A family of fields, given by one drawing whose columns and rows repeat.
//!
//! On each axis, a real field is a row of drawn lines. A line outside any stretch stands once. A
//! stretch stands as some number of *copies*, each of which is one of its pieces. `seams` tells the
//! walls between two lines, `choice` picks one field, `build` makes it, and `text` is the notation.

mod build;
mod choice;
mod error;
mod seams;
mod text;

#[cfg(test)]
mod task_tests;
#[cfg(test)]
pub mod tests;

use std::ops::Range;

pub use choice::Choice;
pub use error::PatternError;
pub use seams::Seam;
pub use text::RICH_VERSION;

use crate::actors::field::{Direction, Field, Point, Symmetry};
use crate::base::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    Columns,
    Rows,
}

impl Axis {
    pub const ALL: [Self; 2] = [Self::Columns, Self::Rows];

    pub fn other(self) -> Self {
        match self {
            Self::Columns => Self::Rows,
            Self::Rows => Self::Columns,
        }
    }

    /// The cell's column or row.
    pub fn of(self, cell: Point) -> i32 {
        match self {
            Self::Columns => cell.x,
            Self::Rows => cell.y,
        }
    }

    /// The cell in this line of the axis, and that line of the other one.
    pub fn cell(self, along: i32, across: i32) -> Point {
        match self {
            Self::Columns => Point::new(along, across),
            Self::Rows => Point::new(across, along),
        }
    }

    /// The side of a cell that faces the line before it.
    pub fn front(self) -> Direction {
        match self {
            Self::Columns => Direction::Left,
            Self::Rows => Direction::Up,
        }
    }
}

/// Drawn lines that are copied together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Counted from 0.
    pub lines: Range<i32>,
    /// How far down or right each copy moves all that follows it, as a step of a staircase does.
    pub shift: i32,
}

/// How many copies a stretch has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Between {
        least: u32,
        most: Option<u32>,
    },
    /// As many as the earlier stretch with this index, which has a count of its own.
    SameAs(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub axis: Axis,
    /// Side by side in the drawing. Where there are several, they come in any order.
    pub pieces: Vec<Piece>,
    pub count: Count,
}

impl Stretch {
    /// Those of all its pieces.
    pub fn lines(&self) -> Range<i32> {
        let start = self.pieces.first().map_or(0, |piece| piece.lines.start);
        start..self.pieces.last().map_or(0, |piece| piece.lines.end)
    }

    pub fn is_staircase(&self) -> bool {
        self.pieces.iter().any(|piece| piece.shift != 0)
    }

    /// Whether it is one column or row, and no step.
    fn is_one_line(&self) -> bool {
        self.lines().len() == 1 && !self.is_staircase()
    }

    fn overlaps(&self, other: &Self) -> bool {
        let (own, others) = (self.lines(), other.lines());
        self.axis == other.axis && own.start < others.end && others.start < own.end
    }
}

/// One that is made in code must pass [`Pattern::check`].
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// Each copy of a cell has its paint, mark and details. But the details of a start, such as a
    /// finish, stand only where the Robot does start.
    pub field: Field,
    pub starts: Vec<Point>,
    /// Otherwise the Robot starts in the first copy of a stretch.
    pub starts_in_any_copy: bool,
    /// The Robot must end in no copy of these.
    pub forbidden: Vec<Point>,
    /// In the order in which a case gives their lengths.
    pub stretches: Vec<Stretch>,
    /// A field comes in any of these.
    pub turns: Vec<Symmetry>,
    /// Before format 3, a wall was absent where the lines on both its sides were.
    pub walls_vanish: bool,
}

impl Pattern {
    /// The family of this field alone.
    pub fn new(field: Field) -> Self {
        Self {
            starts: vec![field.robot],
            starts_in_any_copy: false,
            forbidden: Vec::new(),
            stretches: Vec::new(),
            turns: vec![Symmetry::Plain],
            walls_vanish: false,
            field,
        }
    }

    /// How many columns or rows are drawn.
    pub fn size(&self, axis: Axis) -> i32 {
        axis.of(self.field.area().last) + 1
    }

    /// The least and the greatest number of its copies.
    pub fn bounds(&self, stretch: &Stretch) -> (u32, Option<u32>) {
        match stretch.count {
            Count::Between { least, most } => (least, most),
            Count::SameAs(other) => self.bounds(&self.stretches[other]),
        }
    }

    /// How many of its stretches have a count of their own with no upper bound.
    pub fn lengths(&self) -> usize {
        let is_endless = |own: &&Stretch| matches!(own.count, Count::Between { most: None, .. });
        self.stretches.iter().filter(is_endless).count()
    }

    /// The index of the stretch that has this drawn line.
    fn stretch_at(&self, axis: Axis, line: i32) -> Option<usize> {
        let has_line = |own: &Stretch| own.axis == axis && own.lines().contains(&line);
        self.stretches.iter().position(has_line)
    }

    pub fn check(&self) -> Result<(), PatternError> {
        let mut cells = self.starts.iter().chain(&self.forbidden);
        let are_inside = cells.all(|&cell| self.field.area().contains(cell));
        if self.starts.is_empty() || !are_inside {
            return Err(PatternError::CellOutside);
        }
        if self.turns.is_empty() {
            return Err(PatternError::BadTurn);
        }
        (0..self.stretches.len()).try_for_each(|index| self.check_stretch(index))
    }

    fn check_stretch(&self, index: usize) -> Result<(), PatternError> {
        let stretch = &self.stretches[index];
        let (axis, lines) = (stretch.axis, stretch.lines());
        let earlier = &self.stretches[..index];
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };

        let pieces = &stretch.pieces;
        let is_whole = pieces.iter().all(|piece| !piece.lines.is_empty());
        require(is_whole && !pieces.is_empty(), PatternError::BackwardRange)?;
        let touch = |pair: &[Piece]| pair[0].lines.end == pair[1].lines.start;
        require(pieces.windows(2).all(touch), PatternError::KindsApart)?;
        let size = self.size(axis);
        let is_inside = lines.start >= 0 && lines.end <= size;
        require(is_inside, PatternError::LineOutside(axis, size))?;
        let overlaps = earlier.iter().any(|other| other.overlaps(stretch));
        require(!overlaps, PatternError::Overlap(axis))?;

        if let Count::SameAs(other) = stretch.count {
            let count = earlier.get(other).map(|other| other.count);
            let has_own_count = matches!(count, Some(Count::Between { .. }));
            require(has_own_count, PatternError::TieToNothing)?;
        }
        let (least, most) = self.bounds(stretch);
        require(least <= most.unwrap_or(least), PatternError::BackwardRange)?;
        let is_in_stretch = |&start: &Point| lines.contains(&axis.of(start));
        let may_lose_robot = least == 0 && self.starts.iter().all(is_in_stretch);
        require(!may_lose_robot, PatternError::RobotMayVanish)?;

        let fits = |piece: &Piece| (piece.shift.unsigned_abs() as usize) < limits::FIELD_SIDE;
        require(pieces.iter().all(fits), PatternError::BadStep(axis))?;
        let is_fenced = stretch.is_staircase() && self.field.has_border();
        require(!is_fenced, PatternError::StaircaseInBorder)?;
        let mut crossing = self.stretches.iter().filter(|other| other.axis != axis);
        let is_crossed = crossing.any(|other| other.is_staircase() || stretch.is_staircase());
        require(!is_crossed, PatternError::StaircaseCrossed)
    }
}
