//! Cells, directions and rectangles. `x` grows to the right and `y` downwards.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// Ordered row by row.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    pub y: i32,
    pub x: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub fn step(self, direction: Direction) -> Self {
        self + match direction {
            Direction::Left => Self::new(-1, 0),
            Direction::Right => Self::new(1, 0),
            Direction::Down => Self::new(0, 1),
            Direction::Up => Self::new(0, -1),
        }
    }
}

impl Add for Point {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Direction {
    Left,
    Right,
    Down,
    Up,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Down, Self::Up];

    /// As in a `.fil` file.
    #[inline(always)]
    pub fn bit(self) -> u8 {
        1 << self as u8
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Area {
    pub first: Point,
    pub last: Point,
}

impl Area {
    pub fn of(cell: Point) -> Self {
        Self {
            first: cell,
            last: cell,
        }
    }

    pub fn width(self) -> i32 {
        self.last.x - self.first.x + 1
    }

    pub fn height(self) -> i32 {
        self.last.y - self.first.y + 1
    }

    pub fn size(self) -> usize {
        self.width() as usize * self.height() as usize
    }

    #[inline(always)]
    pub fn contains(self, cell: Point) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y)
    }

    pub fn clamp(self, cell: Point) -> Point {
        Point::new(
            cell.x.clamp(self.first.x, self.last.x),
            cell.y.clamp(self.first.y, self.last.y),
        )
    }

    pub fn including(self, cell: Point) -> Self {
        let first = Point::new(self.first.x.min(cell.x), self.first.y.min(cell.y));
        Self {
            first,
            last: Point::new(self.last.x.max(cell.x), self.last.y.max(cell.y)),
        }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self {
            first: self.first - Point::new(margin, margin),
            last: self.last + Point::new(margin, margin),
        }
    }

    /// The part of at most `columns` by `rows` cells whose middle is nearest to `focus`.
    pub fn window(self, focus: Point, columns: i32, rows: i32) -> Self {
        let size = Point::new(
            columns.clamp(1, self.width()) - 1,
            rows.clamp(1, self.height()) - 1,
        );
        let corners = Self {
            first: self.first,
            last: self.last - size,
        };
        let first = corners.clamp(focus - Point::new(size.x / 2, size.y / 2));
        Self {
            first,
            last: first + size,
        }
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        (self.first.y..=self.last.y)
            .flat_map(move |y| (self.first.x..=self.last.x).map(move |x| Point::new(x, y)))
    }

    /// The outward sides of the edge cells.
    pub fn outline(self) -> impl Iterator<Item = (Point, Direction)> {
        let Self { first, last } = self;
        let across = (first.x..=last.x).flat_map(move |x| {
            [
                (Point::new(x, first.y), Direction::Up),
                (Point::new(x, last.y), Direction::Down),
            ]
        });
        let along = (first.y..=last.y).flat_map(move |y| {
            [
                (Point::new(first.x, y), Direction::Left),
                (Point::new(last.x, y), Direction::Right),
            ]
        });
        across.chain(along)
    }
}
