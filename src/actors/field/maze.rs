//! A field whose walls are whole cells. Those cells are painted, and walled off from the free ones.

use std::collections::VecDeque;

use super::{Area, Direction, Field, FieldLimit, Point};

#[derive(Clone, Debug, PartialEq)]
pub struct Maze(Field);

impl Maze {
    pub fn new(
        width: i32,
        height: i32,
        mut is_solid: impl FnMut(Point) -> bool,
    ) -> Result<Self, FieldLimit> {
        let mut field = Field::new(width, height)?.with_border();
        for cell in field.area().cells() {
            field.set_painted(cell, is_solid(cell));
        }
        for cell in field.area().cells() {
            for side in [Direction::Right, Direction::Down] {
                field.set_wall(
                    cell,
                    side,
                    field.is_painted(cell) != field.is_painted(cell.step(side)),
                );
            }
        }
        Ok(Self(field))
    }

    pub fn field(&self) -> &Field {
        &self.0
    }

    pub fn is_free(&self, cell: Point) -> bool {
        self.0.area().contains(cell) && !self.0.is_painted(cell)
    }

    pub fn free_cells(&self) -> Vec<Point> {
        self.0
            .area()
            .cells()
            .filter(|&cell| self.is_free(cell))
            .collect()
    }

    /// Where one move can lead; staying comes first.
    pub fn moves(&self, from: Point) -> impl Iterator<Item = Point> {
        [from]
            .into_iter()
            .chain(Direction::ALL.map(|side| from.step(side)))
            .filter(|&cell| self.is_free(cell))
    }

    /// Whether two cells share a row or a column with no wall between.
    pub fn in_sight(&self, a: Point, b: Point) -> bool {
        (a.x == b.x || a.y == b.y)
            && Area::of(a)
                .including(b)
                .cells()
                .all(|cell| self.is_free(cell))
    }

    /// Every cell that can be reached, with its distance, the nearest first.
    pub fn wave(&self, from: Point) -> Vec<(Point, u32)> {
        let mut seen = self.0.clone();
        let mut pending = VecDeque::from([(from, 0)]);
        let mut reached = Vec::new();
        seen.set_painted(from, true);
        while let Some((cell, distance)) = pending.pop_front() {
            reached.push((cell, distance));
            for next in self.moves(cell) {
                if !seen.is_painted(next) {
                    seen.set_painted(next, true);
                    pending.push_back((next, distance + 1));
                }
            }
        }
        reached
    }
}
